//! The checker passes sound games, and catches a game for each way to break a law.

use flipside::conformance::{Checker, Law};
use flipside::{Game, Othello, Outcome, Player, Tally, TicTacToe, perft, playouts};
use std::ops::ControlFlow;
use std::{cell::Cell, rc::Rc};

mod common {
    pub mod nim;
}
#[path = "../examples/othello_cli/src/play/table.rs"]
mod table;
use common::nim::Nim;

#[test]
fn sound_games_pass() {
    let checker = Checker::new(1).with_games(30);
    checker.check(&TicTacToe::new()).unwrap();
    checker.check(&Othello::new()).unwrap();
    checker.check(&table::Table::new(Othello::new().into(), true)).unwrap();
    checker.check_with_moves(&Nim { heap: 14, turn: Player::One }, [0, 4]).unwrap();
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    EndsEarly,
    NeverEnds,
    RefusesAListedMove,
    AcceptsAnUnlistedMove,
    ChangesOnRefusal,
    RemembersARefusal,
    ShufflesItsMoves,
    ListsAMoveTwice,
    WrongIsOver,
    WrongIsLegal,
    WrongApplyUnchecked,
    SkipsAChild,
    Panics,
    WrongPerft,
    LosesAPlayout,
    SwapsThePlayoutsWinners,
}

/// Nim with one bug, which shows only once the heap is small.
#[derive(Clone)]
struct Broken {
    nim: Nim,
    bug: Bug,
    refused: bool,
    looks: Rc<Cell<usize>>,
}

impl Broken {
    fn has(&self, bug: Bug) -> bool {
        self.bug == bug && self.nim.heap <= 2
    }
}

impl Game for Broken {
    type Move = u8;
    type Moves = std::vec::IntoIter<u8>;
    type Error = std::fmt::Error;

    fn turn(&self) -> Player {
        self.nim.turn()
    }

    fn legal_moves(&self) -> Self::Moves {
        let mut moves: Vec<_> = self.nim.legal_moves().collect();
        if self.has(Bug::ShufflesItsMoves) && self.looks.replace(self.looks.get() + 1) % 2 == 1 {
            moves.reverse();
        }
        moves.extend(moves.first().copied().filter(|_| self.has(Bug::ListsAMoveTwice)));
        moves.into_iter()
    }

    fn apply(&mut self, take: u8) -> Result<(), Self::Error> {
        match take {
            3 if self.has(Bug::Panics) => panic!("the heap is too small"),
            3 if self.has(Bug::AcceptsAnUnlistedMove) => return Ok(()),
            3 if self.has(Bug::ChangesOnRefusal) => self.nim.turn = self.nim.turn.opponent(),
            3 if self.has(Bug::RemembersARefusal) => self.refused = true,
            1 if self.has(Bug::RefusesAListedMove) => return Err(std::fmt::Error),
            1 if self.refused && !self.is_over() => self.nim.turn = self.nim.turn.opponent(),
            _ => {}
        }
        self.nim.apply(take)
    }

    fn outcome(&self) -> Option<Outcome> {
        let outcome = self.nim.outcome().filter(|_| !self.has(Bug::NeverEnds));
        outcome.or(self.has(Bug::EndsEarly).then_some(Outcome::Draw))
    }

    fn is_over(&self) -> bool {
        self.outcome().is_some() || self.has(Bug::WrongIsOver)
    }

    fn is_legal(&self, take: u8) -> bool {
        self.nim.is_legal(take) || self.has(Bug::WrongIsLegal)
    }

    fn apply_unchecked(&mut self, take: u8) {
        if !self.has(Bug::WrongApplyUnchecked) {
            self.nim.apply_unchecked(take);
        }
    }

    fn try_for_each_child<B>(
        &self,
        mut visit: impl FnMut(u8, &Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut takes = self.legal_moves().skip(self.has(Bug::SkipsAChild).into());
        takes.try_for_each(|take| visit(take, &self.after(take).unwrap()))
    }

    fn fast_perft(&self, depth: u32) -> Option<u64> {
        self.has(Bug::WrongPerft).then(|| perft(&self.nim, depth) + u64::from(depth == 2))
    }

    fn fast_playouts(&self, games: u64, seed: u64) -> Option<Tally> {
        if self.has(Bug::SwapsThePlayoutsWinners) {
            let swapped = Nim { turn: self.turn().opponent(), ..self.nim };
            return Some(playouts(&swapped, games, seed));
        }
        self.has(Bug::LosesAPlayout).then(|| playouts(&self.nim, games.min(999), seed))
    }
}

#[test]
fn a_broken_game_is_reported_with_its_law_and_the_moves_that_lead_there() {
    for (bug, law) in [
        (Bug::EndsEarly, Law::MovesUntilTheEnd),
        (Bug::NeverEnds, Law::MovesUntilTheEnd),
        (Bug::RefusesAListedMove, Law::AcceptsTheLegalMoves),
        (Bug::AcceptsAnUnlistedMove, Law::AcceptsTheLegalMoves),
        (Bug::ChangesOnRefusal, Law::RefusalChangesNothing),
        (Bug::RemembersARefusal, Law::RefusalChangesNothing),
        (Bug::ShufflesItsMoves, Law::SameMovesEachTime),
        (Bug::ListsAMoveTwice, Law::NoMoveTwice),
        (Bug::WrongIsOver, Law::ShortcutsAgree),
        (Bug::WrongIsLegal, Law::ShortcutsAgree),
        (Bug::WrongApplyUnchecked, Law::ShortcutsAgree),
        (Bug::SkipsAChild, Law::ShortcutsAgree),
        (Bug::Panics, Law::NoPanic),
        (Bug::WrongPerft, Law::ShortcutsAgree),
        (Bug::LosesAPlayout, Law::ShortcutsAgree),
        (Bug::SwapsThePlayoutsWinners, Law::ShortcutsAgree),
    ] {
        let nim = Nim { heap: 12, turn: Player::One };
        let start = Broken { nim: nim.clone(), bug, refused: false, looks: Rc::default() };
        let violation = Checker::new(1).check(&start).unwrap_err();
        assert_eq!(violation.law(), law, "{bug:?}: {violation}");
        assert!(
            violation
                .to_string()
                .starts_with(&format!("{law} is broken after the moves {:?}", violation.moves()))
        );
        let reached = violation.moves().iter().try_fold(nim, |nim, &take| nim.after(take)).unwrap();
        assert!(reached.heap <= 5, "{bug:?}: {violation}");
        Checker::new(1).with_max_plies(1).check(&start).unwrap();
    }
}

/// Tic-tac-toe with one fault in its numbering or its symmetries, or none if `FAULT` is 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Misnumbered<const FAULT: u8>(TicTacToe);

mod misnumbered {
    use super::*;
    use flipside::tictactoe::{Cell, MoveError, Moves};
    use flipside::{ActionSpace, LengthError, Symmetric, Symmetry};

    impl<const FAULT: u8> Game for Misnumbered<FAULT> {
        type Move = Cell;
        type Moves = Moves;
        type Error = MoveError;

        fn turn(&self) -> Player {
            self.0.turn()
        }

        fn legal_moves(&self) -> Moves {
            self.0.legal_moves()
        }

        fn apply(&mut self, cell: Cell) -> Result<(), MoveError> {
            self.0.apply(cell)
        }

        fn outcome(&self) -> Option<Outcome> {
            self.0.outcome()
        }
    }

    impl<const FAULT: u8> ActionSpace for Misnumbered<FAULT> {
        const ACTIONS: usize = if FAULT == 1 { 8 } else { 9 };
        const OBSERVATION_SHAPE: [usize; 3] = [if FAULT == 2 { 3 } else { 2 }, 3, 3];

        fn move_to_action(cell: Cell) -> usize {
            if FAULT == 3 { cell.index().min(7) } else { cell.index() }
        }

        fn action_to_move(action: usize) -> Option<Cell> {
            Cell::from_index(if FAULT == 4 { action % 9 } else { action })
        }

        fn write_observation<T: From<u8>>(&self, planes: &mut [T]) -> Result<(), LengthError> {
            LengthError::check(planes, Self::OBSERVATION_LEN)?;
            if FAULT == 7 {
                planes.fill_with(|| 0.into());
                return Ok(());
            }
            self.0.write_observation(&mut planes[..18])
        }
    }

    impl<const FAULT: u8> flipside::Notation for Misnumbered<FAULT> {
        type TextError = flipside::ParseError;

        fn move_text(&self, cell: Cell) -> impl std::fmt::Display {
            cell.index() + usize::from(FAULT == 9)
        }

        fn parse_move(&self, text: &str) -> Result<Cell, Self::TextError> {
            text.parse()
        }

        fn position_text(&self) -> impl std::fmt::Display {
            if FAULT == 10 { TicTacToe::new() } else { self.0 }
        }

        fn parse_position(text: &str) -> Result<Self, Self::TextError> {
            text.parse().map(Self)
        }
    }

    impl<const FAULT: u8> Symmetric for Misnumbered<FAULT> {
        fn transformed(&self, symmetry: Symmetry) -> Self {
            Self(self.0.transformed(if FAULT == 8 { symmetry.inverse() } else { symmetry }))
        }

        fn transform_move(cell: Cell, symmetry: Symmetry) -> Cell {
            TicTacToe::transform_move(
                cell,
                if matches!(FAULT, 5 | 8) { symmetry.inverse() } else { symmetry },
            )
        }

        fn canonical(&self) -> (Self, Symmetry) {
            let (form, symmetry) =
                if FAULT == 6 { (self.0, Symmetry::Identity) } else { self.0.canonical() };
            (Self(form), if FAULT == 8 { symmetry.inverse() } else { symmetry })
        }
    }
}

#[test]
fn a_broken_numbering_or_symmetry_is_reported() {
    fn law<const FAULT: u8>() -> Option<Law> {
        let (checker, game) = (Checker::new(1), Misnumbered::<FAULT>(TicTacToe::new()));
        checker
            .check_actions(&game)
            .and(checker.check_symmetries(&game))
            .and(checker.check_canonical(&game))
            .and(checker.check_notation(&game))
            .err()
            .map(|violation| violation.law())
    }
    assert_eq!(law::<0>(), None);
    assert_eq!([law::<1>(), law::<2>(), law::<3>(), law::<4>()], [Some(Law::ActionsMatchMoves); 4]);
    assert_eq!([law::<5>(), law::<6>()], [Some(Law::SymmetriesCommute); 2]);
    assert_eq!(law::<7>(), Some(Law::ActionsMatchMoves), "planes that are all zero");
    assert_eq!(law::<8>(), Some(Law::SymmetriesCommute), "the quarter turns swapped");
    assert_eq!([law::<9>(), law::<10>()], [Some(Law::TextReadsBack); 2]);
    let checker = Checker::new(1).with_games(5);
    checker.check_canonical(&Othello::new()).and(checker.check_notation(&Othello::new())).unwrap();
    checker.check_actions(&Othello::new()).and(checker.check_symmetries(&Othello::new())).unwrap();
}
