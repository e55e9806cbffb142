//! Checks a network's answers, and backs them up through the tree.

use super::Puct;
use super::selection::{back_up, each_path};
use crate::search::memory::NodeId;
use crate::{ActionSpace, LengthError};

/// Why a batch of answers was refused. The search is unchanged, and still waits for the same batch.
///
/// ```
/// # use flipside::{TicTacToe, search::Puct};
/// let mut tree = Puct::new(TicTacToe::new(), 1);
/// tree.leaves(1);
/// assert!(tree.answer(&[1.0; 9], &[f32::NAN]).is_err());
/// assert!(tree.answer(&[1.0; 9], &[0.0]).is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum AnswerError {
    /// There isn't a weight for each action of each leaf.
    #[error("the policies: {0}")]
    Policies(LengthError),
    /// There isn't a value for each leaf.
    #[error("the values: {0}")]
    Values(LengthError),
    /// A legal action's weight is negative, infinite or a NaN.
    #[error(
        "leaf {leaf}: action {action} has the weight {weight}, which must be finite and at least 0; logits need a softmax first"
    )]
    #[non_exhaustive]
    Weight {
        /// The leaf's index in the batch.
        leaf: usize,
        /// The action.
        action: usize,
        /// Its weight.
        weight: f32,
    },
    /// A value is outside -1 to 1, or a NaN.
    #[error("leaf {leaf}: the value {value} is not from -1 to 1")]
    #[non_exhaustive]
    Value {
        /// The leaf's index in the batch.
        leaf: usize,
        /// Its value.
        value: f32,
    },
}

pub(super) fn check<G: ActionSpace>(
    leaves: &[G],
    policies: &[f32],
    values: &[f32],
) -> Result<(), AnswerError> {
    LengthError::check(policies, leaves.len() * G::ACTIONS).map_err(AnswerError::Policies)?;
    LengthError::check(values, leaves.len()).map_err(AnswerError::Values)?;
    for (leaf, (game, &value)) in leaves.iter().zip(values).enumerate() {
        if !(-1.0..=1.0).contains(&value) {
            return Err(AnswerError::Value { leaf, value });
        }
        for action in game.legal_moves().map(G::move_to_action) {
            let weight = policies[leaf * G::ACTIONS + action];
            if !(0.0..f32::INFINITY).contains(&weight) {
                return Err(AnswerError::Weight { leaf, action, weight });
            }
        }
    }
    Ok(())
}

/// Gives each tree the answers to its leaves, which have been checked.
pub(super) fn back_up_answers<'a, G: ActionSpace + 'a>(
    trees: impl Iterator<Item = &'a mut Puct<G>>,
    mut policies: &[f32],
    mut values: &[f32],
) {
    for tree in trees {
        let count = tree.leaves.len();
        tree.accept(&policies[..count * G::ACTIONS], &values[..count]);
        (policies, values) = (&policies[count * G::ACTIONS..], &values[count..]);
    }
}

impl<G: ActionSpace> Puct<G> {
    /// Finishes the simulations that [`leaves`](Self::leaves) started.
    ///
    /// `policies` has [`ACTIONS`](ActionSpace::ACTIONS) weights for each leaf. Those of illegal
    /// actions are ignored, and the rest are scaled to add up to 1; if all are 0, they count as
    /// equal. `values` has each leaf's worth to its side to move, from -1 to 1.
    ///
    /// # Errors
    ///
    /// Refuses a wrong length, a NaN and a number out of range, and then changes nothing.
    pub fn answer(&mut self, policies: &[f32], values: &[f32]) -> Result<(), AnswerError> {
        check(&self.leaves, policies, values)?;
        self.accept(policies, values);
        Ok(())
    }

    fn accept(&mut self, policies: &[f32], values: &[f32]) {
        let answers = policies.chunks(G::ACTIONS.max(1)).zip(values);
        for ((game, path), (policy, &value)) in
            self.leaves.iter().zip(each_path(&self.paths)).zip(answers)
        {
            let leaf = path[path.len() - 1];
            self.tree[leaf].is_pending = false;
            if self.tree[leaf].children.is_empty() {
                self.tree.expand(leaf, game);
            }
            let children = self.tree[leaf].children;
            let children = &mut self.tree[children];
            let mut total = 0.0;
            for child in &mut *children {
                // Priors are compared by their bits, so -0.0 must become 0.0.
                child.prior = child.mv.map_or(0.0, |mv| policy[G::move_to_action(mv)].abs());
                total += f64::from(child.prior);
            }
            let equal = 1.0 / children.len() as f32;
            let scale = 1.0 / total;
            for child in children {
                child.prior =
                    if total > 0.0 { (f64::from(child.prior) * scale) as f32 } else { equal };
            }
            back_up(&mut self.tree, path, value, game.turn());
        }
        if self.paths == [NodeId::default()] {
            self.add_root_noise();
        }
        self.leaves.clear();
        self.paths.clear();
    }
}
