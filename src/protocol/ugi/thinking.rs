//! What the engine does on its own thread.

use super::{dialect::Words, info, position};
use crate::protocol::answer::legal_line;
use crate::search::{Agent, Limits, Report, Resource, Value, Withdrawal};
use crate::{History, Notation};
use std::{ops::ControlFlow, sync::mpsc};

pub(super) enum Job<G: Notation> {
    NewGame,
    Set(Resource, usize),
    /// A search, or why there can be none. If the move must wait for `stop`, the receiver is
    /// disconnected then.
    Go(Result<Task<G>, String>, Option<mpsc::Receiver<()>>),
}

/// It has the game's moves and not its positions, since thousands of tasks may be waiting.
pub(super) struct Task<G: Notation> {
    pub(super) start: G,
    pub(super) moves: Vec<G::Move>,
    /// The moves to choose among, or none for all.
    pub(super) candidates: Vec<G::Move>,
    pub(super) limits: Limits,
}

impl<G: Notation> Job<G> {
    pub(super) fn run(self, words: &Words, agent: &mut impl Agent<G>, say: impl Fn(&str)) {
        match self {
            Self::NewGame => agent.new_game(),
            Self::Set(resource, amount) => agent.set_resource(resource, amount),
            Self::Go(task, stop) => {
                let word =
                    task.and_then(|task| task.think(words, agent, &say)).unwrap_or_else(|cause| {
                        say(&format!("info string No move: {cause}"));
                        words.no_move.to_owned()
                    });
                let _ = stop.map(|stop| stop.recv());
                say(&format!("bestmove {word}"));
            }
        }
    }
}

impl<G: Notation> Task<G> {
    /// Returns what follows `bestmove`.
    fn think(
        &self,
        words: &Words,
        agent: &mut impl Agent<G>,
        say: impl Fn(&str),
    ) -> Result<String, String> {
        let mut game = History::new(self.start.clone());
        self.moves.iter().try_for_each(|&mv| game.apply(mv)).map_err(|cause| cause.to_string())?;
        let position = game.current();
        if let Some(outcome) = position.outcome() {
            say(info::write_finished(Value::of(outcome, position.turn())));
            return Err("the game is over".to_owned());
        }
        // An agent can't leave moves out, so it values them all.
        let lines = if self.candidates.is_empty() {
            self.limits.lines()
        } else {
            position.legal_moves().len()
        };
        let limits = &self.limits.clone().with_lines(lines);
        let started = limits.now();
        let mut shown = None;
        let mut show = |report: &Report<G::Move>| {
            let report = self.among_the_candidates(report);
            if shown.as_ref() != Some(&report) {
                let spent =
                    limits.now().unwrap_or_default().saturating_sub(started.unwrap_or_default());
                info::write(words, position, &report, spent).iter().for_each(|line| say(line));
                shown = Some(report);
            }
            ControlFlow::Continue(())
        };
        agent.follow(&game);
        let report = agent.search_with_progress(position, limits, &mut show);
        let _ = show(&report);
        let report = self.among_the_candidates(&report);
        let mv = match (report.withdrawal(), self.candidates.first()) {
            (Some(Withdrawal::Resignation), _) => return Ok(words.resignation.to_owned()),
            (None, Some(&first)) => report.best_move().unwrap_or(first),
            _ => legal_line(&report, position)?.first_move(),
        };
        position::spell(position, mv)
    }

    fn among_the_candidates(&self, report: &Report<G::Move>) -> Report<G::Move> {
        if self.candidates.is_empty() || report.withdrawal().is_some() {
            return report.clone();
        }
        let lines =
            report.lines().iter().filter(|line| self.candidates.contains(&line.first_move()));
        let kept = Report::of_lines(lines.take(self.limits.lines()).cloned());
        kept.with_depth(report.depth()).with_nodes(report.nodes())
    }
}
