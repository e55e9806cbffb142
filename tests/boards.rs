//! What the boards share: each type against the others, and against squares counted one by one.

use flipside::board::{AnyMove, Point, Rules};
use flipside::conformance::Checker;
use flipside::othello::{Direction, MoveError, Svg};
use flipside::reversi::{Bitboard, Goal, Square};
use flipside::{AnyBoard, Game, History, Othello, Player, Reversi, Symmetric, Symmetry, Variant};

fn facts<G: Variant>(game: &G) -> String {
    let moves: Vec<AnyMove> = game.legal_moves().map(Into::into).collect();
    let counts = [Player::BLACK, Player::WHITE]
        .map(|side| (game.disc_count(side), game.official_count(side), game.margin(side)));
    format!(
        "{game} {moves:?} {counts:?} {:?} {} {}",
        game.outcome(),
        game.diagram(),
        Svg::of_position(game)
    )
}

fn assert_any_board_follows<G: Variant>(start: G) {
    Checker::new(1).with_games(3).check_notation(&start).unwrap();
    Checker::new(1).with_games(3).check_notation(&AnyBoard::of(&start)).unwrap();
    let (mut game, mut any, mut rng) =
        (start, AnyBoard::new(start.rules()), fastrand::Rng::with_seed(1));
    while let Some(mv) = rng.choice(game.legal_moves()) {
        game.apply(mv).unwrap();
        any.apply(mv.into()).unwrap();
        assert_eq!(facts(&any), facts(&game));
        assert_eq!((any.convert(), any.to_string().parse()), (Ok(game), Ok(any)));
    }
}

#[test]
fn any_board_plays_as_the_board_inside_it() {
    assert_any_board_follows(Othello::new());
    for goal in [Goal::Most, Goal::Fewest] {
        assert_any_board_follows(Reversi::<4>::new().with_goal(goal));
        assert_any_board_follows(Reversi::<6>::new().with_goal(goal));
        assert_any_board_follows(Reversi::<8>::new().with_goal(goal));
        assert_any_board_follows(Reversi::<10>::new().with_goal(goal));
    }
    let mut six = AnyBoard::from(Reversi::<6>::new());
    assert_eq!(six.apply("g1".parse().unwrap()), Err(MoveError::OffTheBoard(6)));
}

#[test]
fn othello_and_reversi_8_convert_unless_the_goal_differs() {
    let (standard, eight) =
        (Othello::from_transcript("f5d6").unwrap(), Reversi::<8>::from_transcript("f5d6").unwrap());
    assert_eq!((Reversi::from(standard), Othello::try_from(eight)), (eight, Ok(standard)));
    assert_eq!(AnyBoard::Eight(eight), AnyBoard::Standard(standard));
    assert_ne!(AnyBoard::from(eight.with_goal(Goal::Fewest)), AnyBoard::Standard(standard));
    assert_eq!(Othello::try_from(eight.canonical().0), Ok(standard.canonical().0));
    assert!(Othello::start(Rules::STANDARD.with_goal(Goal::Fewest)).is_err());
}

fn assert_sets_agree_with_their_squares<const N: usize>() {
    let of = |holds: &dyn Fn(usize, usize) -> bool| -> Bitboard<N> {
        (0..N * N)
            .map(|index| Square::try_from(index).unwrap())
            .filter(|at| holds(at.x(), at.y()))
            .collect()
    };
    let rim = |line: usize| line.min(N - 1 - line);
    assert_eq!(Bitboard::EDGES, of(&|x, y| rim(x).min(rim(y)) == 0));
    assert_eq!(Bitboard::X_SQUARES, of(&|x, y| (rim(x), rim(y)) == (1, 1)));
    assert_eq!(Bitboard::C_SQUARES, of(&|x, y| rim(x) + rim(y) == 1));
    assert_eq!(
        (Bitboard::FILES[N - 1], Bitboard::ROWS[1]),
        (of(&|x, _| x == N - 1), of(&|_, y| y == 1))
    );
    assert_eq!(Bitboard::<N>::from_bits(u128::MAX), Bitboard::FULL);
    assert!(Square::<N>::try_from(N * N).is_err());
    let steps = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
    for square in Bitboard::<N>::FULL {
        let set = Bitboard::from(square);
        assert_eq!((set.bits(), Bitboard::from_bits(set.bits())), (1 << square.index(), set));
        for (direction, (dx, dy)) in Direction::ALL.into_iter().zip(steps) {
            let to = (square.x().wrapping_add_signed(dx), square.y().wrapping_add_signed(dy));
            assert_eq!(set.shifted(direction), of(&|x, y| (x, y) == to));
        }
        assert_eq!(
            set.transformed(Symmetry::Rotate90),
            of(&|x, y| (x, y) == (N - 1 - square.y(), square.x()))
        );
        assert_eq!(Point::from(square).to_string().parse(), Ok(square));
    }
}

#[test]
fn bitboards_of_every_size_agree_with_their_squares() {
    assert_sets_agree_with_their_squares::<4>();
    assert_sets_agree_with_their_squares::<6>();
    assert_sets_agree_with_their_squares::<8>();
    assert_sets_agree_with_their_squares::<10>();
}

#[test]
fn a_symmetry_maps_an_oblong_grid_onto_its_image_and_back() {
    for symmetry in Symmetry::ALL {
        let far = symmetry
            .map_point((0, 0), (7, 6))
            .unwrap()
            .max(symmetry.map_point((6, 5), (7, 6)).unwrap());
        let image = if far.0 == 6 { (7, 6) } else { (6, 7) };
        for point in (0..7).flat_map(|x| (0..6).map(move |y| (x, y))) {
            let moved = symmetry.map_point(point, (7, 6)).unwrap();
            assert_eq!(symmetry.inverse().map_point(moved, image), Some(point));
        }
    }
}

#[test]
fn a_picture_has_its_board_s_size() {
    let mut game = History::new(Reversi::<10>::new());
    game.apply_transcript("f7").unwrap();
    let svg = Svg::of_game(&game).with_label("j10".parse().unwrap(), "<").to_string();
    assert!(
        svg.contains(r#"width="444""#)
            && svg.contains(">10<")
            && svg.contains(">j<")
            && svg.contains("&#60;")
    );
    assert_eq!(svg.matches("<circle").count(), 5);
}
