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

fn lowest(squares: u64) -> Position {
    Position::try_from(squares & squares.wrapping_neg()).unwrap()
}

pub fn perft(board: &Board, side: Stone, depth: u32) -> u64 {
    let mut untried = board.moves_for(side).raw();
    let mut leaves = 0;
    match (untried, depth) {
        (0, _) if board.moves_for(side.flip()).raw() == 0 => return 0,
        (_, 1) => return untried.count_ones().max(1).into(),
        (0, _) => return perft(board, side.flip(), depth - 1),
        _ => {}
    }
    while untried != 0 {
        let mut child = board.clone();
        child.play(side, lowest(untried));
        leaves += perft(&child, side.flip(), depth - 1);
        untried &= untried - 1;
    }
    leaves
}

pub fn random_game(rng: &mut fastrand::Rng) -> Board {
    let mut board = Board::standard();
    let mut side = Stone::Black;
    let mut just_passed = false;
    loop {
        let moves = board.moves_for(side).raw();
        if moves != 0 {
            let skipped = 0..rng.u32(..moves.count_ones());
            board.play(side, lowest(skipped.fold(moves, |left, _| left & (left - 1))));
        } else if just_passed {
            return board;
        }
        (side, just_passed) = (side.flip(), moves == 0);
    }
}
