//! Where each player loses discs, over many games.

use super::{Reviewed, words};
use crate::common::{new_games::games, review};
use flipside::othello::{Discs, NamedOpening};
use flipside::{AnyBoard, Player, Variant};
use std::{cmp::Reverse, collections::BTreeMap};

const STAGES: [&str; 3] = ["Opening", "Midgame", "Endgame"];

#[derive(Clone, Copy, Default)]
struct Losses {
    games: u64,
    mistakes: u64,
    by_stage: [Discs; 3],
}

#[derive(Default)]
struct Habits {
    all: Losses,
    mistakes_by_stage: [u64; 3],
    by_opening: BTreeMap<&'static str, Losses>,
}

/// Each stage is a third of the squares that are empty at the start: 20 moves in the standard game.
fn stage_of(position: &AnyBoard) -> usize {
    let squares = position.rules().area() - 4;
    STAGES.len() * squares.saturating_sub(position.empty_count() as usize) / squares
}

impl Losses {
    fn add(&mut self, other: Self) {
        (self.games, self.mistakes) = (self.games + other.games, self.mistakes + other.mistakes);
        self.by_stage = std::array::from_fn(|stage| self.by_stage[stage] + other.by_stage[stage]);
    }

    fn row(&self, name: &str) -> String {
        let each = |lost: Discs| lost.to_f64() / self.games as f64;
        let [opening, midgame, endgame] = self.by_stage.map(each);
        let all = each(self.by_stage.into_iter().sum());
        format!(
            "{:>7} {opening:>8.1} {midgame:>8.1} {endgame:>8.1} {all:>6.1} {:>9}  {name}",
            self.games, self.mistakes
        )
    }
}

impl Habits {
    fn add(&mut self, game: &Reviewed, side: Player) {
        let mut losses = Losses { games: 1, ..Losses::default() };
        for review::Row { found, .. } in
            review::rows(&game.analysis).filter(|row| row.found.side() == side)
        {
            let stage = stage_of(&game.record.history().positions()[found.ply()]);
            let is_marked = found.mark().is_some();
            losses.by_stage[stage] = losses.by_stage[stage] + found.loss();
            losses.mistakes += u64::from(is_marked);
            self.mistakes_by_stage[stage] += u64::from(is_marked);
        }
        let opening = NamedOpening::of_game(game.record.history())
            .map_or("No named opening", NamedOpening::name);
        self.all.add(losses);
        self.by_opening.entry(opening).or_default().add(losses);
    }

    fn text(&self, name: &str) -> String {
        let stages = STAGES.iter().zip(self.mistakes_by_stage);
        let mistakes = Vec::from_iter(
            stages.map(|(stage, count)| format!("{count} in the {}", stage.to_lowercase())),
        );
        let mut openings = Vec::from_iter(&self.by_opening);
        openings.sort_by_key(|(_, losses)| Reverse(losses.games));
        let rows = openings.into_iter().map(|(opening, losses)| losses.row(opening) + "\n");
        format!(
            "{name}: {}\nMistakes: {}.\n  games  opening  midgame  endgame    all  mistakes\n{}\n{}",
            games(self.all.games),
            mistakes.join(", "),
            self.all.row("All games"),
            String::from_iter(rows)
        )
    }
}

/// Returns a table for each player, from the one with the most games.
pub fn text(reviewed: &[Reviewed]) -> String {
    let mut players = BTreeMap::<String, Habits>::new();
    for game in reviewed {
        for &side in &game.sides {
            players.entry(words::player(&game.record, side)).or_default().add(game, side);
        }
    }
    let mut players = Vec::from_iter(players);
    players.sort_by_key(|(_, habits)| Reverse(habits.all.games));
    let tables = players.iter().map(|(name, habits)| habits.text(name) + "\n");
    String::from_iter(tables)
        + "Each stage is a third of a game. Its figure is the average discs lost in a game."
}
