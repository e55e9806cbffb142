//! Progress on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Returns a bar on standard error that shows only on a terminal, and goes when it is dropped.
pub fn bar(len: u64, units: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {units} {{elapsed}}"));
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len).with_style(style).with_finish(ProgressFinish::AndClear)
}
