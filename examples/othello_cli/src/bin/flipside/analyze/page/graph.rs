//! The lead after each move.

use crate::analyze::words::advice;
use crate::common::review::{self, Analysis};

/// The graph's plot, and the margin around it.
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 200.0;
const MARGIN: f64 = 24.0;

/// Draws Black's lead upward, with a link to each mistake's board.
pub fn svg(analysis: &Analysis) -> String {
    let range = review::graph_range(analysis);
    let count = review::rows(analysis).count();
    let x = |number: usize| WIDTH * number as f64 / count as f64;
    let y = |lead: f64| HEIGHT / 2.0 * (1.0 - lead / range);
    let level = y(0.0);
    let mut svg = format!(r##"<rect width="{WIDTH}" height="{HEIGHT}" fill="#9cc3a9"/>"##);
    for row in review::rows(analysis) {
        let left = x(row.number - 1);
        let lead = row.black_lead();
        let top = y(lead).min(level);
        let height = (y(lead) - level).abs();
        let fill = if lead > 0.0 { "#161616" } else { "#fff" };
        svg += &format!(
            r#"<rect x="{left:.1}" y="{top:.1}" width="{:.1}" height="{height:.1}" fill="{fill}"/>"#,
            0.85 * x(1)
        );
    }
    svg += &format!(r##"<path d="M0 {level}H{WIDTH}" stroke="#14382a"/>"##);
    for number in 1..=count {
        let left = x(number - 1) - 0.075 * x(1);
        let width = x(1);
        svg += &format!(
            r#"<rect class="column" data-move="{number}" x="{left:.1}" width="{width:.1}" height="{HEIGHT}"/>"#
        );
    }
    for row in review::rows(analysis).filter(|row| row.found.mark().is_some()) {
        let number = row.number;
        let title = format!("{}. {} {}", row.number, row.found.played(), advice(row));
        let (x, y) = (x(number) - 0.575 * x(1), y(row.black_lead()));
        svg += &format!(
            r##"<a href="#move-{number}" data-move="{number}"><circle cx="{x:.1}" cy="{y:.1}" r="5" fill="#c62828"><title>{title}</title></circle></a>"##
        );
    }
    for number in (10..=count).step_by(10) {
        svg += &format!(
            r#"<text x="{:.1}" y="{}" text-anchor="middle" fill="currentColor">{number}</text>"#,
            x(number) - x(1) / 2.0,
            HEIGHT + 16.0
        );
    }
    svg += &format!(
        r#"<g pointer-events="none"><text x="4" y="15">Black +{range}</text><text x="4" y="{}">White +{range}</text></g>"#,
        HEIGHT - 6.0
    );
    let view = format!("0 -6 {} {}", WIDTH + 10.0, HEIGHT + MARGIN + 6.0);
    format!(
        r#"<svg class="graph" viewBox="{view}" font-size="15" role="img" aria-label="The lead after each move">{svg}</svg>"#
    )
}
