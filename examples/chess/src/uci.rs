//! The engine for other programs.

use crate::{Chess, Unclaimed};
use cozy_chess::Move;
use flipside::search::{Agent, Limits, Progress, Report, Resource};
use std::ops::ControlFlow;

/// Plays on where nobody has claimed a draw, and still sees the draws ahead.
pub struct PlayingOn<A>(pub A);

impl<A: Agent<Chess>> Agent<Unclaimed> for PlayingOn<A> {
    fn search(&mut self, game: &Unclaimed, limits: &Limits) -> Report<Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn search_with_progress(
        &mut self,
        game: &Unclaimed,
        limits: &Limits,
        progress: &mut Progress<'_, Move>,
    ) -> Report<Move> {
        self.0.search_with_progress(&game.with_draws(), limits, progress)
    }

    fn stops_at_depth(&self) -> bool {
        self.0.stops_at_depth()
    }

    fn new_game(&mut self) {
        self.0.new_game();
    }

    fn resource(&self, resource: Resource) -> Option<usize> {
        self.0.resource(resource)
    }

    fn set_resource(&mut self, resource: Resource, amount: usize) {
        self.0.set_resource(resource, amount);
    }
}
