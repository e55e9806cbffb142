//! Which games `find` and `explore` look at.

use crate::common::game_file::{self, Assumptions};
use crate::common::{names::NameFiles, progress};
use anyhow::{Context, ensure};
use flipside::records::{GameFilter, Record};
use flipside::{AnyBoard, History};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Selection {
    /// The games, or - for standard input; the format is detected
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Only games of a player whose name contains these words, in any case; explore counts only
    /// the games in which that player is to move
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only games whose event has these words
    #[arg(long, value_name = "TEXT")]
    event: Option<String>,
    /// Only games of this year
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1000..=9999))]
    year: Option<u16>,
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

impl Selection {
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
        for (flag, text) in [("--player", &self.player), ("--event", &self.event)] {
            ensure!(text.as_ref().is_none_or(|text| !text.trim().is_empty()), "{flag} is empty");
        }
        let filter = GameFilter::new()
            .with_player(self.player.as_deref().unwrap_or(""))
            .with_event(self.event.as_deref().unwrap_or(""));
        Ok(match self.year {
            Some(year) => filter.with_year(year),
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
        let mut bytes = 0;
        for path in self.files.iter().filter(|&path| path != Path::new("-")) {
            bytes +=
                path.metadata().with_context(|| format!("can't open {}", path.display()))?.len();
        }
        let bar = progress::bar(bytes, "{bytes}/{total_bytes}");
        let mut count = 0;
        if !shows_progress {
            bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        }
        for path in &self.files {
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
