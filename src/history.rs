use crate::Game;

/// A game with the moves that led to it, and undo and redo.
///
/// It keeps every position, so a game needs no way to take a move back.
///
/// ```
/// use flipside::{History, Othello};
///
/// let mut history = History::new(Othello::new());
/// let f5 = "f5".parse()?;
/// history.apply(f5)?;
/// assert_eq!(history.undo(), Some(f5));
/// assert_eq!(history.current(), &Othello::new());
/// assert_eq!(history.redo(), Some(f5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History<G: Game> {
    /// One longer than `moves`. Both go on past `played` with what `redo` can bring back.
    positions: Vec<G>,
    moves: Vec<G::Move>,
    played: usize,
}

impl<G: Game> History<G> {
    /// Starts a history at `start`.
    #[must_use]
    pub fn new(start: G) -> Self {
        Self::with_capacity(start, 0)
    }

    pub(crate) fn with_capacity(start: G, plies: usize) -> Self {
        let mut positions = Vec::with_capacity(plies + 1);
        positions.push(start);
        Self { positions, moves: Vec::with_capacity(plies), played: 0 }
    }

    /// Returns the position before the first move.
    #[must_use]
    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    /// Returns the position now.
    #[inline]
    #[must_use]
    pub fn current(&self) -> &G {
        &self.positions[self.played]
    }

    /// Returns the moves from the start to the current position.
    #[must_use]
    pub fn moves(&self) -> &[G::Move] {
        &self.moves[..self.played]
    }

    /// Returns the positions from the start to the current one. Move `i` was played in position `i`.
    #[must_use]
    pub fn positions(&self) -> &[G] {
        &self.positions[..=self.played]
    }

    /// Plays `mv`, and forgets the moves that could have been redone.
    ///
    /// # Errors
    ///
    /// Refuses an illegal move, and then changes nothing.
    #[inline]
    pub fn apply(&mut self, mv: G::Move) -> Result<(), G::Error> {
        let next = self.current().after(mv)?;
        self.forget_undone();
        self.positions.push(next);
        self.moves.push(mv);
        self.played += 1;
        Ok(())
    }

    /// Takes back the last move and returns it, or returns `None` at the start.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.played = self.played.checked_sub(1)?;
        Some(self.moves[self.played])
    }

    /// Plays the last move that was taken back and returns it, or returns `None` if there is none.
    pub fn redo(&mut self) -> Option<G::Move> {
        let mv = *self.moves.get(self.played)?;
        self.played += 1;
        Some(mv)
    }

    #[inline]
    pub(crate) fn forget_undone(&mut self) {
        self.positions.truncate(self.played + 1);
        self.moves.truncate(self.played);
    }
}

impl<G: Game + Default> Default for History<G> {
    fn default() -> Self {
        Self::new(G::default())
    }
}
