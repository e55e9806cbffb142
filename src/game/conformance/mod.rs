//! Checks that a [`Game`] keeps its laws, by playing seeded random games of it.
//!
//! ```
//! use flipside::{TicTacToe, conformance::Checker};
//!
//! Checker::new(1).check(&TicTacToe::new())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`Checker`]'s other methods also check the traits that a game may add.
//!
//! Laws 4 and 5 are promises that callers and the compiler keep, so they aren't checked.

mod extras;
mod fast_paths;

use crate::{Game, Outcome, Player, game::random::Rng};
use std::{
    collections::HashSet,
    fmt::{self, Debug},
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind},
};

/// How many moves from other positions are offered to each position.
const MOST_FOREIGN_MOVES: usize = 96;
/// A game's own perft and playouts take long to check, so they get only this many positions, which
/// are this many plies apart.
const FAST_PATH_CHECKS: u64 = 8;
const FAST_PATH_PLIES: usize = 8;

/// What a game can get wrong.
///
/// ```
/// # use flipside::conformance::Law;
/// assert_eq!(Law::NoMoveTwice.to_string(), "law 3 (no move is given twice)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// Law 1: there are no legal moves exactly when there is an outcome.
    MovesUntilTheEnd,
    /// Law 2: `apply` accepts exactly the legal moves.
    AcceptsTheLegalMoves,
    /// Law 2: when `apply` refuses, nothing has changed.
    RefusalChangesNothing,
    /// Law 3: the same position gives the same moves, in the same order.
    SameMovesEachTime,
    /// Law 3: no move is given twice.
    NoMoveTwice,
    /// The moves' `len` and `nth`, and the trait's provided methods, agree with the required
    /// methods. For `fast_playouts` the test is statistical, and finds only gross faults.
    ShortcutsAgree,
    /// The checked methods don't panic.
    NoPanic,
    /// [`ActionSpace`](crate::ActionSpace): each move has its own number, which leads back to it,
    /// masks and planes are written in full, and the planes show the moves' effects.
    ActionsMatchMoves,
    /// [`Symmetric`](crate::Symmetric): transforming commutes with playing, two symmetries compose
    /// as they do on a square, and all forms of a position have one canonical form.
    SymmetriesCommute,
    /// [`Notation`](crate::Notation): moves and positions are read as they were written.
    TextReadsBack,
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MovesUntilTheEnd => "law 1 (no legal moves exactly when there is an outcome)",
            Self::AcceptsTheLegalMoves => "law 2 (apply accepts exactly the legal moves)",
            Self::RefusalChangesNothing => "law 2 (a refused move changes nothing)",
            Self::SameMovesEachTime => {
                "law 3 (the same position gives the same moves in the same order)"
            }
            Self::NoMoveTwice => "law 3 (no move is given twice)",
            Self::ShortcutsAgree => "the rule that faster methods give the same answers",
            Self::NoPanic => "the rule that checked methods don't panic",
            Self::ActionsMatchMoves => "the rule that actions, masks and planes match the position",
            Self::SymmetriesCommute => {
                "the rule that a symmetry changes nothing but the board's way up"
            }
            Self::TextReadsBack => "the rule that text is read as it was written",
        })
    }
}

/// A broken law, with the moves that lead to the position where it shows.
///
/// ```
/// # use flipside::{Othello, conformance::Checker};
/// if let Err(violation) = Checker::new(1).with_games(2).check(&Othello::new()) {
///     panic!("{} is broken after {:?}", violation.law(), violation.moves());
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{law} is broken after the moves {moves:?}: {detail}")]
pub struct Violation<M> {
    law: Law,
    moves: Vec<M>,
    detail: String,
}

impl<M> Violation<M> {
    /// Returns the law.
    #[must_use]
    pub fn law(&self) -> Law {
        self.law
    }

    /// Returns the moves from the start position.
    #[must_use]
    pub fn moves(&self) -> &[M] {
        &self.moves
    }
}

/// Plays random games and checks every position in them.
///
/// ```
/// # use flipside::{TicTacToe, conformance::Checker};
/// let checker = Checker::new(1).with_games(10);
/// checker.check_notation(&TicTacToe::new())?;
/// checker.check_symmetries(&TicTacToe::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    seed: u64,
    games: u64,
    max_plies: usize,
}

impl Checker {
    /// Returns a checker that plays 100 games of at most 1,000 plies. One seed gives one result.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { seed, games: 100, max_plies: 1000 }
    }

    /// Sets the number of games.
    #[must_use]
    pub fn with_games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the length at which a long game is abandoned. That is not a failure.
    #[must_use]
    pub fn with_max_plies(self, max_plies: usize) -> Self {
        Self { max_plies, ..self }
    }

    /// Checks games from `start`. The illegal moves that it tries are those that were legal elsewhere.
    ///
    /// # Errors
    ///
    /// Gives the first broken law.
    pub fn check<G: Game>(&self, start: &G) -> Result<(), Violation<G::Move>> {
        self.check_with_moves(start, [])
    }

    /// Runs [`check`](Self::check), and also tries `moves` in every position. Use it for moves that
    /// are never legal, such as a column off the board.
    ///
    /// # Errors
    ///
    /// Gives the first broken law.
    pub fn check_with_moves<G: Game>(
        &self,
        start: &G,
        moves: impl IntoIterator<Item = G::Move>,
    ) -> Result<(), Violation<G::Move>> {
        self.check_each(start, moves, |_| Ok(()))
    }

    /// Checks the laws, and `also` in each position.
    fn check_each<G: Game>(
        &self,
        start: &G,
        moves: impl IntoIterator<Item = G::Move>,
        also: impl Fn(&G) -> Verdict,
    ) -> Result<(), Violation<G::Move>> {
        let mut run = Run {
            given: moves.into_iter().collect(),
            seen: Vec::new(),
            is_seen: HashSet::new(),
            line: Vec::new(),
            rng: Rng::new(self.seed, 0),
            fast_path_checks: 0,
        };
        for _ in 0..self.games {
            let played = catch_unwind(AssertUnwindSafe(|| run.play(start, self.max_plies, &also)));
            let played = played.unwrap_or_else(|panic| {
                let text = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref().copied());
                Err((Law::NoPanic, text.unwrap_or("it panicked").to_owned()))
            });
            if let Err((law, detail)) = played {
                return Err(Violation { law, moves: run.line, detail });
            }
        }
        Ok(())
    }
}

type Verdict = Result<(), (Law, String)>;

fn require(holds: bool, law: Law, detail: fmt::Arguments<'_>) -> Verdict {
    if holds { Ok(()) } else { Err((law, detail.to_string())) }
}

/// Everything that the trait shows of a position, for comparing games that aren't `Eq`.
#[derive(Debug, PartialEq)]
struct View<M> {
    turn: Player,
    moves: Vec<M>,
    outcome: Option<Outcome>,
}

fn view<G: Game>(game: &G) -> View<G::Move> {
    View { turn: game.turn(), moves: game.legal_moves().collect(), outcome: game.outcome() }
}

struct Run<M> {
    given: Vec<M>,
    seen: Vec<M>,
    is_seen: HashSet<M>,
    line: Vec<M>,
    rng: Rng,
    fast_path_checks: u64,
}

impl<M: Copy + Eq + std::hash::Hash + Debug> Run<M> {
    /// Plays three copies of the game in step. If one corrupts some hidden state, that shows in a
    /// later position.
    fn play<G: Game<Move = M>>(
        &mut self,
        start: &G,
        max_plies: usize,
        also: &impl Fn(&G) -> Verdict,
    ) -> Verdict {
        self.line.clear();
        let mut game = start.clone();
        let mut refusing = start.clone();
        let mut unchecked = start.clone();
        loop {
            let now = view(&game);
            check_moves(&game, &now)?;
            also(&game)?;
            require(
                view(&unchecked) == now,
                Law::ShortcutsAgree,
                format_args!("apply_unchecked led to another position than apply"),
            )?;
            require(
                view(&refusing) == now,
                Law::RefusalChangesNothing,
                format_args!("a move that was refused earlier left a trace"),
            )?;
            self.offer_illegal_moves(&mut refusing, &now)?;
            let is_due = self.line.len().is_multiple_of(FAST_PATH_PLIES) || now.moves.is_empty();
            if is_due && self.fast_path_checks < FAST_PATH_CHECKS {
                self.fast_path_checks += 1;
                fast_paths::check(&game, self.fast_path_checks)?;
            }

            self.seen.extend(now.moves.iter().filter(|&&mv| self.is_seen.insert(mv)));
            let Some(&mv) = self.rng.pick(now.moves.iter()).filter(|_| self.line.len() < max_plies)
            else {
                return Ok(());
            };
            require(
                game.apply(mv).is_ok(),
                Law::AcceptsTheLegalMoves,
                format_args!("{mv:?} was refused"),
            )?;
            require(
                refusing.apply(mv).is_ok(),
                Law::RefusalChangesNothing,
                format_args!("{mv:?} was refused after other refusals"),
            )?;
            unchecked.apply_unchecked(mv);
            self.line.push(mv);
        }
    }

    fn offer_illegal_moves<G: Game<Move = M>>(&mut self, game: &mut G, now: &View<M>) -> Verdict {
        let foreign_moves: Vec<M> = match self.seen.len() <= MOST_FOREIGN_MOVES {
            true => self.seen.clone(),
            false => (0..MOST_FOREIGN_MOVES)
                .filter_map(|_| self.rng.pick(self.seen.iter().copied()))
                .collect(),
        };
        for &mv in self.given.iter().chain(&foreign_moves).filter(|mv| !now.moves.contains(mv)) {
            require(
                game.apply(mv).is_err(),
                Law::AcceptsTheLegalMoves,
                format_args!("{mv:?} is not listed and was accepted"),
            )?;
            require(
                view(game) == *now,
                Law::RefusalChangesNothing,
                format_args!("refusing {mv:?} changed the position"),
            )?;
            let agree = !game.is_legal(mv) && game.after(mv).is_err();
            require(agree, Law::ShortcutsAgree, format_args!("is_legal or after accepts {mv:?}"))?;
        }
        Ok(())
    }
}

fn check_moves<G: Game>(game: &G, now: &View<G::Move>) -> Verdict {
    let View { moves, outcome, .. } = now;
    let count = moves.len();
    require(
        moves.is_empty() == outcome.is_some(),
        Law::MovesUntilTheEnd,
        format_args!("{count} moves, and the outcome is {outcome:?}"),
    )?;
    let repeats = view(game) == *now && view(&game.clone()) == *now;
    require(
        repeats,
        Law::SameMovesEachTime,
        format_args!("a second look, or a clone, differs from {moves:?}"),
    )?;
    require(
        moves.iter().collect::<HashSet<_>>().len() == count,
        Law::NoMoveTwice,
        format_args!("the moves are {moves:?}"),
    )?;
    require(
        game.is_over() == outcome.is_some(),
        Law::ShortcutsAgree,
        format_args!("is_over differs from outcome"),
    )?;

    let mut listed = game.legal_moves();
    for index in 0..=count {
        let agree = listed.len() == count - index
            && game.legal_moves().nth(index).as_ref() == moves.get(index);
        require(
            agree,
            Law::ShortcutsAgree,
            format_args!("len or nth is wrong at {index} of {count} moves"),
        )?;
        listed.next();
    }
    for &mv in moves {
        let mut child = game.clone();
        require(
            child.apply(mv).is_ok(),
            Law::AcceptsTheLegalMoves,
            format_args!("{mv:?} is listed and was refused"),
        )?;
        let child = view(&child);
        let mut twin = game.clone();
        let repeats = twin.apply(mv).is_ok() && view(&twin) == child;
        require(
            repeats,
            Law::SameMovesEachTime,
            format_args!("playing {mv:?} twice from here gave different results"),
        )?;
        let agree = game.is_legal(mv) && game.after(mv).is_ok_and(|after| view(&after) == child);
        require(
            agree,
            Law::ShortcutsAgree,
            format_args!("is_legal or after differs from apply on {mv:?}"),
        )?;
    }
    check_children(game, moves)
}

fn check_children<G: Game>(game: &G, moves: &[G::Move]) -> Verdict {
    let expected = moves.iter().filter_map(|&mv| Some((mv, view(&game.after(mv).ok()?))));
    let expected = Vec::from_iter(expected);
    let mut all = Vec::new();
    let mut early = Vec::new();
    game.for_each_child(|mv, child| all.push((mv, view(child))));
    let half = moves.len().div_ceil(2);
    let flow = game.try_for_each_child(|mv, child| {
        early.push((mv, view(child)));
        if early.len() == half { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    require(
        all == expected && early == expected[..half] && flow.is_break() == (half > 0),
        Law::ShortcutsAgree,
        format_args!("for_each_child or try_for_each_child differs from a loop of moves"),
    )
}
