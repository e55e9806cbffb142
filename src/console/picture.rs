//! A board as a screen keeps it in place.

use std::ops::Range;

/// A board at one size, for a [`Terminal`](super::Terminal) that keeps it in place: its text, and
/// what a click or Tab types.
///
/// ```
/// use flipside::console::Picture;
///
/// let picture = Picture::new("[ ] [X]".to_owned(), 7)
///     .with_target(0..3, 0..1, "left".to_owned())
///     .with_choices(vec!["left".to_owned()]);
/// assert_eq!((picture.line_at(1, 0), picture.line_at(5, 0)), (Some("left"), None));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    text: String,
    columns: usize,
    pub(super) targets: Vec<Target>,
    choices: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Target {
    pub(super) columns: Range<usize>,
    pub(super) rows: Range<usize>,
    pub(super) line: String,
}

impl Picture {
    /// Takes some lines, which may have ANSI colours, and how many columns the widest needs.
    #[must_use]
    pub fn new(text: String, columns: usize) -> Self {
        Self { text, columns, ..Self::default() }
    }

    /// Makes a click in these columns and rows, counted from 0, enter `line`.
    #[must_use]
    pub fn with_target(mut self, columns: Range<usize>, rows: Range<usize>, line: String) -> Self {
        self.targets.push(Target { columns, rows, line });
        self
    }

    /// Sets the lines that Tab goes through, such as the legal moves.
    #[must_use]
    pub fn with_choices(self, choices: Vec<String>) -> Self {
        Self { choices, ..self }
    }

    /// Returns its lines.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns its width.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Returns the lines that Tab goes through.
    #[must_use]
    pub fn choices(&self) -> &[String] {
        &self.choices
    }

    /// Returns the line that a click there enters.
    #[must_use]
    pub fn line_at(&self, column: usize, row: usize) -> Option<&str> {
        let is_there =
            |target: &&Target| target.columns.contains(&column) && target.rows.contains(&row);
        self.targets.iter().find(is_there).map(|target| target.line.as_str())
    }
}
