//! The same work through magpie's unchecked calls.

use flipside::{Game, Othello};
use magpie::othello::{Bitboard, Board, Position, Stone};

/// Returns the board with the side to move as Black.
pub fn board(game: &Othello) -> Board {
    // magpie has a1 at the high end.
    let discs = |side| Bitboard::from(game.discs(side).bits().reverse_bits());
    Board::try_from((discs(game.turn()), discs(game.turn().opponent()))).unwrap()
}

pub fn after(board: &Board, side: Stone, square: Position) -> Board {
    let mut next = board.clone();
    next.play(side, square);
    next
}

/// Yields each square of a set, without a list.
pub fn squares(set: Bitboard) -> impl Iterator<Item = Position> {
    let mut left = set.raw();
    std::iter::from_fn(move || {
        let lowest = 1_u64.checked_shl(left.trailing_zeros())?;
        left ^= lowest;
        Position::try_from(lowest).ok()
    })
}

pub fn perft(board: &Board, side: Stone, depth: u32) -> u64 {
    let moves = board.moves_for(side);
    match (moves.raw(), depth) {
        (0, _) if board.moves_for(side.flip()).raw() == 0 => 0,
        (bits, 1) => bits.count_ones().max(1).into(),
        (0, _) => perft(board, side.flip(), depth - 1),
        _ => squares(moves)
            .map(|square| perft(&after(board, side, square), side.flip(), depth - 1))
            .sum(),
    }
}

pub fn random_game(dice: &mut fastrand::Rng) -> Board {
    let (mut board, mut side, mut just_passed) = (Board::standard(), Stone::Black, false);
    loop {
        let moves = board.moves_for(side);
        let count = moves.raw().count_ones();
        match squares(moves).nth(dice.u32(..count.max(1)) as usize) {
            Some(square) => board.play(side, square),
            None if just_passed => return board,
            None => {}
        }
        (side, just_passed) = (side.flip(), count == 0);
    }
}
