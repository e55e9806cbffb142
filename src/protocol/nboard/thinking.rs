//! The requests that take time, and their answers.

use crate::board::BoardMove;
use crate::engine::{Analysis, Discs};
use crate::protocol::answer::{legal_line, withdrawn};
use crate::search::{Agent, CancelToken, Limits, Line, Report, Value};
use crate::{History, Player, Variant};
use std::ops::ControlFlow;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Request {
    Go,
    Hint,
    Analyze,
    Learn,
}

pub(super) struct Job<G: Variant> {
    pub(super) request: Request,
    pub(super) game: History<G>,
    pub(super) limits: Limits,
    /// Cancelled once the job is no longer wanted, which also stops `limits`.
    pub(super) wanted: CancelToken,
}

fn spell(mv: impl BoardMove) -> String {
    mv.point().map_or("PA".to_owned(), |square| square.to_string().to_uppercase())
}

/// `book` is what the agent's book has for the position.
fn search_line<G: Variant>(
    position: &G,
    line: &Line<G::Move>,
    depth: u32,
    book: Option<&Report<G::Move>>,
) -> String {
    let book = book.filter(|book| book.lines().contains(line));
    let (source, depth) = book.map_or(("search", depth), |book| ("book", book.depth()));
    let depth = match (line.margin(), line.value()) {
        (Some(_), _) => "100%".to_owned(),
        (None, Value::Estimate(_)) => depth.to_string(),
        (None, _) => "100%W".to_owned(),
    };
    let moves: String = line.moves().iter().copied().map(spell).collect();
    format!("{source} {moves} {:.2} 0 {depth}", Discs::of_line_in(position, line))
}

impl<G: Variant> Job<G> {
    pub(super) fn run(&self, agent: &mut impl Agent<G>, say: impl Fn(&str)) {
        match self.request {
            Request::Analyze => self.analyze(agent, say),
            Request::Learn => {
                let learned = agent.learn(&self.game);
                // `learned` clears the status, so a failure comes after it.
                say("learned");
                learned.unwrap_or_else(|cause| say(&format!("status Not learned: {cause}")));
            }
            _ if self.game.current().is_over() => say("status The game is over"),
            Request::Go | Request::Hint => self.search(agent, say),
        }
    }

    fn search(&self, agent: &mut impl Agent<G>, say: impl Fn(&str)) {
        let position = self.game.current();
        let mut shown = Vec::new();
        let book = agent.look_up(position);
        let mut show = |report: &Report<G::Move>| {
            let lines: Vec<_> = report
                .lines()
                .iter()
                .map(|line| search_line(position, line, report.depth(), book.as_ref()))
                .collect();
            if lines != shown {
                lines.iter().for_each(|line| say(line));
                shown = lines;
            }
            ControlFlow::Continue(())
        };
        say("status Thinking");
        let (report, spent) =
            self.limits.timing(|| agent.search_with_progress(position, &self.limits, &mut show));
        let _ = show(&report);
        let seconds = spent.as_secs_f64();
        say(&format!("nodestats {} {seconds:.3}", report.nodes()));
        match legal_line(&report, position) {
            Err(cause) => say(&format!("status No move: {cause}")),
            Ok(_) if self.request == Request::Hint => say("status"),
            Ok(best) => say(&format!(
                "=== {}/{:.2}/{seconds:.3}",
                spell(best.first_move()),
                Discs::of_line_in(position, best)
            )),
        }
    }

    fn analyze(&self, agent: &mut impl Agent<G>, say: impl Fn(&str)) {
        // Unlike the other answers, these values are Black's.
        let show = |ply: usize, for_the_mover: Discs| {
            let is_black = self.game.positions()[ply].turn() == Player::BLACK;
            say(&format!(
                "analysis {ply} {:.2}",
                if is_black { for_the_mover } else { -for_the_mover }
            ))
        };
        let plies = self.game.moves().len();
        let start = self.game.start();
        say("status Analysing");
        let withdrawal = if plies > 0 {
            let analysis = Analysis::with_progress(&self.game, agent, &self.limits, |analysed| {
                if analysed.ply() + 1 == plies {
                    show(plies, -analysed.value());
                }
                show(analysed.ply(), analysed.best_value());
                ControlFlow::Continue(())
            });
            analysis.withdrawal().cloned()
        } else if start.is_over() {
            show(0, Discs::whole(start.margin(start.turn())));
            None
        } else {
            let report = agent.search(start, &self.limits);
            report.lines().iter().take(1).for_each(|best| show(0, Discs::of_line_in(start, best)));
            report.withdrawal().cloned()
        };
        say(&withdrawal
            .map_or("status".to_owned(), |why| format!("status Stopped: {}", withdrawn(&why))));
    }
}
