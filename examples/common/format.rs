//! The format of a file that is to be written.

use anyhow::Context;
use flipside::records::Format;
use std::path::Path;

pub fn of_path(path: &Path) -> anyhow::Result<Format> {
    Format::from_path(path).with_context(|| {
        format!("{} must end in .ggf, .pgn, .wtb, .txt or .obf, to name its format", path.display())
    })
}
