//! The review as one page, which loads nothing and runs nothing.

use crate::common::review::{self, Row};
use crate::{Analysis, Record, advice};
use flipside::othello::{Discs, Svg};

/// The graph's plot, and the margin around it.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 200.0;
const MARGIN: f64 = 24.0;
/// As much of a line as fits under a board.
const SHOWN_MOVES: usize = 10;

/// Draws Black's lead upward, with a link to each mistake's board.
fn graph(analysis: &Analysis) -> String {
    let (range, count) = (review::graph_range(analysis), review::rows(analysis).count());
    let x = |number: usize| WIDTH * number as f64 / count as f64;
    let y = |lead: f64| HEIGHT / 2.0 * (1.0 - lead / range);
    let (level, mut svg) =
        (y(0.0), format!(r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="#9cc3a9"/>"##));
    for row in review::rows(analysis) {
        let (left, lead) = (x(row.number - 1), row.black_lead());
        let (top, height, fill) = (
            y(lead).min(level),
            (y(lead) - level).abs(),
            if lead > 0.0 { "#161616" } else { "#fff" },
        );
        svg += &format!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{:.1}" height="{height:.1}" fill="{fill}"/>"#,
            0.85 * x(1)
        );
    }
    svg += &format!(r##"<path d="M0 {level}H{WIDTH}" stroke="#14382a"/>"##);
    for row in review::rows(analysis).filter(|row| row.found.mark().is_some()) {
        let (number, title) =
            (row.number, format!("{}. {} {}", row.number, row.found.played(), advice(row)));
        let (x, y) = (x(number) - 0.575 * x(1), y(row.black_lead()));
        svg += &format!(
            r##"<a href="#move-{number}"><circle cx="{x:.1}" cy="{y:.1}" r="5" fill="#c62828"><title>{title}</title></circle></a>"##
        );
    }
    for number in (10..=count).step_by(10) {
        svg += &format!(
            r#"<text x="{:.1}" y="{}" text-anchor="middle">{number}</text>"#,
            x(number) - x(1) / 2.0,
            HEIGHT + 16.0
        );
    }
    svg += &format!(
        r#"<text x="4" y="15">Black +{range}</text><text x="4" y="{}">White +{range}</text>"#,
        HEIGHT - 6.0
    );
    let view = format!("0 -6 {} {}", WIDTH + 6.0, HEIGHT + MARGIN + 6.0);
    format!(
        r#"<svg viewBox="{view}" font-size="13" role="img" aria-label="The lead after each move">{svg}</svg>"#
    )
}

fn board(record: &Record, row: Row<'_>) -> String {
    let (found, mut svg) =
        (row.found, Svg::of_position(&record.history().positions()[row.found.ply()]));
    if let Some((played, best)) = found.played().square().zip(found.best_move().square()) {
        svg = svg
            .with_label(played, row.lead(found.value()))
            .with_highlight(best)
            .with_label(best, row.lead(found.best_value()));
    }
    let (number, line) = (row.number, review::spell(found.best_line(), SHOWN_MOVES));
    let played = format!("{number}. {} {}{}", row.side(), found.played(), row.mark());
    format!(
        "<figure id=\"move-{number}\">{svg}<figcaption><b>{played}</b> {}.<br>Best: {line}</figcaption></figure>\n",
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
    format!("<tr{class}><td>{}</td></tr>\n", cells.join("</td><td>"))
}

pub fn html(record: &Record, analysis: &Analysis) -> String {
    let [players, occasion] = crate::heading(record).map(htmlize::escape_text);
    let (game, graph, style) =
        (Svg::of_game(record.history()), graph(analysis), include_str!("page.css"));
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
<title>{players}</title>
<style>
{style}</style>
<h1>{players}</h1>
<p>{occasion}</p>
<div class="top">{game}<div>{graph}<p>{summary}</p></div></div>
<h2>Mistakes</h2>
<p>{note}</p>
<div class="boards">
{boards}</div>
<h2>Every move</h2>
<p>Values are final margins in discs, for the side that moved. Whole numbers are proven.</p>
<table>
<tr><th>#</th><th>Side</th><th>Move</th><th>Value</th><th>Loss</th><th>Better</th></tr>
{rows}</table>
</html>
"#
    )
}
