//! Prints and saves the games that were played.

use super::entrant::Entrant;
use crate::common::{dealt, exit, new_games::NewGames};
use flipside::records::{Format, Record, RecordedResult};
use flipside::search::{MatchGame, MatchResult};
use flipside::{Player, Variant};

/// A match, with its first and its second agent.
pub struct Meeting<'a, G: Variant> {
    pub entrants: [&'a Entrant; 2],
    pub result: &'a MatchResult<G>,
}

/// A forfeit counts as losing every disc.
fn margin(game: &MatchGame<impl Variant>, side: Player) -> i32 {
    match game.forfeit() {
        Some(_) => game.history().start().max_margin() * i32::from(game.outcome().reward(side)),
        None => game.history().current().margin(side),
    }
}

impl<G: Variant> Meeting<'_, G> {
    fn record(&self, game: &MatchGame<G>, format: Option<Format>) -> Record<G> {
        let record = Record::from_history(game.history().clone())
            .with_player(game.first_side(), self.entrants[0].to_string())
            .with_player(game.first_side().opponent(), self.entrants[1].to_string());
        dealt::tagged(record, game.opening_plies(), format).with_result(match game.forfeit() {
            Some(_) => RecordedResult::new(&format!("{:+}:r", margin(game, Player::BLACK))),
            None => RecordedResult::of_board(game.history().current()),
        })
    }

    pub fn summary(&self) -> String {
        let [first, second] = self.entrants;
        let games = self.result.games();
        let margins: f64 =
            games.iter().map(|game| f64::from(margin(game, game.first_side()))).sum();
        let played = games.len();
        let margin = margins / games.len().max(1) as f64;
        format!("{first} v {second}, {played} games: {}, {margin:+.1} discs a game", self.result)
    }
}

fn each_game<'a, G: Variant>(
    meetings: &'a [Meeting<'a, G>],
) -> impl Iterator<Item = (&'a Meeting<'a, G>, &'a MatchGame<G>)> {
    meetings
        .iter()
        .flat_map(|meeting| meeting.result.games().iter().map(move |game| (meeting, game)))
}

pub fn tell_forfeits<G: Variant>(meetings: &[Meeting<G>]) {
    for (number, (meeting, game)) in (1..).zip(each_game(meetings)) {
        if let Some(forfeit) = game.forfeit() {
            let loser =
                meeting.entrants[usize::from(game.history().current().turn() != game.first_side())];
            exit::warn(format_args!("game {number}: {loser} loses, since {forfeit}"));
        }
    }
}

pub fn save<G: Variant>(
    mut output: NewGames,
    format: Option<Format>,
    meetings: &[Meeting<G>],
) -> anyhow::Result<()> {
    each_game(meetings)
        .try_for_each(|(meeting, game)| output.write(&meeting.record(game, format)))?;
    output.commit().map(|losses| losses.lines(false).for_each(exit::warn))
}
