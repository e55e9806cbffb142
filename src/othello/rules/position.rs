use super::{Bitboard, Move, Moves, features::SafeLines};
use crate::board::kernel::{Board, Kernel, Position, Square};
use crate::board::{bulk, moves::MoveError, score};
use crate::{Game, Outcome, Player, Tally};
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::ControlFlow;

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
#[derive(Copy)]
pub struct Othello {
    position: Position,
    /// A forced pass counts, so 0 means that the game is over.
    move_count: u8,
    turn: Player,
    pub(crate) kernel: Kernel,
}

/// Both sides' discs on the standard board. As text, Black's come first: `40-24`.
///
/// ```
/// # use flipside::{Player, othello::Score};
/// assert_eq!("40-24".parse::<Score>()?.margin(Player::WHITE), -16);
/// # Ok::<(), flipside::ParseError>(())
/// ```
pub type Score = score::Score<8>;

/// Why an Othello board can't be set up.
///
/// ```
/// # use flipside::{Othello, Player, othello::{SetupError, Square}};
/// let a1 = Square::A1.into();
/// assert_eq!(Othello::from_discs(a1, a1, Player::BLACK), Err(SetupError::Overlap(Square::A1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Both sides have a disc on this square.
    #[error("{0} has both a black and a white disc")]
    Overlap(Square),
}

impl Othello {
    /// Returns the standard start: Black on e4 and d5, White on d4 and e5, Black to move.
    ///
    /// ```
    /// # use flipside::{Game, Othello, Player};
    /// let game = Othello::new();
    /// assert_eq!((game.turn(), game.legal_moves().len()), (Player::BLACK, 4));
    /// ```
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        let black = Square::E4.bit() | Square::D5.bit();
        let white = Square::D4.bit() | Square::E5.bit();
        Self::from_disjoint([black, white], Player::BLACK)
    }

    /// Sets up any board, whether a game can reach it or not.
    ///
    /// # Errors
    ///
    /// Refuses a square that is in both sets.
    ///
    /// ```
    /// # use flipside::{Othello, Player, othello::Square};
    /// let game = Othello::from_discs(Square::A1.into(), Square::B1.into(), Player::BLACK)?;
    /// assert_eq!(game.legal_squares(), Square::C1.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_discs(black: Bitboard, white: Bitboard, turn: Player) -> Result<Self, SetupError> {
        match (black & white).iter().next() {
            Some(square) => Err(SetupError::Overlap(square)),
            None => Ok(Self::from_disjoint([black.bits(), white.bits()], turn)),
        }
    }

    #[inline]
    pub(crate) fn from_disjoint(discs: [u64; 2], turn: Player) -> Self {
        let board = Board { mover: discs[turn.index()], opponent: discs[turn.opponent().index()] };
        Self::from_board(board, turn, Kernel::detect())
    }

    #[inline]
    pub(crate) fn from_board(board: Board, turn: Player, kernel: Kernel) -> Self {
        let position = Position { board, legal: kernel.legal(board) };
        Self { position, move_count: kernel.count_moves(&position) as u8, turn, kernel }
    }

    #[inline]
    pub(crate) fn board(&self) -> Board {
        self.position.board
    }

    #[cfg(feature = "engine")]
    #[inline]
    pub(crate) fn position(&self) -> Position {
        self.position
    }

    /// Moves the discs and the legal squares alike. `images` applies a symmetry to each.
    #[inline(always)]
    pub(super) fn map_squares(&self, images: impl FnOnce([u64; 3]) -> [u64; 3]) -> Self {
        let Position { board, legal } = self.position;
        let [mover, opponent, legal] = images([board.mover, board.opponent, legal]);
        Self { position: Position { board: Board { mover, opponent }, legal }, ..*self }
    }

    /// Returns the board with `player` as its mover.
    #[inline]
    pub(super) fn board_of(&self, player: Player) -> Board {
        if player == self.turn { self.board() } else { self.board().passed() }
    }

    /// Returns the same discs with `turn` to move, for set-ups and house rules.
    ///
    /// ```
    /// # use flipside::{Othello, Player, othello::Square};
    /// let replies = Othello::new().with_turn(Player::WHITE).legal_squares();
    /// assert!(replies.contains(Square::E3));
    /// ```
    #[must_use]
    pub fn with_turn(&self, turn: Player) -> Self {
        Self::from_board(self.board_of(turn), turn, self.kernel)
    }

    /// Returns `player`'s discs.
    ///
    /// ```
    /// # use flipside::{Othello, Player, othello::Square};
    /// let black: Vec<_> = Othello::new().discs(Player::BLACK).iter().collect();
    /// assert_eq!(black, [Square::E4, Square::D5]);
    /// ```
    #[inline]
    #[must_use]
    pub fn discs(&self, player: Player) -> Bitboard {
        Bitboard::from_bits(self.board_of(player).mover)
    }

    /// Returns the side whose disc is on `square`.
    ///
    /// ```
    /// # use flipside::{Othello, Player, othello::Square};
    /// assert_eq!(Othello::new().disc_at(Square::D4), Some(Player::WHITE));
    /// assert_eq!(Othello::new().disc_at(Square::A1), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn disc_at(&self, square: Square) -> Option<Player> {
        [Player::BLACK, Player::WHITE].into_iter().find(|&side| self.discs(side).contains(square))
    }

    /// Returns the squares with no disc.
    ///
    /// ```
    /// # use flipside::Othello;
    /// assert_eq!(Othello::new().empty_squares().len(), 60);
    /// ```
    #[inline]
    #[must_use]
    pub fn empty_squares(&self) -> Bitboard {
        Bitboard::from_bits(self.board().empty())
    }

    /// Returns the squares where the side to move can place: none if it must pass.
    ///
    /// ```
    /// # use flipside::{Othello, othello::Square};
    /// let squares: Vec<_> = Othello::new().legal_squares().iter().collect();
    /// assert_eq!(squares, [Square::D3, Square::C4, Square::F5, Square::E6]);
    /// ```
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

    /// Returns discs of `player` that can never be flipped, however the game goes on.
    ///
    /// It finds each disc that, in all four directions, lies on a full line, or is next to the edge
    /// or to another such disc. A few more discs may be stable for deeper reasons.
    ///
    /// ```
    /// # use flipside::{Othello, Player, othello::Square};
    /// let game: Othello = format!("{:-<64} X", "XXOX").parse()?;
    /// assert_eq!(game.stable_discs(Player::BLACK), [Square::A1, Square::B1].into_iter().collect());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn stable_discs(&self, player: Player) -> Bitboard {
        Bitboard::from_bits(SafeLines::of::<8>(self.board()).stable(self.discs(player).bits()))
    }

    /// Returns the discs of `player` that touch an empty square.
    ///
    /// ```
    /// # use flipside::{Othello, Player};
    /// let game = Othello::new();
    /// assert_eq!(game.frontier_discs(Player::WHITE), game.discs(Player::WHITE));
    /// ```
    #[inline]
    #[must_use]
    pub fn frontier_discs(&self, player: Player) -> Bitboard {
        self.discs(player) & self.empty_squares().neighbours()
    }

    /// Counts each side's discs.
    ///
    /// ```
    /// # use flipside::Othello;
    /// assert_eq!(Othello::from_transcript("f5")?.raw_score().to_string(), "4-1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn raw_score(&self) -> Score {
        Score::of_counts(self.discs(Player::BLACK).len(), self.discs(Player::WHITE).len())
    }

    /// Scores the board as a tournament would if the game ended now: the empty squares go to the
    /// winner, or are shared in a draw.
    ///
    /// ```
    /// # use flipside::Othello;
    /// assert_eq!(Othello::from_transcript("f5")?.official_score().to_string(), "63-1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn official_score(&self) -> Score {
        self.raw_score().official()
    }

    #[cold]
    fn pass(&mut self) {
        *self = self.with_turn(self.turn.opponent());
    }

    #[cold]
    fn refusal(&self, mv: Move) -> MoveError {
        MoveError::of_illegal(
            self.is_over(),
            mv.square().map(|square| self.empty_squares().contains(square)),
        )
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

    /// Out of line, so that a recursive caller stays small enough to be inlined into the kernel.
    #[inline(never)]
    fn try_for_each_child<B>(
        &self,
        mut visit: impl FnMut(Move, &Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let turn = self.turn.opponent();
        let kernel = self.kernel;
        if self.is_legal(Move::Pass) {
            return visit(Move::Pass, &self.with_turn(turn));
        }
        kernel.try_each_child::<8, _>(
            &self.position,
            #[inline(always)]
            move |square, position, moves| {
                visit(square.into(), &Self { position, move_count: moves as u8, turn, kernel })
            },
        )
    }

    #[inline]
    fn fast_perft(&self, depth: u32) -> Option<u64> {
        Some(bulk::perft(self, depth))
    }

    #[inline]
    fn fast_playouts(&self, games: u64, seed: u64) -> Option<Tally> {
        Some(bulk::playouts(self, 0..games, seed))
    }
}

#[expect(clippy::non_canonical_clone_impl, reason = "the same value, but faster")]
impl Clone for Othello {
    /// Copies field by field, so that a move on the copy can read the original and needn't wait for
    /// the copy.
    #[inline(always)]
    fn clone(&self) -> Self {
        // The swaps cost nothing, and keep the compiler from making this one block copy again.
        let mover = self.position.board.mover.swap_bytes().swap_bytes();
        let board = Board { mover, ..self.position.board };
        Self { position: Position { board, ..self.position }, ..*self }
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

/// By the discs of the side to move as a number, then by those of the other side.
impl Ord for Othello {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |game: &Self| (game.board().mover, game.board().opponent, game.turn);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Othello {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Othello {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.board(), self.turn).hash(state);
    }
}
