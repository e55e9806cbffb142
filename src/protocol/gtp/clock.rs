//! GTP's clock: main time, and then periods for a number of moves each.

use crate::protocol::LEAST_CLOCK;
use crate::search::Limits;
use std::time::Duration;

/// The share of a period that is used, which leaves time for the answer to arrive.
const USED: f64 = 0.8;

/// Time for a number of moves, or with none for the rest of the game.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) time: Duration,
    pub(super) moves: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    /// `None` if there is no limit.
    pub(super) left: Option<Allowance>,
    period: Option<Allowance>,
}

impl Clock {
    /// Reads `time_settings`, in which a period for no moves means that there is no limit.
    pub(super) fn new(main: Duration, period: Allowance) -> Self {
        let has_period = !period.time.is_zero();
        if has_period && period.moves == 0 {
            return Self::default();
        }
        let mut clock = Self {
            left: Some(Allowance { time: main, moves: 0 }),
            period: has_period.then_some(period),
        };
        clock.start_a_period_if_due();
        clock
    }

    pub(super) fn limits(&self) -> Option<Limits> {
        let left = self.left?;
        let each_move = |of: Allowance| {
            Limits::new().with_time(of.time.max(LEAST_CLOCK).mul_f64(USED) / of.moves)
        };
        Some(match self.period {
            _ if left.moves > 0 => each_move(left),
            Some(period) if left.time < period.time => each_move(period),
            _ => Limits::new().with_game_clock(left.time.max(LEAST_CLOCK), Duration::ZERO),
        })
    }

    /// Keeps the time between one `time_left` and the next, which not every program sends.
    pub(super) fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| match left.moves {
            1 => self.period.unwrap_or(left),
            moves => {
                Allowance { time: left.time.saturating_sub(time), moves: moves.saturating_sub(1) }
            }
        });
        self.start_a_period_if_due();
    }

    fn start_a_period_if_due(&mut self) {
        if self.left.is_some_and(|left| left.moves == 0 && left.time.is_zero()) {
            self.left = self.period.or(self.left);
        }
    }
}
