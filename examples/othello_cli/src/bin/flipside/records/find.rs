//! The games of a player, an event, a year or a position.

use super::selection::Selection;
use crate::common::game_file::{self, Assumptions};
use crate::common::new_games::{NewGames, games};
use crate::common::{
    cells, exit,
    interrupt::{Check, Interrupt},
    names::NameFiles,
    new_file,
};
use anyhow::{Context, ensure};
use flipside::othello::NamedOpening;
use flipside::records::{Record, RecordedResult, WthorNames};
use flipside::{AnyBoard, Game, Player};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::{path::Path, process::ExitCode, time::Duration};

const HEADER: &str = "file\tgame\tblack\twhite\tevent\tdate\tresult\topening\ttranscript";

fn row(path: &Path, number: u64, game: &Record<AnyBoard>, is_tsv: bool) -> String {
    let end = game.history().current();
    let result = game.result().cloned().or(end.is_over().then(|| RecordedResult::of_board(end)));
    let file = path.to_string_lossy();
    let opening = NamedOpening::of_game(game.history()).map(NamedOpening::name);
    let [black, white] = [Player::BLACK, Player::WHITE].map(|side| game.player(side));
    let fields = [
        black,
        white,
        game.event(),
        game.date(),
        result.as_ref().map(RecordedResult::as_str),
        opening,
    ]
    .map(cells::known);
    if is_tsv {
        let fields = fields.map(|field| cells::for_a_spreadsheet(field.unwrap_or(""))).join("\t");
        return format!(
            "{}\t{number}\t{fields}\t{}",
            cells::for_a_spreadsheet(&file),
            game.history().transcript()
        );
    }
    let [black, white, event, date, result, opening] = fields;
    let players = format!("{} v {}", black.unwrap_or("?"), white.unwrap_or("?"));
    let parts = [Some(players.as_str()), result, event, date, opening];
    cells::plain(&format!(
        "{file} {number}: {}",
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    ))
}

pub fn print(
    selection: &Selection,
    out: Option<&Path>,
    force: bool,
    sources: (&NameFiles, &Assumptions),
) -> anyhow::Result<ExitCode> {
    let line = selection.line(sources.1)?;
    let filter =
        line.iter().fold(selection.filter()?, |filter, line| filter.with_position(line.current()));
    let interrupt = Interrupt::watch(Duration::from_secs(2), new_file::abandon_all)?;
    if let Some(out) = out {
        // Only the games that are found would be left.
        selection
            .files()?
            .iter()
            .try_for_each(|input| game_file::refuse_lossy_overwrite(input, sources.1, out, 0))
            .context("--out")?;
    }
    let mut saved = out
        .map(|out| NewGames::create(out, force, WthorNames::new()))
        .transpose()
        .context("--out")?;

    let mut rows = BufWriter::new(io::stdout().lock());
    let mut found = 0;
    let mut said = if selection.tsv { writeln!(rows, "{HEADER}") } else { Ok(()) };
    let read = selection.for_each(
        &filter,
        sources,
        !io::stdout().is_terminal(),
        |path, number, game| {
            interrupt.check()?;
            found += 1;
            said = std::mem::replace(&mut said, Ok(()))
                .and_then(|()| writeln!(rows, "{}", row(path, number, &game, selection.tsv)));
            match &mut saved {
                // The file is still wanted if the reader of the rows has gone.
                Some(saved) => saved
                    .write(&game)
                    .with_context(|| format!("--out: {}, game {number}", path.display())),
                None => Ok(std::mem::replace(&mut said, Ok(()))?),
            }
        },
    )?;
    let said = said.and_then(|()| rows.flush());
    interrupt.check()?;
    exit::warn(format_args!("Found {found} of {}.", games(read)));
    if let Some((saved, out)) = saved.zip(out) {
        ensure!(found > 0, "{} was not written, since no game was found", out.display());
        saved.commit()?.lines(true).for_each(exit::warn);
    }
    Ok(said.map(|()| ExitCode::SUCCESS)?)
}
