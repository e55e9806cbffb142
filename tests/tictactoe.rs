//! Tic-tac-toe, checked in every position against an array board.

use flipside::tictactoe::{Cell, MoveError, SetupError};
use flipside::{Game, Outcome, Player, TicTacToe};
use std::collections::HashSet;

mod common {
    pub mod tictactoe;
}
use common::tictactoe::reachable_from;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn played(cells: &[usize]) -> Result<TicTacToe, MoveError> {
    cells.iter().try_fold(TicTacToe::new(), |game, &cell| game.after(Cell::ALL[cell]))
}

#[test]
fn every_position_agrees_with_an_array_board() {
    let positions = reachable_from(TicTacToe::new());
    assert_eq!(positions.len(), 5478);
    assert_eq!(positions.iter().filter(|game| !game.is_over()).count(), 4520);
    for game in positions {
        let marks = Cell::ALL.map(|cell| game.mark_at(cell));
        let owner = |[a, b, c]: [usize; 3]| {
            marks[a].filter(|_| marks[a] == marks[b] && marks[b] == marks[c])
        };
        let winner = LINES.into_iter().find_map(owner);
        let outcome =
            winner.map(Outcome::Win).or((!marks.contains(&None)).then_some(Outcome::Draw));
        assert_eq!(game.outcome(), outcome);

        let line = game.winning_line().map(|line| line.map(Cell::index));
        assert_eq!(line.filter(|line| LINES.contains(line)).and_then(owner), winner);
        assert_eq!(line.is_some(), winner.is_some());

        let mut legal = Vec::new();
        for cell in Cell::ALL {
            let mut next = game;
            let refusal = outcome.map(|_| MoveError::GameOver);
            let refusal = refusal.or(marks[cell.index()].map(|_| MoveError::Occupied));
            assert_eq!(next.apply(cell).err(), refusal);
            if refusal.is_some() {
                assert_eq!(next, game);
                continue;
            }
            let mut marks = marks;
            marks[cell.index()] = Some(game.turn());
            assert_eq!(Ok(next), TicTacToe::from_marks(marks, game.turn().opponent()));
            legal.push(cell);
        }
        assert_eq!(game.legal_moves().len(), legal.len());
        assert_eq!(game.legal_moves().collect::<Vec<_>>(), legal);
        assert_eq!(game.to_string().parse(), Ok(game));
    }
}

#[test]
fn the_whole_tree_has_the_published_results() {
    fn count(game: TicTacToe, results: &mut [u32; 3]) {
        match game.outcome() {
            Some(outcome) => results[outcome.winner().map_or(2, Player::index)] += 1,
            None => game.legal_moves().for_each(|cell| count(game.after(cell).unwrap(), results)),
        }
    }
    let mut results = [0; 3];
    count(TicTacToe::new(), &mut results);
    assert_eq!(results, [131_184, 77_904, 46_080]);
}

#[test]
fn exactly_the_reachable_positions_can_be_set_up() {
    let x_begins = TicTacToe::from_marks([None; 9], Player::CROSS).unwrap();
    let reachable = &reachable_from(TicTacToe::new()) | &reachable_from(x_begins);
    let mut accepted = HashSet::new();
    for code in 0..3_usize.pow(9) {
        let mark =
            |i| [None, Some(Player::One), Some(Player::Two)][code / 3_usize.pow(i as u32) % 3];
        for turn in [Player::One, Player::Two] {
            accepted.extend(TicTacToe::from_marks(std::array::from_fn(mark), turn));
        }
    }
    assert_eq!(accepted, reachable);
}

#[test]
fn an_unreachable_position_is_refused_with_the_reason() {
    for (text, reason) in [
        ("OO------- X", SetupError::Unbalanced),
        ("O-------- O", SetupError::WrongTurn),
        ("OOOXXX--- O", SetupError::TwoWinners),
        ("OOOXX-X-- O", SetupError::PlayedOn),
    ] {
        assert_eq!(text.parse::<TicTacToe>().unwrap_err().to_string(), reason.to_string());
    }
}

#[test]
fn a_win_on_the_ninth_move_is_no_draw() {
    let game = played(&[0, 1, 3, 2, 5, 4, 7, 8, 6]).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Win(Player::One)));
}

#[test]
fn a_move_after_a_win_is_refused() {
    assert_eq!(played(&[0, 3, 1, 4, 2, 5]), Err(MoveError::GameOver));
}

#[test]
fn the_conventions_are_pinned() {
    assert_eq!((Player::NOUGHT, Player::CROSS), (Player::One, Player::Two));
    assert_eq!(TicTacToe::default().to_string(), "--------- O");
    assert_eq!(format!("{:?}", played(&[1, 5]).unwrap()), "TicTacToe(-O---X--- O)");
    let diagram = played(&[1, 5]).unwrap().diagram().to_string();
    assert_eq!(diagram, "+-------+\n| _ O _ |\n| _ _ X |\n| _ _ _ |\n+-------+");
    assert!(size_of::<TicTacToe>() <= 32);
    for (index, cell) in Cell::ALL.into_iter().enumerate() {
        assert_eq!((cell.x() + 3 * cell.y(), cell.to_string()), (index, index.to_string()));
        assert_eq!(Cell::from_coords(cell.x(), cell.y()), Some(cell));
        assert_eq!(cell.to_string().parse(), Ok(cell));
    }
}

#[test]
fn cells_off_the_board_are_refused() {
    assert!(["9", "/", "10", "-1", ""].iter().all(|text| text.parse::<Cell>().is_err()));
    for (x, y) in [(3, 0), (0, 3), (usize::MAX, usize::MAX)] {
        assert_eq!(Cell::from_coords(x, y), None);
    }
}
