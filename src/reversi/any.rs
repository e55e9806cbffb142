//! One type for every board.

use super::{Bitboard, Move, Moves, Square};
use crate::board::{
    AnyMove, BoardMove, Point, Rules, RulesError, moves::MoveError, sealed::Sealed,
};
use crate::game::notation::notation_by_display;
use crate::{
    Game, Othello, Outcome, ParseError, Player, Reversi, Scored, Symmetric, Symmetry, Tally,
    Variant,
};
use core::hash::{Hash, Hasher};
use core::{
    fmt,
    iter::FusedIterator,
    ops::{ControlFlow, RangeInclusive},
    str::FromStr,
};

/// An Othello board whose size and goal are known only at run time, as a file's or a flag's are.
///
/// Most of its methods are [`Variant`]'s. Each must check which board it holds, so for a hot loop,
/// match once and use the board inside.
///
/// Its text is that of the board inside, and the number of squares gives the size.
///
/// ```
/// use flipside::{AnyBoard, Game, Variant, board::Rules, reversi::Goal};
///
/// let mut game = AnyBoard::new(Rules::new(4, Goal::Fewest)?);
/// game.apply("b1".parse()?)?;
/// assert_eq!("-X---XX--XO----- O anti".parse(), Ok(game));
/// assert!(matches!(game, AnyBoard::Four(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub enum AnyBoard {
    /// 8×8, for the most discs.
    Standard(Othello),
    /// 4×4.
    Four(Reversi<4>),
    /// 6×6.
    Six(Reversi<6>),
    /// 8×8. This crate uses it only for anti-Othello. If its goal is the most discs, it is equal to
    /// the [`Standard`](Self::Standard) board with the same discs.
    Eight(Reversi<8>),
    /// 10×10.
    Ten(Reversi<10>),
}

/// Evaluates `$body` with `$game` bound to the board inside.
macro_rules! on_board {
    ($any:expr, |$game:ident| $body:expr) => {
        match $any {
            AnyBoard::Standard($game) => $body,
            AnyBoard::Four($game) => $body,
            AnyBoard::Six($game) => $body,
            AnyBoard::Eight($game) => $body,
            AnyBoard::Ten($game) => $body,
        }
    };
}

fn held(board: Result<AnyBoard, RulesError>) -> AnyBoard {
    board.unwrap_or_else(|_| unreachable!("there is a board for all rules"))
}

#[inline(always)]
fn apply_any(game: &mut impl Variant, mv: AnyMove) -> Result<(), MoveError> {
    let off_the_board = MoveError::OffTheBoard(game.rules().size() as u8);
    game.apply(BoardMove::from_any(mv).ok_or(off_the_board)?)
}

impl AnyBoard {
    /// Returns the usual start.
    #[inline]
    #[must_use]
    pub fn new(rules: Rules) -> Self {
        if rules == Rules::STANDARD { Self::default() } else { held(Self::start(rules)) }
    }

    /// Returns the same position as `game`.
    #[must_use]
    pub fn of(game: &impl Variant) -> Self {
        held(game.convert())
    }

    /// Returns the same discs with `turn` to move, for set-ups and house rules.
    #[must_use]
    pub fn with_turn(&self, turn: Player) -> Self {
        on_board!(self, |game| game.with_turn(turn).into())
    }

    /// The same as [`Symmetric::transformed`]. That trait isn't implemented, since a move can't be
    /// transformed without its board's size.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        on_board!(self, |game| game.transformed(symmetry).into())
    }

    /// The same as [`Symmetric::canonical`].
    #[must_use]
    pub fn canonical(&self) -> (Self, Symmetry) {
        on_board!(self, |game| {
            let (canonical, symmetry) = game.canonical();
            (canonical.into(), symmetry)
        })
    }

    #[inline(never)]
    fn apply_apart(&mut self, mv: AnyMove) -> Result<(), MoveError> {
        on_board!(self, |game| apply_any(game, mv))
    }

    fn identity(&self) -> (Rules, Player, [u128; 2]) {
        #[allow(clippy::useless_conversion, reason = "not for every board")]
        let discs = |side| on_board!(self, |game| game.discs(side).bits().into());
        (self.rules(), self.turn(), [Player::BLACK, Player::WHITE].map(discs))
    }
}

impl Game for AnyBoard {
    type Move = AnyMove;
    type Moves = AnyMoves;
    type Error = MoveError;

    #[inline]
    fn turn(&self) -> Player {
        on_board!(self, |game| game.turn())
    }

    #[inline(always)]
    fn legal_moves(&self) -> AnyMoves {
        let any = |squares: u128, len: usize, kernel| AnyMoves {
            moves: Moves { squares: Bitboard(squares).iter(), len: len as u8, kernel },
            is_wide: matches!(self, Self::Ten(_)),
        };
        macro_rules! of {
            ($game:ident, $squares:expr) => {
                any($squares, $game.legal_moves().len(), $game.kernel)
            };
        }
        match self {
            Self::Standard(game) => of!(game, game.legal_squares().bits().into()),
            Self::Four(game) => of!(game, game.legal_squares().0),
            Self::Six(game) => of!(game, game.legal_squares().0),
            Self::Eight(game) => of!(game, game.legal_squares().0),
            Self::Ten(game) => of!(game, game.legal_squares().0),
        }
    }

    /// Only the standard board's move is inlined, since five would be too long.
    #[inline]
    fn apply(&mut self, mv: AnyMove) -> Result<(), MoveError> {
        match self {
            Self::Standard(game) => apply_any(game, mv),
            _ => self.apply_apart(mv),
        }
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        on_board!(self, |game| game.outcome())
    }

    #[inline]
    fn is_legal(&self, mv: AnyMove) -> bool {
        on_board!(self, |game| BoardMove::from_any(mv).is_some_and(|mv| game.is_legal(mv)))
    }

    #[inline]
    fn is_over(&self) -> bool {
        on_board!(self, |game| game.is_over())
    }

    fn try_for_each_child<B>(
        &self,
        mut visit: impl FnMut(AnyMove, &Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Through a pointer, so that `visit` is compiled once and not for each board and back end.
        let visit: &mut dyn FnMut(AnyMove, &Self) -> ControlFlow<B> = &mut visit;
        macro_rules! children {
            ($game:ident as $board:path) => {
                $game.try_for_each_child(|mv, child| visit(mv.into(), &$board(*child)))
            };
        }
        match self {
            Self::Standard(game) => children!(game as Self::Standard),
            Self::Four(game) => children!(game as Self::Four),
            Self::Six(game) => children!(game as Self::Six),
            Self::Eight(game) => children!(game as Self::Eight),
            Self::Ten(game) => children!(game as Self::Ten),
        }
    }

    #[inline]
    fn fast_perft(&self, depth: u32) -> Option<u64> {
        on_board!(self, |game| game.fast_perft(depth))
    }

    #[inline]
    fn fast_playouts(&self, games: u64, seed: u64) -> Option<Tally> {
        on_board!(self, |game| game.fast_playouts(games, seed))
    }
}

impl Scored for AnyBoard {
    fn margin(&self, player: Player) -> i32 {
        on_board!(self, |game| Scored::margin(game, player))
    }

    fn max_margin(&self) -> i32 {
        on_board!(self, |game| game.max_margin())
    }

    fn margin_bounds(&self, wanted: i32) -> RangeInclusive<i32> {
        on_board!(self, |game| game.margin_bounds(wanted))
    }

    fn plies_left(&self) -> Option<u32> {
        on_board!(self, |game| game.plies_left())
    }
}

impl Sealed for AnyBoard {
    const REVERSI_SIZES: u32 = u32::MAX;
}

impl Variant for AnyBoard {
    type Square = Point;

    #[inline]
    fn rules(&self) -> Rules {
        on_board!(self, |game| game.rules())
    }

    fn set_up(
        rules: Rules,
        turn: Player,
        disc_on: impl Fn(Point) -> Option<Player>,
    ) -> Result<Self, RulesError> {
        match rules.size() {
            _ if rules == Rules::STANDARD => {
                Variant::set_up(rules, turn, disc_on).map(Self::Standard)
            }
            4 => Variant::set_up(rules, turn, disc_on).map(Self::Four),
            6 => Variant::set_up(rules, turn, disc_on).map(Self::Six),
            8 => Variant::set_up(rules, turn, disc_on).map(Self::Eight),
            _ => Variant::set_up(rules, turn, disc_on).map(Self::Ten),
        }
    }

    #[inline]
    fn disc_on(&self, point: Point) -> Option<Player> {
        on_board!(self, |game| game.disc_on(point))
    }

    fn disc_count(&self, player: Player) -> u32 {
        on_board!(self, |game| game.disc_count(player))
    }
}

notation_by_display!([] AnyBoard);

impl From<Othello> for AnyBoard {
    #[inline]
    fn from(game: Othello) -> Self {
        Self::Standard(game)
    }
}

impl<const N: usize> From<Reversi<N>> for AnyBoard {
    fn from(game: Reversi<N>) -> Self {
        match N {
            4 => Self::Four(game.with_size()),
            6 => Self::Six(game.with_size()),
            8 => Othello::try_from(game.with_size())
                .map_or(Self::Eight(game.with_size()), Self::Standard),
            _ => Self::Ten(game.with_size()),
        }
    }
}

/// The start of the standard game.
impl Default for AnyBoard {
    fn default() -> Self {
        Othello::new().into()
    }
}

impl PartialEq for AnyBoard {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for AnyBoard {}

impl Hash for AnyBoard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Display for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        on_board!(self, |game| fmt::Display::fmt(game, f))
    }
}

impl fmt::Debug for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyBoard({self})")
    }
}

impl FromStr for AnyBoard {
    type Err = ParseError;

    /// For a wrong number of squares, the error comes from the nearest size.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let squares = text.split_whitespace().next().map_or(0, |marks| marks.chars().count());
        match Rules::SIZES.into_iter().min_by_key(|size| squares.abs_diff(size * size)) {
            Some(4) => text.parse().map(Self::Four),
            Some(6) => text.parse().map(Self::Six),
            Some(10) => text.parse().map(Self::Ten),
            _ => text.parse::<Reversi<8>>().map(Self::from),
        }
    }
}

/// The legal moves of an [`AnyBoard`], lowest square first.
///
/// ```
/// # use flipside::{AnyBoard, Game};
/// assert_eq!(AnyBoard::default().legal_moves().next(), "d3".parse().ok());
/// ```
#[derive(Clone)]
pub struct AnyMoves {
    /// These have the bits of the board itself, which has eight to a row unless it `is_wide`.
    moves: Moves<10>,
    is_wide: bool,
}

impl AnyMoves {
    #[inline]
    fn on_its_board(&self, mv: Move<10>) -> AnyMove {
        match mv {
            Move::Place(bit) if !self.is_wide => Move::<8>::Place(Square(bit.0)).into(),
            _ => mv.into(),
        }
    }
}

impl Iterator for AnyMoves {
    type Item = AnyMove;

    #[inline]
    fn next(&mut self) -> Option<AnyMove> {
        self.moves.next().map(|mv| self.on_its_board(mv))
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<AnyMove> {
        self.moves.nth(n).map(|mv| self.on_its_board(mv))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.moves.size_hint()
    }
}

impl ExactSizeIterator for AnyMoves {}
impl FusedIterator for AnyMoves {}

impl fmt::Debug for AnyMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
