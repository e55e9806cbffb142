use super::Value;
use crate::{Outcome, Player};
use std::fmt;

/// A move, with the play that is expected to follow it and what that is worth.
///
/// ```
/// # use flipside::search::{Line, Value};
/// let line = Line::new('a', Value::Win).followed_by(['b', 'c']).with_margin(Some(4));
/// assert_eq!((line.first_move(), line.moves().len(), line.margin()), ('a', 3, Some(4)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line<M> {
    moves: Vec<M>,
    value: Value,
    margin: Option<i32>,
}

impl<M: Copy> Line<M> {
    /// Returns the line of `first` alone. `value` is for the side that plays it.
    #[must_use]
    pub fn new(first: M, value: Value) -> Self {
        Self { moves: vec![first], value, margin: None }
    }

    /// Adds moves at the end.
    #[must_use]
    pub fn followed_by(mut self, moves: impl IntoIterator<Item = M>) -> Self {
        self.moves.extend(moves);
        self
    }

    /// Sets the proven final margin.
    #[must_use]
    pub fn with_margin(self, margin: Option<i32>) -> Self {
        Self { margin, ..self }
    }

    /// Returns the move that the line starts with.
    #[must_use]
    pub fn first_move(&self) -> M {
        self.moves[0]
    }

    /// Returns the moves of both sides, passes included. If the value is proven, they run to the end
    /// of the game, or in a draw by endless play to the first repeated position.
    #[must_use]
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// Returns the value for the side that plays the first move.
    #[must_use]
    pub fn value(&self) -> Value {
        self.value
    }

    pub(crate) fn is_exact(&self) -> bool {
        !matches!(self.value, Value::Estimate(_))
    }

    /// Returns that side's final margin, if the game has one and it is proven.
    #[must_use]
    pub fn margin(&self) -> Option<i32> {
        self.margin
    }
}

/// Why an agent has no move although the game isn't over. It prints as `it resigned`, or as its
/// cause.
///
/// ```
/// use flipside::search::{Report, Withdrawal};
///
/// let report = Report::<u8>::of_withdrawal(Withdrawal::Failure("the GPU is gone".into()));
/// assert_eq!(report.best_move(), None);
/// assert_eq!(report.withdrawal().unwrap().to_string(), "the GPU is gone");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Withdrawal {
    /// It gives the game up as lost.
    Resignation,
    /// It failed to choose a move, for this reason.
    Failure(String),
}

impl fmt::Display for Withdrawal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Resignation => "it resigned",
            Self::Failure(cause) => cause,
        })
    }
}

/// What a search found.
///
/// ```
/// use flipside::search::{Limits, Value};
/// use flipside::{Othello, othello::Engine};
///
/// let game: Othello = "O-X-OOOOXXXOOOOOOXOOOOOOOOXXXXXOOOOXXOOOOOOOXXOO-X-OXOXO---OXXXX O".parse()?;
/// let report = Engine::new().search(&game, &Limits::new().with_lines(2));
/// assert_eq!((report.value(), report.margin()), (Value::Win, Some(8)));
/// assert_eq!(report.principal_variation()[0], "d1".parse()?);
/// assert_eq!(report.lines()[1].margin(), Some(4));
/// # Ok::<(), flipside::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    lines: Vec<Line<M>>,
    visits: Vec<(M, u64)>,
    value: Value,
    margin: Option<i32>,
    depth: u32,
    nodes: u64,
    withdrawal: Option<Withdrawal>,
}

impl<M: Copy> Report<M> {
    /// Returns the report of an [`Agent`](super::Agent) whose best line is `best`.
    #[must_use]
    pub fn new(best: Line<M>) -> Self {
        let value = best.value;
        let margin = best.margin;
        Self { lines: vec![best], margin, ..Self::without_a_move(value) }
    }

    /// Returns the report of an agent that has a move, and no opinion of it.
    #[must_use]
    pub fn of_move(mv: M) -> Self {
        Self::new(Line::new(mv, Value::Estimate(0)))
    }

    /// Returns the report for a finished game, in which `turn` would have been next.
    #[must_use]
    pub fn of_finished(outcome: Outcome, turn: Player) -> Self {
        Self::without_a_move(Value::of(outcome, turn))
    }

    /// Returns the report of an agent that resigns or has failed. In a [`Match`](super::Match) it
    /// loses the game.
    #[must_use]
    pub fn of_withdrawal(withdrawal: Withdrawal) -> Self {
        Self { withdrawal: Some(withdrawal), ..Self::without_a_move(Value::Estimate(0)) }
    }

    pub(super) fn without_a_move(value: Value) -> Self {
        let lines = Vec::new();
        let visits = Vec::new();
        Self { lines, visits, value, margin: None, depth: 0, nodes: 0, withdrawal: None }
    }

    /// Adds lines after the best one.
    #[must_use]
    pub fn with_other_lines(mut self, lines: impl IntoIterator<Item = Line<M>>) -> Self {
        self.lines.extend(lines);
        self
    }

    /// Sets how often each move was visited.
    #[must_use]
    pub fn with_visits(self, visits: Vec<(M, u64)>) -> Self {
        Self { visits, ..self }
    }

    /// Sets the depth that was reached.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self { depth, ..self }
    }

    /// Sets how many positions were visited.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Returns the same report of a game whose moves are another type.
    ///
    /// ```
    /// # use flipside::{board::AnyMove, othello::Move, search::Report};
    /// assert_eq!(Report::of_move(Move::Pass).map_moves(AnyMove::from).best_move(), Some(AnyMove::Pass));
    /// ```
    #[must_use]
    pub fn map_moves<N>(self, convert: impl Fn(M) -> N) -> Report<N> {
        let Self { lines, visits, value, margin, depth, nodes, withdrawal } = self;
        let lines = lines.into_iter().map(|Line { moves, value, margin }| Line {
            moves: moves.into_iter().map(&convert).collect(),
            value,
            margin,
        });
        let visits = visits.into_iter().map(|(mv, count)| (convert(mv), count)).collect();
        Report { lines: lines.collect(), visits, value, margin, depth, nodes, withdrawal }
    }

    pub(crate) fn plus_nodes(self, nodes: u64) -> Self {
        Self { nodes: self.nodes + nodes, ..self }
    }

    /// Keeps the lines that an `earlier` search of the position has proven, ahead of this report's
    /// lines. If this report has proven as much, it is returned as it is.
    pub(crate) fn keeping_proofs_of(self, earlier: &Self) -> Self
    where
        M: Eq,
    {
        let proven =
            &earlier.lines[..earlier.lines.iter().take_while(|line| line.is_exact()).count()];
        let proves_as_much = |(rank, before): (usize, &Line<M>)| {
            self.lines.get(rank).is_some_and(|now| {
                now.is_exact() && now.margin.is_some() >= before.margin.is_some()
            })
        };
        if proven.iter().enumerate().all(proves_as_much) {
            return self.keeping_proven_moves(&earlier.lines);
        }
        let is_another =
            |line: &Line<M>| proven.iter().all(|kept| kept.first_move() != line.first_move());
        let mut lines =
            Vec::from_iter(proven.iter().cloned().chain(self.lines.into_iter().filter(is_another)));
        lines.truncate(earlier.lines.len());
        Self { lines, value: earlier.value, margin: earlier.margin, ..self }
            .keeping_proven_moves(&earlier.lines)
    }

    /// Restores the `proven` lines of the search's earlier reports, and adds this report's to them.
    pub(crate) fn sharing_proofs(self, proven: &mut Vec<Line<M>>) -> Self
    where
        M: Eq,
    {
        let report = self.keeping_proven_moves(proven);
        proven.extend(report.lines.iter().skip(1).filter(|line| line.is_exact()).cloned());
        report
    }

    /// Replaces each line after the best with an `earlier` line of the same move that proves more.
    fn keeping_proven_moves(mut self, earlier: &[Line<M>]) -> Self
    where
        M: Eq,
    {
        let proof = |line: &Line<M>| (line.is_exact(), line.margin.is_some());
        for line in self.lines.iter_mut().skip(1) {
            for before in earlier {
                if before.first_move() == line.first_move() && proof(before) > proof(line) {
                    *line = before.clone();
                }
            }
        }
        self
    }

    pub(crate) fn with_final_margin(self, margin: Option<i32>) -> Self {
        Self { margin, ..self }
    }

    /// `lines` belong to an unfinished game, so by law 1 there is at least one.
    pub(crate) fn of_lines(mut lines: impl Iterator<Item = Line<M>>) -> Self {
        match lines.next() {
            Some(best) => Self::new(best).with_other_lines(lines),
            None => Self::without_a_move(Value::Estimate(0)),
        }
    }

    /// Returns the move to play. It is `None` only if the game is over, or with a
    /// [`withdrawal`](Self::withdrawal).
    #[must_use]
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(Line::first_move)
    }

    /// Returns why the agent has no move, if it has resigned or failed.
    #[must_use]
    pub fn withdrawal(&self) -> Option<&Withdrawal> {
        self.withdrawal.as_ref()
    }

    /// Returns the expected line, starting with the best move. If the value is proven, it runs to the
    /// end of the game, as [`Line::moves`] says.
    #[must_use]
    pub fn principal_variation(&self) -> &[M] {
        self.lines.first().map_or(&[], Line::moves)
    }

    /// Returns the best moves, the best first: as many as [`with_lines`](super::Limits::with_lines)
    /// asked for, if there are so many.
    #[must_use]
    pub fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    /// Returns each legal move with its visits, the best first, if the search counts visits.
    #[must_use]
    pub fn visits(&self) -> &[(M, u64)] {
        &self.visits
    }

    /// Returns the position's value for the side to move.
    #[must_use]
    pub fn value(&self) -> Value {
        self.value
    }

    /// Returns the final margin for the side to move, if the game has one and the search proved it.
    #[must_use]
    pub fn margin(&self) -> Option<i32> {
        self.margin
    }

    /// Tells whether the value is proven, and the move achieves it.
    #[must_use]
    pub fn is_exact(&self) -> bool {
        !matches!(self.value, Value::Estimate(_))
    }

    /// Returns the last depth that was finished, or the height of the tree.
    #[must_use]
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Returns how many positions were visited.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
