//! The file of `--puzzles`.

use super::{Options, Record, Reviewed};
use crate::common::new_games::NewGames;
use crate::common::{cells, exit, new_file::is_same_file, review};
use anyhow::ensure;
use flipside::records::{Format, WthorNames};
use flipside::{History, Player};
use std::{cmp::Reverse, collections::HashSet, path::Path};

const MOST_PUZZLES: usize = 100;

pub struct Puzzles(NewGames);

/// OBF's scores are exact, so an estimate is only in the remark.
fn puzzle(game: &Reviewed, row: review::Row<'_>) -> anyhow::Result<Record> {
    let found = row.found;
    // `play --puzzles` shows what comes before the last colon, and keeps the rest for the answer.
    let [black, white] =
        [Player::BLACK, Player::WHITE].map(|side| cells::known(game.record.player(side)));
    let players = black.zip(white).map_or(String::new(), |(black, white)| {
        cells::plain(&format!(" ({black} v {white})")).replace([';', ':'], " ")
    });
    let remark = format!(
        "Game {}{players}, move {}: {} loses {} discs, and {} is best",
        game.number,
        row.number,
        found.played(),
        row.loss(),
        found.best_move()
    );
    let mut record =
        Record::from_history(History::new(game.record.history().positions()[found.ply()]));
    if found.is_exact() {
        for (mv, value) in
            [(found.best_move(), found.best_value()), (found.played(), found.value())]
        {
            record = record.with_move_score(mv, value.to_f64() as i32)?;
        }
    }
    Ok(record.with_tag("Remark", remark))
}

impl Puzzles {
    pub fn create(path: &Path, options: &Options) -> anyhow::Result<Self> {
        ensure!(
            Format::from_path(path) == Some(Format::Obf),
            "{} must end in .obf",
            path.display()
        );
        ensure!(!is_same_file(path, &options.games), "{} holds the games", path.display());
        NewGames::create(path, options.force, WthorNames::new()).map(Self)
    }

    /// Writes the position before each marked move, each only once. Those that changed the result
    /// come first, and within each kind the greatest loss.
    pub fn write(mut self, reviewed: &[Reviewed]) -> anyhow::Result<()> {
        let rows = reviewed
            .iter()
            .flat_map(|game| review::rows(&game.analysis).map(move |row| (game, row)));
        let mut mistakes = Vec::from_iter(rows.filter(|(game, row)| {
            row.found.mark().is_some() && game.sides.contains(&row.found.side())
        }));
        mistakes
            .sort_by_key(|(_, row)| Reverse((row.found.changes_the_result(), row.found.loss())));
        let mut seen = HashSet::new();
        mistakes.retain(|(game, row)| {
            seen.insert(game.record.history().positions()[row.found.ply()].canonical().0)
        });
        for &(game, row) in mistakes.iter().take(MOST_PUZZLES) {
            self.0.write(&puzzle(game, row)?)?;
        }
        self.0.commit()?.lines(true).for_each(exit::warn);
        exit::warn(format_args!("Puzzles written: {}.", mistakes.len().min(MOST_PUZZLES)));
        Ok(())
    }
}
