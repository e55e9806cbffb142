//! Principal variation search below the root, with quiescence search at the horizon.

use super::Hooks;
use super::parallel::SplitTask;
use super::score::{self, MAX_PLIES, Score};
use super::transposition_table::{Entry, TranspositionTable};
use crate::Game;
use crate::game::lists::after_legal;
use crate::search::meter::{Halt, Meter};
use crate::search::thread_pool::PoolLink;

/// Below this depth, searching a position again costs less than probing the transposition table.
const TABLE_DEPTH: u32 = 2;

/// How many plies less the search after a null move has than one after a real move.
const NULL_MOVE_REDUCTION: u32 = 2;

/// The scores that can still matter: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// Tells whether this is a PV node's window, and not a null window. Only then is the line kept.
    pub(super) fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// A node's distance from the root, and the depth that is left. Depth 0 is the quiescence search.
#[derive(Clone, Copy)]
pub(super) struct Height {
    pub(super) ply: usize,
    pub(super) depth: u32,
}

/// What the search keeps for each ply.
pub(super) struct PlyState<M> {
    /// The killer move for this ply.
    pub(super) killer: Option<M>,
    /// The principal variation from here, last move first.
    line: Vec<M>,
    /// A buffer for the moves and their ordering scores, reused from node to node.
    pub(super) ranked: Vec<(Score, M)>,
}

pub(super) struct Search<'a, G: Game, H> {
    pub(super) hooks: &'a mut H,
    table: &'a TranspositionTable,
    pub(super) meter: Meter<'a>,
    pub(super) link: PoolLink<'a, SplitTask<G>>,
    pub(super) stack: Vec<PlyState<G::Move>>,
    noisy: Vec<G::Move>,
    /// How many scores so far depend on the evaluation. A subtree that adds none is proven.
    pub(super) horizons: u64,
    /// Whether a table entry may be used as a proof, and whether one has been.
    pub(super) trusts_keys: bool,
    pub(super) has_trusted_keys: bool,
    pub(super) has_margins: bool,
    /// Whether late move reductions and null-move pruning are allowed.
    pub(super) is_selective: bool,
}

impl<'a, G: Game, H: Hooks<G>> Search<'a, G, H> {
    pub(super) fn new(
        hooks: &'a mut H,
        table: &'a TranspositionTable,
        (link, meter): (PoolLink<'a, SplitTask<G>>, Meter<'a>),
    ) -> Self {
        Self {
            hooks,
            table,
            meter,
            link,
            stack: Vec::new(),
            noisy: Vec::new(),
            horizons: 0,
            trusts_keys: true,
            has_trusted_keys: false,
            has_margins: false,
            is_selective: true,
        }
    }

    /// Returns the principal variation after the last root move that scored inside its window.
    pub(super) fn replies(&self) -> Vec<G::Move> {
        self.stack[1].line.iter().rev().copied().collect()
    }

    /// Scores `mv` for the side that plays it. `tried` moves came before it. All but the first get
    /// a null-window search, and a full one only if they fail high.
    #[inline]
    pub(super) fn score_move(
        &mut self,
        game: &G,
        mv: G::Move,
        height: Height,
        window: Window,
        tried: usize,
    ) -> Result<Score, Halt> {
        let next = self.descend(height, 1)?;
        let child = after_legal(game, mv);
        let is_same_side = child.turn() == game.turn();
        let null_window = Window { beta: window.alpha + 1, ..window };
        if tried > 0 && next.depth > 0 {
            // Root moves aren't reduced: they are few, and the caller may want the value of each.
            let may_reduce = self.is_selective && height.ply > 0;
            let reduction =
                if may_reduce { self.hooks.reduction(game, mv, height.depth, tried) } else { 0 };
            if reduction > 0 {
                let shorter = Height { depth: next.depth.saturating_sub(reduction), ..next };
                let score = self.score_child(&child, is_same_side, shorter, null_window)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            if window.is_pv() {
                let score = self.score_child(&child, is_same_side, next, null_window)?;
                if score <= window.alpha || score >= window.beta {
                    return Ok(score);
                }
            }
        }
        self.score_child(&child, is_same_side, next, window)
    }

    /// Counts a child node, and returns its ply and its depth, which is `plies` less.
    #[inline]
    fn descend(&mut self, height: Height, plies: u32) -> Result<Height, Halt> {
        self.meter.visit()?;
        while self.stack.len() <= height.ply + 1 {
            self.stack.push(PlyState { killer: None, line: Vec::new(), ranked: Vec::new() });
        }
        Ok(Height { ply: height.ply + 1, depth: height.depth.saturating_sub(plies) })
    }

    /// The window and the score are those of the side that moved.
    #[inline]
    fn score_child(
        &mut self,
        child: &G,
        is_same_side: bool,
        height: Height,
        window: Window,
    ) -> Result<Score, Halt> {
        if is_same_side {
            return self.score(child, height, window);
        }
        Ok(-self.score(child, height, Window { alpha: -window.beta, beta: -window.alpha })?)
    }

    /// Null-move pruning: tells whether the side to move reaches `beta` even if it passes. That is
    /// never a proof.
    fn null_move_cutoff(&mut self, game: &G, height: Height, window: Window) -> Result<bool, Halt> {
        if !self.is_selective
            || window.is_pv()
            || height.depth < 2
            || score::result_sign(window.beta) != 0
        {
            return Ok(false);
        }
        let Some(passed) = self
            .hooks
            .null_move(game)
            .filter(|_| Score::from(self.hooks.evaluate(game)) >= window.beta)
        else {
            return Ok(false);
        };
        let next = self.descend(height, 1 + NULL_MOVE_REDUCTION + height.depth / 4)?;
        let mut is_cutoff = self.score_child(&passed, false, next, window)? >= window.beta;
        // A verification search, since a null move is wrong in zugzwang.
        if is_cutoff && next.depth >= 2 {
            is_cutoff = self
                .search_legal_moves(game, None, Height { depth: next.depth, ..height }, window)?
                .0
                >= window.beta;
        }
        self.horizons += u64::from(is_cutoff);
        Ok(is_cutoff)
    }

    #[inline]
    fn score(&mut self, game: &G, height: Height, window: Window) -> Result<Score, Halt> {
        if window.is_pv() {
            self.stack[height.ply].line.clear();
        }
        if let Some(outcome) = game.outcome() {
            let margin = self.hooks.margin(game);
            self.has_margins |= margin.is_some();
            return Ok(score::of_result(
                outcome.reward(game.turn()),
                margin.unwrap_or(0),
                height.ply,
            ));
        }
        if height.depth == 0 && (height.ply >= MAX_PLIES || !self.hooks.is_threatened(game)) {
            return self.quiesce(game, height, window);
        }
        self.score_all_moves(game, height, window)
    }

    /// Quiescence search: the side to move may stand pat on the evaluation, or try a noisy move.
    #[inline]
    fn quiesce(&mut self, game: &G, height: Height, window: Window) -> Result<Score, Halt> {
        self.horizons += 1;
        let stand_pat = self.hooks.evaluate(game).into();
        if stand_pat >= window.beta || height.ply >= MAX_PLIES {
            return Ok(stand_pat);
        }
        self.noisy.clear();
        self.hooks.noisy_moves(game, &mut self.noisy);
        if self.noisy.is_empty() {
            return Ok(stand_pat);
        }
        let mut ranked = std::mem::take(&mut self.stack[height.ply].ranked);
        let legal = self.noisy.iter().filter(|&&mv| game.is_legal(mv));
        ranked.extend(legal.map(|&mv| (self.hooks.priority(game, mv).unwrap_or(0).into(), mv)));
        Ok(self.search_ranked(game, ranked, height, window, stand_pat)?.0)
    }

    fn score_all_moves(&mut self, game: &G, height: Height, window: Window) -> Result<Score, Halt> {
        let mut key = None;
        if height.depth >= TABLE_DEPTH {
            self.link.check()?;
            key = self.hooks.key(game);
        }
        let known = key.and_then(|key| self.table.get(key, height.depth));
        if let Some(score) = known.and_then(|entry| self.table_cutoff(entry, height, window)) {
            return Ok(score);
        }
        if self.null_move_cutoff(game, height, window)? {
            return Ok(window.beta);
        }
        let horizons = self.horizons;
        let table_move = known.and_then(|entry| entry.best);
        let (score, best) = self.search_legal_moves(game, table_move, height, window)?;
        if let Some(key) = key {
            let best =
                best.and_then(|best| game.legal_moves().position(|mv| mv == best)?.try_into().ok());
            let entry = Entry {
                score: score::adjusted_by_plies(score, height.ply as Score),
                is_lower_bound: score > window.alpha,
                is_upper_bound: score < window.beta,
                met_horizon: self.horizons > horizons,
                depth: height.depth as u16,
                best: best.or(table_move),
            };
            self.table.set(key, entry);
        }
        Ok(score)
    }

    /// Returns the entry's score if it gives a cutoff. PV nodes are always searched, so that their
    /// lines are complete.
    fn table_cutoff(&mut self, entry: Entry, height: Height, window: Window) -> Option<Score> {
        let score = score::adjusted_by_plies(entry.score, -(height.ply as Score));
        let cuts = entry.is_lower_bound && score >= window.beta
            || entry.is_upper_bound && score <= window.alpha;
        if !cuts
            || window.is_pv()
            || !entry.is_valid_at(height.depth)
            || entry.could_prove() && !self.trusts_keys
        {
            return None;
        }
        self.has_trusted_keys |= entry.could_prove();
        self.horizons += u64::from(!entry.is_final());
        Some(score)
    }

    /// Searches `moves` in order. Returns the best score or `floor`, and the move if it is above
    /// `alpha`.
    #[inline]
    pub(super) fn search_in_order(
        &mut self,
        game: &G,
        moves: impl Iterator<Item = G::Move>,
        height: Height,
        window: Window,
        floor: Score,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let mut best = (floor, None);
        let nodes = self.meter.nodes;
        let mut moves = moves.enumerate();
        while let Some((tried, mv)) = moves.next() {
            if let Some(pool) = self.pool_for(nodes) {
                let left = std::iter::once((tried, mv)).chain(moves).collect();
                return self.search_rest_in_parallel(pool, game, left, height, window, best);
            }
            let left = Window { alpha: window.alpha.max(best.0), ..window };
            let score = self.score_move(game, mv, height, left, tried)?;
            if self.update_best(&mut best, (score, mv), height, left) {
                break;
            }
        }
        Ok(best)
    }

    /// Updates `best`, the killer move and the principal variation. Tells whether this is a beta
    /// cutoff.
    #[inline]
    pub(super) fn update_best(
        &mut self,
        best: &mut (Score, Option<G::Move>),
        (score, mv): (Score, G::Move),
        height: Height,
        window: Window,
    ) -> bool {
        best.0 = best.0.max(score);
        if score <= window.alpha {
            return false;
        }
        best.1 = Some(mv);
        let [here, below, ..] = &mut self.stack[height.ply..] else { return true };
        if height.depth > 0 {
            here.killer = best.1;
        }
        if score < window.beta {
            std::mem::swap(&mut here.line, &mut below.line);
            here.line.push(mv);
        }
        score >= window.beta
    }
}
