use crate::Game;
use std::ops::RangeInclusive;

/// What [`AlphaBeta`](super::AlphaBeta) and the [`Solver`](super::Solver) know of a game beyond its
/// rules. Only `evaluate` is needed, and a closure is a `Hooks` with nothing else.
///
/// Each method must give the same answer for the same position.
///
/// ```
/// use flipside::search::{AlphaBeta, Hooks, Limits, Value};
/// use flipside::{TicTacToe, tictactoe::Cell};
///
/// struct CentreFirst;
///
/// impl Hooks<TicTacToe> for CentreFirst {
///     fn evaluate(&mut self, _: &TicTacToe) -> i32 {
///         0
///     }
///
///     fn priority(&mut self, _: &TicTacToe, cell: Cell) -> Option<i32> {
///         Some(-((cell.x().abs_diff(1) + cell.y().abs_diff(1)) as i32))
///     }
/// }
///
/// assert_eq!(AlphaBeta::new(CentreFirst).search(&TicTacToe::new(), &Limits::new()).value(), Value::Draw);
/// ```
pub trait Hooks<G: Game> {
    /// Scores an unfinished position for its side to move: higher is better, and the other side's
    /// score is the negative. Any `i32` ranks between a loss and a win; a draw is 0.
    fn evaluate(&mut self, game: &G) -> i32;

    /// Says how early to try `mv`: the higher, the earlier. Without reductions, it changes
    /// the speed and never the value.
    ///
    /// Moves above 0 go even before the one that was best in a neighbouring line, so keep that for
    /// the likes of captures. With `None`, moves are sorted by the evaluation of what they lead to.
    fn priority(&mut self, _game: &G, _mv: G::Move) -> Option<i32> {
        None
    }

    /// Adds the moves that must be played out before the evaluation can be trusted, such as
    /// captures. They are searched past the depth limit, so they must run out.
    fn noisy_moves(&mut self, _game: &G, _moves: &mut Vec<G::Move>) {}

    /// Tells whether the side to move must answer a threat, as in check. Past the depth limit it
    /// then can't rest on the evaluation, and all its moves are searched, so threats must run out
    /// too: a side that can win at once is not threatened.
    fn is_threatened(&mut self, _game: &G) -> bool {
        false
    }

    /// Says by how many plies to shorten a first look at `mv`, which comes after `tried` others in a
    /// search to `depth`. If the move then looks good, it gets its full depth.
    ///
    /// This sees much further in the same time, but an estimate is no longer plain negamax's.
    /// Proofs stay proofs.
    fn reduction(&mut self, _game: &G, _mv: G::Move, _depth: u32, _tried: usize) -> u32 {
        0
    }

    /// Returns the position with the other side to move, where moving is nearly always better
    /// than not. If a shorter search shows that even this is good enough, the moves are skipped. It
    /// affects estimates as [`reduction`](Self::reduction) does.
    fn null_move(&mut self, _game: &G) -> Option<G> {
        None
    }

    /// Returns a hash of the position with its side to move, which turns the table on.
    ///
    /// Two positions with one key can spoil an estimate. A proof is always checked without trust
    /// in the keys.
    fn key(&mut self, _game: &G) -> Option<u64> {
        None
    }

    /// Returns by how much the side to move has won a finished game, or the negative if it has
    /// lost. The search then plays for the best margin, and goes on until that is proven.
    fn margin(&mut self, _game: &G) -> Option<i32> {
        None
    }

    /// For the solver: returns a range that holds the side to move's final margin under best play.
    /// Without [`margin`](Self::margin), a win is 1 and a loss -1. A wrong range gives a wrong proof.
    ///
    /// The solver is asking whether the margin is at least `wanted`, so a costly bound can be left
    /// out where it wouldn't settle that.
    fn margin_bounds(&mut self, _game: &G, _wanted: i32) -> RangeInclusive<i32> {
        i32::MIN..=i32::MAX
    }

    /// For the solver: returns about how many plies the game can still last. Near the end it then
    /// does without sorting and its table, which is several times as fast. It never changes a value.
    fn plies_left(&mut self, _game: &G) -> Option<u32> {
        None
    }
}

impl<G: Game, E: FnMut(&G) -> i32> Hooks<G> for E {
    #[inline]
    fn evaluate(&mut self, game: &G) -> i32 {
        self(game)
    }
}
