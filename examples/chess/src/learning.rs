//! Chess for a network, which sees every position from the side to move.
//!
//! `ActionSpace` numbers a move without its position. So the moves themselves are written as the
//! mover sees them: Black's e7e5 is `e2e4`, like White's, and has the same number.

use crate::{Chess, MoveError};
use cozy_chess::{Move, Piece, Square};
use flipside::search::{Agent, Limits, Line, Progress, Report, Resource};
use flipside::{ActionSpace, Game, LengthError, Outcome, Player};
use std::ops::ControlFlow;

const PROMOTIONS: [Option<Piece>; 5] =
    [None, Some(Piece::Knight), Some(Piece::Bishop), Some(Piece::Rook), Some(Piece::Queen)];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoverView(pub Chess);

impl MoverView {
    /// Turns a move on the board into the mover's view of it, or back.
    pub fn mirrored(&self, mv: Move) -> Move {
        let side = self.0.board().side_to_move();
        Move { from: mv.from.relative_to(side), to: mv.to.relative_to(side), ..mv }
    }

    /// Turns a report on this position into one with the moves as they are on the board.
    fn on_the_board(&self, report: &Report<Move>) -> Report<Move> {
        let line = |line: &Line<Move>| {
            let replies = line.moves().iter().scan(self.clone(), |game, &mv| {
                let played = game.mirrored(mv);
                game.apply(mv).ok().map(|()| played)
            });
            Line::new(self.mirrored(line.first_move()), line.value()).followed_by(replies.skip(1))
        };
        let Some((best, others)) = report.lines().split_first() else { return report.clone() };
        let visits = report.visits().iter().map(|&(mv, visits)| (self.mirrored(mv), visits));
        Report::new(line(best))
            .with_other_lines(others.iter().map(line))
            .with_visits(visits.collect())
            .with_depth(report.depth())
            .with_nodes(report.nodes())
    }
}

/// Lets an agent of [`MoverView`], such as a `PuctAgent` with a network, play plain chess.
pub struct FromMoverView<A>(pub A);

impl<A: Agent<MoverView>> Agent<Chess> for FromMoverView<A> {
    fn search(&mut self, game: &Chess, limits: &Limits) -> Report<Move> {
        self.search_with_progress(game, limits, &mut |_| ControlFlow::Continue(()))
    }

    fn search_with_progress(
        &mut self,
        game: &Chess,
        limits: &Limits,
        progress: &mut Progress<'_, Move>,
    ) -> Report<Move> {
        let view = MoverView(game.clone());
        let progress = &mut |report: &Report<Move>| progress(&view.on_the_board(report));
        view.on_the_board(&self.0.search_with_progress(&view, limits, progress))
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

impl Game for MoverView {
    type Move = Move;
    type Moves = std::vec::IntoIter<Move>;
    type Error = MoveError;

    fn turn(&self) -> Player {
        self.0.turn()
    }

    fn legal_moves(&self) -> Self::Moves {
        self.0.legal_moves().map(|mv| self.mirrored(mv)).collect::<Vec<_>>().into_iter()
    }

    fn apply(&mut self, mv: Move) -> Result<(), MoveError> {
        self.0.apply(self.mirrored(mv))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
}

impl ActionSpace for MoverView {
    const ACTIONS: usize = PROMOTIONS.len() * 64 * 64;
    /// A plane for each of the mover's pieces, and then for the other side's.
    const OBSERVATION_SHAPE: [usize; 3] = [2 * Piece::NUM, 8, 8];

    fn move_to_action(mv: Move) -> usize {
        let promotion = PROMOTIONS.iter().position(|&piece| piece == mv.promotion).unwrap_or(0);
        (promotion * 64 + mv.from as usize) * 64 + mv.to as usize
    }

    fn action_to_move(action: usize) -> Option<Move> {
        let promotion = *PROMOTIONS.get(action / (64 * 64))?;
        Some(Move {
            from: Square::index(action / 64 % 64),
            to: Square::index(action % 64),
            promotion,
        })
    }

    fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
        LengthError::check(planes, Self::OBSERVATION_LEN)?;
        let board = self.0.board();
        let mover = self.0.board().side_to_move();
        let sets = [mover, !mover]
            .into_iter()
            .flat_map(|side| Piece::ALL.map(|piece| board.colored_pieces(side, piece)));
        let values = sets
            .flat_map(|set| Square::ALL.map(|square| u8::from(set.has(square.relative_to(mover)))));
        planes.iter_mut().zip(values).for_each(|(slot, value)| *slot = value.into());
        Ok(())
    }
}
