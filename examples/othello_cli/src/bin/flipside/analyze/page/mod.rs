//! The review as one self-contained page. It works without its script, which only adds a board to
//! step through.

mod graph;
mod steps;

use crate::analyze::words::{self, advice};
use crate::analyze::{Record, Reviewed, reviewer::Reviewer};
use crate::common::review::{self, Row};
use flipside::othello::{Discs, Svg};

/// As much of a line as fits under a board.
const SHOWN_MOVES: usize = 10;

fn board(record: &Record, row: Row<'_>) -> String {
    let found = row.found;
    let mut svg = Svg::of_position(&record.history().positions()[row.found.ply()]);
    if let Some((played, best)) = found.played().square().zip(found.best_move().square()) {
        svg = svg
            .with_label(played, row.lead(found.value()))
            .with_highlight(best)
            .with_label(best, row.lead(found.best_value()));
    }
    let number = row.number;
    let line = review::spell(found.best_line(), SHOWN_MOVES);
    let played = format!("{number}. {} {}{}", row.side(), found.played(), row.mark());
    format!(
        "<figure id=\"move-{number}\" data-move=\"{number}\">{svg}<figcaption><b>{played}</b> {}.<br>Best: {line}</figcaption></figure>\n",
        advice(row)
    )
}

fn table_row(row: Row<'_>) -> String {
    let found = row.found;
    let mut cells = vec![
        row.number.to_string(),
        row.side().to_owned(),
        format!("{}{}", found.played(), row.mark()),
        row.lead(found.value()),
    ];
    if found.loss() > Discs::ZERO {
        cells.extend([row.loss(), review::spell(found.best_line(), usize::MAX)]);
    }
    cells.resize(6, String::new());
    let class = if row.mark().is_empty() { "" } else { r#" class="mistake""# };
    format!("<tr{class} data-move=\"{}\"><td>{}</td></tr>\n", row.number, cells.join("</td><td>"))
}

pub fn html(reviewed: &Reviewed, reviewer: &mut Reviewer<'_>) -> String {
    let Reviewed { record, analysis, .. } = reviewed;
    let [players, occasion] = words::heading(record).map(htmlize::escape_text);
    let game = Svg::of_game(record.history());
    let graph = graph::svg(analysis);
    let steps = steps::json(reviewed, reviewer);
    let style = include_str!("style.css");
    let script = include_str!("stepper.js");
    let summary = review::summary(analysis).join("</p><p>");
    let boards: String = review::rows(analysis)
        .filter(|row| row.found.mark().is_some())
        .map(|row| board(record, row))
        .collect();
    let note = if boards.is_empty() {
        "There are none."
    } else {
        "Each board shows the values of the move played and of the best one, which is framed."
    };
    let rows: String = review::rows(analysis).map(table_row).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{players}</title>
<style>
{style}</style>
<h1>{players}</h1>
<p>{occasion}</p>
<div class="top">
<div>
<figure id="numbered">{game}</figure>
<div class="stepper" hidden>
<div id="board" role="img"></div>
<p id="count"></p>
<div id="buttons">
<button id="first" aria-label="To the start" title="Home">«</button>
<button id="back" aria-label="Back" title="Left arrow">‹</button>
<button id="forward" aria-label="Forward" title="Right arrow">›</button>
<button id="last" aria-label="To the end" title="End">»</button>
<button id="mistake" title="M">Next mistake</button>
<button id="line" aria-pressed="false" title="L">Best line</button>
</div>
<p id="caption" aria-live="polite"></p>
<p><small>The move played is blue, and the best is framed. Keys: ← → Home End M L.</small></p>
</div>
</div>
<div>{graph}<div id="moves" class="stepper" hidden></div><p>{summary}</p></div>
</div>
<h2>Mistakes</h2>
<p>{note}</p>
<div class="boards">
{boards}</div>
<details id="table" open>
<summary>Every move</summary>
<p>Values are final margins in discs, for the side that moved. Whole numbers are proven.</p>
<table>
<tr><th>#</th><th>Side</th><th>Move</th><th>Value</th><th>Loss</th><th>Better</th></tr>
{rows}</table>
</details>
<script type="application/json" id="steps">{steps}</script>
<script>
{script}</script>
</html>
"#
    )
}
