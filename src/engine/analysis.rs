//! Game review.
//!
//! The value of a played move is that of the position after it. A position's value is the better of
//! that and the best other move's. So what is found late in a game reaches its earlier moves, and
//! the result equals the start's value minus Black's losses plus White's.
//!
//! A position in the agent's book breaks that chain, since it has the same value in every game.

use super::discs::Discs;
use super::judgement::{MoveAnalysis, ValuedLine};
use crate::search::{Agent, Limits, Line, Report, Withdrawal};
use crate::{AnyBoard, Game, History, Othello, Player, Variant};
use std::ops::ControlFlow;

fn ask<G: Game>(
    agent: &mut (impl Agent<G> + ?Sized),
    position: &G,
    limits: &Limits,
    lines: usize,
) -> Result<Report<G::Move>, Withdrawal> {
    let report = agent.search(position, &limits.clone().with_lines(lines));
    report.withdrawal().cloned().map_or(Ok(report), Err)
}

impl<M: Copy + Eq> ValuedLine<M> {
    fn of<G: Variant<Move = M>>(position: &G, line: &Line<M>) -> Self {
        Self {
            line: line.moves().to_vec(),
            value: Discs::of_line_in(position, line),
            is_exact: line.margin().is_some(),
        }
    }

    /// Returns the book's best line instead, if it has the position and this one is not proven.
    fn or_book<G: Variant<Move = M>>(self, position: &G, agent: &(impl Agent<G> + ?Sized)) -> Self {
        let report = agent.look_up(position).filter(|_| !self.is_exact);
        report.and_then(|report| Some(Self::of(position, report.lines().first()?))).unwrap_or(self)
    }

    fn preceded_by(&self, mv: M) -> Self {
        Self { line: [&[mv], &self.line[..]].concat(), value: -self.value, ..*self }
    }

    /// Returns this line from `position`, or the best line with another first move if that is
    /// better.
    fn or_better<G: Variant<Move = M>>(
        self,
        position: &G,
        agent: &mut (impl Agent<G> + ?Sized),
        limits: &Limits,
    ) -> Result<Self, Withdrawal> {
        let mut search = |lines| ask(agent, position, limits, lines);
        // If the best move is proven, it bounds all the others, so one line is enough.
        let mut report = search(if self.is_exact { 1 } else { 2 })?;
        if self.is_exact && report.margin().is_none() && report.best_move() == Some(self.line[0]) {
            report = search(2)?;
        }
        let is_exact = self.is_exact && report.margin().is_some();
        // A mirror image of the played move is the same move, even if its estimate differs.
        let result = |mv| position.after(mv).map(|next| AnyBoard::of(&next).canonical().0);
        let other =
            report.lines().iter().find(|line| result(line.first_move()) != result(self.line[0]));
        let best = other
            .map(|line| Self::of(position, line))
            .filter(|other| other.value > self.value)
            .unwrap_or(self);
        Ok(Self { is_exact, ..best })
    }
}

/// Each move of a game on any board, with its value, the best move and the discs lost.
///
/// ```
/// use flipside::othello::{Analysis, Discs, Engine};
/// use flipside::{History, Othello, Player, search::Limits};
///
/// let start: Othello = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O".parse()?;
/// let mut game = History::new(start);
/// game.apply_transcript("b1")?;
/// let analysis = Analysis::of(&game, &mut Engine::new(), &Limits::new().with_depth(8));
/// let b1 = &analysis.moves()[0];
/// assert_eq!((b1.best_move(), b1.loss(), b1.is_exact()), ("d1".parse()?, Discs::whole(12), true));
/// assert_eq!(analysis.turning_point(), Some(b1));
/// assert_eq!(analysis.loss(Player::BLACK), Discs::ZERO);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis<G: Game = Othello> {
    pub(super) moves: Vec<MoveAnalysis<G>>,
    pub(super) withdrawal: Option<Withdrawal>,
}

impl<G: Variant> Analysis<G> {
    /// Analyses the moves up to the history's current position. It starts from the last, so that
    /// the agent's transposition table helps with the earlier ones. `limits` apply to each
    /// position.
    ///
    /// The agent's values are read as [`Discs::of_line`] says, which suits
    /// [`Engine`](crate::othello::Engine) and [`DiscHooks`](crate::othello::DiscHooks). A move that
    /// leads to a position in the agent's [book](Agent::look_up) has the book's value.
    pub fn of(game: &History<G>, agent: &mut (impl Agent<G> + ?Sized), limits: &Limits) -> Self {
        Self::with_progress(game, agent, limits, |_| ControlFlow::Continue(()))
    }

    /// The same as [`of`](Self::of), but calls `progress` with each move.
    ///
    /// After a `Break`, a [`withdrawal`](Self::withdrawal), or once `limits` are
    /// [stopped](Limits::is_stopped), the analysis has only the later moves, which were finished.
    pub fn with_progress(
        game: &History<G>,
        agent: &mut (impl Agent<G> + ?Sized),
        limits: &Limits,
        progress: impl FnMut(&MoveAnalysis<G>) -> ControlFlow<()>,
    ) -> Self {
        Self::after_dealt(0, game, agent, limits, progress)
    }

    /// The same as [`with_progress`](Self::with_progress), for a game whose first `plies` were a
    /// given opening, as in XOT. Nobody chose those moves, so they have a value and no loss.
    ///
    /// ```
    /// use flipside::othello::{Analysis, Discs, Engine};
    /// use flipside::{History, Othello, search::Limits};
    /// use std::ops::ControlFlow::Continue;
    ///
    /// let mut game = History::new(Othello::new());
    /// game.apply_transcript("f5f6f7g7d3")?;
    /// let limits = Limits::new().with_depth(4);
    /// let analysis = Analysis::after_dealt(4, &game, &mut Engine::new(), &limits, |_| Continue(()));
    /// assert!(analysis.moves()[..4].iter().all(|dealt| dealt.loss() == Discs::ZERO));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after_dealt(
        plies: usize,
        game: &History<G>,
        agent: &mut (impl Agent<G> + ?Sized),
        limits: &Limits,
        mut progress: impl FnMut(&MoveAnalysis<G>) -> ControlFlow<()>,
    ) -> Self {
        let end = game.current();
        let mut moves = Vec::new();
        let mut go_backwards = || {
            let mut later = ValuedLine {
                line: Vec::new(),
                value: Discs::whole(end.margin(end.turn())),
                is_exact: end.is_over(),
            };
            if !end.is_over() && !game.moves().is_empty() {
                later = ask(agent, end, limits, 1)?
                    .lines()
                    .first()
                    .map_or(later, |line| ValuedLine::of(end, line))
                    .or_book(end, agent);
            }
            for (ply, (position, &played)) in
                game.positions().iter().zip(game.moves()).enumerate().rev()
            {
                let mut best = later.preceded_by(played);
                let value = best.value;
                if position.legal_moves().len() > 1 {
                    best = match ply < plies {
                        true => ValuedLine { is_exact: false, ..best },
                        false => best.or_better(position, agent, limits)?,
                    };
                }
                if limits.is_stopped() {
                    break;
                }
                later = best.clone().or_book(position, agent);
                let analysed = MoveAnalysis { ply, side: position.turn(), played, value, best };
                let flow = progress(&analysed);
                moves.push(analysed);
                if flow.is_break() {
                    break;
                }
            }
            Ok(())
        };
        let withdrawal = go_backwards().err();
        moves.reverse();
        Self { moves, withdrawal }
    }

    /// Returns why the agent gave up before the analysis was complete, if it did.
    #[must_use]
    pub fn withdrawal(&self) -> Option<&Withdrawal> {
        self.withdrawal.as_ref()
    }

    /// Returns the moves in the game's order, passes included.
    #[must_use]
    pub fn moves(&self) -> &[MoveAnalysis<G>] {
        &self.moves
    }

    /// Returns the discs that `side` lost in all.
    #[must_use]
    pub fn loss(&self, side: Player) -> Discs {
        self.moves.iter().filter(|analysed| analysed.side == side).map(MoveAnalysis::loss).sum()
    }

    /// Returns the last move that turned a lead into a draw or a loss, or a draw into a loss. A
    /// lead is two discs or more.
    #[must_use]
    pub fn turning_point(&self) -> Option<&MoveAnalysis<G>> {
        self.moves.iter().rfind(|analysed| analysed.changes_the_result())
    }
}
