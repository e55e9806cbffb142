//! One agent in one game, with its clock.

use super::Forfeit;
use crate::search::{Agent, Limits, Value};
use crate::{Game, History};

pub(super) struct Seat<'a, G> {
    agent: &'a mut dyn Agent<G>,
    /// Their game clock holds the time that is left.
    limits: Limits,
}

impl<'a, G: Game> Seat<'a, G> {
    pub(super) fn new(agent: &'a mut dyn Agent<G>, limits: &Limits) -> Self {
        let own = agent.game_clock().map(|(left, more)| Limits::new().with_game_clock(left, more));
        Self { agent, limits: limits.and(&own.unwrap_or_default()) }
    }

    pub(super) fn leave(self, result: Value) {
        self.agent.game_over(result);
    }

    pub(super) fn play(&mut self, history: &mut History<G>) -> Result<(), Forfeit<G::Move>> {
        self.agent.follow(history);
        let (report, spent) =
            self.limits.timing(|| self.agent.search(history.current(), &self.limits));
        if let Some(withdrawal) = report.withdrawal() {
            return Err(Forfeit::Withdrawal(withdrawal.clone()));
        }
        if let Some((left, increment)) = self.limits.game_clock() {
            let left =
                left.saturating_add(increment).checked_sub(spent).ok_or(Forfeit::OutOfTime)?;
            self.limits = self.limits.clone().with_game_clock(left, increment);
        }
        let mv = report.best_move().ok_or(Forfeit::NoMove)?;
        history.apply(mv).map_err(|cause| Forfeit::IllegalMove(mv, cause.to_string()))
    }
}
