//! A table's header that names its columns.

use super::{fields, line::Line, table::Row};
use crate::records::heading::Heading;
use crate::records::input::scan::{NeedsMore, Window};

const MOVES: [&str; 7] =
    ["moves", "movelist", "gamemoves", "transcript", "kifu", "sequence", "movesequence"];

/// A quote that isn't closed within so many lines is only text.
const MOST_LINES_IN_A_ROW: usize = 32;

pub(super) struct Header {
    pub(super) row: Row,
    names: Vec<String>,
    /// The column of the moves, if its name says so.
    pub(super) moves: Option<usize>,
}

/// Returns a column's name in lower case and in one word, with `Black player` as `black`.
fn plain(name: &str) -> String {
    let name: String = name.to_lowercase().matches(char::is_alphanumeric).collect();
    let field =
        name.trim_start_matches("player").trim_end_matches("name").trim_end_matches("player");
    if fields::is_known(field) { field.to_owned() } else { name }
}

impl Header {
    /// Reads a line without moves as a header, if one of its cells is a name that only a header
    /// would have.
    pub(super) fn of(line: &Line<'_>, row: &Row) -> Option<Self> {
        let names = Vec::from_iter(row.texts(line));
        let moves = names.iter().position(|name| MOVES.contains(&plain(name).as_str()));
        let header = Self { row: row.clone(), names, moves };
        (moves.is_some() || header.names_a_field()).then_some(header)
    }

    /// Returns the window's first row, if a quoted cell carries it past the end of its line.
    pub(super) fn row_over_several_lines<'a>(
        &self,
        window: Window<'a>,
    ) -> Result<Option<Line<'a>>, NeedsMore> {
        let is_open = |text: &[u8]| text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let mut end = window.line()?.len();
        if !is_open(&window.bytes[..end]) {
            return Ok(None);
        }
        for _ in 0..MOST_LINES_IN_A_ROW {
            let Some(bytes) = window.bytes.get(end + 1..) else { break };
            end += 1 + Window { bytes, ..window }.line()?.len();
            if !is_open(&window.bytes[..end]) {
                let line = Line::new(&window.bytes[..end], window.rules);
                let row = Row::of(&line, Some(&self.row)).filter(|row| row.is_like(&self.row));
                return Ok(row.is_some_and(|row| row.quotes_its_line_ends(&line)).then_some(line));
            }
        }
        Ok(None)
    }

    pub(super) fn names_a_field(&self) -> bool {
        self.names.iter().any(|name| fields::is_known(&plain(name)))
    }

    /// Adds a row's cells to its game as fields and tags, except the cell of the `moves`.
    pub(super) fn add_cells(
        &self,
        line: &Line<'_>,
        row: &Row,
        moves: usize,
        heading: &mut Heading,
    ) {
        for (column, (name, text)) in self.names.iter().zip(row.texts(line)).enumerate() {
            let field = plain(name);
            // A number below `black` counts discs.
            let is_a_count = matches!(field.as_str(), "black" | "white")
                && text.parse::<u8>().is_ok_and(|discs| discs <= 100);
            match name.as_str() {
                _ if column == moves || text.is_empty() => {}
                _ if is_a_count => heading.add_tag(format!("{field}_discs"), &text),
                _ if fields::is_known(&field) => fields::add(&field, &text, heading),
                "" => heading.add_tag(format!("column_{}", column + 1), &text),
                _ => heading.add_tag(name.replace(' ', "_"), &text),
            }
        }
    }
}
