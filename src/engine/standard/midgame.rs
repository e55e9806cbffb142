//! Principal-variation search to a fixed depth, in the evaluation's units. A pass is a ply.

use super::entries::Estimate;
use super::move_picker::MovePicker;
use super::search::Search;
use super::{confidence::Confidence, null_window::NullWindow};
use crate::board::kernel::{Isa, Position, Square};
use crate::engine::evaluation::{DISC, Features, MIDGAME_DEPTH};
use crate::othello::{Bitboard, Move};
use crate::search::meter::Halt;

/// Beyond every score.
pub(super) const INFINITY: i32 = 65 * DISC;
/// From this depth, a node is worth splitting among threads.
const SPLIT_DEPTH: u32 = 7;
/// How many of a position's moves are never reduced: the best, and its nearest rival.
const UNREDUCED_MOVES: usize = 2;

pub(super) struct Node {
    features: Features,
    pub(super) position: Position,
}

impl<I: Isa> Search<'_, I> {
    #[inline(always)]
    pub(super) fn node(&self, position: Position) -> Node {
        self.isa.step(
            #[inline(always)]
            || Node { features: Features::of(position.board), position },
        )
    }

    #[inline(always)]
    pub(super) fn child(&self, node: &Node, square: Square) -> Node {
        self.isa.step(
            #[inline(always)]
            || {
                let board = node.position.board;
                let position = self.isa.play(node.position.board, square);
                Node { features: node.features.after(board, square, position.board), position }
            },
        )
    }

    /// Returns the node after a forced pass, or `None` if the game is over.
    #[inline(always)]
    fn after_pass(&self, node: &Node) -> Option<Node> {
        let position = self.passed(node.position.board);
        (position.legal != 0).then(|| Node { features: node.features.passed(), position })
    }

    /// Not inlined, so that it reads the features from memory as it needs them.
    #[inline(always)]
    pub(super) fn estimate(&self, node: &Node) -> i32 {
        let isa = self.isa;
        let weights = self.weights;
        isa.run_apart(
            #[inline(always)]
            move || weights.estimate(isa, node.position, &node.features),
        )
    }

    /// A fail-soft null-window search. A result above `alpha` is a lower bound, and any other is an
    /// upper bound.
    #[inline(always)]
    pub(super) fn null_window(&mut self, node: &Node, alpha: i32, depth: u32) -> Result<i32, Halt> {
        self.meter.visit()?;
        let isa = self.isa;
        match depth {
            0 => Ok(self.estimate(node)),
            1 if node.position.legal != 0 => isa.run_apart(
                #[inline(always)]
                move || self.best_leaf(node, alpha + 1),
            ),
            _ => isa.run_apart(
                #[inline(always)]
                move || self.null_window_with_table(node, alpha, depth),
            ),
        }
    }

    /// Returns the best score one ply on, or the first that reaches `beta`.
    #[inline(always)]
    fn best_leaf(&mut self, node: &Node, beta: i32) -> Result<i32, Halt> {
        const RISKY: u64 = Bitboard::X_SQUARES.bits() | Bitboard::C_SQUARES.bits();
        let mut left = node.position.legal;
        let mut best = -INFINITY;
        while left != 0 && best < beta {
            let safe = if left & !RISKY != 0 { left & !RISKY } else { left };
            let corners = left & Bitboard::CORNERS.bits();
            let square =
                Square::from_low_bits(if corners != 0 { corners } else { safe }.trailing_zeros());
            left ^= square.bit();
            self.meter.visit()?;
            best = best.max(-self.estimate(&self.child(node, square)));
        }
        Ok(best)
    }

    #[inline(always)]
    fn null_window_with_table(&mut self, node: &Node, alpha: i32, depth: u32) -> Result<i32, Halt> {
        let Position { board, mut legal } = node.position;
        if legal == 0 {
            return match self.after_pass(node) {
                Some(passed) => Ok(-self.null_window(&passed, -alpha - 1, depth - 1)?),
                None => Ok(DISC * board.final_margin()),
            };
        }
        self.link.check()?;
        let known = self.tables.midgame.get(board);
        if let Some(known) = known.filter(|known| self.can_use(known, depth))
            && if known.score > alpha { known.is_lower_bound } else { known.is_upper_bound }
        {
            return Ok(known.score);
        }
        if self.is_selective
            && depth >= MIDGAME_DEPTH
            && let Some(is_above) = self.probcut(node, alpha, Some(depth), Confidence::MIDGAME)?
        {
            return Ok(alpha + i32::from(is_above));
        }
        let table_move = known.and_then(|known| known.best);
        let mut first_score = None;
        if let Some(square) = table_move {
            first_score =
                Some(-self.null_window(&self.child(node, square), -alpha - 1, depth - 1)?);
            legal ^= square.bit();
        }
        let (score, best) = match first_score {
            Some(score) if score > alpha => (score, table_move),
            _ => {
                let mut picker = MovePicker::new();
                self.order_midgame_moves(node, legal, depth, &mut picker)?;
                let window = NullWindow { board, alpha, depth: Some(depth) };
                let mut tried = usize::from(table_move.is_some());
                self.search_in_order(
                    window,
                    &mut picker,
                    first_score,
                    depth >= SPLIT_DEPTH,
                    #[inline(always)]
                    |search, square| {
                        tried += 1;
                        search.search_with_reduction(
                            &search.child(node, square),
                            alpha,
                            depth,
                            tried > UNREDUCED_MOVES,
                        )
                    },
                )?
            }
        };
        // ProbCut's shallow search must not replace a deep search's entry.
        if known.is_none_or(|known| known.depth <= depth) {
            self.store(node, score, (alpha, alpha + 1), depth, best.or(table_move));
        }
        Ok(score)
    }

    /// Without selectivity a score must equal plain negamax's, so not even a deeper entry will do.
    #[inline(always)]
    fn can_use(&self, known: &Estimate, depth: u32) -> bool {
        if self.is_selective {
            known.depth >= depth
        } else {
            known.depth == depth && !known.is_selective
        }
    }

    #[inline(always)]
    fn store(
        &self,
        node: &Node,
        score: i32,
        (alpha, beta): (i32, i32),
        depth: u32,
        best: Option<Square>,
    ) {
        let (is_lower_bound, is_upper_bound) = (score > alpha, score < beta);
        let entry = Estimate {
            score,
            is_lower_bound,
            is_upper_bound,
            is_selective: self.is_selective,
            depth,
            best,
        };
        self.tables.midgame.set(node.position.board, entry);
    }

    /// Orders moves by their evaluation, and by the opponent's mobility, which makes a subtree
    /// larger.
    #[inline(always)]
    fn order_midgame_moves(
        &mut self,
        node: &Node,
        squares: u64,
        depth: u32,
        picker: &mut MovePicker,
    ) -> Result<(), Halt> {
        let mut best = INFINITY;
        for square in Bitboard::from_bits(squares) {
            let child = self.child(node, square);
            self.tables.midgame.prefetch(child.position.board);
            let value = self.look_ahead(&child, depth.saturating_sub(7) / 3, &mut best)?;
            picker.add(square, value + DISC / 2 * child.position.legal.count_ones() as i32);
        }
        Ok(())
    }

    /// Scores a child, for ordering. `least` is the least score among its siblings so far.
    #[inline(always)]
    pub(super) fn look_ahead(
        &mut self,
        child: &Node,
        depth: u32,
        least: &mut i32,
    ) -> Result<i32, Halt> {
        /// A move that looks this much worse than the best needs no exact score.
        const HOPELESS: i32 = 8 * DISC;
        let value = match depth {
            0 => self.null_window(child, 0, 0)?,
            _ => {
                self.pv_search(child, -INFINITY, (*least + HOPELESS).min(INFINITY), depth, None)?
            }
        };
        *least = value.min(*least);
        Ok(value)
    }

    /// Returns the score if it is between `alpha` and `beta`, and otherwise a bound. In the first
    /// case `line` gets the best moves, the last first.
    #[inline(always)]
    pub(super) fn pv_search(
        &mut self,
        node: &Node,
        alpha: i32,
        beta: i32,
        depth: u32,
        line: Option<&mut Vec<Move>>,
    ) -> Result<i32, Halt> {
        self.meter.visit()?;
        let isa = self.isa;
        match depth {
            0 => Ok(self.estimate(node)),
            1 if node.position.legal != 0 && line.is_none() => isa.run_apart(
                #[inline(always)]
                move || self.best_leaf(node, beta),
            ),
            _ => isa.run_apart(
                #[inline(always)]
                move || self.pv_search_moves(node, alpha, beta, depth, line),
            ),
        }
    }

    #[inline(always)]
    fn pv_search_moves(
        &mut self,
        node: &Node,
        alpha: i32,
        beta: i32,
        depth: u32,
        mut line: Option<&mut Vec<Move>>,
    ) -> Result<i32, Halt> {
        let Position { board, legal } = node.position;
        if legal == 0 {
            let Some(passed) = self.after_pass(node) else {
                return Ok(DISC * board.final_margin());
            };
            let score = -self.pv_search(&passed, -beta, -alpha, depth - 1, line.as_deref_mut())?;
            if let Some(line) = line {
                line.push(Move::Pass);
            }
            return Ok(score);
        }
        let known = self.tables.midgame.get(board);
        let table_move = known.and_then(|known| known.best);
        let mut picker = MovePicker::new();
        if let Some(square) = table_move {
            picker.add(square, -2 * INFINITY);
        }
        let others = legal ^ table_move.map_or(0, Square::bit);
        match depth {
            1 => Bitboard::from_bits(others).iter().for_each(|square| picker.add(square, 0)),
            _ => self.order_midgame_moves(node, others, depth, &mut picker)?,
        }
        let mut best = -INFINITY;
        let mut best_move = table_move;
        while let Some(square) = picker.take_best().filter(|_| best < beta) {
            let child = self.child(node, square);
            let floor = alpha.max(best);
            let mut replies = Vec::new();
            let mut score = floor + 1;
            if best > -INFINITY && depth > 1 {
                score = -self.null_window(&child, -floor - 1, depth - 1)?;
            }
            if score > floor && (score < beta || best == -INFINITY || depth == 1) {
                score = -self.pv_search(
                    &child,
                    -beta,
                    -floor,
                    depth - 1,
                    line.is_some().then_some(&mut replies),
                )?;
            }
            best = best.max(score);
            if score > floor {
                best_move = Some(square);
                if let Some(line) = &mut line {
                    replies.push(square.into());
                    **line = replies;
                }
            }
        }
        if known.is_none_or(|known| known.depth <= depth) {
            self.store(node, best, (alpha, beta), depth, best_move);
        }
        Ok(best)
    }
}
