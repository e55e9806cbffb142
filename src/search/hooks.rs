use crate::Game;
use std::ops::RangeInclusive;

/// What [`AlphaBeta`](super::AlphaBeta), [`Mcts`](super::Mcts) and the [`Solver`](super::Solver) know
/// of a game beyond its rules. Every method has a default. A closure that evaluates is a `Hooks`
/// too, and `()` is one that knows nothing.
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
    fn evaluate(&mut self, _game: &G) -> i32 {
        0
    }

    /// For move ordering: the higher the priority, the earlier `mv` is tried. Without reductions,
    /// this changes the speed and never the value.
    ///
    /// Moves above 0 are tried even before the killer move, so keep that for moves such as
    /// captures. With `None`, moves are sorted by the evaluation of the position after them.
    ///
    /// For Monte Carlo search this is the move's prior. Only the order counts, and `None` is 0.
    fn priority(&mut self, _game: &G, _mv: G::Move) -> Option<i32> {
        None
    }

    /// For quiescence search: adds the moves that must be played out before the evaluation can be
    /// trusted, such as captures. They are searched past the depth limit, so every sequence of them
    /// must end.
    fn noisy_moves(&mut self, _game: &G, _moves: &mut Vec<G::Move>) {}

    /// Tells whether the side to move must answer a threat, such as check. Quiescence search then
    /// tries all its moves and doesn't stand pat. So every sequence of threats must end too: a side
    /// that can win at once is not threatened.
    fn is_threatened(&mut self, _game: &G) -> bool {
        false
    }

    /// For late move reductions: returns how many plies to take off the first search of `mv`, which
    /// comes after `tried` other moves in a search to `depth`. If the move then looks good, it is
    /// searched again at full depth.
    ///
    /// The search sees much further in the same time, but its estimates no longer equal plain
    /// negamax's. Proven results are still right.
    fn reduction(&mut self, _game: &G, _mv: G::Move, _depth: u32, _tried: usize) -> u32 {
        0
    }

    /// For null-move pruning: returns the same position with the other side to move. Return `None`
    /// where zugzwang is likely. If a shallower search shows that even passing is good enough, the
    /// real moves are skipped. This affects estimates as [`reduction`](Self::reduction) does.
    fn null_move(&mut self, _game: &G) -> Option<G> {
        None
    }

    /// Returns a hash of the position and its side to move, such as a Zobrist key. This turns the
    /// transposition table on.
    ///
    /// Two positions with the same key can spoil an estimate, but not a proof: the search checks
    /// each proof again without trusting the keys.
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
    /// The solver is asking whether the margin is at least `wanted`. So you can skip a costly bound
    /// where it wouldn't answer that.
    fn margin_bounds(&mut self, _game: &G, _wanted: i32) -> RangeInclusive<i32> {
        i32::MIN..=i32::MAX
    }

    /// For the solver: returns about how many plies the game can still last. Near the end, the
    /// solver then skips move ordering and its transposition table, which is several times as fast.
    /// This never changes a value.
    fn plies_left(&mut self, _game: &G) -> Option<u32> {
        None
    }

    /// For Monte Carlo search: returns the next move of a playout. With `None`, or an illegal move,
    /// every legal move is as likely. Take any chance from `random`, so that one seed gives one answer.
    fn playout_move(&mut self, _game: &G, _random: u32) -> Option<G::Move> {
        None
    }

    /// For Monte Carlo search: tells whether to stop a playout that has had `plies` moves, and score
    /// it by [`evaluate`](Self::evaluate). Any scale will do, if a level game is 0. By default
    /// playouts run to the end, and those of a closure stop after four plies.
    fn ends_playout(&mut self, _game: &G, _plies: u32) -> bool {
        false
    }
}

impl<G: Game> Hooks<G> for () {}

impl<G: Game, E: FnMut(&G) -> i32> Hooks<G> for E {
    #[inline]
    fn evaluate(&mut self, game: &G) -> i32 {
        self(game)
    }

    /// A few random plies smooth the evaluation, and give the moves something to share.
    #[inline]
    fn ends_playout(&mut self, _game: &G, plies: u32) -> bool {
        plies >= 4
    }
}
