//! The network in floating point, as a trainer sees it.

use super::inputs::{self, Features, Inputs, MOST_EMPTIES};
use super::symmetry::{ROWS, Source, sources};
use crate::{Game, Othello};
use std::{fmt, sync::LazyLock};

/// How many heads there are: one for each count of empty squares.
pub(super) const HEADS: usize = MOST_EMPTIES as usize + 1;

/// A row of a [`Network`], or a sum of rows: eight groups of eight channels.
pub type Channels = [[f32; 8]; 8];

/// One of the rows that a [`Network`] adds up for a position.
///
/// ```
/// # use flipside::{Othello, othello::Network};
/// let term = Network::terms(&Othello::new())[0];
/// assert!(term.row() < Network::new().rows().len() && term.groups().iter().all(|&group| group < 8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term(Source);

impl Term {
    /// Returns its index in [`Network::rows`].
    #[inline]
    #[must_use]
    pub fn row(self) -> usize {
        self.0.row as usize
    }

    /// Returns, for each group of the sum, the group of the row that is added to it.
    #[inline]
    #[must_use]
    pub fn groups(self) -> [usize; 8] {
        std::array::from_fn(|group| self.0.group(group))
    }
}

/// The output layer of a [`Network`], for one count of empty squares. It has a weight for each of a
/// group's eight channels, and uses the same for every group.
///
/// ```
/// # use flipside::othello::Head;
/// let mut head = Head::default();
/// (head.constant, head.squares[0]) = (1.0, 0.5);
/// assert_eq!(head.value(&[[2.0; 8]; 8]), 1.0 + 8.0 * 0.5 * 4.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Head {
    /// The weights of the channels' squares, each under 8 either way. A channel is first clamped
    /// from 0 to [`Network::CHANNEL_LIMIT`].
    pub squares: [f32; 8],
    /// The weights of the plain channels, each under 64 either way.
    pub linear: [f32; 8],
    /// The bias, under 128 discs either way.
    pub constant: f32,
}

impl Head {
    /// Returns the estimate for a position's [channels](Network::channels), in discs.
    #[must_use]
    pub fn value(&self, channels: &Channels) -> f32 {
        let mut sums = [0.0; 8];
        for group in channels {
            for (index, &channel) in group.iter().enumerate() {
                let clamped = channel.clamp(0.0, Network::CHANNEL_LIMIT);
                sums[index] +=
                    self.squares[index] * clamped * clamped + self.linear[index] * channel;
            }
        }
        self.constant + sums.iter().sum::<f32>()
    }
}

/// The evaluation in floating point, for a trainer to fit.
/// [`Weights::from_network`](super::super::Weights::from_network) rounds it for the engine.
///
/// A position has some [terms](Self::terms): the contents of 32 patterns of squares, each side's
/// legal squares in each corner, and three counts. Each picks a row of 64 channels. The rows are
/// [added up](Self::channels), and the [head](Head) for the number of empty squares makes a value
/// of the sum. Whatever its numbers, the value is the same however the board is turned.
///
/// ```
/// use flipside::othello::{Network, Weights};
/// use flipside::Othello;
///
/// let (mut network, game) = (Network::new(), Othello::from_transcript("f5d6c3")?);
/// let (terms, empties) = (Network::terms(&game), game.empty_squares().len());
/// network.heads_mut()[empties].linear = [1.0; 8];
/// let value = |network: &Network| network.heads()[empties].value(&network.channels(&terms));
///
/// // Gradient descent on the first channel of each group, toward a margin of 40 discs.
/// for _ in 0..100 {
///     let step = 0.0002 * (40.0 - value(&network));
///     for term in terms {
///         for group in term.groups() {
///             network.rows_mut()[term.row()][group][0] += step;
///         }
///     }
/// }
/// assert!((Weights::from_network(&network)?.evaluate(&game) - 4000).abs() < 50);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Network {
    rows: Vec<Channels>,
    heads: Vec<Head>,
}

impl Network {
    /// How many terms a position has. This may change when the evaluation does.
    pub const TERMS: usize = inputs::TERMS;
    /// The largest number, either way, that a row keeps when it is rounded to bytes.
    pub const ROW_LIMIT: f32 = 127.0 / 256.0;
    /// What each channel holds before any row is added.
    pub const CHANNEL_START: f32 = 0.75;
    /// A channel is clamped from 0 to this before it is squared.
    pub const CHANNEL_LIMIT: f32 = 3.0;

    /// Returns a network whose numbers are all 0.
    #[must_use]
    pub fn new() -> Self {
        Self { rows: vec![Channels::default(); ROWS], heads: vec![Head::default(); HEADS] }
    }

    /// Returns the terms of a position. Train only on positions that have a legal placement: the
    /// engine values any other by the one after its pass.
    #[must_use]
    pub fn terms(game: &Othello) -> [Term; Self::TERMS] {
        static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(sources);
        let sources = &SOURCES[..];
        let replies = game.with_turn(game.turn().opponent()).legal_squares().bits();
        let features = Features::of(game.board());
        let inputs = Inputs::new(game.position(), replies, &features);
        let mut terms = [Term(Source::default()); Self::TERMS];
        let mut count = 0;
        for turns in 0..4 {
            inputs.for_each(turns, 0, |input| {
                terms[count] = Term(sources[input].turned(turns));
                count += 1;
            });
        }
        terms
    }

    /// Adds up the rows of a position's terms.
    #[must_use]
    pub fn channels(&self, terms: &[Term]) -> Channels {
        let mut channels = [[Self::CHANNEL_START; 8]; 8];
        for term in terms {
            let row = &self.rows[term.row()];
            for (sums, group) in channels.iter_mut().zip(term.groups()) {
                sums.iter_mut().zip(row[group]).for_each(|(sum, number)| *sum += number);
            }
        }
        channels
    }

    /// Returns its rows.
    #[inline]
    #[must_use]
    pub fn rows(&self) -> &[Channels] {
        &self.rows
    }

    /// Returns its rows, to change.
    #[inline]
    pub fn rows_mut(&mut self) -> &mut [Channels] {
        &mut self.rows
    }

    /// Returns its heads, by the number of empty squares. The last is for 60 or more.
    #[inline]
    #[must_use]
    pub fn heads(&self) -> &[Head] {
        &self.heads
    }

    /// Returns its heads, to change.
    #[inline]
    pub fn heads_mut(&mut self) -> &mut [Head] {
        &mut self.heads
    }
}

impl Default for Network {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("rows", &self.rows.len()).finish_non_exhaustive()
    }
}
