//! The weights as a value: shipped, loaded from a file, or being learned.

use super::lookup::{Lookup, Model};
use super::network::{self, Network, Unpacked};
use super::prediction::{self, Prediction, Predictor, error_offset};
use super::units::{DISC, hundredths};
use super::{error::WeightsError, estimate::estimate, file};
use crate::{Othello, search::MarginHooks};
use std::sync::{Arc, LazyLock};
use std::{borrow::Cow, fmt};

static SHIPPED: LazyLock<Loaded> =
    LazyLock::new(|| Loaded::new(Cow::Borrowed(include_bytes!("weights.bin"))));

/// Guesses the final margin for the side to move, in hundredths of a disc.
///
/// It is a small [`Network`] on the lines, edges and corners of the board and on each side's moves,
/// learned from self-play. It is the same however the board is turned and on every processor, and in
/// a finished game it is the official margin. The guesses may get better in later releases.
///
/// A program's first evaluation unpacks the weights, which takes a few milliseconds and 5 MB.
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

/// A file that has been checked.
#[derive(Clone)]
struct Loaded {
    file: Cow<'static, [u8]>,
    /// `None` for tables, which are looked up in the file.
    network: Option<Arc<Unpacked>>,
}

impl Loaded {
    fn new(file: Cow<'static, [u8]>) -> Self {
        let has_network = !file::has_tables(&file);
        let network = has_network.then(|| Arc::new(Unpacked::new(&file[file::NETWORK])));
        Self { file, network }
    }
}

/// The numbers of the standard game's evaluation. Cloning them is cheap.
///
/// They are a [`Network`] rounded to whole numbers, and the errors that ProbCut expects of it. The
/// command `flipside train` makes them through the methods here.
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
pub struct Weights(Option<Arc<Loaded>>);

impl Weights {
    /// How many stages of the game have their own errors for ProbCut.
    pub const STAGES: usize = prediction::STAGES;

    /// Returns the weights that come with the crate.
    #[must_use]
    pub fn shipped() -> Self {
        Self(None)
    }

    /// Returns weights that value every unfinished game at 0.
    #[must_use]
    pub fn zero() -> Self {
        Self::owning(file::of_network(&vec![0; network::PACKED_LEN]))
    }

    /// Reads a file of weights: a network, or the plain tables that earlier releases trained.
    ///
    /// # Errors
    ///
    /// Refuses a file of another kind or a later version, and one that is cut short or damaged.
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        file::check(file)?;
        Ok(Self::owning(file.to_vec()))
    }

    /// Returns them as a file.
    #[must_use]
    pub fn as_bytes(&self) -> &[u8] {
        &self.loaded().file
    }

    /// Rounds a network to whole numbers. Its rows are clamped to [`Network::ROW_LIMIT`]. ProbCut
    /// prunes little with the result until you [set its errors](Self::set_errors).
    ///
    /// # Errors
    ///
    /// Refuses a NaN, an infinity, and a [`Head`](super::Head) that is out of range.
    pub fn from_network(network: &Network) -> Result<Self, WeightsError> {
        Ok(Self::owning(file::of_network(&network::pack(network)?)))
    }

    /// Returns their network, to train further, or `None` if they are tables.
    #[must_use]
    pub fn to_network(&self) -> Option<Network> {
        let file = self.as_bytes();
        (!file::has_tables(file)).then(|| network::to_floats(&file[file::NETWORK]))
    }

    /// The same as [`evaluate`], with these weights.
    #[must_use]
    pub fn evaluate(&self, game: &Othello) -> i32 {
        hundredths(estimate(game, self.lookup()))
    }

    /// Returns the stage of a board with so many empty squares. Stage 0 is the end of the game.
    #[must_use]
    pub fn stage_of(empties: u32) -> usize {
        prediction::stage_of(empties)
    }

    /// Sets the root-mean-square errors, in discs, of the evaluation and of the shallow search
    /// against the deep one. A NaN counts as the largest error, which makes ProbCut prune little.
    pub fn set_errors(&mut self, case: Prediction, of_evaluation: f32, of_search: f32) {
        let loaded = self.0.get_or_insert_with(|| Arc::new(SHIPPED.clone()));
        let file = Arc::make_mut(loaded).file.to_mut();
        for (predictor, discs) in
            [(Predictor::Static, of_evaluation), (Predictor::Shallow, of_search)]
        {
            let error = (discs * DISC as f32).min(u8::MAX.into()).round() as u8;
            file::set_error(file, error_offset(predictor, case.empties(), case.depth()), error);
        }
    }

    pub(in crate::engine) fn lookup(&self) -> Lookup<'_> {
        let Loaded { file, network } = self.loaded();
        let model = match network {
            Some(network) => Model::Network(network.quantised()),
            None => Model::Tables(file),
        };
        Lookup { model, errors: file::errors(file) }
    }

    fn loaded(&self) -> &Loaded {
        self.0.as_deref().unwrap_or_else(|| &SHIPPED)
    }

    fn owning(file: Vec<u8>) -> Self {
        Self(Some(Arc::new(Loaded::new(Cow::Owned(file)))))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").field("is_shipped", &self.0.is_none()).finish_non_exhaustive()
    }
}
