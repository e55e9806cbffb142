use super::{Bitboard, Goal, Move, Moves, Score, Square};
use crate::board::kernel::{self, Board, Kernel, Position};
use crate::board::{bulk, moves::MoveError};
use crate::{Game, Outcome, Player, Tally};
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::ControlFlow;

const NOTHING: Position = Position { board: Board { mover: 0, opponent: 0 }, legal: 0 };

/// Othello on a board with sides of 4, 6, 8 or 10, for the most discs or the fewest.
///
/// The moves are [`Othello`](crate::Othello)'s: Black is first, a pass is legal only when it is
/// forced, and the game is over as soon as neither side can place. For the standard game, that type is
/// smaller and faster; it converts to and from `Reversi<8>`. For a size that is known only at
/// run time, there is [`AnyBoard`](crate::AnyBoard).
///
/// As text: `N * N` of `X` (Black), `O` (White) or `-` by rows from a1, a space, `X` or `O` to move,
/// and then ` anti` if the goal is the fewest discs.
///
/// ```
/// use flipside::{Game, Player, Reversi, reversi::Goal};
///
/// let mut game = Reversi::<4>::new().with_goal(Goal::Fewest);
/// game.apply("b1".parse()?)?;
/// assert_eq!(game.to_string(), "-X---XX--XO----- O anti");
/// assert!(game.margin(Player::WHITE) > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Any other size fails to compile:
///
/// ```compile_fail,E0080
/// let game = flipside::Reversi::<7>::new();
/// ```
#[derive(Clone, Copy)]
pub struct Reversi<const N: usize> {
    /// The low and the high 64 bits of each set. Up to 8×8 the kernels work on the first in place.
    pub(super) halves: [Position; 2],
    /// A forced pass counts, so 0 means that the game is over.
    move_count: u8,
    turn: Player,
    goal: Goal,
    pub(super) kernel: Kernel,
}

/// Why a board can't be set up.
///
/// ```
/// # use flipside::{Player, Reversi, reversi::Bitboard};
/// let refusal = Reversi::<6>::from_discs(Bitboard::CORNERS, Bitboard::FULL, Player::BLACK).unwrap_err();
/// assert_eq!(refusal.to_string(), "a1 has both a black and a white disc");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError<const N: usize> {
    /// Both sides have a disc on this square.
    #[error("{0} has both a black and a white disc")]
    Overlap(Square<N>),
}

impl<const N: usize> Reversi<N> {
    /// Returns the usual start, with White on the diagonal from a1 and the most discs as the goal.
    #[must_use]
    pub fn new() -> Self {
        let (near, far, bit) = (N / 2 - 1, N / 2, |x, y| Square::<N>::at(x, y).bit());
        let discs = [bit(far, near) | bit(near, far), bit(near, near) | bit(far, far)];
        Self::from_disjoint(discs.map(Bitboard), Player::BLACK)
    }

    /// Sets up any board, whether a game can reach it or not, with the most discs as the goal.
    ///
    /// # Errors
    ///
    /// Refuses a square that is in both sets.
    pub fn from_discs(
        black: Bitboard<N>,
        white: Bitboard<N>,
        turn: Player,
    ) -> Result<Self, SetupError<N>> {
        let overlap = (black & white).iter().next().map(SetupError::Overlap);
        overlap.map_or_else(|| Ok(Self::from_disjoint([black, white], turn)), Err)
    }

    pub(super) fn from_disjoint(discs: [Bitboard<N>; 2], turn: Player) -> Self {
        let blank = Self {
            halves: [NOTHING; 2],
            move_count: 0,
            turn,
            goal: Goal::Most,
            kernel: Kernel::detect(),
        };
        blank.with_sides([turn, turn.opponent()].map(|side| discs[side.index()]))
    }

    /// Tells the compiler that `N` is `SIZE`, which the caller has checked.
    #[inline]
    pub(super) fn with_size<const SIZE: usize>(self) -> Reversi<SIZE> {
        debug_assert_eq!(N, SIZE);
        let Self { halves, move_count, turn, goal, kernel } = self;
        Reversi { halves, move_count, turn, goal, kernel }
    }

    /// Returns the same discs with another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Returns the same discs with `turn` to move, for set-ups and house rules.
    #[must_use]
    pub fn with_turn(&self, turn: Player) -> Self {
        Self { turn, ..*self }.with_sides([self.discs(turn), self.discs(turn.opponent())])
    }

    /// Returns what wins this game.
    #[inline]
    #[must_use]
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// Returns `player`'s discs.
    #[inline]
    #[must_use]
    pub fn discs(&self, player: Player) -> Bitboard<N> {
        self.sides()[usize::from(player != self.turn)]
    }

    /// Returns the side whose disc is on `square`.
    #[must_use]
    pub fn disc_at(&self, square: Square<N>) -> Option<Player> {
        [Player::BLACK, Player::WHITE].into_iter().find(|&side| self.discs(side).contains(square))
    }

    /// Returns the squares with no disc.
    #[inline]
    #[must_use]
    pub fn empty_squares(&self) -> Bitboard<N> {
        let [mover, opponent] = self.sides();
        !(mover | opponent)
    }

    /// Returns the squares where the side to move can place: none if it must pass.
    #[inline]
    #[must_use]
    pub fn legal_squares(&self) -> Bitboard<N> {
        self.joined(|half| half.legal)
    }

    /// Returns the discs that a disc placed on `square` would turn over: none where it is illegal.
    #[must_use]
    pub fn flips(&self, square: Square<N>) -> Bitboard<N> {
        self.after(square.into()).map_or(Bitboard::EMPTY, |next| self.sides()[1] ^ next.sides()[0])
    }

    /// Counts each side's discs.
    #[inline]
    #[must_use]
    pub fn raw_score(&self) -> Score<N> {
        Score::of_counts(self.discs(Player::BLACK).len(), self.discs(Player::WHITE).len())
    }

    /// Scores the board as a tournament would if the game ended now. The empty squares count in the
    /// winner's favour, so under either goal they go to the side with more discs; a draw shares them.
    #[inline]
    #[must_use]
    pub fn official_score(&self) -> Score<N> {
        self.raw_score().official()
    }

    /// Returns by how much `player` would win if the game ended now, by the official score and the
    /// goal, or the negative if it would lose.
    #[inline]
    #[must_use]
    pub fn margin(&self, player: Player) -> i32 {
        self.goal.worth_of(self.official_score().margin(player))
    }

    #[inline(always)]
    fn joined(&self, word: impl Fn(&Position) -> u64) -> Bitboard<N> {
        let high = if N <= 8 { 0 } else { word(&self.halves[1]) };
        Bitboard(u128::from(word(&self.halves[0])) | (u128::from(high) << 64))
    }

    /// Returns the discs of the side to move, and of the other.
    #[inline(always)]
    pub(super) fn sides(&self) -> [Bitboard<N>; 2] {
        [self.joined(|half| half.board.mover), self.joined(|half| half.board.opponent)]
    }

    #[inline]
    pub(super) fn placements(&self, [mover, opponent]: [Bitboard<N>; 2]) -> Bitboard<N> {
        if const { N > 8 } {
            return Bitboard(self.kernel.wide_legal(mover.0, opponent.0));
        }
        let board = Board { mover: mover.0 as u64, opponent: opponent.0 as u64 };
        Bitboard(self.kernel.legal(board).into()) & Bitboard::FULL
    }

    /// Returns the game with these discs for the side to move, and for the other.
    #[inline]
    pub(super) fn with_sides(self, [mover, opponent]: [Bitboard<N>; 2]) -> Self {
        let legal = self.placements([mover, opponent]);
        let move_count = match legal.len() {
            0 => u8::from(!self.placements([opponent, mover]).is_empty()),
            placements => placements as u8,
        };
        Self { halves: kernel::halves_of(mover.0, opponent.0, legal.0), move_count, ..self }
    }

    #[inline(always)]
    fn place(&mut self, square: Square<N>) {
        self.turn = self.turn.opponent();
        if const { N > 8 } {
            match self.kernel.wide_advance(&mut self.halves, square.0) {
                0 => self.recount(),
                placements => self.move_count = placements as u8,
            }
            return;
        }
        // Squares past a small board's edge stay empty, so they close no line.
        let position = &mut self.halves[0];
        self.kernel.advance(position, kernel::Square::from_low_bits(square.0.into()));
        position.legal &= Bitboard::<N>::FULL.0 as u64;
        match position.legal {
            0 => self.recount(),
            _ => self.move_count = self.kernel.count_moves(position) as u8,
        }
    }

    #[cold]
    fn recount(&mut self) {
        *self = self.with_turn(self.turn);
    }

    #[cold]
    fn pass_or_refuse(&mut self, mv: Move<N>) -> Result<(), MoveError> {
        if !self.is_legal(mv) {
            let is_empty = mv.square().map(|square| self.empty_squares().contains(square));
            return Err(MoveError::of_illegal(self.is_over(), is_empty));
        }
        *self = self.with_turn(self.turn.opponent());
        Ok(())
    }

    fn identity(&self) -> ([u128; 2], Player, Goal) {
        (self.sides().map(|discs| discs.0), self.turn, self.goal)
    }
}

impl<const N: usize> Game for Reversi<N> {
    type Move = Move<N>;
    type Moves = Moves<N>;
    type Error = MoveError;

    #[inline]
    fn turn(&self) -> Player {
        self.turn
    }

    #[inline]
    fn legal_moves(&self) -> Moves<N> {
        Moves { squares: self.legal_squares().iter(), len: self.move_count, kernel: self.kernel }
    }

    #[inline(always)]
    fn apply(&mut self, mv: Move<N>) -> Result<(), MoveError> {
        match mv {
            Move::Place(square) if self.is_legal(mv) => self.place(square),
            _ => self.pass_or_refuse(mv)?,
        }
        Ok(())
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome::of_margin(self.margin(self.turn), self.turn))
    }

    #[inline]
    fn is_legal(&self, mv: Move<N>) -> bool {
        let legal = self.legal_squares();
        mv.square().map_or(legal.is_empty() && !self.is_over(), |square| legal.contains(square))
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.move_count == 0
    }

    #[inline(always)]
    fn try_for_each_child<B>(
        &self,
        mut visit: impl FnMut(Move<N>, &Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let turn = self.turn.opponent();
        let goal = self.goal;
        let kernel = self.kernel;
        if self.is_legal(Move::Pass) {
            return visit(Move::Pass, &self.with_turn(turn));
        }
        // Without `const`, every size would compile both branches.
        if const { N > 8 } {
            return kernel.try_each_wide_child(
                &self.halves,
                #[inline(always)]
                move |bit, halves, moves| {
                    let child = Self { halves, move_count: moves as u8, turn, goal, kernel };
                    visit(Square(bit).into(), &child)
                },
            );
        }
        kernel.try_each_child::<N, _>(
            &self.halves[0],
            #[inline(always)]
            move |square, position, moves| {
                let halves = [position, NOTHING];
                let child = Self { halves, move_count: moves as u8, turn, goal, kernel };
                visit(Square(square as u8).into(), &child)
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

impl<const N: usize> Default for Reversi<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> PartialEq for Reversi<N> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<const N: usize> Eq for Reversi<N> {}

/// By the discs of the side to move as a number, then by those of the other side.
impl<const N: usize> Ord for Reversi<N> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl<const N: usize> PartialOrd for Reversi<N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize> Hash for Reversi<N> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        for half in &self.halves[..if N > 8 { 2 } else { 1 }] {
            half.board.hash(state);
        }
        state.write_u8(self.turn as u8 + 2 * self.goal as u8);
    }
}
