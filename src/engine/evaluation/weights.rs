//! The weights as a value: shipped, loaded from a file, or being learned.

use super::estimate::{estimate, hundredths};
use super::lookup::{
    self, DISC, FILE_LEN, Lookup, MARGIN, Predictor, STAGE_LEN, error_offset, step_at,
};
use super::{learning, prediction::Prediction};
use crate::{Othello, search::MarginHooks};
use std::{fmt, sync::Arc};

static SHIPPED: [u8; FILE_LEN] = *include_bytes!("weights.bin");

/// Guesses the final margin for the side to move, in hundredths of a disc.
///
/// It adds up weights for the lines, edges and corners of the board and for each side's moves,
/// learned from self-play. It is the same however the board is turned, and in a finished game it is
/// the official margin. The guesses may get better in later releases.
///
/// ```
/// # use flipside::{Othello, othello::evaluate};
/// let sound = Othello::from_transcript("d3c3b3e3")?;
/// let beside_a_corner = Othello::from_transcript("d3c3b3b2")?;
/// assert!(evaluate(&beside_a_corner) > evaluate(&sound)); // for Black, who is to move
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[must_use]
pub fn evaluate(game: &Othello) -> i32 {
    Weights::shipped().evaluate(game)
}

impl Default for MarginHooks<fn(&Othello) -> i32> {
    fn default() -> Self {
        Self::new(evaluate)
    }
}

/// Why some numbers can't be used as [`Weights`].
///
/// ```
/// # use flipside::othello::{Weights, WeightsError};
/// assert!(matches!(Weights::from_bytes(b"too short"), Err(WeightsError::Length { found: 9, .. })));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// There are too many or too few.
    #[error("this evaluation takes {expected} numbers here, and not {found}")]
    Length {
        /// How many there must be.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// There is no such stage.
    #[error("there is no stage {0}")]
    Stage(usize),
    /// A weight is not a number, or differs from that of its mirror image.
    #[error("weight {term} of stage {stage} is not a number, or differs from its mirror image's")]
    Damaged {
        /// The stage, from 0.
        stage: usize,
        /// The weight's index in its stage.
        term: usize,
    },
}

/// The numbers of the standard game's evaluation. Cloning them is cheap.
///
/// Each stage of the game has a weight for each *term*, and an estimate is the sum of the weights
/// of a position's terms. The command `flipside train` learns them through the methods here.
///
/// ```
/// use flipside::othello::{Engine, Weights, evaluate};
/// use flipside::Othello;
///
/// let file: Vec<u8> = Weights::shipped().as_bytes().to_vec(); // or std::fs::read("weights.bin")?
/// let weights = Weights::from_bytes(&file)?;
/// assert_eq!(weights.evaluate(&Othello::new()), evaluate(&Othello::new()));
/// let engine = Engine::new().with_weights(weights);
/// # Ok::<(), flipside::othello::WeightsError>(())
/// ```
#[derive(Clone)]
pub struct Weights(Option<Arc<[u8; FILE_LEN]>>);

fn check_len(found: usize, expected: usize) -> Result<(), WeightsError> {
    if found == expected { Ok(()) } else { Err(WeightsError::Length { expected, found }) }
}

/// Finds a weight of one stage that isn't equal to its mirror image's, as a NaN never is.
fn check_stage<T: PartialEq>(
    stage: usize,
    weights: &[T],
    mirrors: &[u32],
) -> Result<(), WeightsError> {
    let term = (0..STAGE_LEN).find(|&term| weights[term] != weights[mirrors[term] as usize]);
    term.map_or(Ok(()), |term| Err(WeightsError::Damaged { stage, term }))
}

impl Weights {
    /// How many stages have their own weights. This and the next two constants may change when the
    /// evaluation does.
    pub const STAGES: usize = lookup::STAGES;
    /// How many weights a stage has.
    pub const STAGE_LEN: usize = STAGE_LEN;
    /// How many terms a position has.
    pub const TERMS: usize = learning::TERMS;

    /// Returns the weights that come with the crate.
    #[must_use]
    pub fn shipped() -> Self {
        Self(None)
    }

    /// Returns weights that are all 0, for a trainer to start from.
    #[must_use]
    pub fn zero() -> Self {
        Self::owning(&vec![0; FILE_LEN])
    }

    /// Reads a file of weights.
    ///
    /// # Errors
    ///
    /// Refuses a file of another length, and one in which mirror images have different weights.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        check_len(file.len(), FILE_LEN)?;
        let mirrors = Self::mirror_terms();
        let mut stages = file[MARGIN..].chunks_exact(STAGE_LEN).enumerate();
        stages.try_for_each(|(stage, weights)| check_stage(stage, weights, &mirrors))?;
        Ok(Self::owning(file))
    }

    /// Returns them as a file.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        self.lookup().0
    }

    /// The same as [`evaluate`], with these weights.
    #[must_use]
    pub fn evaluate(&self, game: &Othello) -> i32 {
        hundredths(estimate(game, self.lookup()))
    }

    /// Returns the stage of a board with so many empty squares. Stage 0 is the end of the game.
    #[must_use]
    pub fn stage_of(empties: u32) -> usize {
        lookup::stage_of(empties)
    }

    /// Returns the terms of a position that has a legal placement, as indices into its stage.
    #[must_use]
    pub fn terms(game: &Othello) -> [u32; Self::TERMS] {
        learning::indices(game)
    }

    /// Returns the term for the number of empty squares, which is at most 64.
    #[must_use]
    pub fn empties_term(empties: u32) -> usize {
        lookup::empties_index(empties.min(64) as usize)
    }

    /// Returns, for each term, the lowest term that is a mirror image of it. The two must have the
    /// same weight.
    #[must_use]
    pub fn mirror_terms() -> Vec<u32> {
        learning::mirror_indices()
    }

    /// Sets a stage's weights, in discs. Each is rounded to a tenth or a fifth of a disc, and
    /// clamped to fit a byte.
    ///
    /// # Errors
    ///
    /// Refuses a stage or a length that this evaluation doesn't have, a NaN, and mirror images with
    /// different weights. Then nothing has changed.
    pub fn set_stage(&mut self, stage: usize, discs: &[f32]) -> Result<(), WeightsError> {
        check_len(discs.len(), STAGE_LEN)?;
        if stage >= Self::STAGES {
            return Err(WeightsError::Stage(stage));
        }
        check_stage(stage, discs, &Self::mirror_terms())?;
        let bytes = &mut self.file_mut()[MARGIN + stage * STAGE_LEN..];
        for (term, (byte, weight)) in bytes.iter_mut().zip(discs).enumerate() {
            *byte = (weight * DISC as f32 / step_at(term) as f32).round() as i8 as u8;
        }
        Ok(())
    }

    /// Sets the root-mean-square errors, in discs, of the evaluation and of the shallow search
    /// against the deep one. A NaN counts as the largest error, which makes ProbCut prune little.
    pub fn set_errors(&mut self, case: Prediction, of_evaluation: f32, of_search: f32) {
        let file = self.file_mut();
        for (predictor, discs) in
            [(Predictor::Static, of_evaluation), (Predictor::Shallow, of_search)]
        {
            let error = (discs * DISC as f32).min(u8::MAX.into()).round() as u8;
            file[error_offset(predictor, case.empties(), case.depth())] = error;
        }
    }

    pub(in crate::engine) fn lookup(&self) -> Lookup<'_> {
        Lookup(self.0.as_deref().unwrap_or(&SHIPPED))
    }

    /// `file` has the right length. It is copied on the heap, being too large for a stack.
    fn owning(file: &[u8]) -> Self {
        Self(Arc::<[u8]>::from(file).try_into().ok())
    }

    fn file_mut(&mut self) -> &mut [u8; FILE_LEN] {
        if self.0.as_mut().and_then(Arc::get_mut).is_none() {
            *self = Self::owning(self.as_bytes());
        }
        let file = self.0.as_mut().and_then(Arc::get_mut);
        file.unwrap_or_else(|| unreachable!("a fresh copy has no other owner"))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("is_shipped", &self.0.is_none()).finish_non_exhaustive()
    }
}
