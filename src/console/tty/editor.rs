//! Edits one line, with the usual keys and a history.

use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{queue, style::Print};
use std::io::{self, Write};
use tui_input::{Input, InputRequest};

const USUAL_COLUMNS: u16 = 80;

pub(super) enum Edited {
    Line(String),
    EndOfInput,
    CtrlC,
}

fn request(key: KeyEvent) -> Option<InputRequest> {
    use KeyCode::{Backspace, Char, Delete, End, Home, Left, Right, Tab};
    const CONTROL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT: KeyModifiers = KeyModifiers::ALT;
    Some(match (key.code, key.modifiers) {
        (Left, CONTROL | ALT) | (Char('b'), ALT) => InputRequest::GoToPrevWord,
        (Right, CONTROL | ALT) | (Char('f'), ALT) => InputRequest::GoToNextWord,
        (Backspace, ALT) | (Char('w'), CONTROL) => InputRequest::DeletePrevWord,
        (Left, _) | (Char('b'), CONTROL) => InputRequest::GoToPrevChar,
        (Right, _) | (Char('f'), CONTROL) => InputRequest::GoToNextChar,
        (Home, _) | (Char('a'), CONTROL) => InputRequest::GoToStart,
        (End, _) | (Char('e'), CONTROL) => InputRequest::GoToEnd,
        (Backspace, _) | (Char('h'), CONTROL) => InputRequest::DeletePrevChar,
        (Delete, _) | (Char('d'), CONTROL) => InputRequest::DeleteNextChar,
        (Char('k'), CONTROL) => InputRequest::DeleteTillEnd,
        (Char('u'), CONTROL) => InputRequest::DeleteLine,
        (Char(_), CONTROL | ALT) => return None,
        (Char(c), _) if !c.is_control() => InputRequest::InsertChar(c),
        (Tab, _) => InputRequest::InsertChar(' '),
        _ => return None,
    })
}

/// Returns how many columns `text` takes.
fn width(text: &str) -> usize {
    Input::new(text.to_owned()).visual_cursor()
}

/// Draws the line again, which may wrap. It starts `indent` columns in, and the cursor is now
/// `cursor` columns into it.
fn redraw(line: &Input, indent: usize, cursor: usize) -> io::Result<()> {
    let columns = terminal::size().ok().map(|(columns, _)| columns).filter(|&columns| columns > 0);
    let columns = usize::from(columns.unwrap_or(USUAL_COLUMNS));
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

#[derive(Default)]
pub(super) struct Editor {
    history: Vec<String>,
}

impl Editor {
    /// The terminal is in raw mode, and shows `prompt`. It ends with the cursor after the line.
    pub(super) fn edit(&mut self, prompt: &str) -> io::Result<Edited> {
        let indent = width(prompt);
        let mut line = Input::default();
        // The history, and last the line that is being typed.
        let mut lines = [&self.history[..], &[String::new()]].concat();
        let mut shown = self.history.len();
        let edited = loop {
            let Event::Key(key) = event::read()? else { continue };
            let cursor = line.visual_cursor();
            match (key.code, key.modifiers) {
                _ if key.is_release() => continue,
                // What was typed ahead has a line feed for Enter.
                (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => {
                    break Edited::Line(line.value().to_owned());
                }
                (KeyCode::Char('c'), KeyModifiers::CONTROL) => break Edited::CtrlC,
                (KeyCode::Char('d'), KeyModifiers::CONTROL) if line.value().is_empty() => {
                    break Edited::EndOfInput;
                }
                (code @ (KeyCode::Up | KeyCode::Down), _) => {
                    lines[shown] = line.value().to_owned();
                    let next =
                        if code == KeyCode::Up { shown.saturating_sub(1) } else { shown + 1 };
                    shown = next.min(self.history.len());
                    line = Input::new(lines[shown].clone());
                }
                _ => _ = request(key).map(|request| line.handle(request)),
            }
            redraw(&line, indent, cursor)?;
        };
        let cursor = line.visual_cursor();
        line.handle(InputRequest::GoToEnd);
        redraw(&line, indent, cursor)?;
        if !line.value().is_empty() && self.history.last().is_none_or(|last| last != line.value()) {
            self.history.push(line.value().to_owned());
        }
        Ok(edited)
    }
}
