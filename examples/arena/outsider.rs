//! An outside engine as an `Agent`.

use crate::process::Process;
use anyhow::{Context, bail};
use flipside::search::{Agent, Limits, Report, Withdrawal};
use flipside::{Player, Variant, board::BoardMove, console::Input};
use std::time::Duration;

/// One game of an engine. It is told of no pass, which some refuse and all can work out.
pub struct Outsider<'a, G> {
    words: &'a [String],
    timeout: Duration,
    process: Option<Process>,
    /// The position that the engine has.
    known: G,
}

fn colour(side: Player) -> &'static str {
    ["b", "w"][side.index()]
}

/// Finds the moves from one position to a later one, the last first. An agent is shown only
/// positions, and GTP can only be told moves.
fn moves_between<G: Variant>(from: &G, to: &G) -> Option<Vec<(Player, G::Move)>> {
    if from == to {
        return Some(Vec::new());
    }
    let mut on_the_way = from
        .legal_moves()
        .filter(|mv| mv.point().is_none_or(|square| to.disc_on(square).is_some()));
    on_the_way.find_map(|mv| {
        let mut moves = moves_between(&from.after(mv).ok()?, to)?;
        moves.push((from.turn(), mv));
        Some(moves)
    })
}

impl<'a, G: Variant> Outsider<'a, G> {
    pub fn new(words: &'a [String], timeout: Duration, start: G) -> Self {
        Self { words, timeout, process: None, known: start }
    }

    fn choose(&mut self, game: &G) -> anyhow::Result<Report<G::Move>> {
        let process = match &mut self.process {
            Some(process) => process,
            None => {
                let process = self.process.insert(Process::start(self.words, self.timeout)?);
                process.ask(&format!("boardsize {}", game.rules().size()))?;
                process.ask("clear_board")?;
                process
            }
        };
        let moves = moves_between(&self.known, game).context("no moves lead to this position")?;
        for (side, mv) in moves.into_iter().rev().filter(|&(_, mv)| mv != G::Move::PASS) {
            process.ask(&format!("play {} {mv}", colour(side)))?;
        }
        let answer = process.ask(&format!("genmove {}", colour(game.turn())))?;
        match answer.parse() {
            Ok(mv) => {
                self.known = game.after(mv).with_context(|| format!("it played {mv}"))?;
                Ok(Report::of_move(mv))
            }
            Err(_) if answer.eq_ignore_ascii_case("resign") => {
                Ok(Report::of_withdrawal(Withdrawal::Resignation))
            }
            Err(_) => bail!("it answered {}, which is not a move", Input::new(&answer).quoted()),
        }
    }
}

impl<G: Variant> Agent<G> for Outsider<'_, G> {
    fn search(&mut self, game: &G, _: &Limits) -> Report<G::Move> {
        if game.is_legal(G::Move::PASS) {
            return Report::of_move(G::Move::PASS);
        }
        self.choose(game).unwrap_or_else(|cause| {
            Report::of_withdrawal(Withdrawal::Failure(format!("{cause:#}")))
        })
    }
}
