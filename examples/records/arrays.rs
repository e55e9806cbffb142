//! Real games as the arrays that `self_play` writes.

use crate::common::arrays::{Arrays, Extent, Rows};
use crate::common::{exit::warn, interrupt::Interrupt, new_file, new_games::games};
use crate::convert::Job;
use anyhow::ensure;
use flipside::{Game, records::Reader};
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Duration;

/// An unfinished game has no result to learn from, so it is counted and left out.
pub fn write(job: &Job<'_>, reader: Reader<impl Read>) -> anyhow::Result<ExitCode> {
    let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
    let mut arrays = Arrays::create(job.out, Extent::Margins, job.force)?;
    let (mut written, mut unfinished) = (0, 0);
    job.for_each_game(reader, &interrupt, |_, record| {
        if !record.history().current().is_over() {
            unfinished += 1;
            return Ok(());
        }
        let mut rows = Rows::default();
        written += 1;
        rows.add(record.history(), &[]).and_then(|()| arrays.append(&rows))
    })?;
    job.bar.finish_and_clear();
    if unfinished > 0 {
        warn(format_args!("left out {} that didn't reach the end", games(unfinished)));
    }
    ensure!(written > 0, "nothing was written: {} has no finished game", job.path.display());
    let rows = arrays.commit()?;
    writeln!(io::stdout(), "Wrote {}, {rows} rows, to {}.", games(written), job.out.display())?;
    Ok(ExitCode::SUCCESS)
}
