use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops searches from another thread. Its clones share one state.
///
/// ```
/// # use flipside::search::{CancelToken, Limits};
/// let token = CancelToken::new();
/// let limits = Limits::new().with_cancel(token.clone());
/// std::thread::spawn(move || token.cancel()).join().unwrap();
/// assert!(limits.is_stopped());
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Returns a token that hasn't been cancelled.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this token, now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Tells whether [`cancel`](Self::cancel) has been called.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
