//! The opening book, and the openings' names.

use flipside::othello::{
    Analysis, Book, BookError, Discs, Engine, Move, NamedOpening, Solver, Study, Weights,
};
use flipside::search::{Agent, CancelToken, Level, Limits};
use flipside::{Game, History, Othello, Player, Reversi, Symmetric, Symmetry};
use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

/// Black must pass after these.
const MUST_PASS: &str = "d3c3b3b2f5a3a1c1";

fn game(moves: &str) -> History<Othello> {
    let mut game = History::default();
    game.apply_transcript(moves).unwrap();
    game
}

fn study(depth: u32) -> Study {
    Study::new(Limits::new().with_depth(depth))
}

fn grown(from: &str, len: usize, study: &Study) -> Book {
    let mut book = Book::new();
    assert!(book.grow(&[*game(from).current()], len, study, |_| Continue(())).is_continue());
    book
}

/// Walks the book from `position`, and checks that each value is the best of its moves'.
fn assert_is_negamax(book: &Book, position: Othello, seen: &mut HashSet<Othello>) {
    if !seen.insert(position.canonical().0) {
        return;
    }
    let moves = book.moves(&position);
    assert_eq!(book.value(&position), moves.iter().map(|found| found.value()).max(), "{position}");
    let mut has_a_way_out = false;
    for mv in position.legal_moves() {
        let (child, listed) =
            (position.after(mv).unwrap(), moves.iter().find(|found| found.mv() == mv));
        match book.value(&child) {
            Some(value) => {
                assert_eq!(
                    listed.map(|found| (found.value(), found.stays_in_book())),
                    Some((-value, true))
                );
                assert_is_negamax(book, child, seen);
            }
            None => has_a_way_out |= !child.is_over(),
        }
    }
    assert_eq!(moves.iter().any(|found| !found.stays_in_book()), has_a_way_out, "{position}");
}

#[test]
fn the_shipped_book_is_small_whole_and_has_every_named_opening() {
    let (book, mut seen) = (Book::shipped(), HashSet::new());
    assert!((450_000..=500_000).contains(&book.to_bytes().len()));
    assert_is_negamax(&book, Othello::new(), &mut seen);
    // Two games can meet in a position by lines that are too rare for the book.
    let reached = seen.iter().filter(|position| !position.is_legal(Move::Pass)).count();
    assert!((book.len() * 99 / 100..=book.len()).contains(&reached));
    assert!(
        NamedOpening::all().iter().all(|opening| book.value(opening.game().current()).is_some())
    );
    // Othello is a draw, and a lead is at least two discs.
    assert!(book.value(&Othello::new()).unwrap().to_f64().abs() < 1.0);
}

#[test]
fn a_position_is_found_however_it_is_turned_and_for_either_colour() {
    let (book, position) = (grown("", 60, &study(3)), *game("f5d6").current());
    let moves = |game: &Othello, symmetry| {
        let turned = book
            .moves(game)
            .into_iter()
            .map(|found| (Othello::transform_move(found.mv(), symmetry), found.value()));
        HashSet::<_>::from_iter(turned)
    };
    assert!(moves(&position, Symmetry::Identity).len() > 1);
    for symmetry in Symmetry::ALL {
        assert_eq!(
            moves(&position.transformed(symmetry), Symmetry::Identity),
            moves(&position, symmetry)
        );
    }
    let swapped = Othello::from_discs(
        position.discs(Player::WHITE),
        position.discs(Player::BLACK),
        Player::WHITE,
    );
    assert_eq!(book.moves(&swapped.unwrap()), book.moves(&position));
}

#[test]
fn a_book_that_reaches_the_end_has_the_solver_s_score_through_passes() {
    for seed in 0..6 {
        let (mut ending, mut rng) = (Othello::new(), fastrand::Rng::with_seed(seed));
        while ending.empty_squares().len() > 6 {
            ending.apply(rng.choice(ending.legal_moves()).unwrap()).unwrap();
        }
        let mut book = Book::new();
        assert!(
            book.grow(&[ending], usize::MAX, &study(1).with_plies(60), |_| Continue(()))
                .is_continue()
        );
        assert_eq!(book.value(&ending), Some(Discs::whole(Solver::new().solve(&ending).score())));
        assert_is_negamax(&book, ending, &mut HashSet::new());
        assert_eq!(Book::from_bytes(&book.to_bytes()), Ok(book));
    }
}

#[test]
fn a_game_is_added_as_far_as_the_study_goes() {
    let (mut book, played) = (Book::new(), game(&format!("{MUST_PASS}e3")));
    let _ = book.add(played.positions(), &study(2).with_plies(8), |_| Continue(()));
    assert_eq!((book.len(), book.value(played.current())), (9, None));
    assert_eq!(book.moves(game(MUST_PASS).current())[0].mv(), Move::Pass);
    assert_is_negamax(&book, Othello::new(), &mut HashSet::new());
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads_and_after_any_stop() {
    let (whole, from) = (grown("", 150, &study(4)).to_bytes(), [Othello::new()]);
    assert_eq!(grown("", 150, &study(4).with_threads(5)).to_bytes(), whole);

    let mut book = Book::new();
    while book.grow(&from, 150, &study(4), |_| Break(())).is_break() {
        let cancel = CancelToken::new();
        let (stopped, file) =
            (Study::new(Limits::new().with_cancel(cancel.clone())), book.to_bytes());
        cancel.cancel();
        assert!(book.grow(&from, 200, &stopped, |_| Continue(())).is_break());
        assert_eq!(book.to_bytes(), file);
        book = Book::from_bytes(&file).unwrap();
    }
    assert_eq!(book.to_bytes(), whole);
}

#[test]
fn a_study_evaluates_with_the_weights_that_it_is_given() {
    let value = |study: &Study| grown("f5f4", 20, study).value(game("f5f4").current()).unwrap();
    assert_eq!(value(&study(4).with_weights(Weights::zero())), Discs::whole(0));
    assert!(value(&study(4)) > Discs::whole(2));
}

#[test]
fn a_new_tip_is_averaged_with_its_parent_s_exit_unless_that_was_shallower() {
    let tip_values = |moves, parent_s_depth| {
        let (mut book, mut alone) = (grown(moves, 1, &study(parent_s_depth)), Book::new());
        let parent = *game(moves).current();
        let exit = book.moves(&parent)[0];
        let tip = parent.after(exit.mv()).unwrap();
        let [own, damped] = [&mut alone, &mut book].map(|book| {
            assert!(book.add(&[tip], &study(3), |_| Continue(())).is_continue());
            book.value(&tip).unwrap()
        });
        [-exit.value(), own, damped].map(Discs::to_f64)
    };
    for (parent_s_depth, share) in [(3, 0.5), (2, 0.0)] {
        let cases = ["f5f4", "f5d6c3", "f5f6e6f4g7"].map(|moves| tip_values(moves, parent_s_depth));
        assert!(cases.iter().any(|[expected, own, _]| (expected - own).abs() > 0.1));
        for [expected, own, damped] in cases {
            assert!((own + share * (expected - own) - damped).abs() < 0.01);
        }
    }
}

#[test]
fn a_merge_has_both_books_and_keeps_the_deeper_search() {
    let (shallow, deep) = (grown("", 80, &study(2)), grown("f5f6", 40, &study(5)));
    let mut both = shallow.clone();
    assert!(both.merge(&deep, &study(3)).is_continue());
    assert!((81..120).contains(&both.len()));
    assert_is_negamax(&both, Othello::new(), &mut HashSet::new());
    assert_eq!(Book::from_bytes(&both.to_bytes()), Ok(both));

    let (mut one, other) = (grown("f5d6", 1, &study(2)), grown("f5d6", 1, &study(5)));
    for taken in [other.clone(), one.clone()] {
        let _ = one.merge(&taken, &study(1));
        assert_eq!(one, other);
    }
}

#[test]
fn any_damage_to_a_file_is_refused() {
    let file = grown("", 5, &study(1)).to_bytes();
    for at in 0..file.len() {
        assert!(Book::from_bytes(&file[..at]).is_err());
        let mut damaged = file.clone();
        damaged[at] ^= 1;
        let error = Book::from_bytes(&damaged).unwrap_err();
        match at {
            ..8 => assert_eq!(error, BookError::NotABook),
            8..12 => assert!(matches!(error, BookError::Version(_))),
            12..16 => assert!(matches!(error, BookError::Length { .. })),
            _ => assert_eq!(error, BookError::Checksum),
        }
    }
}

#[test]
fn a_file_with_a_right_checksum_is_still_checked() {
    let (file, mut rng) = (grown("", 5, &study(1)).to_bytes(), fastrand::Rng::with_seed(1));
    let refused = (0..2000).filter(|_| {
        let mut body = file[..file.len() - 8].to_vec();
        let at = rng.usize(16..body.len());
        body[at] = rng.u8(..);
        let sum = body.iter().fold(0xcbf2_9ce4_8422_2325_u64, |sum, &byte| {
            (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        match Book::from_bytes(&[&body[..], &sum.to_le_bytes()].concat()) {
            Ok(book) if book.value(&Othello::new()).is_some() => {
                assert_is_negamax(&book, Othello::new(), &mut HashSet::new())
            }
            Ok(_) => {}
            Err(error) => return matches!(error, BookError::Position { .. }),
        }
        false
    });
    assert!(refused.count() > 500);
}

#[test]
fn only_an_engine_that_is_given_a_book_and_is_strong_enough_uses_it() {
    let (start, limits) = (Othello::new(), Limits::new().with_depth(2));
    let booked = || Engine::new().with_book(Book::shipped());
    let at = |level| booked().with_level(Level::new(level).unwrap());
    let searches = [Engine::new(), booked(), at(5), at(6)]
        .map(|mut engine| engine.search(&start, &limits).nodes() > 0);
    assert_eq!(searches, [true, false, true, false]);
    let anti = Reversi::<8>::new().with_goal(flipside::reversi::Goal::Fewest);
    assert_eq!(Engine::for_board().with_book(Book::shipped()).look_up(&anti), None);
}

#[test]
fn seeds_vary_the_openings_among_good_moves() {
    let book = Book::shipped();
    let opening = |seed| {
        let (mut engine, mut position) =
            (Engine::new().with_book(book.clone()).with_seed(seed), Othello::new());
        for _ in 0..8 {
            let report = engine.search(&position, &Limits::new().with_depth(1));
            assert!(
                book.value(&position).unwrap() - Discs::of_line(&report.lines()[0])
                    <= Discs::whole(3)
            );
            position.apply(report.best_move().unwrap()).unwrap();
        }
        position.canonical().0
    };
    assert_eq!(opening(1), opening(1));
    assert!(HashSet::<_>::from_iter((0..40).map(opening)).len() >= 5);
}

#[test]
fn moves_that_the_book_lacks_are_searched_when_more_lines_are_wanted() {
    let (book, position) = (grown("f5d6c3d3", 4, &study(4)), *game("f5d6c3d3").current());
    let mut engine = Engine::new().with_book(book.clone());
    for lines in 1..=position.legal_moves().len() {
        let report = engine.search(&position, &Limits::new().with_depth(3).with_lines(lines));
        let moves: HashSet<_> = report.lines().iter().map(|line| line.first_move()).collect();
        assert_eq!(
            (moves.len(), Some(Discs::of_line(&report.lines()[0]))),
            (lines, book.value(&position))
        );
        assert!(report.lines().is_sorted_by_key(|line| -Discs::of_line(line)));
        for line in report.lines() {
            assert!(line.moves().iter().try_fold(position, |game, &mv| game.after(mv)).is_ok());
        }
    }
}

#[test]
fn in_a_review_two_ways_to_one_position_have_one_value_however_the_game_goes_on() {
    let fifth_move = |moves| {
        let mut engine = Engine::new().with_book(Book::shipped());
        let found = Analysis::of(&game(moves), &mut engine, &Limits::new().with_depth(3)).moves()
            [4]
        .clone();
        (found.value(), found.loss() < Discs::whole(1))
    };
    let tiger = (-Book::shipped().value(game("f5d6c3d3c4").current()).unwrap(), true);
    for moves in ["f5d6c3d3c4", "f5d6c4d3c3", "f5d6c3d3c4b5c7", "f5d6c4d3c3f4f6f3"] {
        assert_eq!(fifth_move(moves), tiger, "{moves}");
    }
}

#[test]
fn an_opening_is_named_by_the_last_position_that_has_a_name() {
    let name = |moves| NamedOpening::of_game(&game(moves)).map(NamedOpening::name);
    assert_eq!([name(""), name("f5")], [None, None]);
    for moves in ["f5d6c3d3c4", "f5d6c4d3c3", "d3c5f6f5e6", "f5d6c3d3c4b5c7"] {
        assert_eq!(name(moves), Some("Tiger"));
    }
    assert_eq!(name("f5d6c5f4e3c6d3f6e6d7g3c4"), Some("Rose-Birth"));
    assert_eq!(NamedOpening::of_game(&History::new(Reversi::<6>::new())), None);
    assert_eq!(NamedOpening::all().len(), 83);
    assert!(
        NamedOpening::all()
            .iter()
            .all(|opening| NamedOpening::of_game(opening.game()) == Some(opening))
    );
}

#[test]
fn a_book_that_was_added_to_in_any_order_is_what_its_file_gives() {
    let (mut book, mut rng) = (Book::new(), fastrand::Rng::with_seed(1));
    for round in 0..30 {
        let next = |game: &Othello| game.after(rng.choice(game.legal_moves().take(2))?).ok();
        let line = Vec::from_iter(std::iter::successors(Some(Othello::new()), next).take(12));
        let part = &line[rng.usize(..12)..];
        if round % 5 == 0 {
            let mut other = Book::new();
            assert!(other.add(part, &study(2), |_| Continue(())).is_continue());
            assert!(book.merge(&other, &study(1)).is_continue());
        } else {
            assert!(book.add(part, &study(1), |_| Continue(())).is_continue());
        }
        // Reading checks every exit, and backs up every value afresh.
        assert_eq!(Book::from_bytes(&book.to_bytes()).as_ref(), Ok(&book));
    }
}
