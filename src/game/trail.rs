use std::{fmt, sync::Arc};

/// A persistent list of what a game must remember of its past, for a rule such as repetition.
/// Cloning it takes constant time, since the clones share their items.
///
/// ```
/// use flipside::Trail;
///
/// let mut keys = Trail::new();
/// keys.push(7);
/// let earlier = keys.clone();
/// keys.push(8);
/// assert!(keys.iter().eq(&[8, 7]) && earlier.iter().eq(&[7]));
/// ```
pub struct Trail<T>(Option<Arc<(T, Trail<T>)>>);

impl<T> Trail<T> {
    /// Returns a trail with no items.
    #[must_use]
    pub const fn new() -> Self {
        Self(None)
    }

    /// Adds an item. Clones that were made before don't get it.
    pub fn push(&mut self, item: T) {
        self.0 = Some(Arc::new((item, Self(self.0.take()))));
    }

    /// Yields the items, the latest first.
    pub fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        std::iter::successors(self.0.as_deref(), |(_, earlier)| earlier.0.as_deref())
            .map(|(item, _)| item)
    }
}

impl<T> Clone for Trail<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Trail<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Drops the items in a loop, since recursion would overflow the stack in a long game.
impl<T> Drop for Trail<T> {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}

impl<T: fmt::Debug> fmt::Debug for Trail<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
