//! How a written move is played, in transcripts and in every record format.

use super::TranscriptErrorKind::{self, Illegal, NotAMove, WrongColour};
use super::notation::Tokens;
use crate::othello::{Move, MoveError};
use crate::{Game, Player};

/// A move of Othello on a board of any size.
pub(crate) trait WrittenMove: Copy + Eq {
    const PASS: Self;
    const NOT_A_MOVE: TranscriptErrorKind;

    /// Takes the next move's text, with the move unless it is mistyped.
    fn read<'a>(tokens: &mut Tokens<'a>) -> Option<(&'a [u8], Option<Self>)>;

    /// Writes a placement.
    #[cfg(feature = "std")]
    fn push_to(self, text: &mut String);
}

impl WrittenMove for Move {
    const PASS: Self = Self::Pass;
    const NOT_A_MOVE: TranscriptErrorKind = NotAMove;

    #[inline]
    fn read<'a>(tokens: &mut Tokens<'a>) -> Option<(&'a [u8], Option<Self>)> {
        tokens.next().map(|token| (token.text, token.mv))
    }

    #[cfg(feature = "std")]
    #[inline]
    fn push_to(self, text: &mut String) {
        if let Self::Place(square) = self {
            text.extend(square.to_ascii().map(char::from));
        }
    }
}

#[inline(always)]
pub(crate) fn must_pass<G: Game<Move: WrittenMove>>(game: &G) -> bool {
    let mut moves = game.legal_moves();
    moves.len() == 1 && moves.next() == Some(G::Move::PASS)
}

/// Plays `mv` through `apply`, after the forced pass that its writer may have left out.
///
/// `mv` is `None` if it was mistyped, and `side` is its colour where the writer gave one.
#[inline(always)]
pub(crate) fn play_written<G: Game<Move: WrittenMove>>(
    game: &mut G,
    mv: Option<G::Move>,
    side: Option<Player>,
    mut apply: impl FnMut(&mut G, G::Move) -> Result<(), MoveError>,
) -> Result<(), TranscriptErrorKind> {
    let mv = mv.ok_or(G::Move::NOT_A_MOVE)?;
    if must_pass(game) && mv != G::Move::PASS {
        apply(game, G::Move::PASS).map_err(Illegal)?;
    }
    if side.is_some_and(|side| side != game.turn()) && !game.is_over() {
        return Err(WrongColour);
    }
    apply(game, mv).map_err(Illegal)
}
