//! Checks an agent's report before a protocol sends it.

use crate::Game;
use crate::search::{Line, Report, Withdrawal};

/// Says why the agent has stopped, on one line.
pub(super) fn withdrawn(withdrawal: &Withdrawal) -> String {
    format!("the agent gave up: {withdrawal}").replace(char::is_control, " ")
}

/// Returns the best line, or why it can't be played.
pub(super) fn legal_line<'a, G: Game>(
    report: &'a Report<G::Move>,
    position: &G,
) -> Result<&'a Line<G::Move>, String> {
    let best = report.lines().first().filter(|best| position.is_legal(best.first_move()));
    best.ok_or_else(|| {
        report.withdrawal().map_or("the agent gave no legal move".to_owned(), withdrawn)
    })
}
