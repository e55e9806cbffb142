use super::text::diagram::Diagram;
use super::{
    AnyMove, BoardMove, Point, Rules, RulesError, moves::MoveError, score, sealed::Sealed,
};
use crate::{Notation, ParseError, Player, Scored};
use core::{any::Any, fmt, hash::Hash, str::FromStr};

/// An Othello board of any size, for either goal: [`Othello`](crate::Othello),
/// [`Reversi`](crate::Reversi) or [`AnyBoard`](crate::AnyBoard). No other type can be one.
///
/// Records, pictures, reviews, the engine, the solver and the protocols all take any of them.
///
/// ```
/// use flipside::{Othello, Player, Reversi, Variant, board::Point};
///
/// fn black_edges(game: &impl Variant) -> usize {
///     let last = game.rules().size() - 1;
///     let is_edge = |point: &Point| [point.x(), point.y()].iter().any(|line| line % last == 0);
///     let edges = game.rules().points().filter(is_edge);
///     edges.filter(|&point| game.disc_on(point) == Some(Player::BLACK)).count()
/// }
///
/// assert_eq!(black_edges(&Othello::from_transcript("f5")?), 0);
/// assert_eq!(black_edges(&Reversi::<4>::from_transcript("b1")?), 1);
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
pub trait Variant:
    Scored<Move: BoardMove, Error = MoveError>
    + Notation<TextError = ParseError>
    + Copy
    + Eq
    + Hash
    + fmt::Debug
    + fmt::Display
    + FromStr<Err = ParseError>
    + Send
    + Sync
    + Sealed
    + 'static
{
    /// A square of this board.
    type Square: Copy + Into<Point> + Into<Self::Move>;

    /// Returns the size and the goal.
    #[must_use]
    fn rules(&self) -> Rules;

    /// Sets up any board, whether a game can reach it or not. `disc_on` is called for each square.
    ///
    /// # Errors
    ///
    /// Refuses rules that this type can't hold.
    fn set_up(
        rules: Rules,
        turn: Player,
        disc_on: impl Fn(Point) -> Option<Player>,
    ) -> Result<Self, RulesError>;

    /// Returns the side whose disc is on `point`. Off the board there is none.
    #[must_use]
    fn disc_on(&self, point: Point) -> Option<Player>;

    /// Counts `player`'s discs.
    #[must_use]
    fn disc_count(&self, player: Player) -> u32;

    /// Returns the usual start: four discs in the middle, White's on the diagonal from a1, and
    /// Black to move.
    ///
    /// # Errors
    ///
    /// Refuses rules that this type can't hold.
    fn start(rules: Rules) -> Result<Self, RulesError> {
        let middle = rules.size() / 2 - 1..=rules.size() / 2;
        Self::set_up(rules, Player::BLACK, |point| {
            let side = if point.x() == point.y() { Player::WHITE } else { Player::BLACK };
            (middle.contains(&point.x()) && middle.contains(&point.y())).then_some(side)
        })
    }

    /// Returns the same position as another type.
    ///
    /// # Errors
    ///
    /// Refuses a type that can't hold these rules.
    ///
    /// ```
    /// # use flipside::{AnyBoard, Othello, Reversi, Variant};
    /// let any = AnyBoard::from(Reversi::<6>::new());
    /// assert_eq!(any.convert(), Ok(Reversi::<6>::new()));
    /// assert!(any.convert::<Othello>().is_err());
    /// ```
    fn convert<V: Variant>(&self) -> Result<V, RulesError> {
        match (self as &dyn Any).downcast_ref() {
            Some(&same) => Ok(same),
            None => V::set_up(self.rules(), self.turn(), |point| self.disc_on(point)),
        }
    }

    /// Tells whether this is the usual [`start`](Self::start) of its rules.
    #[must_use]
    fn is_start(&self) -> bool {
        Self::start(self.rules()) == Ok(*self)
    }

    /// Counts the squares with no disc.
    #[must_use]
    fn empty_count(&self) -> u32 {
        self.rules().area() as u32 - self.disc_count(Player::BLACK) - self.disc_count(Player::WHITE)
    }

    /// Counts `player`'s discs as a tournament would if the game ended now: the empty squares go
    /// to the side with more discs, or are shared in a draw.
    #[must_use]
    fn official_count(&self, player: Player) -> u32 {
        let [own, other] = [player, player.opponent()].map(|side| self.disc_count(side));
        score::official(own, other, self.rules().area())
    }

    /// Tells whether a disc may be placed on `point`.
    #[must_use]
    fn can_place(&self, point: Point) -> bool {
        Self::Move::from_any(AnyMove::Place(point)).is_some_and(|mv| self.is_legal(mv))
    }

    /// Yields the discs that a disc placed on `point` would turn over, by rows: none where it is
    /// illegal. On [`Othello`](crate::Othello) and [`Reversi`](crate::Reversi), `game.flips(square)`
    /// is their own method, which gives a bitboard.
    ///
    /// ```
    /// # use flipside::{AnyBoard, Reversi, Variant};
    /// let game = AnyBoard::from(Reversi::<10>::new());
    /// assert!(game.flips("g6".parse()?).eq(["f6".parse()?]));
    /// # Ok::<(), flipside::ParseError>(())
    /// ```
    fn flips(&self, point: Point) -> impl Iterator<Item = Point> + Clone + use<Self> {
        let before = *self;
        let mv = Self::Move::from_any(AnyMove::Place(point));
        let after = mv.and_then(|mv| self.after(mv).ok()).unwrap_or(before);
        self.rules()
            .points()
            .filter(move |&at| at != point && after.disc_on(at) != before.disc_on(at))
    }

    /// Tells whether a pass is the only move.
    #[inline]
    #[must_use]
    fn must_pass(&self) -> bool {
        self.is_legal(Self::Move::PASS)
    }

    /// Draws the board as [`Othello::diagram`](crate::Othello::diagram) does.
    #[must_use]
    fn diagram(&self) -> impl fmt::Display + use<Self> {
        let game = *self;
        let square = move |point| (game.disc_on(point), game.can_place(point));
        Diagram { size: self.rules().size(), square }
    }
}

/// A position whose side must pass stands for the one after the pass.
#[cfg(any(feature = "engine", feature = "records"))]
pub(crate) fn past_any_pass<G: Variant>(game: &G) -> G {
    game.after(G::Move::PASS).unwrap_or(*game)
}
