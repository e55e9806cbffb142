//! What alpha-beta is told about chess. The numbers are the usual rules of thumb, in hundredths of
//! a pawn.

use crate::Chess;
use cozy_chess::{Board, Color, Move, Piece, Square};
use flipside::search::Hooks;

/// By `Piece`, from the pawn to the king.
const WORTH: [i32; Piece::NUM] = [100, 320, 330, 500, 900, 0];

/// Pawns want to advance, the king to hide until the queens are gone, and the rest to be central.
fn placing(board: &Board, piece: Piece, side: Color, square: Square) -> i32 {
    let inward = |line: i32| line.min(7 - line);
    let rank = square.rank().relative_to(side) as i32;
    let file = square.file() as i32;
    let centrality = inward(rank) + inward(file);
    match piece {
        Piece::Pawn => (rank - 1) * (2 * rank + 2 * inward(file) - 2),
        Piece::Knight => 9 * centrality,
        Piece::Bishop => 5 * centrality,
        Piece::Rook => 3 * inward(file),
        Piece::Queen => centrality,
        Piece::King if board.colored_pieces(!side, Piece::Queen).is_empty() => 7 * centrality,
        Piece::King => -20 * rank - 10 * inward(file).max(1),
    }
}

/// Returns the material that a move wins at once.
fn gain(board: &Board, mv: Move) -> i32 {
    board.piece_on(mv.to).into_iter().chain(mv.promotion).map(|piece| WORTH[piece as usize]).sum()
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tactics;

impl Hooks<Chess> for Tactics {
    fn evaluate(&mut self, game: &Chess) -> i32 {
        let board = game.board();
        let of_side = |side: Color| {
            let of_piece = |piece: Piece| {
                let squares = board.colored_pieces(side, piece).into_iter();
                squares
                    .map(|square| WORTH[piece as usize] + placing(board, piece, side, square))
                    .sum::<i32>()
            };
            Piece::ALL.into_iter().map(of_piece).sum::<i32>()
        };
        of_side(board.side_to_move()) - of_side(!board.side_to_move())
    }

    /// Captures first: the largest victim, by the smallest attacker. Then the best changes of place.
    fn priority(&mut self, game: &Chess, mv: Move) -> Option<i32> {
        let board = game.board();
        let piece = game.board().piece_on(mv.from)?;
        let at = |square| placing(board, piece, board.side_to_move(), square);
        Some(match gain(board, mv) {
            0 => at(mv.to) - at(mv.from) - 1000,
            gain => gain - piece as i32,
        })
    }

    fn noisy_moves(&mut self, game: &Chess, moves: &mut Vec<Move>) {
        game.moves_to(game.board().colors(!game.board().side_to_move()), moves);
    }

    fn is_threatened(&mut self, game: &Chess) -> bool {
        !game.board().checkers().is_empty()
    }

    fn reduction(&mut self, game: &Chess, mv: Move, depth: u32, tried: usize) -> u32 {
        let is_quiet = gain(game.board(), mv) == 0 && !self.is_threatened(game);
        if is_quiet && depth >= 3 && tried >= 3 { 1 + u32::from(tried >= 8) } else { 0 }
    }

    /// With only pawns left, having to move is often the trouble.
    fn null_move(&mut self, game: &Chess) -> Option<Chess> {
        let board = game.board();
        let pieces = board.colors(board.side_to_move())
            - board.pieces(Piece::Pawn)
            - board.pieces(Piece::King);
        if pieces.is_empty() { None } else { board.null_move().map(Chess::from) }
    }

    fn key(&mut self, game: &Chess) -> Option<u64> {
        Some(game.board().hash())
    }
}
