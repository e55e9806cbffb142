//! Edits a line where the cursor is, below whatever has been printed.

use super::editor::{Edited, Editor, width};
use super::modes;
use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::event::{self, Event};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{queue, style::Print};
use std::io::{self, Write};
use tui_input::Input;

/// Draws the line again, which may wrap. It starts `indent` columns in, and the cursor is now
/// `cursor` columns into it.
fn redraw(line: &Input, indent: usize, cursor: usize) -> io::Result<()> {
    let (columns, _) = modes::size();
    let mut screen = io::stdout().lock();
    let go_back = |screen: &mut io::StdoutLock<'_>, from: usize, to: usize| {
        let rows = (indent + from) / columns - (indent + to) / columns;
        if rows > 0 {
            queue!(screen, MoveUp(rows as u16))?;
        }
        queue!(screen, MoveToColumn(((indent + to) % columns) as u16))
    };
    go_back(&mut screen, cursor, 0)?;
    // The space makes the terminal wrap a line that ends exactly at its edge.
    queue!(screen, Clear(ClearType::FromCursorDown), Print(line.value()), Print(' '))?;
    go_back(&mut screen, width(line.value()), line.visual_cursor())?;
    screen.flush()
}

/// The terminal is in raw mode, and shows `prompt`. It ends with the cursor after the line.
pub(super) fn edit(editor: &mut Editor, prompt: &str) -> io::Result<Edited> {
    loop {
        let Event::Key(key) = event::read()? else { continue };
        let cursor = editor.line.visual_cursor();
        let edited = editor.press(key, &[]);
        redraw(&editor.line, width(prompt), cursor)?;
        if let Some(edited) = edited {
            editor.start_over();
            return Ok(edited);
        }
    }
}
