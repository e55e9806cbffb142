//! The board as a picture.

use crate::board::{BoardMove, Point, Rules, variant::Variant};
use crate::{History, Othello, Player};
use std::fmt::{self, Write};
use std::marker::PhantomData;

/// The side of a square, and the border that holds the coordinates, in the picture's units.
const CELL: usize = 40;
const BORDER: usize = 22;
const FELT: &str = "#2e7d4f";
const LINES: &str = "#14382a";
const BY_SIDE: [&str; 2] = ["#161616", "#f7f7f2"];
const ACCENT: &str = "#ffd54a";

/// A position or a numbered game on any board, which prints as one `<svg>` element.
///
/// It stands alone as a file, and any number can go into a page or a notebook: it has no script,
/// style sheet or id.
///
/// ```
/// use flipside::othello::{Square, Svg};
/// use flipside::{History, Othello};
///
/// let mut game = History::new(Othello::new());
/// game.apply_transcript("f5d6c3")?;
/// let numbered = Svg::of_game(&game).to_string();
/// let position = Svg::of_position(game.current()).with_label(Square::D3, "+1").with_highlight(Square::C3);
/// assert!(numbered.starts_with("<svg") && position.to_string().contains(">+1<"));
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Svg<G = Othello> {
    rules: Rules,
    /// By rows from a1.
    cells: Vec<Cell>,
    turn: Player,
    description: String,
    board: PhantomData<G>,
}

#[derive(Clone, Debug)]
struct Cell {
    point: Point,
    disc: Option<Player>,
    label: String,
    is_legal: bool,
    is_highlighted: bool,
}

impl<G: Variant> Svg<G> {
    /// Draws the discs, with a dot of the mover's colour on each legal square.
    #[must_use]
    pub fn of_position(position: &G) -> Self {
        let cell = |point| Cell {
            point,
            disc: position.disc_on(point),
            label: String::new(),
            is_legal: position.can_place(point),
            is_highlighted: false,
        };
        Self {
            rules: position.rules(),
            cells: position.rules().points().map(cell).collect(),
            turn: position.turn(),
            description: format!("Othello position: {position}"),
            board: PhantomData,
        }
    }

    /// Draws a game as books do: each disc in the colour that placed it, with its number. Passes are
    /// not counted.
    #[must_use]
    pub fn of_game(game: &History<G>) -> Self {
        let description = format!("Othello game: {}", game.transcript());
        let mut svg = Self { description, ..Self::of_position(game.start()) };
        svg.cells.iter_mut().for_each(|cell| cell.is_legal = false);
        let placements = (game.moves().iter().zip(game.positions()))
            .filter_map(|(mv, before)| Some((mv.point()?, before.turn())));
        (1_u8..).zip(placements).fold(svg, |svg, (number, (point, side))| {
            svg.with(point, |cell| (cell.disc, cell.label) = (Some(side), number.to_string()))
        })
    }

    /// Writes `text` on a square, which has room for about four characters. It is never markup.
    #[must_use]
    pub fn with_label(self, square: G::Square, text: impl Into<String>) -> Self {
        self.with(square.into(), |cell| cell.label = text.into())
    }

    /// Frames a square.
    #[must_use]
    pub fn with_highlight(self, square: G::Square) -> Self {
        self.with(square.into(), |cell| cell.is_highlighted = true)
    }

    /// A point off the board has nothing to change.
    fn with(mut self, point: Point, change: impl FnOnce(&mut Cell)) -> Self {
        if let Some(cell) = self.cells.iter_mut().find(|cell| cell.point == point) {
            change(cell);
        }
        self
    }
}

impl Cell {
    fn write(&self, f: &mut fmt::Formatter<'_>, turn: Player) -> fmt::Result {
        let (x, y) = (centre(self.point.x()), centre(self.point.y()));
        let disc = self.disc;
        let label = &self.label;
        if self.is_highlighted {
            let left = x - CELL / 2 + 1;
            let top = y - CELL / 2 + 1;
            let side = CELL - 2;
            write!(
                f,
                r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" fill="none" stroke="{ACCENT}" stroke-width="3"/>"#
            )?;
        }
        if let Some(side) = disc {
            write!(f, r#"<circle cx="{x}" cy="{y}" r="17" fill="{}"/>"#, BY_SIDE[side.index()])?;
        } else if self.is_legal && label.is_empty() {
            write!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="4" fill="{}" opacity=".6"/>"#,
                BY_SIDE[turn.index()]
            )?;
        }
        if label.is_empty() {
            return Ok(());
        }
        let ink = disc.map_or(ACCENT, |side| BY_SIDE[side.opponent().index()]);
        let size = if label.chars().count() > 3 { 12 } else { 16 };
        write!(
            f,
            r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" font-weight="bold" fill="{ink}">"#
        )?;
        for c in label.chars() {
            match c {
                '<' | '>' | '&' => write!(f, "&#{};", u32::from(c))?,
                // XML has no way to write these.
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' ')?,
                _ => f.write_char(c)?,
            }
        }
        f.write_str("</text>")
    }
}

fn centre(line: usize) -> usize {
    BORDER + CELL * line + CELL / 2
}

fn write_board(f: &mut fmt::Formatter<'_>, size: usize) -> fmt::Result {
    let inner = size * CELL;
    let side = size * CELL + 2 * BORDER;
    write!(f, r#"<rect width="{side}" height="{side}" rx="6" fill="{LINES}"/>"#)?;
    write!(
        f,
        r#"<rect x="{BORDER}" y="{BORDER}" width="{inner}" height="{inner}" fill="{FELT}"/>"#
    )?;
    write!(f, r#"<path stroke="{LINES}" d=""#)?;
    for at in (1..size).map(|line| BORDER + CELL * line) {
        write!(f, "M{at} {BORDER}v{inner}M{BORDER} {at}h{inner}")?;
    }
    write!(f, r#""/><g font-size="13" fill="{}">"#, BY_SIDE[1])?;
    for (line, column) in ('a'..).take(size).enumerate() {
        let at = centre(line);
        let edge = BORDER / 2;
        write!(f, r#"<text x="{at}" y="{edge}" dy=".35em">{column}</text>"#)?;
        write!(f, r#"<text x="{edge}" y="{at}" dy=".35em">{}</text>"#, line + 1)?;
    }
    f.write_str("</g>")
}

impl<G> fmt::Display for Svg<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.rules.size() * CELL + 2 * BORDER;
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}" viewBox="0 0 {side} {side}" "#
        )?;
        write!(
            f,
            r#"font-family="sans-serif" text-anchor="middle" role="img" aria-label="{}">"#,
            self.description
        )?;
        write_board(f, self.rules.size())?;
        self.cells.iter().try_for_each(|cell| cell.write(f, self.turn))?;
        f.write_str("</svg>")
    }
}
