use super::{AnswerError, Puct, answer};
use crate::{ActionSpace, Game};
use std::fmt;

/// Many [`Puct`] searches whose leaves make one batch.
///
/// ```
/// # use flipside::{TicTacToe, search::{Forest, Puct}};
/// let mut forest: Forest<_> = (0..4).map(|seed| Puct::new(TicTacToe::new(), seed)).collect();
/// assert_eq!(forest.leaves(1).len(), 4);
/// forest.answer(&[1.0; 4 * 9], &[0.0; 4])?;
/// # Ok::<(), flipside::search::AnswerError>(())
/// ```
#[derive(Clone)]
pub struct Forest<G: Game> {
    trees: Vec<Puct<G>>,
    leaves: Vec<G>,
}

impl<G: ActionSpace> Forest<G> {
    /// Returns the searches.
    #[must_use]
    pub fn trees(&self) -> &[Puct<G>] {
        &self.trees
    }

    /// Returns the searches, to advance or reset them. Call [`leaves`](Self::leaves) after that.
    pub fn trees_mut(&mut self) -> &mut [Puct<G>] {
        &mut self.trees
    }

    /// Returns what [`Puct::leaves`] gives for each tree, one tree after the other.
    pub fn leaves(&mut self, most_from_each: usize) -> &[G] {
        self.trees.iter_mut().for_each(|tree| _ = tree.leaves(most_from_each));
        self.gather();
        &self.leaves
    }

    /// Answers the whole batch, as [`Puct::answer`] does for one tree.
    ///
    /// # Errors
    ///
    /// Refuses a wrong length, a NaN and a number out of range, and then changes no tree.
    pub fn answer(&mut self, policies: &[f32], values: &[f32]) -> Result<(), AnswerError> {
        // The caller may have changed a tree since the batch was made.
        self.gather();
        answer::check(&self.leaves, policies, values)?;
        answer::back_up_answers(self.trees.iter_mut(), policies, values);
        Ok(())
    }

    fn gather(&mut self) {
        self.leaves.clear();
        self.leaves.extend(self.trees.iter().flat_map(|tree| &tree.leaves).cloned());
    }
}

impl<G: Game> FromIterator<Puct<G>> for Forest<G> {
    fn from_iter<T: IntoIterator<Item = Puct<G>>>(trees: T) -> Self {
        Self { trees: trees.into_iter().collect(), leaves: Vec::new() }
    }
}

impl<G: Game> fmt::Debug for Forest<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.trees).finish()
    }
}
