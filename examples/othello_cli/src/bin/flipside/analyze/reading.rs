//! The games that are to be reviewed.

use super::{Options, Record, reviewer::placements};
use crate::common::{exit, game_file};
use anyhow::ensure;
use flipside::{Player, records::GameFilter};
use std::{num::NonZeroU64, str::FromStr};

#[derive(Clone, Copy, PartialEq)]
pub enum Pick {
    Number(NonZeroU64),
    All,
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            all if all.eq_ignore_ascii_case("all") => Ok(Self::All),
            number => number.parse().map(Self::Number).map_err(|_| "not a number from 1, or all"),
        }
    }
}

pub struct Game {
    pub number: u64,
    pub record: Record,
    /// The sides that the requested player played.
    pub sides: Vec<Player>,
}

/// Returns at least one game, and whether the input may hold others.
pub fn games(options: &Options) -> anyhow::Result<(Vec<Game>, bool)> {
    let path = &options.games;
    let player = options.player.as_deref();
    let mut reader =
        options.names.give_to(game_file::file_or_text(path, &options.assumed)?, path)?;
    let filter = GameFilter::new().with_player(player.unwrap_or(""));
    let game = |(number, record): (u64, Record)| {
        let sides = [Player::BLACK, Player::WHITE]
            .into_iter()
            .filter(|&side| filter.is_played_by(&record, side));
        Game { number, sides: sides.collect(), record }
    };
    if options.takes_all() {
        let is_wanted =
            |game: &Game| !game.sides.is_empty() && placements(&game.record).next().is_some();
        let games = Vec::from_iter(game_file::readable(reader, path).map(game).filter(is_wanted));
        let whose = player.map_or(String::new(), |name| format!(" of a player {name:?}"));
        ensure!(!games.is_empty(), "there is no game{whose} with moves to review");
        return Ok((games, true));
    }

    let number = if let Some(Pick::Number(number)) = options.game { number.get() } else { 1 };
    let game = game((
        number,
        game_file::nth_game(&mut reader, path, number)?.map_err(game_file::explained)?,
    ));
    let last = placements(&game.record).count();
    let from = options.from.unwrap_or(1);
    ensure!(last > 0, "game {number} has no moves to review");
    ensure!(from as usize <= last, "--from {from}: the game's last move is move {last}");
    ensure!(!game.sides.is_empty(), "game {number} has no player {:?}", player.unwrap_or(""));
    let has_others = number > 1 || reader.next().is_some();
    if has_others && options.game.is_none() {
        exit::warn(
            "This is the first of several games; --game N picks another, and --game all sums them up.",
        );
    }
    Ok((vec![game], has_others || reader.has_skipped_text()))
}
