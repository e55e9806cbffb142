//! Where the board, the messages and the prompt go on a screen.

use super::editor::width;
use crate::console::picture::Picture;

/// A picture must leave this many rows, for two lines of messages and the prompt.
const SPARE_ROWS: usize = 3;

/// Returns what is left to see of some output, in which a carriage return starts its line again.
pub(super) fn visible_lines(output: &str) -> impl Iterator<Item = &str> {
    let seen = |line| str::rsplit(line, '\r').next().unwrap_or(line);
    let (ended, last) = output.split_at(output.rfind('\n').map_or(0, |end| end + 1));
    ended.lines().map(seen).chain(Some(seen(last)).filter(|last| !last.is_empty()))
}

/// Breaks a line into rows of at most `columns`, at spaces where it can.
fn wrap(mut line: &str, columns: usize, rows: &mut Vec<String>) {
    loop {
        let mut used = 0;
        let overflow = line.char_indices().find(|&(at, c)| {
            used += width(c.encode_utf8(&mut [0; 4]));
            used > columns && at > 0
        });
        let Some((end, _)) = overflow else { return rows.push(line.to_owned()) };
        let end = line[..end].rfind(' ').filter(|&space| space > end / 2).unwrap_or(end);
        rows.push(line[..end].to_owned());
        line = line[end..].trim_start();
    }
}

/// All that a screen shows, at any size.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) pictures: Vec<Picture>,
    /// The board for a screen that no picture fits.
    pub(super) board: String,
    /// What has been written since the last input.
    pub(super) messages: Vec<u8>,
    /// Whether the messages answer a command. If so, they cover the board rather than be cut.
    pub(super) is_answer: bool,
    /// How many rows of such an answer are above the screen.
    pub(super) scrolled: usize,
}

pub(super) struct Layout<'a> {
    /// The rows above the prompt.
    pub(super) rows: Vec<String>,
    pub(super) picture: Option<&'a Picture>,
    /// How far the answer can be scrolled, if it covers the board.
    pub(super) most_scrolled: Option<usize>,
}

impl Contents {
    pub(super) fn choices(&self) -> &[String] {
        self.pictures.first().map_or(&[], Picture::choices)
    }

    pub(super) fn lay_out(&self, (columns, height): (usize, usize)) -> Layout<'_> {
        let fits = |picture: &&Picture| {
            picture.columns() <= columns && picture.text().lines().count() + SPARE_ROWS <= height
        };
        let picture = self.pictures.iter().find(fits);
        let board = picture.map_or(self.board.as_str(), Picture::text);
        let mut rows =
            Vec::from_iter(board.lines().take(height.saturating_sub(2)).map(str::to_owned));
        let mut messages = Vec::new();
        for line in visible_lines(&String::from_utf8_lossy(&self.messages)) {
            wrap(line, columns, &mut messages);
        }
        let room = height - 1 - rows.len();
        if self.is_answer && messages.len() > room {
            return self.page(messages, height);
        }
        messages.drain(..messages.len().saturating_sub(room));
        // The prompt keeps its place unless there is much to say.
        messages.resize(messages.len().max(room.min(SPARE_ROWS)), String::new());
        rows.extend(messages);
        Layout { rows, picture, most_scrolled: None }
    }

    fn page(&self, answer: Vec<String>, height: usize) -> Layout<'_> {
        let room = height.saturating_sub(2);
        let most = answer.len().saturating_sub(room);
        let mut rows = Vec::from_iter(answer.into_iter().skip(self.scrolled.min(most)).take(room));
        let keys = match most {
            0 => "",
            _ if self.scrolled < most => "Space shows more. ",
            _ => "Up scrolls back. ",
        };
        rows.push(format!("-- {keys}Enter goes back to the board. --"));
        Layout { rows, picture: None, most_scrolled: Some(most) }
    }
}

/// Returns as much of the prompt and the typed `line` as fits, and the cursor's column in that. The
/// cursor is `cursor` columns into the line.
pub(super) fn prompt_row(
    prompt: &str,
    line: &str,
    cursor: usize,
    columns: usize,
) -> (String, usize) {
    let mut cursor = width(prompt) + cursor;
    let mut chars = prompt.chars().chain(line.chars());
    while cursor >= columns
        && let Some(hidden) = chars.next()
    {
        cursor -= width(hidden.encode_utf8(&mut [0; 4])).min(cursor);
    }
    (chars.collect(), cursor)
}
