//! Random games with a board in each lane, for a call that has too few to fill bit slices.
//!
//! A pool holds 64 games. In each round every game picks a square, and then all are played, a
//! register at a time. The few that are left with no placement pass, or end and make way for the
//! next game.

use super::Words;
use crate::board::kernel::{
    BLOCK, Board, Isa, LaneIsa, Lanes, PASS, Position, Token, dispatch, play_block,
};
use crate::board::{BoardMove, rules::Goal};
use crate::{Outcome, Player, Tally, game::random::Rng};
use core::ops::Range;

/// Enough games in flight that a vector is never loaded just after its lanes were stored one by one.
const SLOTS: usize = BLOCK;

pub(super) fn playouts<const N: usize, G: Words<N>>(game: &G, games: u64, seed: u64) -> Tally {
    // A forced pass draws no random number, so it can be played once for all the games.
    let start = game.after(G::Move::PASS).unwrap_or(*game);
    if let Some(outcome) = start.outcome() {
        let mut tally = Tally::default();
        tally.record(outcome, games);
        return tally;
    }
    dispatch!(game.kernel(), |isa| isa.run(
        #[inline(always)]
        || Pool::<N>::new(start.position(), start.turn(), start.rules().goal(), games, seed)
            .play(isa)
    ))
}

/// The games in flight, which fill the first `live` slots.
#[repr(align(64))]
struct Pool<const N: usize> {
    mover: [u64; SLOTS],
    opponent: [u64; SLOTS],
    legal: [u64; SLOTS],
    chosen: [u64; SLOTS],
    /// The state of each game's [`Rng`].
    rng: [u64; SLOTS],
    /// The side to move in even rounds. Every game changes sides in every round, so this stays true
    /// until a pass.
    even_turn: [Player; SLOTS],
    odd_round: bool,
    live: usize,
    start: Position,
    first_turn: Player,
    goal: Goal,
    seed: u64,
    /// The numbers of the games that have yet to start.
    waiting: Range<u64>,
    tally: Tally,
}

impl<const N: usize> Pool<N> {
    #[inline(always)]
    fn new(start: Position, first_turn: Player, goal: Goal, games: u64, seed: u64) -> Self {
        let mut pool = Self {
            mover: [0; SLOTS],
            opponent: [0; SLOTS],
            legal: [0; SLOTS],
            chosen: [PASS as u64; SLOTS],
            rng: [0; SLOTS],
            even_turn: [Player::One; SLOTS],
            odd_round: false,
            live: games.min(SLOTS as u64) as usize,
            start,
            first_turn,
            goal,
            seed,
            waiting: 0..games,
            tally: Tally::default(),
        };
        (0..pool.live).for_each(|slot| pool.start_game(slot));
        pool
    }

    /// Converts between the side to move now and in even rounds, either way.
    #[inline(always)]
    fn shift_turn(&self, turn: Player) -> Player {
        if self.odd_round { turn.opponent() } else { turn }
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, board: Board, legal: u64, turn: Player) {
        (self.mover[slot], self.opponent[slot]) = (board.mover, board.opponent);
        (self.legal[slot], self.even_turn[slot]) = (legal, self.shift_turn(turn));
    }

    #[inline(always)]
    fn get(&self, slot: usize) -> (Board, Player) {
        (
            Board { mover: self.mover[slot], opponent: self.opponent[slot] },
            self.shift_turn(self.even_turn[slot]),
        )
    }

    /// Each game has its own random numbers, so neither its slot nor the lane width can matter.
    #[inline(always)]
    fn start_game(&mut self, slot: usize) {
        self.set(slot, self.start.board, self.start.legal, self.first_turn);
        self.rng[slot] = Rng::new(self.seed, self.waiting.start).0;
        self.waiting.start += 1;
    }

    /// Handles a side that can't place: passes, or ends the game and starts another in its slot.
    #[inline(always)]
    fn pass_or_restart(&mut self, isa: impl LaneIsa, slot: usize) {
        let (board, turn) = self.get(slot);
        let reply = isa.one_board().legal_after_pass::<N>(board);
        if reply != 0 {
            return self.set(slot, board.passed(), reply, turn.opponent());
        }
        self.tally.record(Outcome::of_margin(self.goal.worth_of(board.lead()), turn), 1);
        if !self.waiting.is_empty() {
            return self.start_game(slot);
        }
        self.live -= 1;
        let (board, turn) = self.get(self.live);
        self.set(slot, board, self.legal[self.live], turn);
        self.rng[slot] = self.rng[self.live];
    }

    /// Picks a legal square in each of the first `slots` games, as `Rng::uniform_below` would.
    #[inline(always)]
    fn choose<I: LaneIsa>(&mut self, isa: I, slots: usize) {
        let width = I::Lanes::WIDTH;
        let mut doubts = isa.splat(0);
        let inputs = self.rng[..slots].chunks_exact_mut(width).zip(self.legal.chunks_exact(width));
        for ((rng, legal), chosen) in inputs.zip(self.chosen.chunks_exact_mut(width)) {
            let state = isa.load(rng).wrapping_mul(Rng::MULTIPLIER) + isa.splat(Rng::INCREMENT);
            state.store(rng);
            let legal = isa.load(legal);
            let count = legal.count_ones();
            let scaled = (state >> 32).mul_low_halves(count);
            legal.nth_bit(scaled >> 32).store(chosen);
            // The top bit is set where the fraction is below the count.
            doubts = doubts | ((scaled & isa.splat(u32::MAX.into())) - count);
        }
        if (doubts >> 63).any() {
            self.redraw(slots);
        }
    }

    /// Chooses again wherever the draw was not uniform, which is one move in a billion.
    #[cold]
    fn redraw(&mut self, slots: usize) {
        for slot in 0..slots {
            let mut rng = Rng(self.rng[slot]);
            let legal = self.legal[slot];
            if !rng.was_uniform(legal.count_ones()) {
                let skipped = 0..rng.uniform_below(legal.count_ones());
                let rest = skipped.fold(legal, |rest, _| rest & (rest - 1));
                self.chosen[slot] = rest.trailing_zeros().into();
                self.rng[slot] = rng.0;
            }
        }
    }

    #[inline(always)]
    fn play<I: LaneIsa>(&mut self, isa: I) -> Tally {
        while self.live > 0 {
            let live = self.live.min(SLOTS);
            let used = ..live.next_multiple_of(I::Lanes::WIDTH);
            self.choose(isa, used.end);
            let (mover, opponent) = (&mut self.mover[used], &mut self.opponent[used]);
            let mut stuck = play_block::<N, _>(isa, mover, opponent, &self.chosen, &mut self.legal);
            self.odd_round = !self.odd_round;
            stuck &= u64::MAX >> (SLOTS - live);
            // From the top, so that a game moved down into a freed slot has had its turn.
            while let Some(slot) = stuck.checked_ilog2() {
                self.pass_or_restart(isa, slot as usize);
                stuck ^= 1 << slot;
            }
        }
        self.tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::kernel::Kernel;

    #[test]
    fn a_draw_that_would_not_be_uniform_is_made_again() {
        // From this state the next is 0, which is the one draw in 2³² that three moves can't share.
        let inverse = (0..6).fold(1_u64, |x, _| {
            x.wrapping_mul(2_u64.wrapping_sub(x.wrapping_mul(Rng::MULTIPLIER)))
        });
        let state = Rng::INCREMENT.wrapping_neg().wrapping_mul(inverse);
        let mut rng = Rng(state);
        let rank = rng.uniform_below(3);
        assert_ne!(rng.0, 0);
        let squares = [8, 21, 40];
        let legal = squares.iter().map(|square| 1 << square).sum();
        let start = Position { board: Board { mover: 0, opponent: 0 }, legal };
        for kernel in Kernel::available() {
            let mut pool = Pool::<8>::new(start, Player::One, Goal::Most, 1, 0);
            pool.rng[0] = state;
            dispatch!(kernel, |isa| pool.choose(isa, 8));
            assert_eq!((pool.chosen[0], pool.rng[0]), (squares[rank as usize], rng.0));
        }
    }
}
