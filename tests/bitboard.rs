//! Sets of squares, against the same sets made from coordinates.

use flipside::othello::{Bitboard, Direction, Move, Square};
use flipside::{Othello, Player, Symmetric, Symmetry};

fn squares_where(holds: impl Fn(usize, usize) -> bool) -> Bitboard {
    Square::ALL.into_iter().filter(|square| holds(square.x(), square.y())).collect()
}

#[test]
fn the_named_masks_hold_their_squares() {
    let from_rim = |coordinate: usize| coordinate.min(7 - coordinate);
    for line in 0..8 {
        assert_eq!(Bitboard::FILES[line], squares_where(|x, _| x == line));
        assert_eq!(Bitboard::ROWS[line], squares_where(|_, y| y == line));
    }
    assert_eq!(Bitboard::FULL, squares_where(|_, _| true));
    assert_eq!(Bitboard::EDGES, squares_where(|x, y| from_rim(x).min(from_rim(y)) == 0));
    assert_eq!(Bitboard::CORNERS, squares_where(|x, y| from_rim(x) + from_rim(y) == 0));
    assert_eq!(Bitboard::C_SQUARES, squares_where(|x, y| from_rim(x) + from_rim(y) == 1));
    assert_eq!(Bitboard::X_SQUARES, squares_where(|x, y| from_rim(x) * from_rim(y) == 1));
}

#[test]
fn a_square_is_shifted_and_turned_as_its_coordinates_are() {
    let steps = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    for square in Square::ALL {
        let (set, mut touching) = (Bitboard::from(square), Bitboard::EMPTY);
        for (direction, (dx, dy)) in Direction::ALL.into_iter().zip(steps) {
            let to = Square::from_coords(
                square.x().wrapping_add_signed(dx),
                square.y().wrapping_add_signed(dy),
            );
            assert_eq!(set.shifted(direction), to.into_iter().collect());
            touching.extend(to);
        }
        assert_eq!(set.neighbours(), touching);
        for symmetry in Symmetry::ALL {
            let turned = set.transformed(symmetry).iter().map(Move::Place);
            assert!(turned.eq([Othello::transform_move(square.into(), symmetry)]));
        }
    }
}

#[test]
fn sets_and_squares_convert_to_and_from_numbers() {
    let set = Bitboard::from(0xa5_u64);
    assert_eq!(
        (u64::from(set), format!("{set:#06x} {set:X} {set:b}").as_str()),
        (0xa5, "0x00a5 A5 10100101")
    );
    assert_eq!(Square::try_from(63), Ok(Square::H8));
    assert!(Square::try_from((1_u64 << 32) + 5).is_err() && Square::try_from(-1).is_err());
    assert_eq!(
        Square::try_from(64_u8).unwrap_err().to_string(),
        "square 64 is out of range: it must be below 64"
    );
}

#[test]
fn stable_and_frontier_discs_belong_to_the_side_asked_about() {
    let game: Othello = format!("{:-<62}OO O", "XXXO----XXO-----XO").parse().unwrap();
    let names = |set: Bitboard| set.iter().map(|square| square.to_string()).collect::<String>();
    assert_eq!(names(game.stable_discs(Player::BLACK)), "a1b1c1a2b2a3");
    assert_eq!(names(game.stable_discs(Player::WHITE)), "g8h8");
    assert_eq!(names(game.frontier_discs(Player::BLACK)), "c1b2a3");
}
