//! One game, for a person to read.

use crate::common::{cells, game_file::explained};
use anyhow::Context;
use flipside::records::{ReadError, Record, RecordedResult};
use flipside::{AnyBoard, Game, Player, Variant, board::Rules, othello::NamedOpening};
use std::io::{self, Write};
use std::{path::Path, process::ExitCode};

fn draw(record: &Record<AnyBoard>, out: &mut impl Write) -> io::Result<()> {
    let fields = [
        ("Event", record.event()),
        ("Date", record.date()),
        ("Black", record.player(Player::BLACK)),
        ("White", record.player(Player::WHITE)),
        ("Recorded result", record.result().map(RecordedResult::as_str)),
    ];
    for (name, value) in
        fields.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(record.tags())
    {
        writeln!(out, "{}", cells::plain(&format!("{name}: {value}")))?;
    }
    if record.start().rules() != Rules::STANDARD {
        writeln!(out, "Game: {}", record.start().rules())?;
    }
    if !record.start().is_start() {
        writeln!(out, "Start: {}", record.start())?;
    }
    if let Some(opening) = NamedOpening::of_game(record.history()) {
        writeln!(out, "Opening: {opening}")?;
    }
    if !record.moves().is_empty() {
        writeln!(out, "Moves: {}", record.history().transcript())?;
    }
    for (ply, note) in record.notes() {
        let parts = [
            note.evaluation().map(|discs| format!("{discs:+}")),
            note.time().map(|time| format!("{time:?}")),
            note.comment().map(cells::plain),
        ];
        writeln!(
            out,
            "  {}. {}: {}",
            1 + record.moves()[..ply].iter().filter_map(|mv| mv.square()).count(),
            record.moves()[ply],
            parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        )?;
    }
    for end in record.tree().line_ends().skip(1) {
        writeln!(out, "Variation: {}", end.history().transcript())?;
    }
    if !record.move_scores().is_empty() {
        let scores: Vec<_> =
            record.move_scores().iter().map(|(mv, score)| format!("{mv} {score:+}")).collect();
        writeln!(out, "Scores: {}", scores.join(", "))?;
    }
    let end = record.history().current();
    writeln!(out, "\n{}", end.diagram())?;
    let state = match (end.is_over(), end.turn()) {
        (true, _) => format!("Finished, officially {}", RecordedResult::of_board(end)),
        (false, Player::BLACK) => "Black to move".to_owned(),
        (false, Player::WHITE) => "White to move".to_owned(),
    };
    let [black, white] = [Player::BLACK, Player::WHITE].map(|side| end.disc_count(side));
    writeln!(out, "Black {black}, White {white}. {state}.")
}

/// A game with an illegal move is drawn up to that move, and then reported.
pub fn print(game: Result<Record<AnyBoard>, ReadError>, path: &Path) -> anyhow::Result<ExitCode> {
    let record = game.as_ref().map_or_else(ReadError::legal_part_as, |record| Some(record.clone()));
    let drawn = record.map_or(Ok(()), |record| draw(&record, &mut io::stdout().lock()));
    game.map_err(explained).with_context(|| path.display().to_string())?;
    drawn?;
    Ok(ExitCode::SUCCESS)
}
