//! Null-window search to the end of the game.
//!
//! Each search asks whether a score is at least `wanted`. A result that is so is a lower bound, and
//! any other an upper bound.

use super::order::Children;
use super::score::{self, Bounds, INFINITY, Score};
use super::table::{Known, SharedTable, Table};
use crate::search::key::key_of;
use crate::search::meter::{Halt, Meter};
use crate::search::team::{Member, Offer, Seat, Team};
use crate::search::{Hooks, Report};
use crate::{Game, Player};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{hash::Hash, ops::ControlFlow};

/// Up to this many plies from the end, sorting the moves costs more than it saves.
const UNSORTED_PLIES: u32 = 4;
/// The same for looking a position up.
const UNKEPT_PLIES: u32 = 6;
/// Up to this many, a miss in the cache costs more than an old entry saves, so each thread keeps a
/// small table of its own.
pub(super) const NEAR_PLIES: u32 = 11;
/// A node's moves are shared once those before them have taken this many nodes: several times what
/// it takes to wake a thread.
const SHARING_NODES: u64 = 1000;
/// Between two bounds, progress is shown after each so many nodes.
const SHOWING_NODES: u64 = 1 << 21;

/// What all the threads of one search have in common.
pub(super) struct Ground<'a, G> {
    pub(super) table: &'a SharedTable<G>,
    pub(super) canonical: Option<fn(&G) -> G>,
    /// The size of each thread's own table.
    pub(super) near_memory: usize,
    pub(super) most_plies: u32,
    /// A line went on past `most_plies`, which halts the search.
    pub(super) met_long_line: AtomicBool,
}

/// Whether any of `children` is worth `wanted` to `side`.
pub(super) struct Question<G> {
    children: Vec<G>,
    side: Player,
    wanted: Score,
    ply: u32,
}

/// A bound, with the place among the legal moves of the one that is worth `wanted`, if one is.
pub(super) type Found = (Score, Option<usize>);

/// Is shown the count of nodes, with the report if that has changed.
pub(super) type Watcher<'a, M> = dyn FnMut(u64, Option<Report<M>>) -> ControlFlow<()> + 'a;

pub(super) struct Search<'a, G: Game, H> {
    pub(super) hooks: &'a mut H,
    pub(super) meter: Meter<'a>,
    pub(super) ground: &'a Ground<'a, G>,
    seat: Seat<'a, Question<G>>,
    near: Table<G>,
    /// Only the leader has one.
    pub(super) watcher: Option<&'a mut Watcher<'a, G::Move>>,
    next_showing: u64,
    /// Lists that are not in use, kept for their room.
    pub(super) spare: Vec<Children<G>>,
}

impl<'a, G: Game + Eq + Hash, H: Hooks<G>> Search<'a, G, H> {
    pub(super) fn new(
        hooks: &'a mut H,
        ground: &'a Ground<'a, G>,
        (seat, meter): (Seat<'a, Question<G>>, Meter<'a>),
    ) -> Self {
        let (near, spare) = (Table::new(ground.near_memory), Vec::new());
        Self { hooks, meter, ground, seat, near, watcher: None, next_showing: SHOWING_NODES, spare }
    }

    #[cold]
    pub(super) fn show(&mut self, report: Option<Report<G::Move>>) -> Result<(), Halt> {
        self.next_showing = self.meter.nodes + SHOWING_NODES;
        match self.watcher.as_mut().map(|watcher| watcher(self.meter.nodes, report)) {
            Some(ControlFlow::Break(())) => Err(self.meter.halt()),
            _ => Ok(()),
        }
    }

    /// Tests `game`, which is `ply` plies from the root, for `side`.
    #[inline(always)]
    pub(super) fn test(
        &mut self,
        game: &G,
        side: Player,
        wanted: Score,
        ply: u32,
    ) -> Result<Score, Halt> {
        self.meter.visit()?;
        if let Some(outcome) = game.outcome() {
            return Ok(score::of_end(self.hooks, game, outcome, side));
        }
        self.test_unfinished(game, side, wanted, ply)
    }

    #[inline(always)]
    fn test_unfinished(
        &mut self,
        game: &G,
        side: Player,
        wanted: Score,
        ply: u32,
    ) -> Result<Score, Halt> {
        let sign = if game.turn() == side { 1 } else { -1 };
        Ok(sign * self.test_mover(game, if sign > 0 { wanted } else { 1 - wanted }, ply)?)
    }

    fn test_mover(&mut self, game: &G, wanted: Score, ply: u32) -> Result<Score, Halt> {
        let (lower, upper) = self.hooks.margin_bounds(game, wanted).into_inner();
        if let Some(bound) = (Bounds { lower, upper }).answer(wanted) {
            return Ok(bound.clamp(1 - INFINITY, INFINITY - 1));
        }
        self.check_length(ply)?;
        let plies_left = self.hooks.plies_left(game).unwrap_or(u32::MAX);
        if plies_left > UNSORTED_PLIES {
            return self.test_with_tables(game, wanted, ply, plies_left);
        }
        let mut best = -INFINITY;
        for mv in game.legal_moves() {
            let mut child = game.clone();
            child.apply_unchecked(mv);
            best = best.max(self.test(&child, game.turn(), wanted, ply + 1)?);
            if best >= wanted {
                break;
            }
        }
        Ok(best)
    }

    #[inline]
    pub(super) fn check_length(&self, ply: u32) -> Result<(), Halt> {
        if ply < self.ground.most_plies {
            return Ok(());
        }
        self.ground.met_long_line.store(true, Relaxed);
        Err(Halt)
    }

    #[inline(never)]
    fn test_with_tables(
        &mut self,
        game: &G,
        wanted: Score,
        ply: u32,
        plies_left: u32,
    ) -> Result<Score, Halt> {
        if plies_left <= UNKEPT_PLIES {
            return Ok(self.test_children(game, None, wanted, ply, plies_left)?.0);
        }
        let is_near = plies_left <= NEAR_PLIES;
        let image = self.ground.canonical.filter(|_| !is_near).map(|canonical| canonical(game));
        let game = image.as_ref().unwrap_or(game);
        let (key, nodes) = (key_of(game), self.meter.nodes);
        self.seat.check()?;
        if nodes >= self.next_showing {
            self.show(None)?;
        }
        let known =
            if is_near { self.near.get(key, game) } else { self.ground.table.get(key, game) };
        if let Some(bound) = known.bounds.answer(wanted) {
            return Ok(bound);
        }
        let (bound, best) = self.test_children(game, known.best, wanted, ply, plies_left)?;
        let best = best.and_then(|best| best.try_into().ok()).or(known.best);
        let (known, nodes) =
            (Known { bounds: known.bounds.with(bound, wanted), best }, self.meter.nodes - nodes);
        if is_near {
            self.near.set(key, game, known, nodes)
        } else {
            self.ground.table.set(key, game, known, nodes)
        }
        Ok(bound)
    }

    /// Tries the move at `first` among the legal ones, and then the others from the likeliest.
    #[inline]
    pub(super) fn test_children(
        &mut self,
        game: &G,
        first: Option<u16>,
        wanted: Score,
        ply: u32,
        plies_left: u32,
    ) -> Result<Found, Halt> {
        let (side, nodes, first, mut best) =
            (game.turn(), self.meter.nodes, first.map(usize::from), -INFINITY);
        if let Some(mv) = first.and_then(|nth| game.legal_moves().nth(nth)) {
            let mut child = game.clone();
            child.apply_unchecked(mv);
            best = self.test(&child, side, wanted, ply + 1)?;
            if best >= wanted {
                return Ok((best, first));
            }
        }
        let mut children = self.spare.pop().unwrap_or_default();
        let (bound, mut good) = self.rank(game, first, wanted, plies_left, &mut children)?;
        let mut has_searched = first.is_some();
        best = best.max(bound);
        while good.is_none() {
            let is_large = self.meter.nodes - nodes >= SHARING_NODES;
            if let Some(team) =
                self.seat.team.filter(|_| is_large && has_searched && children.len() > 1)
            {
                let found = self.test_together(team, &mut children, side, wanted, ply)?;
                (best, good) = (best.max(found.0), found.1);
                break;
            }
            let Some((nth, child)) = children.take_best() else { break };
            best = best.max(self.test_unfinished(child, side, wanted, ply + 1)?);
            (good, has_searched) = (Some(nth).filter(|_| best >= wanted), true);
        }
        self.spare.push(children);
        Ok((best, good))
    }

    #[inline(never)]
    fn test_together(
        &mut self,
        team: &Team<Question<G>>,
        children: &mut Children<G>,
        side: Player,
        wanted: Score,
        ply: u32,
    ) -> Result<Found, Halt> {
        let take = || children.take_best().map(|(nth, child)| (nth, child.clone()));
        let (places, children): (Vec<_>, Vec<_>) = std::iter::from_fn(take).unzip();
        let (question, alpha) = (Question { children, side, wanted, ply }, i64::from(wanted) - 1);
        let offer = Offer { question, moves: places.len(), alpha, size: u32::MAX - ply };
        let (best, good) = self.share(team, offer)?.best();
        Ok((best as Score, good.map(|nth| places[nth])))
    }
}

impl<'a, G: Game + Eq + Hash + 'a, H: Hooks<G>> Member<'a> for Search<'a, G, H> {
    type Question = Question<G>;

    fn seat(&mut self) -> &mut Seat<'a, Question<G>> {
        &mut self.seat
    }

    fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    fn ask(&mut self, question: &Question<G>, nth: usize) -> Result<i64, Halt> {
        let Question { side, wanted, ply, .. } = *question;
        self.test_unfinished(&question.children[nth], side, wanted, ply + 1).map(i64::from)
    }
}
