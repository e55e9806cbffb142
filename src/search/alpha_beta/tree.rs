//! The search below the root.

use super::Hooks;
use super::score::{self, MAX_PLIES, Score};
use super::sharing::Question;
use super::table::{Entry, Table};
use crate::Game;
use crate::game::lists::after_legal;
use crate::search::meter::{Halt, Meter};
use crate::search::team::Seat;

/// Nearer the horizon, searching a position again costs less than looking it up.
const TABLE_DEPTH: u32 = 2;

/// By how many plies the search after a null move is shorter than one after a move.
const NULL_MOVE_SAVING: u32 = 2;

/// The scores that can still matter: above `alpha` and below `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// Tells whether a score can fall inside. Only then is its line kept.
    pub(super) fn is_open(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// Where a position is in the search. At a depth of 0, only noisy moves are left.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) ply: usize,
    pub(super) depth: u32,
}

/// What the search keeps for each ply.
pub(super) struct Level<M> {
    /// The last move that was best here, which is worth trying first next door.
    pub(super) refutation: Option<M>,
    /// The best line from here, last move first.
    line: Vec<M>,
    /// Room for the moves and their ranks, kept from node to node.
    pub(super) ranked: Vec<(Score, M)>,
}

pub(super) struct Search<'a, G: Game, H> {
    pub(super) hooks: &'a mut H,
    table: &'a Table,
    pub(super) meter: Meter<'a>,
    pub(super) seat: Seat<'a, Question<G>>,
    pub(super) levels: Vec<Level<G::Move>>,
    noisy: Vec<G::Move>,
    /// How many scores so far rest on the evaluation.
    pub(super) horizons: u64,
    /// Whether a result in the table may stand for a search, and whether one has.
    pub(super) trusts_keys: bool,
    pub(super) has_trusted_keys: bool,
    pub(super) has_margins: bool,
    /// Whether the hooks may reduce moves and try null moves.
    pub(super) guesses: bool,
}

impl<'a, G: Game, H: Hooks<G>> Search<'a, G, H> {
    pub(super) fn new(
        hooks: &'a mut H,
        table: &'a Table,
        (seat, meter): (Seat<'a, Question<G>>, Meter<'a>),
    ) -> Self {
        Self {
            hooks,
            table,
            meter,
            seat,
            levels: Vec::new(),
            noisy: Vec::new(),
            horizons: 0,
            trusts_keys: true,
            has_trusted_keys: false,
            has_margins: false,
            guesses: true,
        }
    }

    /// Returns what follows the root's move that last scored inside its window.
    pub(super) fn replies(&self) -> Vec<G::Move> {
        self.levels[1].line.iter().rev().copied().collect()
    }

    /// Scores `mv` for the side that plays it. Unless it is the first to be `tried`, it is expected
    /// to be no better than `alpha`, which is quicker to show.
    #[inline]
    pub(super) fn score_move(
        &mut self,
        game: &G,
        mv: G::Move,
        place: Place,
        window: Window,
        tried: usize,
    ) -> Result<Score, Halt> {
        let next = self.descend(place, 1)?;
        let child = after_legal(game, mv);
        let (is_same_side, scout) =
            (child.turn() == game.turn(), Window { beta: window.alpha + 1, ..window });
        if tried > 0 && next.depth > 0 {
            // The root's moves are few, and each may be asked for its value.
            let may_reduce = self.guesses && place.ply > 0;
            let saved =
                if may_reduce { self.hooks.reduction(game, mv, place.depth, tried) } else { 0 };
            if saved > 0 {
                let shorter = Place { depth: next.depth.saturating_sub(saved), ..next };
                let score = self.score_child(&child, is_same_side, shorter, scout)?;
                if score <= window.alpha {
                    return Ok(score);
                }
            }
            if window.is_open() {
                let score = self.score_child(&child, is_same_side, next, scout)?;
                if score <= window.alpha || score >= window.beta {
                    return Ok(score);
                }
            }
        }
        self.score_child(&child, is_same_side, next, window)
    }

    /// Counts a node one ply on, which has `plies` less to search.
    #[inline]
    fn descend(&mut self, place: Place, plies: u32) -> Result<Place, Halt> {
        self.meter.visit()?;
        while self.levels.len() <= place.ply + 1 {
            self.levels.push(Level { refutation: None, line: Vec::new(), ranked: Vec::new() });
        }
        Ok(Place { ply: place.ply + 1, depth: place.depth.saturating_sub(plies) })
    }

    /// The window and the score are those of the side that moved.
    #[inline]
    fn score_child(
        &mut self,
        child: &G,
        is_same_side: bool,
        place: Place,
        window: Window,
    ) -> Result<Score, Halt> {
        if is_same_side {
            return self.score(child, place, window);
        }
        Ok(-self.score(child, place, Window { alpha: -window.beta, beta: -window.alpha })?)
    }

    /// Tells whether the side to move reaches `beta` even without a move. That is only ever a guess.
    fn can_stand_still(&mut self, game: &G, place: Place, window: Window) -> Result<bool, Halt> {
        if !self.guesses || window.is_open() || place.depth < 2 || score::decision(window.beta) != 0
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
        let next = self.descend(place, 1 + NULL_MOVE_SAVING + place.depth / 4)?;
        let mut stands = self.score_child(&passed, false, next, window)? >= window.beta;
        // Where every move makes things worse, a null move lies. A short real search finds that out.
        if stands && next.depth >= 2 {
            stands = self.best_legal(game, None, Place { depth: next.depth, ..place }, window)?.0
                >= window.beta;
        }
        self.horizons += u64::from(stands);
        Ok(stands)
    }

    #[inline]
    fn score(&mut self, game: &G, place: Place, window: Window) -> Result<Score, Halt> {
        if window.is_open() {
            self.levels[place.ply].line.clear();
        }
        if let Some(outcome) = game.outcome() {
            let margin = self.hooks.margin(game);
            self.has_margins |= margin.is_some();
            return Ok(score::of_result(
                outcome.reward(game.turn()),
                margin.unwrap_or(0),
                place.ply,
            ));
        }
        if place.depth == 0 && (place.ply >= MAX_PLIES || !self.hooks.is_threatened(game)) {
            return self.quiesce(game, place, window);
        }
        self.score_all_moves(game, place, window)
    }

    /// The side to move may take the evaluation, or try for more with a noisy move.
    #[inline]
    fn quiesce(&mut self, game: &G, place: Place, window: Window) -> Result<Score, Halt> {
        self.horizons += 1;
        let standing = self.hooks.evaluate(game).into();
        if standing >= window.beta || place.ply >= MAX_PLIES {
            return Ok(standing);
        }
        self.noisy.clear();
        self.hooks.noisy_moves(game, &mut self.noisy);
        if self.noisy.is_empty() {
            return Ok(standing);
        }
        let mut ranked = std::mem::take(&mut self.levels[place.ply].ranked);
        let legal = self.noisy.iter().filter(|&&mv| game.is_legal(mv));
        ranked.extend(legal.map(|&mv| (self.hooks.priority(game, mv).unwrap_or(0).into(), mv)));
        Ok(self.best_ranked(game, ranked, place, window, standing)?.0)
    }

    fn score_all_moves(&mut self, game: &G, place: Place, window: Window) -> Result<Score, Halt> {
        let mut key = None;
        if place.depth >= TABLE_DEPTH {
            self.seat.check()?;
            key = self.hooks.key(game);
        }
        let known = key.and_then(|key| self.table.get(key, place.depth));
        if let Some(score) = known.and_then(|entry| self.cut_by(entry, place, window)) {
            return Ok(score);
        }
        if self.can_stand_still(game, place, window)? {
            return Ok(window.beta);
        }
        let (horizons, hint) = (self.horizons, known.and_then(|entry| entry.best));
        let (score, best) = self.best_legal(game, hint, place, window)?;
        if let Some(key) = key {
            let best =
                best.and_then(|best| game.legal_moves().position(|mv| mv == best)?.try_into().ok());
            let entry = Entry {
                score: score::seen_after(score, place.ply as Score),
                is_lower_bound: score > window.alpha,
                is_upper_bound: score < window.beta,
                met_horizon: self.horizons > horizons,
                depth: place.depth as u16,
                best: best.or(hint),
            };
            self.table.set(key, entry);
        }
        Ok(score)
    }

    /// An open window is always searched, so that its line is whole.
    fn cut_by(&mut self, entry: Entry, place: Place, window: Window) -> Option<Score> {
        let score = score::seen_after(entry.score, -(place.ply as Score));
        let cuts = entry.is_lower_bound && score >= window.beta
            || entry.is_upper_bound && score <= window.alpha;
        if !cuts
            || window.is_open()
            || !entry.holds_at(place.depth)
            || entry.could_prove() && !self.trusts_keys
        {
            return None;
        }
        self.has_trusted_keys |= entry.could_prove();
        self.horizons += u64::from(!entry.is_final());
        Some(score)
    }

    /// Returns the best score above `floor`, with its move if that is above `alpha` too.
    #[inline]
    pub(super) fn best_of(
        &mut self,
        game: &G,
        moves: impl Iterator<Item = G::Move>,
        place: Place,
        window: Window,
        floor: Score,
    ) -> Result<(Score, Option<G::Move>), Halt> {
        let (mut best, nodes, mut moves) = ((floor, None), self.meter.nodes, moves.enumerate());
        while let Some((tried, mv)) = moves.next() {
            if let Some(team) = self.team_for(nodes) {
                let left = std::iter::once((tried, mv)).chain(moves).collect();
                return self.best_together(team, game, left, place, window, best);
            }
            let left = Window { alpha: window.alpha.max(best.0), ..window };
            let score = self.score_move(game, mv, place, left, tried)?;
            if self.weigh(&mut best, (score, mv), place, left) {
                break;
            }
        }
        Ok(best)
    }

    /// Takes a move's score into `best`, and tells whether it is too good for the window.
    #[inline]
    pub(super) fn weigh(
        &mut self,
        best: &mut (Score, Option<G::Move>),
        (score, mv): (Score, G::Move),
        place: Place,
        window: Window,
    ) -> bool {
        best.0 = best.0.max(score);
        if score <= window.alpha {
            return false;
        }
        best.1 = Some(mv);
        let [here, below, ..] = &mut self.levels[place.ply..] else { return true };
        if place.depth > 0 {
            here.refutation = best.1;
        }
        if score < window.beta {
            std::mem::swap(&mut here.line, &mut below.line);
            here.line.push(mv);
        }
        score >= window.beta
    }
}
