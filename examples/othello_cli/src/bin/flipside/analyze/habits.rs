//! Where each player loses discs, over many games.

use super::{Reviewed, words};
use crate::common::{new_games::games, review};
use flipside::othello::{Discs, NamedOpening};
use flipside::{AnyBoard, Outcome, Player, Variant};
use std::{cmp::Reverse, collections::BTreeMap};

const STAGES: [&str; 3] = ["Opening", "Midgame", "Endgame"];
const WORST_GAMES: usize = 3;

#[derive(Clone, Copy, Default)]
struct Losses {
    games: u64,
    mistakes: u64,
    by_stage: [Discs; 3],
}

#[derive(Default)]
struct Results {
    won: u64,
    drawn: u64,
    lost: u64,
    unfinished: u64,
}

#[derive(Default)]
struct Habits {
    all: Losses,
    mistakes_by_stage: [u64; 3],
    by_opening: BTreeMap<&'static str, Losses>,
    by_side: [Results; 2],
    /// The discs lost in each game, with a line about it.
    games: Vec<(Discs, String)>,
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

impl Results {
    /// Counts a game, and returns the word for its result.
    fn add(&mut self, outcome: Option<Outcome>, side: Player) -> &'static str {
        let (count, word) = match outcome {
            Some(Outcome::Win(winner)) if winner == side => (&mut self.won, "won"),
            Some(Outcome::Win(_)) => (&mut self.lost, "lost"),
            Some(Outcome::Draw) => (&mut self.drawn, "drawn"),
            None => (&mut self.unfinished, "unfinished"),
        };
        *count += 1;
        word
    }

    fn sentence(&self, side: &str) -> Option<String> {
        let Self { won, drawn, lost, unfinished } = *self;
        let rest =
            if unfinished > 0 { format!(", {unfinished} unfinished") } else { String::new() };
        (won + drawn + lost + unfinished > 0)
            .then(|| format!("As {side}: {won} won, {drawn} drawn, {lost} lost{rest}.\n"))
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

        let result = self.by_side[side.index()].add(game.record.outcome(), side);
        let lost = game.analysis.loss(side);
        let colour = review::SIDES[side.index()];
        let opponent = words::player(&game.record, side.opponent());
        let number = game.number;
        let line =
            format!("  game {number}: {lost:.1} discs, as {colour} against {opponent}, {result}\n");
        self.games.push((lost, line));
    }

    /// Among few games, the worst would be all of them.
    fn worst_games(&self) -> String {
        let mut games = Vec::from_iter(&self.games);
        games.sort_by_key(|(lost, _)| Reverse(*lost));
        let worst = games.iter().take(WORST_GAMES.min(games.len() - 1));
        match String::from_iter(worst.map(|(_, line)| line.as_str())) {
            lines if lines.is_empty() => lines,
            lines => format!("Worst games, by the discs lost:\n{lines}"),
        }
    }

    fn text(&self, name: &str) -> String {
        let stages = STAGES.iter().zip(self.mistakes_by_stage);
        let mistakes = Vec::from_iter(
            stages.map(|(stage, count)| format!("{count} in the {}", stage.to_lowercase())),
        );
        let mut openings = Vec::from_iter(&self.by_opening);
        openings.sort_by_key(|(_, losses)| Reverse(losses.games));
        let rows = openings.into_iter().map(|(opening, losses)| losses.row(opening) + "\n");
        let sides = self.by_side.iter().zip(review::SIDES);
        let results = String::from_iter(sides.filter_map(|(results, side)| results.sentence(side)));
        format!(
            "{name}: {}\n{results}Mistakes: {}.\n  games  opening  midgame  endgame    all  mistakes\n{}\n{}{}",
            games(self.all.games),
            mistakes.join(", "),
            self.all.row("All games"),
            String::from_iter(rows),
            self.worst_games()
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
