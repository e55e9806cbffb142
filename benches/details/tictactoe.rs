//! Walking the whole tree.

use divan::black_box;
use flipside::{Game, TicTacToe};

const GAMES: u64 = 255_168;

#[divan::bench(sample_count = 20)]
fn flipside() {
    fn games(game: &TicTacToe) -> u64 {
        if game.is_over() {
            1
        } else {
            game.legal_moves().map(|cell| games(&game.after(cell).unwrap())).sum()
        }
    }
    assert_eq!(games(&black_box(TicTacToe::new())), GAMES);
}

#[divan::bench(sample_count = 20)]
fn array_board() {
    /// `last` is the mark, 1 or -1, of the side that has just moved.
    fn games(cells: [i8; 9], last: i8) -> u64 {
        let three =
            |a: usize, step: usize| cells[a] + cells[a + step] + cells[a + 2 * step] == 3 * last;
        let is_won = (0..3).any(|i| three(3 * i, 1) || three(i, 3)) || three(0, 4) || three(2, 2);
        if is_won || !cells.contains(&0) {
            return 1;
        }
        let mut total = 0;
        for cell in (0..9).filter(|&cell| cells[cell] == 0) {
            let mut next = cells;
            next[cell] = -last;
            total += games(next, -last);
        }
        total
    }
    assert_eq!(games(black_box([0; 9]), -1), GAMES);
}
