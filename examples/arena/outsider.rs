//! An outside engine as an `Agent`.

use crate::common::input::quote;
use crate::process::Process;
use anyhow::{Context, bail};
use flipside::othello::Move;
use flipside::search::{Agent, Limits, Report, Withdrawal};
use flipside::{Game, Othello, Player};
use std::time::Duration;

/// One game of an engine. It is told of no pass, which some refuse and all can work out.
pub struct Outsider<'a> {
    words: &'a [String],
    timeout: Duration,
    process: Option<Process>,
    /// The position that the engine has.
    known: Othello,
}

fn colour(side: Player) -> &'static str {
    ["b", "w"][side.index()]
}

/// Finds the moves from one position to a later one, the last first. An agent is shown only
/// positions, and GTP can only be told moves.
fn moves_between(from: &Othello, to: &Othello) -> Option<Vec<(Player, Move)>> {
    if from == to {
        return Some(Vec::new());
    }
    let mut on_the_way = from
        .legal_moves()
        .filter(|mv| mv.square().is_none_or(|square| to.disc_at(square).is_some()));
    on_the_way.find_map(|mv| {
        let mut moves = moves_between(&from.after(mv).ok()?, to)?;
        moves.push((from.turn(), mv));
        Some(moves)
    })
}

impl<'a> Outsider<'a> {
    pub fn new(words: &'a [String], timeout: Duration) -> Self {
        Self { words, timeout, process: None, known: Othello::new() }
    }

    fn choose(&mut self, game: &Othello) -> anyhow::Result<Report<Move>> {
        let process = match &mut self.process {
            Some(process) => process,
            None => {
                let process = self.process.insert(Process::start(self.words, self.timeout)?);
                process.ask("boardsize 8")?;
                process.ask("clear_board")?;
                process
            }
        };
        let moves = moves_between(&self.known, game).context("no moves lead to this position")?;
        for (side, mv) in moves.into_iter().rev().filter(|&(_, mv)| mv != Move::Pass) {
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
            Err(_) => bail!("it answered {}, which is not a move", quote(&answer)),
        }
    }
}

impl Agent<Othello> for Outsider<'_> {
    fn search(&mut self, game: &Othello, _: &Limits) -> Report<Move> {
        if game.is_legal(Move::Pass) {
            return Report::of_move(Move::Pass);
        }
        self.choose(game).unwrap_or_else(|cause| {
            Report::of_withdrawal(Withdrawal::Failure(format!("{cause:#}")))
        })
    }
}
