use super::{
    Bitboard, Move, MoveError, Moves, Score, Square,
    kernel::{Board, Kernel, Position},
};
use crate::{Game, Outcome, Player};
use core::hash::{Hash, Hasher};

/// An Othello position, under the official rules. Black moves first.
///
/// A pass is a move, legal only when it is forced. The game is over as soon as neither side can
/// place. Two positions are equal when their discs and their side to move are.
///
/// As text: 64 of `X` (Black), `O` (White) or `-` from a1 to h8, a space, and `X` or `O` to move.
///
/// ```
/// use flipside::{Game, Othello, Player, othello::{Move, MoveError, Square}};
///
/// let mut game = Othello::new();
/// game.apply(Move::Place(Square::D3))?;
/// assert_eq!(game.discs(Player::BLACK).len(), 4);
/// assert_eq!(game.apply(Move::Pass), Err(MoveError::PlacementExists));
/// # Ok::<(), MoveError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Othello {
    position: Position,
    /// A forced pass counts, so 0 means that the game is over.
    move_count: u8,
    turn: Player,
    pub(super) kernel: Kernel,
}

/// Why an Othello board can't be set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Both sides have a disc on this square.
    #[error("{0} has both a black and a white disc")]
    Overlap(Square),
}

impl Othello {
    /// Returns the standard start: Black on e4 and d5, White on d4 and e5, Black to move.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        let black = Square::E4.bit() + Square::D5.bit();
        let white = Square::D4.bit() + Square::E5.bit();
        Self::from_disjoint([black, white], Player::BLACK)
    }

    /// Sets up any board, whether a game can reach it or not.
    ///
    /// # Errors
    ///
    /// Refuses a square that is in both sets.
    pub fn from_discs(black: Bitboard, white: Bitboard, turn: Player) -> Result<Self, SetupError> {
        match (black & white).iter().next() {
            Some(square) => Err(SetupError::Overlap(square)),
            None => Ok(Self::from_disjoint([black.bits(), white.bits()], turn)),
        }
    }

    #[inline]
    pub(super) fn from_disjoint(discs: [u64; 2], turn: Player) -> Self {
        let board = Board { mover: discs[turn.index()], opponent: discs[turn.opponent().index()] };
        Self::from_board(board, turn, Kernel::detect())
    }

    #[inline]
    pub(super) fn from_board(board: Board, turn: Player, kernel: Kernel) -> Self {
        let legal = kernel.legal(board);
        let move_count = match legal {
            0 => u8::from(kernel.legal(board.passed()) != 0),
            _ => kernel.count_bits(legal) as u8,
        };
        Self { position: Position { board, legal }, move_count, turn, kernel }
    }

    #[inline]
    pub(super) fn board(&self) -> Board {
        self.position.board
    }

    /// Returns the same discs with `turn` to move, for set-ups and house rules.
    #[must_use]
    pub fn with_turn(&self, turn: Player) -> Self {
        let board = if turn == self.turn { self.board() } else { self.board().passed() };
        Self::from_board(board, turn, self.kernel)
    }

    /// Returns `player`'s discs.
    #[inline]
    #[must_use]
    pub fn discs(&self, player: Player) -> Bitboard {
        let Board { mover, opponent } = self.board();
        Bitboard::from_bits(if player == self.turn { mover } else { opponent })
    }

    /// Returns the side whose disc is on `square`.
    #[inline]
    #[must_use]
    pub fn disc_at(&self, square: Square) -> Option<Player> {
        [Player::BLACK, Player::WHITE].into_iter().find(|&side| self.discs(side).contains(square))
    }

    /// Returns the squares with no disc.
    #[inline]
    #[must_use]
    pub fn empty_squares(&self) -> Bitboard {
        Bitboard::from_bits(self.board().empty())
    }

    /// Returns the squares where the side to move can place: none if it must pass.
    #[inline]
    #[must_use]
    pub fn legal_squares(&self) -> Bitboard {
        Bitboard::from_bits(self.position.legal)
    }

    /// Returns the discs that a disc placed on `square` would turn over.
    ///
    /// The set is empty where the placement is illegal.
    ///
    /// ```
    /// # use flipside::{Othello, othello::Square};
    /// assert_eq!(Othello::new().flips(Square::D3), Square::D4.into());
    /// ```
    #[inline]
    #[must_use]
    pub fn flips(&self, square: Square) -> Bitboard {
        match self.legal_squares().contains(square) {
            true => Bitboard::from_bits(self.kernel.flips(self.board(), square)),
            false => Bitboard::EMPTY,
        }
    }

    /// Counts each side's discs.
    #[inline]
    #[must_use]
    pub fn raw_score(&self) -> Score {
        Score::of_discs(self.discs(Player::BLACK).bits(), self.discs(Player::WHITE).bits())
    }

    /// Scores the board as a tournament would if the game ended now: the empty squares go to the
    /// winner, or are shared in a draw.
    #[must_use]
    pub fn official_score(&self) -> Score {
        self.raw_score().with_empties_to_the_winner()
    }

    #[cold]
    fn pass(&mut self) {
        *self = self.with_turn(self.turn.opponent());
    }

    #[cold]
    fn refusal(&self, mv: Move) -> MoveError {
        match mv {
            _ if self.is_over() => MoveError::GameOver,
            Move::Pass => MoveError::PlacementExists,
            Move::Place(square) if self.empty_squares().contains(square) => MoveError::FlipsNothing,
            Move::Place(_) => MoveError::Occupied,
        }
    }
}

impl Game for Othello {
    type Move = Move;
    type Moves = Moves;
    type Error = MoveError;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn legal_moves(&self) -> Moves {
        Moves { squares: self.position.legal, len: self.move_count, kernel: self.kernel }
    }

    #[inline(always)]
    fn apply(&mut self, mv: Move) -> Result<(), MoveError> {
        if !self.is_legal(mv) {
            return Err(self.refusal(mv));
        }
        match mv {
            Move::Place(square) => {
                self.turn = self.turn.opponent();
                self.move_count = self.kernel.advance(&mut self.position, square) as u8;
            }
            Move::Pass => self.pass(),
        }
        Ok(())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.raw_score().outcome())
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        match mv {
            Move::Place(square) => self.legal_squares().contains(square),
            Move::Pass => self.position.legal == 0 && !self.is_over(),
        }
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.move_count == 0
    }
}

impl Default for Othello {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Othello {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.board(), self.turn) == (other.board(), other.turn)
    }
}

impl Eq for Othello {}

impl Hash for Othello {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.board(), self.turn).hash(state);
    }
}
