//! What alpha-beta is told about shogi. The numbers are rules of thumb, in hundredths of a pawn.

use crate::{Move, Shogi, moves::can_declare};
use flipside::search::Hooks;
use shogi_core::Move::{Drop, Normal};
use shogi_core::{Color, Hand, Piece, PieceKind, Square};
use shunsai::{MoveSet, Position};
use std::ops::ControlFlow;

/// By `PieceKind`, from the pawn to the promoted rook.
const WORTH: [i32; PieceKind::NUM] =
    [100, 300, 400, 500, 600, 800, 1000, 0, 600, 600, 600, 600, 1000, 1200];

fn worth(kind: PieceKind) -> i32 {
    WORTH[kind.array_index()]
}

/// A piece in hand can go anywhere.
fn worth_in_hand(kind: PieceKind) -> i32 {
    worth(kind) * 11 / 10
}

/// The king wants a corner of its own camp, golds and silvers want to guard it, and all want to come
/// near the other king.
fn placing(position: &Position, piece: Piece, square: Square) -> i32 {
    let distance = |king: Square| {
        i32::from(king.file().abs_diff(square.file()).max(king.rank().abs_diff(square.rank())))
    };
    let nearness = |side| position.king_square(side).map_or(0, |king| (5 - distance(king)).max(0));
    let side = piece.color();
    let advance = 9 - i32::from(square.relative_rank(piece.color()));
    match piece.piece_kind() {
        PieceKind::King => {
            15 * i32::from(square.file().abs_diff(5).min(3)) - 20 * (advance - 1).max(0)
        }
        PieceKind::Pawn => 3 * advance + 5 * nearness(side.flip()),
        PieceKind::Gold | PieceKind::Silver => 15 * nearness(side) + 20 * nearness(side.flip()),
        _ => 20 * nearness(side.flip()),
    }
}

/// Returns the material that a move wins at once.
fn gain(position: &Position, mv: shogi_core::Move) -> i32 {
    let kind_on = |square| position.piece_at(square).map(|piece| piece.piece_kind());
    let promoted = mv
        .from()
        .and_then(kind_on)
        .filter(|_| mv.is_promoting())
        .and_then(|kind| Some(worth(kind.promote()?) - worth(kind)));
    promoted.unwrap_or(0)
        + kind_on(mv.to())
            .map_or(0, |kind| worth(kind) + worth_in_hand(kind.unpromote().unwrap_or(kind)))
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tactics;

impl Hooks<Shogi> for Tactics {
    fn evaluate(&mut self, game: &Shogi) -> i32 {
        let position = game.position();
        let of_side = |side: Color| {
            let placed = position.player_bb(side).filter_map(|square| {
                position
                    .piece_at(square)
                    .map(|piece| worth(piece.piece_kind()) + placing(position, piece, square))
            });
            let held = Hand::all_hand_pieces().map(|kind| {
                worth_in_hand(kind) * i32::from(position.hand(side).count(kind).unwrap_or(0))
            });
            placed.chain(held).sum::<i32>()
        };
        of_side(position.side_to_move()) - of_side(position.side_to_move().flip())
    }

    /// Gains first: the largest, by the smallest piece. Then the best changes of place, and drops.
    fn priority(&mut self, game: &Shogi, mv: Move) -> Option<i32> {
        let (position, Move::Play(mv)) = (game.position(), mv) else { return Some(i32::MAX) };
        Some(match (mv, gain(position, mv)) {
            (Drop { piece, to }, _) => placing(position, piece, to) - 1060,
            (Normal { from, to, .. }, 0) => {
                let piece = position.piece_at(from)?;
                placing(position, piece, to) - placing(position, piece, from) - 1000
            }
            (Normal { from, .. }, gain) => gain - worth(position.piece_at(from)?.piece_kind()) / 20,
        })
    }

    /// Captured pieces come back, so all captures would take too long: these are the recaptures, and
    /// those of a piece that is worth as much.
    fn noisy_moves(&mut self, game: &Shogi, moves: &mut Vec<Move>) {
        let position = game.position();
        moves.extend(can_declare(position).then_some(Move::Declare));
        let _ =
            position.generate_moves(|set| {
                if let MoveSet::Normal { piece, from, promotions, non_promotions } = set {
                    let is_sound = |to: &Square| {
                        game.last_square() == Some(*to)
                            || position.piece_at(*to).is_some_and(|taken| {
                                worth(taken.piece_kind()) >= worth(piece.piece_kind())
                            })
                    };
                    let captures =
                        ((promotions | non_promotions) & position.occupied()).filter(is_sound);
                    moves.extend(captures.map(|to| {
                        Move::Play(Normal { from, to, promote: promotions.contains(to) })
                    }));
                }
                ControlFlow::Continue(())
            });
    }

    fn is_threatened(&mut self, game: &Shogi) -> bool {
        game.position().in_check()
    }

    fn reduction(&mut self, game: &Shogi, mv: Move, depth: u32, tried: usize) -> u32 {
        let is_quiet = matches!(mv, Move::Play(mv) if gain(game.position(), mv) == 0)
            && !self.is_threatened(game);
        if is_quiet && depth >= 3 && tried >= 3 {
            1 + u32::from(tried >= 8) + u32::from(tried >= 24)
        } else {
            0
        }
    }

    fn key(&mut self, game: &Shogi) -> Option<u64> {
        Some(game.position().key())
    }
}
