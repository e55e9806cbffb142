use super::{player::Engine, solver::Solver};
use crate::search::{Limits, Openings};
use crate::{AnyBoard, Variant};

/// As in XOT, the list of openings that players use.
const PLIES: usize = 8;
const JUDGING_DEPTH: u32 = 6;
/// The largest lead that counts as balanced, in hundredths of a disc: the smallest margin of a win.
const EVEN: u32 = 200;
/// Ample for that depth.
const JUDGING_MEMORY: usize = 1 << 20;

/// Yields random openings from `start` that the engine finds balanced within two discs. No two lead
/// to the same position or to mirror images, until it finds no new ones and starts to repeat.
///
/// They have eight plies, or six on 6×6. On 4×4 they have four plies and aren't checked for
/// balance, since too few are balanced.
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
