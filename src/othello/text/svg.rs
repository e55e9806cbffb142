//! The board as a picture.

use crate::othello::{Bitboard, Square};
use crate::{Game, History, Othello, Player};
use std::fmt::{self, Write};

/// The side of a square, and the border that holds the coordinates, in the picture's units.
const CELL: usize = 40;
const BORDER: usize = 22;
const SIDE: usize = 8 * CELL + 2 * BORDER;
const FELT: &str = "#2e7d4f";
const LINES: &str = "#14382a";
const BY_SIDE: [&str; 2] = ["#161616", "#f7f7f2"];
const ACCENT: &str = "#ffd54a";

/// A position or a numbered game, which prints as one `<svg>` element.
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
pub struct Svg {
    discs: [Option<Player>; 64],
    labels: [String; 64],
    legal: Bitboard,
    turn: Player,
    highlighted: Bitboard,
    description: String,
}

impl Svg {
    /// Draws the discs, with a dot of the mover's colour on each legal square.
    #[must_use]
    pub fn of_position(position: &Othello) -> Self {
        Self {
            discs: Square::ALL.map(|square| position.disc_at(square)),
            labels: [const { String::new() }; 64],
            legal: position.legal_squares(),
            turn: position.turn(),
            highlighted: Bitboard::EMPTY,
            description: format!("Othello position: {position}"),
        }
    }

    /// Draws a game as books do: each disc in the colour that placed it, with its number. Passes are
    /// not counted.
    #[must_use]
    pub fn of_game(game: &History<Othello>) -> Self {
        let description = format!("Othello game: {}", game.transcript());
        let mut svg =
            Self { legal: Bitboard::EMPTY, description, ..Self::of_position(game.start()) };
        let placements = (game.moves().iter().zip(game.positions()))
            .filter_map(|(mv, before)| Some((mv.square()?.index(), before.turn())));
        for (number, (index, side)) in (1_u8..).zip(placements) {
            (svg.discs[index], svg.labels[index]) = (Some(side), number.to_string());
        }
        svg
    }

    /// Writes `text` on a square, which has room for about four characters. It is never markup.
    #[must_use]
    pub fn with_label(mut self, square: Square, text: impl Into<String>) -> Self {
        self.labels[square.index()] = text.into();
        self
    }

    /// Frames a square.
    #[must_use]
    pub fn with_highlight(self, square: Square) -> Self {
        Self { highlighted: self.highlighted | square.into(), ..self }
    }

    fn write_square(&self, f: &mut fmt::Formatter<'_>, square: Square) -> fmt::Result {
        let (x, y) = (centre(square.x()), centre(square.y()));
        let (disc, label) = (self.discs[square.index()], &self.labels[square.index()]);
        if self.highlighted.contains(square) {
            let (left, top, side) = (x - CELL / 2 + 1, y - CELL / 2 + 1, CELL - 2);
            write!(
                f,
                r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" fill="none" stroke="{ACCENT}" stroke-width="3"/>"#
            )?;
        }
        if let Some(side) = disc {
            write!(f, r#"<circle cx="{x}" cy="{y}" r="17" fill="{}"/>"#, BY_SIDE[side.index()])?;
        } else if self.legal.contains(square) && label.is_empty() {
            write!(
                f,
                r#"<circle cx="{x}" cy="{y}" r="4" fill="{}" opacity=".6"/>"#,
                BY_SIDE[self.turn.index()]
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

fn write_board(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let inner = 8 * CELL;
    write!(f, r#"<rect width="{SIDE}" height="{SIDE}" rx="6" fill="{LINES}"/>"#)?;
    write!(
        f,
        r#"<rect x="{BORDER}" y="{BORDER}" width="{inner}" height="{inner}" fill="{FELT}"/>"#
    )?;
    write!(f, r#"<path stroke="{LINES}" d=""#)?;
    for at in (1..8).map(|line| BORDER + CELL * line) {
        write!(f, "M{at} {BORDER}v{inner}M{BORDER} {at}h{inner}")?;
    }
    write!(f, r#""/><g font-size="13" fill="{}">"#, BY_SIDE[1])?;
    for (line, column) in ('a'..='h').enumerate() {
        let (at, edge) = (centre(line), BORDER / 2);
        write!(f, r#"<text x="{at}" y="{edge}" dy=".35em">{column}</text>"#)?;
        write!(f, r#"<text x="{edge}" y="{at}" dy=".35em">{}</text>"#, line + 1)?;
    }
    f.write_str("</g>")
}

impl fmt::Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" viewBox="0 0 {SIDE} {SIDE}" "#
        )?;
        write!(
            f,
            r#"font-family="sans-serif" text-anchor="middle" role="img" aria-label="{}">"#,
            self.description
        )?;
        write_board(f)?;
        Square::ALL.into_iter().try_for_each(|square| self.write_square(f, square))?;
        f.write_str("</svg>")
    }
}
