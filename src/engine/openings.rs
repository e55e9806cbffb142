use super::{player::Engine, solver::Solver};
use crate::search::{Limits, Openings};
use crate::{AnyBoard, Variant};

/// As in XOT, the list of openings that players use.
const PLIES: usize = 8;
const JUDGING_DEPTH: u32 = 6;
/// The largest lead that counts as even, in hundredths of a disc: the least that wins a game.
const EVEN: u32 = 200;
/// Ample for that depth.
const JUDGING_MEMORY: usize = 1 << 20;

/// Yields random openings from `start` that the engine finds level within two discs. None is
/// another's position turned another way, until it finds no more and starts to repeat.
///
/// They have eight plies, and on 6×6 six. On 4×4 they have four, and are not judged: too few are level.
///
/// ```
/// use flipside::{Othello, othello::balanced_openings, search::Match};
///
/// let openings: Vec<_> = balanced_openings(Othello::new(), 1).take(3).collect();
/// assert!(openings.iter().all(|opening| opening.moves().len() == 8));
/// let contest = Match::from_histories(openings);
/// ```
#[must_use]
pub fn balanced_openings<G: Variant>(start: G, seed: u64) -> Openings<G> {
    let size = start.rules().size();
    let canonical = |game: &G| AnyBoard::of(game).canonical().0.convert().unwrap_or(*game);
    let openings = Openings::new(start, PLIES.min(size), seed).distinct_by(canonical);
    if size == 4 {
        return openings;
    }
    let judge = Engine::for_board().with_solver(Solver::for_board().with_memory(JUDGING_MEMORY));
    openings.balanced(judge, Limits::new().with_depth(JUDGING_DEPTH), EVEN)
}
