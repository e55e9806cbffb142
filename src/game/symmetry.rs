use crate::{ActionSpace, Game};

/// One of the eight rotations and reflections of a square board, as it is drawn with row 0 at the
/// top.
///
/// ```
/// # use flipside::Symmetry;
/// assert_eq!(Symmetry::Rotate90.inverse(), Symmetry::Rotate270);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Changes nothing.
    Identity,
    /// A quarter turn clockwise.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise.
    Rotate270,
    /// Swaps left and right.
    FlipLeftRight,
    /// Swaps top and bottom.
    FlipTopBottom,
    /// Swaps rows and columns, which keeps the top left corner.
    Transpose,
    /// Mirrors in the other diagonal, which keeps the top right corner.
    AntiTranspose,
}

/// A symmetry as three optional steps, taken in this order.
pub(crate) struct Steps {
    pub(crate) transpose: bool,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Returns the symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            its_own => its_own,
        }
    }

    /// Moves the point `(x, y)` of a grid of `(width, height)`, or returns `None` if it is off the
    /// grid. A symmetry that swaps rows and columns leads to a grid of `(height, width)`.
    ///
    /// ```
    /// # use flipside::Symmetry;
    /// assert_eq!(Symmetry::FlipLeftRight.map_point((0, 2), (7, 6)), Some((6, 2)));
    /// assert_eq!(Symmetry::Rotate90.map_point((0, 0), (3, 3)), Some((2, 0)));
    /// assert_eq!(Symmetry::Identity.map_point((3, 0), (3, 3)), None);
    /// ```
    #[inline]
    #[must_use]
    pub const fn map_point(
        self,
        (x, y): (usize, usize),
        (width, height): (usize, usize),
    ) -> Option<(usize, usize)> {
        if x >= width || y >= height {
            return None;
        }
        let Steps { transpose, flip_x, flip_y } = self.steps();
        let (x, y, width, height) =
            if transpose { (y, x, height, width) } else { (x, y, width, height) };
        Some((if flip_x { width - 1 - x } else { x }, if flip_y { height - 1 - y } else { y }))
    }

    #[inline]
    pub(crate) const fn steps(self) -> Steps {
        use Symmetry::*;
        Steps {
            transpose: matches!(self, Rotate90 | Rotate270 | Transpose | AntiTranspose),
            flip_x: matches!(self, Rotate90 | Rotate180 | FlipLeftRight | AntiTranspose),
            flip_y: matches!(self, Rotate270 | Rotate180 | FlipTopBottom | AntiTranspose),
        }
    }

    /// Returns the symmetry that does this one and then `next`.
    #[cfg(feature = "std")]
    pub(crate) fn then(self, next: Self) -> Self {
        // The square beside a corner has a different image under each of the eight, so it
        // identifies them.
        let place = next.move_index(self.move_index(1, 4), 4);
        Self::least_by(|both| both.move_index(1, 4).abs_diff(place))
    }

    /// Returns the first symmetry with the least key.
    #[inline]
    pub(crate) fn least_by<K: Ord>(key: impl Fn(Self) -> K) -> Self {
        Self::ALL.into_iter().min_by_key(|&symmetry| key(symmetry)).unwrap_or(Self::Identity)
    }

    /// Moves a square, numbered by rows, of a board with sides of `size`.
    #[inline]
    pub(crate) const fn move_index(self, index: usize, size: usize) -> usize {
        match self.map_point((index % size, index / size), (size, size)) {
            Some((x, y)) => x + size * y,
            None => index,
        }
    }
}

/// A game whose rules are the same on a turned or mirrored board.
///
/// Transforming commutes with playing: the transformed move, played in the transformed position,
/// gives the transformed result.
///
/// ```
/// use flipside::{Othello, Symmetric};
///
/// let openings = ["d3", "c4", "f5", "e6"].map(|mv| Othello::from_transcript(mv).unwrap());
/// let (canonical, symmetry) = openings[0].canonical();
/// assert!(openings.iter().all(|game| game.canonical().0 == canonical));
/// assert_eq!(canonical.transformed(symmetry.inverse()), openings[0]);
/// ```
pub trait Symmetric: Game {
    /// The symmetries that the game has. The methods are never called with any other.
    const SYMMETRIES: &'static [Symmetry] = &Symmetry::ALL;

    /// Returns the position with its board transformed, and the same side to move.
    #[must_use]
    fn transformed(&self, symmetry: Symmetry) -> Self;

    /// Returns the move that matches `mv` on the transformed board.
    #[must_use]
    fn transform_move(mv: Self::Move, symmetry: Symmetry) -> Self::Move;

    /// Returns the canonical form, which is the same for all transformed forms of this position,
    /// and a symmetry that leads to it.
    ///
    /// It is the least of those forms, so `#[derive(PartialOrd, Ord)]` is all that a game needs.
    /// This crate's games are ordered by the bits of the side to move, and then by those of the
    /// other side.
    #[must_use]
    fn canonical(&self) -> (Self, Symmetry)
    where
        Self: Ord,
    {
        let images =
            Self::SYMMETRIES.iter().map(|&symmetry| (self.transformed(symmetry), symmetry));
        images.min_by(|a, b| a.0.cmp(&b.0)).unwrap_or_else(|| (self.clone(), Symmetry::Identity))
    }

    /// Returns the action that matches `action` on the transformed board, or `None` if `action` is
    /// out of range.
    #[must_use]
    fn transform_action(action: usize, symmetry: Symmetry) -> Option<usize>
    where
        Self: ActionSpace,
    {
        let mv = Self::transform_move(Self::action_to_move(action)?, symmetry);
        Some(Self::move_to_action(mv))
    }
}
