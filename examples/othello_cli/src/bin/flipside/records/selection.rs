//! Which games `find` and `explore` look at.

use crate::common::game_file::{self, Assumptions};
use crate::common::{names::NameFiles, progress};
use anyhow::{Context, ensure};
use flipside::records::{Format, GameFilter, Record};
use flipside::{AnyBoard, History, Player};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Selection {
    /// The games, a folder of such files, or - for standard input; the format is detected
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Only games of a player whose name contains these words, in any case; explore counts only
    /// the games in which that player is to move
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only games in which Black's name has these words
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// Only games in which White's name has these words
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// Only games whose event has these words
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// Only games of this year, or of a range such as 2020-2024
    #[arg(long, value_name = "YEARS", value_parser = years)]
    year: Option<RangeInclusive<u16>>,
    /// Only games that reach the position after these moves, such as f5d6c3, in any order
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// Only games that reach this position, in quotes: X, O or - for each square, a space, and X or
    /// O to move
    #[arg(long, value_name = "P", allow_hyphen_values = true, conflicts_with = "moves")]
    position: Option<String>,
    /// Print a header and rows with tabs between the columns
    #[arg(long)]
    pub tsv: bool,
}

fn years(text: &str) -> Result<RangeInclusive<u16>, &'static str> {
    let year = |text: &str| text.trim().parse().ok().filter(|year| (1000..=9999).contains(year));
    let (first, last) = text.split_once(['-', '–']).unwrap_or((text, text));
    match year(first).zip(year(last)) {
        Some((first, last)) if first <= last => Ok(first..=last),
        Some(_) => Err("the earlier year comes first"),
        None => Err("not a year such as 2024, or a range such as 2020-2024"),
    }
}

/// Returns the files of games in a folder, by name. They are known by their extensions.
fn game_files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if Format::from_path(&path).is_some() && !path.is_dir() && !is_hidden {
            files.push(path);
        }
    }
    ensure!(!files.is_empty(), "it has no .wtb, .ggf, .pgn, .sgf, .txt or .obf file");
    files.sort();
    Ok(files)
}

impl Selection {
    /// Returns the files to read, with those of each folder.
    pub fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for path in &self.paths {
            if path.is_dir() {
                files.extend(
                    game_files_in(path)
                        .with_context(|| format!("the folder {}", path.display()))?,
                );
            } else {
                files.push(path.clone());
            }
        }
        Ok(files)
    }

    /// Returns the line that `--moves` or `--position` gives.
    pub fn line(&self, assumed: &Assumptions) -> anyhow::Result<Option<History<AnyBoard>>> {
        let given = [("--moves", &self.moves), ("--position", &self.position)];
        let Some((flag, text)) =
            given.into_iter().find_map(|(flag, text)| Some((flag, text.as_deref()?)))
        else {
            return Ok(None);
        };
        if flag == "--moves" && text.trim().is_empty() {
            return Ok(Some(History::new(AnyBoard::new(assumed.board.rules()))));
        }
        Ok(Some(game_file::pasted(text, assumed.board.rules()).context(flag)?.into_history()))
    }

    pub fn filter(&self) -> anyhow::Result<GameFilter<AnyBoard>> {
        for (flag, text) in [
            ("--player", &self.player),
            ("--black", &self.black),
            ("--white", &self.white),
            ("--event", &self.event),
        ] {
            ensure!(text.as_ref().is_none_or(|text| !text.trim().is_empty()), "{flag} is empty");
        }
        let filter = GameFilter::new()
            .with_player(self.player.as_deref().unwrap_or(""))
            .with_player_as(Player::BLACK, self.black.as_deref().unwrap_or(""))
            .with_player_as(Player::WHITE, self.white.as_deref().unwrap_or(""))
            .with_event(self.event.as_deref().unwrap_or(""));
        Ok(match &self.year {
            Some(years) => filter.with_years(years.clone()),
            None => filter,
        })
    }

    /// Gives `take` each game that matches, with its file and its number there. Returns how many
    /// were read.
    pub fn for_each(
        &self,
        filter: &GameFilter<AnyBoard>,
        (names, assumed): (&NameFiles, &Assumptions),
        shows_progress: bool,
        mut take: impl FnMut(&Path, u64, Record<AnyBoard>) -> anyhow::Result<()>,
    ) -> anyhow::Result<u64> {
        // A mistyped name should fail before the work.
        let files = self.files()?;
        let mut bytes = 0;
        for path in files.iter().filter(|&path| path != Path::new("-")) {
            bytes +=
                path.metadata().with_context(|| format!("can't open {}", path.display()))?.len();
        }
        let bar = progress::bar(bytes, "{bytes}/{total_bytes}");
        let mut count = 0;
        if !shows_progress {
            bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        }
        for path in &files {
            let reader = game_file::reader(bar.wrap_read(game_file::open(path)?), path, assumed)?;
            for (number, game) in game_file::readable(names.give_to(reader, path)?, path) {
                count += 1;
                if filter.matches(&game) {
                    take(path, number, game)?;
                }
            }
        }
        Ok(count)
    }
}
