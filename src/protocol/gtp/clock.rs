//! GTP's clock: main time, and then Canadian byo-yomi periods of a number of moves each.
//!
//! A period for no moves isn't in the specification, and match programs use it in two ways: `0 5 0`
//! is five seconds for each move, and `60 2 0` is a minute with an increment of two seconds.

use crate::protocol::LEAST_CLOCK;
use crate::search::Limits;
use std::time::Duration;

/// The move overhead: time that is kept back for the answer to arrive. It is never more than a
/// fifth of a move's time.
const MOVE_OVERHEAD: Duration = Duration::from_millis(250);
/// Quarry rounds the time that is left to the nearest second.
const ROUNDING: Duration = Duration::from_millis(500);
/// With no main time, this is how GTP programs say that there is no limit.
const NO_LIMIT: Allowance = Allowance { time: Duration::from_secs(1), moves: 0 };

/// Time for a number of moves, or with none for the rest of the game.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Allowance {
    pub(super) time: Duration,
    pub(super) moves: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    /// `None` if there is no limit.
    left: Option<Allowance>,
    period: Option<Allowance>,
    increment: Duration,
    /// There is no main time, so whatever is left is for one move.
    is_per_move: bool,
}

impl Clock {
    /// Reads `time_settings`.
    pub(super) fn new(main: Duration, period: Allowance) -> Self {
        let mut clock = Self { left: Some(Allowance { time: main, moves: 0 }), ..Self::default() };
        match period.moves {
            _ if period.time.is_zero() => {}
            0 if main.is_zero() => {
                (clock.period, clock.is_per_move) = (Some(Allowance { moves: 1, ..period }), true);
                clock.left.take_if(|_| period == NO_LIMIT);
            }
            0 => clock.increment = period.time,
            _ => clock.period = Some(period),
        }
        clock.start_a_period_if_due();
        clock
    }

    /// Reads `time_left`.
    pub(super) fn set(&mut self, mut left: Allowance) {
        left.moves = left.moves.max(self.is_per_move.into());
        // A period that has just begun is exact, and so is a time with a fraction.
        if Some(left) != self.period && left.time.subsec_nanos() == 0 {
            left.time = left.time.saturating_sub(ROUNDING);
        }
        self.left = Some(left);
    }

    /// Adds the time for the next move to `limits`, unless there is no limit.
    pub(super) fn limit(&self, limits: Limits) -> Option<Limits> {
        let left = self.left?;
        let each_move = |of: Allowance| {
            let time = of.time.max(LEAST_CLOCK) / of.moves;
            time - MOVE_OVERHEAD.min(time / 5)
        };
        Some(match self.period {
            _ if left.moves > 0 => limits.with_time(each_move(left)),
            Some(period) if left.time < period.time => limits.with_time(each_move(period)),
            _ => limits.with_game_clock(left.time.max(LEAST_CLOCK), self.increment),
        })
    }

    /// Keeps the time between one `time_left` and the next, which not every program sends.
    pub(super) fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| match left.moves {
            1 => self.period.unwrap_or(left),
            moves => Allowance {
                time: left.time.saturating_sub(time) + self.increment,
                moves: moves.saturating_sub(1),
            },
        });
        self.start_a_period_if_due();
    }

    fn start_a_period_if_due(&mut self) {
        if self.left.is_some_and(|left| left.moves == 0 && left.time.is_zero()) {
            self.left = self.period.or(self.left);
        }
    }
}
