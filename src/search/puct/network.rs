//! The user's network, and the buffers in which it answers.

use super::{AnswerError, Puct, answer};
use crate::ActionSpace;
use std::error::Error;

/// A policy and a value for a batch of positions. A closure with the same arguments is a network that
/// can't fail.
///
/// ```
/// use flipside::{TicTacToe, search::Network};
///
/// struct Unplugged;
///
/// impl Network<TicTacToe> for Unplugged {
///     fn evaluate(&mut self, _: &[TicTacToe], _: &mut [f32], _: &mut [f32]) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
///         Err("the GPU is gone".into())
///     }
/// }
/// ```
pub trait Network<G> {
    /// Fills in the policies and the values of `leaves`, as [`Puct::answer`] takes them. Both start as
    /// zeros, which say that nothing is known.
    ///
    /// # Errors
    ///
    /// Any failure ends the work that asked, and is passed on.
    fn evaluate(
        &mut self,
        leaves: &[G],
        policies: &mut [f32],
        values: &mut [f32],
    ) -> Result<(), Box<dyn Error + Send + Sync>>;
}

impl<G, F: FnMut(&[G], &mut [f32], &mut [f32])> Network<G> for F {
    fn evaluate(
        &mut self,
        leaves: &[G],
        policies: &mut [f32],
        values: &mut [f32],
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        self(leaves, policies, values);
        Ok(())
    }
}

/// Why a [`Network`] gave no answer that can be used.
///
/// ```
/// # use flipside::{TicTacToe, search::{NetworkError, Rule, SelfPlay}};
/// let mut diverged = |_: &[TicTacToe], _: &mut [f32], values: &mut [f32]| values.fill(f32::NAN);
/// let played = SelfPlay::new(TicTacToe::new(), Rule::gumbel(8), 1).play(1, &mut diverged);
/// assert!(matches!(played, Err(NetworkError::Refused(_))));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// It returned this error.
    #[error("the network failed: {0}")]
    Failed(Box<dyn Error + Send + Sync>),
    /// Its answer was out of range.
    #[error("the network's answer was refused: {0}")]
    Refused(AnswerError),
}

/// One batch: a leaf from each of several trees, and the answers to them.
#[derive(Clone)]
pub(in crate::search) struct Answers<G> {
    leaves: Vec<G>,
    policies: Vec<f32>,
    values: Vec<f32>,
}

impl<G: ActionSpace> Answers<G> {
    pub(in crate::search) fn new() -> Self {
        Self { leaves: Vec::new(), policies: Vec::new(), values: Vec::new() }
    }

    /// Answers every leaf that waits in the trees that `tree_of` finds in `games`. After a failure,
    /// they all still wait.
    pub(in crate::search) fn ask<T>(
        &mut self,
        network: &mut (impl Network<G> + ?Sized),
        games: &mut [T],
        tree_of: impl Fn(&mut T) -> &mut Puct<G>,
    ) -> Result<(), NetworkError> {
        self.leaves.clear();
        games.iter_mut().for_each(|game| self.leaves.extend_from_slice(&tree_of(game).leaves));
        if self.leaves.is_empty() {
            return Ok(());
        }
        for (buffer, each) in [(&mut self.policies, G::ACTIONS), (&mut self.values, 1)] {
            buffer.clear();
            buffer.resize(self.leaves.len() * each, 0.0);
        }
        network
            .evaluate(&self.leaves, &mut self.policies, &mut self.values)
            .map_err(NetworkError::Failed)?;
        answer::check(&self.leaves, &self.policies, &self.values).map_err(NetworkError::Refused)?;
        answer::back_up_answers(games.iter_mut().map(tree_of), &self.policies, &self.values);
        Ok(())
    }
}

impl<G: ActionSpace> Puct<G> {
    /// Runs simulations until one needs the network, and tells whether one does before the search is done.
    pub(in crate::search) fn needs_an_answer(&mut self) -> bool {
        while self.leaves(1).is_empty() {
            if self.is_done() {
                return false;
            }
        }
        true
    }
}
