//! ProbCut's depth pairs: which shallow search predicts which deep one, and where a file of weights
//! keeps the errors of each.

/// How many stages of the game have their own errors.
pub(super) const STAGES: usize = 13;
/// The bytes that a file has for the errors. Each is in tenths of a disc.
pub(super) const ERRORS_LEN: usize = 4096;

/// The least depth at which ProbCut applies: the least that has a shallower search ending with the
/// same side to move.
pub(in crate::engine) const MIDGAME_DEPTH: u32 = 2;
/// The fewest empty squares at which ProbCut applies in the endgame. With fewer, solving is too
/// quick to be worth predicting.
pub(in crate::engine) const ENDGAME_EMPTIES: u32 = 11;

/// Returns the stage of a board with so many empty squares.
#[inline(always)]
pub(super) const fn stage_of(empties: u32) -> usize {
    let stage = empties.saturating_sub(7) as usize / 4;
    if stage < STAGES { stage } else { STAGES - 1 }
}

/// The two predictions of a deep search's score, in the order in which ProbCut makes them.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Predictor {
    /// The evaluation.
    Static,
    /// A shallower search.
    Shallow,
}

/// Returns the offset among the errors of the one for a search to `depth`, or to the end.
#[inline(always)]
pub(super) fn error_offset(predictor: Predictor, empties: u32, depth: Option<u32>) -> usize {
    const ROW: usize = 65;
    let case = match depth {
        Some(depth) => (1 + stage_of(empties)) * ROW + (depth as usize).min(ROW - 1),
        None => empties as usize,
    };
    2 * case + predictor as usize
}

/// Returns the depth of the search that predicts one to `depth`, or to the end. It is about half
/// the plies, not counting a game's last ten, which cost next to nothing. Scores swing with the
/// side that moves last, so both depths have the same parity.
#[inline(always)]
pub(in crate::engine) fn shallow_depth(empties: u32, depth: Option<u32>) -> u32 {
    match depth {
        Some(depth) => depth / 4 * 2 + depth % 2,
        None => empties.saturating_sub(10) / 5 * 2 + empties % 2,
    }
}

/// One of ProbCut's cases: a deep search that the engine skips when a shallow one leaves little
/// doubt. A trainer measures the shallow search's error, and passes it to
/// [`Weights::set_errors`](super::Weights::set_errors).
///
/// ```
/// # use flipside::othello::Prediction;
/// let to_the_end = Prediction::all().find(|case| (case.empties(), case.depth()) == (20, None));
/// assert_eq!(to_the_end.map(Prediction::shallow_depth), Some(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prediction {
    empties: u32,
    depth: Option<u32>,
}

impl Prediction {
    /// Yields every case that has errors of its own.
    pub fn all() -> impl Iterator<Item = Self> {
        let first_of = |stage| (0..=60).rfind(|&empties| stage_of(empties) == stage);
        let to_a_depth = (0..STAGES).filter_map(first_of).flat_map(|empties| {
            (MIDGAME_DEPTH..=64).map(move |depth| Self { empties, depth: Some(depth) })
        });
        to_a_depth.chain((ENDGAME_EMPTIES..=64).map(|empties| Self { empties, depth: None }))
    }

    /// Returns the number of empty squares in its positions. For a search to a fixed depth, the
    /// case covers that whole stage.
    #[must_use]
    pub fn empties(self) -> u32 {
        self.empties
    }

    /// Returns the depth of the deep search, or `None` if that goes to the end.
    #[must_use]
    pub fn depth(self) -> Option<u32> {
        self.depth
    }

    /// Returns the depth of the shallow search.
    #[must_use]
    pub fn shallow_depth(self) -> u32 {
        shallow_depth(self.empties, self.depth)
    }
}
