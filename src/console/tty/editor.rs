//! Edits one line, with the usual keys and a history.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::{Input, InputRequest};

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
pub(super) fn width(text: &str) -> usize {
    Input::new(text.to_owned()).visual_cursor()
}

#[derive(Default)]
pub(super) struct Editor {
    pub(super) line: Input,
    history: Vec<String>,
    /// How far back in the history the line is from, and what was being typed before that.
    recalled: Option<(usize, String)>,
    /// What had been typed before the first of a run of Tabs.
    stem: Option<String>,
}

impl Editor {
    /// Returns the outcome if `key` ends the line. Tab goes through those of `choices` that start
    /// with what is typed.
    pub(super) fn press(&mut self, key: KeyEvent, choices: &[String]) -> Option<Edited> {
        if key.is_release() {
            return None;
        }
        let stem = self.stem.take();
        let edited = match (key.code, key.modifiers) {
            // What was typed ahead has a line feed for Enter.
            (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => {
                let line = self.line.value().to_owned();
                if !line.is_empty() && self.history.last() != Some(&line) {
                    self.history.push(line.clone());
                }
                Edited::Line(line)
            }
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Edited::CtrlC,
            (KeyCode::Char('d'), KeyModifiers::CONTROL) if self.line.value().is_empty() => {
                Edited::EndOfInput
            }
            (code, _) => {
                match code {
                    KeyCode::Up | KeyCode::Down => self.recall(code == KeyCode::Up),
                    KeyCode::Tab | KeyCode::BackTab if !choices.is_empty() => {
                        self.choose(choices, stem, code == KeyCode::Tab);
                    }
                    KeyCode::Esc => self.start_over(),
                    _ => _ = request(key).map(|request| self.line.handle(request)),
                }
                return None;
            }
        };
        self.line.handle(InputRequest::GoToEnd);
        Some(edited)
    }

    /// Empties the line, and keeps the history.
    pub(super) fn start_over(&mut self) {
        *self = Self { history: std::mem::take(&mut self.history), ..Self::default() };
    }

    fn recall(&mut self, is_older: bool) {
        let (back, typed) =
            self.recalled.take().unwrap_or_else(|| (0, self.line.value().to_owned()));
        let back = if is_older { self.history.len().min(back + 1) } else { back.saturating_sub(1) };
        self.line =
            Input::new(self.history.get(self.history.len() - back).unwrap_or(&typed).clone());
        self.recalled = (back > 0).then_some((back, typed));
    }

    fn choose(&mut self, choices: &[String], stem: Option<String>, is_forward: bool) {
        let stem = stem.unwrap_or_else(|| self.line.value().trim().to_lowercase());
        let mut fitting = Vec::from_iter(
            choices.iter().filter(|choice| choice.to_lowercase().starts_with(&stem)),
        );
        if !is_forward {
            fitting.reverse();
        }
        let next = fitting.iter().skip_while(|&&choice| choice != self.line.value()).nth(1);
        if let Some(&choice) = next.or(fitting.first()) {
            self.line = Input::new(choice.clone());
        }
        self.stem = Some(stem);
    }
}
