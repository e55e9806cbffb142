//! The table of what each game replays to.

use crate::common::exit::{self, warn};
use crate::common::game_file::{Games, explained};
use flipside::records::{ReadError, ReadErrorKind, Record};
use flipside::{AnyBoard, Game, Player, Variant};
use indicatif::ProgressBar;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::{path::Path, process::ExitCode};

fn columns(record: &Record<AnyBoard>, is_legal: bool) -> String {
    let end = record.history().current();
    let squares = record.moves().iter().filter_map(|mv| mv.square());
    let placements = squares.clone().count();
    let transcript: String = squares.map(|square| square.to_string()).collect();
    let status = match (is_legal, end.is_over()) {
        (false, _) => format!("illegal at ply {}", placements + 1),
        (true, true) => "finished".to_owned(),
        (true, false) => "unfinished".to_owned(),
    };
    let [black, white] = [Player::BLACK, Player::WHITE].map(|side| end.disc_count(side));
    format!(
        "{status}\t{placements}\t{black}\t{white}\t{transcript}\t{}",
        &end.to_string()[..end.rules().area()]
    )
}

/// A record that can't be read at all has no row.
fn row(item: Result<Record<AnyBoard>, ReadError>) -> Result<String, ReadError> {
    item.map(|record| columns(&record, true)).or_else(|error| {
        match (error.legal_part_as(), error.kind()) {
            (Some(record), _) => Ok(columns(&record, false)),
            (_, ReadErrorKind::UnsupportedVariant(_)) => {
                Ok("unsupported variant\t0\t0\t0\t\t".to_owned())
            }
            _ => Err(error),
        }
    })
}

pub fn print(reader: Games<impl Read>, path: &Path, bar: &ProgressBar) -> anyhow::Result<ExitCode> {
    if io::stdout().is_terminal() {
        // The rows are progress enough, and a bar would be drawn across them.
        bar.finish_and_clear();
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
    }
    let mut reader = reader.peekable();
    if reader.peek().is_none() {
        bar.suspend(|| warn(format_args!("{} has no games", path.display())));
    }
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "index\tstatus\tplacements\tblack\twhite\ttranscript\tposition")?;
    for (index, item) in (1_u64..).zip(reader) {
        match row(item) {
            Ok(row) => writeln!(out, "{index}\t{row}")?,
            Err(error) => {
                let flushed = out.flush();
                bar.suspend(|| warn(format_args!("{}: {}", path.display(), explained(error))));
                exit::fail();
                flushed?;
            }
        }
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}
