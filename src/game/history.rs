use crate::{Game, IndexError};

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
    /// One longer than `moves`. Past `played`, both hold what `redo` can bring back.
    positions: Vec<G>,
    moves: Vec<G::Move>,
    played: usize,
}

impl<G: Game> History<G> {
    /// Starts a history at `start`.
    #[must_use]
    pub fn new(start: G) -> Self {
        Self { positions: vec![start], moves: Vec::new(), played: 0 }
    }

    /// `positions` has the start, and then the position after each of `moves`.
    pub(crate) fn from_replay(positions: Vec<G>, moves: Vec<G::Move>) -> Self {
        debug_assert_eq!(positions.len(), moves.len() + 1);
        Self { positions, played: moves.len(), moves }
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
        // The move is played in the new position's final place: copying a position that was just
        // written stalls the processor.
        let end = self.positions.len();
        self.positions.push(self.current().clone());
        if let Err(refusal) = self.positions[end].apply(mv) {
            self.positions.pop();
            return Err(refusal);
        }
        self.played += 1;
        if self.played < end {
            self.positions.drain(self.played..end);
            self.moves.truncate(self.played - 1);
        }
        self.moves.push(mv);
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

    /// Returns the moves that [`redo`](Self::redo) would bring back, the next one first.
    #[must_use]
    pub fn undone_moves(&self) -> &[G::Move] {
        &self.moves[self.played..]
    }

    /// Undoes or redoes moves until `ply` of them have been played. Ply 0 is the start.
    ///
    /// # Errors
    ///
    /// Refuses a ply past the last move that can be redone, and then changes nothing.
    ///
    /// ```
    /// # use flipside::{History, Othello};
    /// let mut history = History::new(Othello::new());
    /// history.apply_transcript("f5d6c3")?;
    /// history.go_to(1)?;
    /// assert_eq!((history.transcript().as_str(), history.undone_moves().len()), ("f5", 2));
    /// assert!(history.go_to(4).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn go_to(&mut self, ply: usize) -> Result<(), IndexError> {
        self.played = IndexError::check("ply", ply as i128, self.positions.len())?;
        Ok(())
    }

    #[cfg(feature = "records")]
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
