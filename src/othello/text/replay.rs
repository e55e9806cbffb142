//! How a written move is played, in transcripts and in every record format.

use super::TranscriptErrorKind::{self, Illegal, NotAMove, WrongColour};
use crate::othello::{Move, MoveError};
use crate::{Game, Player};

#[inline(always)]
pub(crate) fn must_pass<G: Game<Move = Move>>(game: &G) -> bool {
    let mut moves = game.legal_moves();
    moves.len() == 1 && moves.next() == Some(Move::Pass)
}

/// Plays `mv` through `apply`, after the forced pass that its writer may have left out.
///
/// `mv` is `None` if it was mistyped, and `side` is its colour where the writer gave one.
#[inline(always)]
pub(crate) fn play_written<G: Game<Move = Move>>(
    game: &mut G,
    mv: Option<Move>,
    side: Option<Player>,
    mut apply: impl FnMut(&mut G, Move) -> Result<(), MoveError>,
) -> Result<(), TranscriptErrorKind> {
    let mv = mv.ok_or(NotAMove)?;
    if must_pass(game) && mv != Move::Pass {
        apply(game, Move::Pass).map_err(Illegal)?;
    }
    if side.is_some_and(|side| side != game.turn()) && !game.is_over() {
        return Err(WrongColour);
    }
    apply(game, mv).map_err(Illegal)
}
