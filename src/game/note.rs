use std::time::Duration;

/// A move's comment, evaluation and time.
///
/// ```
/// # use flipside::Note;
/// let note = Note::new().with_comment("too greedy").with_evaluation(-1.5);
/// assert_eq!((note.comment(), note.evaluation(), note.time()), (Some("too greedy"), Some(-1.5), None));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "super::serde::StoredNote", into = "super::serde::StoredNote")
)]
pub struct Note {
    comment: String,
    evaluation: Option<f64>,
    time: Option<Duration>,
}

/// An evaluation is never a NaN.
impl Eq for Note {}

impl Note {
    /// Returns a note that says nothing.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the comment, without the spaces around it. An empty one removes it.
    #[must_use]
    pub fn with_comment(self, comment: &str) -> Self {
        Self { comment: comment.trim().to_owned(), ..self }
    }

    /// Sets the evaluation, for the side that makes the move; in Othello, in discs. One that
    /// isn't finite removes it.
    #[must_use]
    pub fn with_evaluation(self, value: f64) -> Self {
        Self { evaluation: value.is_finite().then_some(value), ..self }
    }

    /// Sets how long the move took.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Sets whichever of the two is given.
    #[cfg(any(feature = "records", feature = "serde"))]
    pub(crate) fn with_numbers(mut self, evaluation: Option<f64>, time: Option<Duration>) -> Self {
        if let Some(evaluation) = evaluation {
            self = self.with_evaluation(evaluation);
        }
        Self { time: time.or(self.time), ..self }
    }

    /// Returns the comment.
    #[must_use]
    pub fn comment(&self) -> Option<&str> {
        Some(self.comment.as_str()).filter(|comment| !comment.is_empty())
    }

    /// Returns the evaluation, for the side that makes the move.
    #[must_use]
    pub fn evaluation(&self) -> Option<f64> {
        self.evaluation
    }

    /// Returns how long the move took.
    #[must_use]
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Tells whether the note says nothing.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        *self == Self::new()
    }
}
