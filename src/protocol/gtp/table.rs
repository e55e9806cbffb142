//! The game as GTP sees it: each move names its colour, and passes may be left out.

use crate::board::{BoardMove, Point};
use crate::{Player, Variant};
use std::cmp::Ordering;

pub(super) struct Table<G> {
    pub(super) start: G,
    pub(super) position: G,
    /// The position before each move that `undo` can take back, with any pass that it filled in.
    earlier: Vec<G>,
    pub(super) komi: f64,
}

pub(super) fn colour_name(side: Player) -> &'static str {
    ["black", "white"][side.index()]
}

impl<G: Variant> Table<G> {
    pub(super) fn new(start: G, komi: f64) -> Self {
        Self { start, position: start, earlier: Vec::new(), komi }
    }

    /// Returns the position in which `side` moves next.
    pub(super) fn turn_of(&self, side: Player) -> Result<G, String> {
        let position = self.position;
        match position.turn() {
            turn if turn == side || position.is_over() => Ok(position),
            _ if position.must_pass() => {
                position.after(G::Move::PASS).map_err(|cause| cause.to_string())
            }
            turn => Err(format!("illegal move: it is {}'s turn", colour_name(turn))),
        }
    }

    /// Programs that don't know the rules detect the end by two passes, so passes are accepted
    /// after the end.
    pub(super) fn play(&mut self, side: Player, mv: G::Move) -> Result<(), String> {
        let mut position = self.turn_of(side)?;
        if !(position.is_over() && mv == G::Move::PASS) {
            position.apply(mv).map_err(|cause| format!("illegal move: {cause}"))?;
        }
        self.earlier.push(std::mem::replace(&mut self.position, position));
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<(), String> {
        self.position = self.earlier.pop().ok_or("cannot undo")?;
        Ok(())
    }

    pub(super) fn final_score(&self) -> Result<String, String> {
        let lead = f64::from(self.position.margin(Player::BLACK)) - self.komi;
        match lead.total_cmp(&0.0) {
            _ if !self.position.is_over() => Err("cannot score".to_owned()),
            Ordering::Greater => Ok(format!("B+{lead}")),
            Ordering::Less => Ok(format!("W+{}", -lead)),
            Ordering::Equal => Ok("0".to_owned()),
        }
    }

    pub(super) fn result_in_words(&self) -> String {
        let [black, white] =
            [Player::BLACK, Player::WHITE].map(|side| self.position.official_count(side));
        let score = format!("{black}-{white}");
        match self.position.outcome().map(|outcome| outcome.winner()) {
            None => "The game is not over.".to_owned(),
            Some(None) => format!("The game is a draw, {score}."),
            Some(Some(side)) => format!("The winner is {}, {score}.", colour_name(side)),
        }
    }

    /// GoGui draws row 1 at the bottom, and wants the top row first.
    pub(super) fn rows_from_the_last(&self) -> String {
        let mark = |&square: &Point| {
            self.position.disc_on(square).map_or(".", |side| ["X", "O"][side.index()])
        };
        let squares: Vec<_> = self.position.rules().points().collect();
        let rows = squares
            .chunks(self.position.rules().size())
            .rev()
            .map(|row| row.iter().map(mark).collect::<Vec<_>>().join(" "));
        rows.collect::<Vec<_>>().join("\n")
    }
}
