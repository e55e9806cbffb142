//! The requests that take time, and their answers.

use crate::othello::{Analysis, Discs, Move};
use crate::search::{Agent, Limits, Line, Report, Value};
use crate::{Game, History, Othello};
use std::{ops::ControlFlow, time::Instant};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    Go,
    Hint,
    Analyze,
}

pub(super) struct Job {
    pub(super) request: Request,
    pub(super) game: History<Othello>,
    /// They are stopped once the job is no longer wanted.
    pub(super) limits: Limits,
}

fn spell(mv: Move) -> String {
    mv.square().map_or("PA".to_owned(), |square| square.to_string().to_uppercase())
}

fn search_line(line: &Line<Move>, depth: u32) -> String {
    let depth = match (line.margin(), line.value()) {
        (Some(_), _) => "100%".to_owned(),
        (None, Value::Estimate(_)) => depth.to_string(),
        (None, _) => "100%W".to_owned(),
    };
    let moves: String = line.moves().iter().copied().map(spell).collect();
    format!("search {moves} {:.2} 0 {depth}", Discs::of_line(line))
}

impl Job {
    pub(super) fn run(&self, agent: &mut impl Agent<Othello>, say: impl Fn(&str)) {
        match self.request {
            Request::Analyze => self.analyze(agent, say),
            _ if self.game.current().is_over() => say("status The game is over"),
            Request::Go | Request::Hint => self.search(agent, say),
        }
    }

    fn search(&self, agent: &mut impl Agent<Othello>, say: impl Fn(&str)) {
        let (position, started, mut shown) = (self.game.current(), Instant::now(), Vec::new());
        let mut show = |report: &Report<Move>| {
            let lines: Vec<_> =
                report.lines().iter().map(|line| search_line(line, report.depth())).collect();
            if lines != shown {
                lines.iter().for_each(|line| say(line));
                shown = lines;
            }
            ControlFlow::Continue(())
        };
        say("status Thinking");
        let report = agent.search_with_progress(position, &self.limits, &mut show);
        let _ = show(&report);
        let seconds = started.elapsed().as_secs_f64();
        say(&format!("nodestats {} {seconds:.3}", report.nodes()));
        match report.lines().first().filter(|best| position.is_legal(best.first_move())) {
            None => say("status The agent gave no legal move"),
            Some(_) if self.request == Request::Hint => say("status"),
            Some(best) => say(&format!(
                "=== {}/{:.2}/{seconds:.3}",
                spell(best.first_move()),
                Discs::of_line(best)
            )),
        }
    }

    fn analyze(&self, agent: &mut impl Agent<Othello>, say: impl Fn(&str)) {
        let (plies, show) = (self.game.moves().len(), |ply: usize, value: Discs| {
            say(&format!("analysis {ply} {value:.2}"))
        });
        say("status Analysing");
        if plies == 0 {
            let start = self.game.start();
            let at_the_end = Discs::whole(start.official_score().margin(start.turn()));
            show(
                0,
                agent
                    .search(start, &self.limits)
                    .lines()
                    .first()
                    .map_or(at_the_end, Discs::of_line),
            );
        }
        Analysis::with_progress(&self.game, agent, &self.limits, |analysed| {
            if analysed.ply() + 1 == plies {
                show(plies, -analysed.value());
            }
            show(analysed.ply(), analysed.best_value());
            ControlFlow::Continue(())
        });
        say("status");
    }
}
