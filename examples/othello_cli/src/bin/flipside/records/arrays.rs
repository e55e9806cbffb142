//! Real games as the arrays that `self-play` writes.

use super::convert::Job;
use crate::common::arrays::{Arrays, Extent, Rows};
use crate::common::{board::on_its_own_type, game_file::Games};
use crate::common::{exit::warn, interrupt::Interrupt, new_file, new_games::games};
use anyhow::Context;
use flipside::records::Record;
use flipside::{ActionSpace, AnyBoard, Game, Variant};
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Duration;

fn rows_of<G: Variant + ActionSpace>(_: G, record: Record<AnyBoard>) -> anyhow::Result<Rows> {
    let mut rows = Rows::default();
    rows.add(record.convert::<G>()?.history()).map(|()| rows)
}

/// An unfinished game has no result to learn from, so it is counted and left out. The arrays are for
/// the board of the flags, or else of the first finished game.
pub fn write(job: &Job<'_>, reader: Games<impl Read>) -> anyhow::Result<ExitCode> {
    let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
    let board = job.assumed.board;
    let mut arrays = None;
    let mut rules = board.is_given().then(|| board.rules());
    let mut written = 0;
    let mut unfinished = 0;
    job.for_each_game(reader, &interrupt, |number, record| {
        let end = *record.history().current();
        if !end.is_over() {
            unfinished += 1;
            return Ok(());
        }
        let rules = *rules.get_or_insert(end.rules());
        if end.rules() != rules {
            let cause = format!("it is {}, and the arrays are for {rules}", end.rules());
            job.leave_out(format_args!("game {number}: {cause}"));
            return Ok(());
        }
        let arrays = match &mut arrays {
            Some(arrays) => arrays,
            None => arrays.insert(Arrays::create(job.out, rules, Extent::Margins, job.force)?),
        };
        written += 1;
        arrays.append(&on_its_own_type!(end, |end, _| rows_of(end, record))?)
    })?;
    job.bar.finish_and_clear();
    if unfinished > 0 {
        warn(format_args!("left out {} that didn't reach the end", games(unfinished)));
    }
    let nothing = || format!("nothing was written: {} has no finished game", job.path.display());
    let rows = arrays.with_context(nothing)?.commit()?;
    writeln!(io::stdout(), "Wrote {}, {rows} rows, to {}.", games(written), job.out.display())?;
    Ok(ExitCode::SUCCESS)
}
