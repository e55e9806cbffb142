//! How a written move is played, in transcripts and in every record format.

use super::error::TranscriptErrorKind::{self, Illegal, WrongColour};
use crate::board::{AnyMove, BoardMove, moves::MoveError};
use crate::{Game, Player};

/// Under a house rule, a pass may be legal without being forced.
#[inline(always)]
pub(super) fn must_pass<G: Game<Move: BoardMove>>(game: &G) -> bool {
    game.is_legal(G::Move::PASS) && game.legal_moves().len() == 1
}

/// Plays `mv` through `apply`, after the forced pass that its writer may have left out.
///
/// `mv` is `None` if it was mistyped, and `side` is its colour where the writer gave one.
#[inline(always)]
pub(crate) fn play_written<G: Game<Move: BoardMove>>(
    game: &mut G,
    mv: Option<AnyMove>,
    side: Option<Player>,
    mut apply: impl FnMut(&mut G, G::Move) -> Result<(), MoveError>,
) -> Result<(), TranscriptErrorKind> {
    let mv = mv.and_then(G::Move::from_any).ok_or(TranscriptErrorKind::no_move(G::Move::SIZE))?;
    if must_pass(game) && mv != G::Move::PASS {
        apply(game, G::Move::PASS).map_err(Illegal)?;
    }
    if side.is_some_and(|side| side != game.turn()) && !game.is_over() {
        return Err(WrongColour);
    }
    apply(game, mv).map_err(Illegal)
}
