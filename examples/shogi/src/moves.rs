//! The moves of a position: those of the pieces, and the declared win.

use shogi_core::PieceKind;
use shunsai::Position;
use std::ops::ControlFlow::Continue;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A piece moves, or is dropped.
    Play(shogi_core::Move),
    /// The side to move declares that it has won, by its king's entry into the far ranks.
    Declare,
}

/// It takes the king and ten other pieces in the far three ranks, no check, and 28 points for Black or
/// 27 for White from those ten and the hand.
pub fn can_declare(position: &Position) -> bool {
    let side = position.side_to_move();
    let is_far = |square: &shogi_core::Square| square.relative_rank(side) <= 3;
    if !position.king_square(side).as_ref().is_some_and(is_far) || position.in_check() {
        return false;
    }
    let points = |kind: PieceKind| match kind.unpromote().unwrap_or(kind) {
        PieceKind::King => 0,
        PieceKind::Rook | PieceKind::Bishop => 5,
        _ => 1,
    };
    let entered =
        || position.player_bb(side).filter(is_far).filter_map(|square| position.piece_at(square));
    let held = |kind| points(kind) * u32::from(position.hand(side).count(kind).unwrap_or(0));
    let total = entered()
        .map(|piece| points(piece.piece_kind()))
        .chain(shogi_core::Hand::all_hand_pieces().map(held));
    entered().count() > 10 && total.sum::<u32>() >= [28, 27][side.array_index()]
}

/// They are listed only once one is asked for, since counting them is several times as quick.
#[derive(Clone, Default)]
pub struct Moves {
    unlisted: Option<Position>,
    listed: std::vec::IntoIter<shogi_core::Move>,
    has_declaration: bool,
}

impl Moves {
    #[inline]
    pub fn of(position: &Position) -> Self {
        Self {
            unlisted: Some(position.clone()),
            has_declaration: can_declare(position),
            ..Self::default()
        }
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if let Some(position) = &self.unlisted {
            (self.listed, self.unlisted) = (position.legal_moves().into_iter(), None);
        }
        self.listed
            .next()
            .map(Move::Play)
            .or_else(|| std::mem::take(&mut self.has_declaration).then_some(Move::Declare))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let mut count = self.listed.len() + usize::from(self.has_declaration);
        if let Some(position) = &self.unlisted {
            let _ = position.generate_moves(|set| {
                count += set.len();
                Continue(())
            });
        }
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves {}
