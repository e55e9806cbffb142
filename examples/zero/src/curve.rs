//! The score against Monte Carlo search, as the training goes on.

use anyhow::Context;

const HEADER: &str = "minutes\tgames\tscore";

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub minutes: f64,
    pub games: usize,
    pub score: f64,
}

pub fn table(points: &[Point]) -> String {
    let rows = points
        .iter()
        .map(|Point { minutes, games, score }| format!("{minutes:.2}\t{games}\t{score:.1}\n"));
    format!("{HEADER}\n{}", String::from_iter(rows))
}

pub fn read(table: &str) -> anyhow::Result<Vec<Point>> {
    let point = |row: &str| {
        let [minutes, games, score] = Vec::from_iter(row.split_whitespace())[..] else {
            return None;
        };
        Some(Point {
            minutes: minutes.parse().ok()?,
            games: games.parse().ok()?,
            score: score.parse().ok()?,
        })
    };
    let rows = (1..).zip(table.lines()).skip(1).filter(|(_, row)| !row.trim().is_empty());
    rows.map(|(line, row)| {
        point(row).with_context(|| format!("line {line} is not minutes, games and a score"))
    })
    .collect()
}

pub fn svg(points: &[Point], title: &str) -> String {
    let minutes = points.last().map_or(1.0, |last| last.minutes.max(0.01));
    let (x, y) = (|at: f64| 50.0 + 520.0 * at / minutes, |score: f64| 290.0 - 2.5 * score);
    let mut svg = format!(
        r#"<rect width="600" height="340" fill="white"/><text x="310" y="22">{title}</text><text x="310" y="332">minutes of training</text>"#
    );
    for step in [0.0, 0.2, 0.4, 0.6, 0.8, 1.0] {
        let score = 100.0 * step;
        let at = minutes * step;
        svg += &format!(
            r#"<path d="M50 {0}H570" stroke="lightgray"/><text x="26" y="{0}" dy="5">{score}%</text>"#,
            y(score)
        );
        svg += &format!(r#"<text x="{:.0}" y="310">{at:.1}</text>"#, x(at));
    }
    let line = String::from_iter(
        points.iter().map(|point| format!("{:.1},{:.1} ", x(point.minutes), y(point.score))),
    );
    svg +=
        &format!(r#"<polyline points="{line}" fill="none" stroke="seagreen" stroke-width="3"/>"#);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 340" font-family="sans-serif" font-size="14" text-anchor="middle">{svg}</svg>"#
    )
}
