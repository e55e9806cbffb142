use super::editor::{Edited, Editor};
use super::interrupt::{Interrupt, POLL};
use super::layout::{self, Contents};
use super::modes;
use crate::console::{picture::Picture, terminal::Terminal};
use crate::search::Limits;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use crossterm::terminal::{Clear, ClearType};
use crossterm::{queue, style::Print};
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use std::{fmt, thread};

/// How long a board stays before the next replaces it unasked, so that each move can be seen.
const GLANCE: Duration = Duration::from_millis(350);
/// How many rows a notch of the mouse's wheel scrolls.
const WHEEL_ROWS: isize = 3;

/// The whole terminal as a [`Terminal`]. The board stays at the top, with the messages and the
/// prompt below it. It follows a resize, and an answer that is too long gets a page of its own.
///
/// If the front has [pictures](crate::console::Front::pictures), it takes clicks and Tab too. When
/// it is dropped, or at a panic, the terminal is put back. Dropping it then prints the last board
/// and what was said after that.
///
/// ```no_run
/// use flipside::console::{Console, Interrupt, Prompt, Screen};
/// use flipside::Othello;
///
/// let interrupt = Interrupt::watch(std::time::Duration::from_secs(10), || {})?;
/// let mut console = Console::new(Othello::new(), |game: &Othello| game.diagram().to_string());
/// match Screen::open(&interrupt)? {
///     Some(mut screen) => console.run_on(&mut screen)?,
///     None => console.run_on(&mut Prompt::new(&interrupt, std::io::stdout()))?,
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Screen {
    interrupt: Interrupt,
    /// With the time of each. They are read on a thread of their own, so that Ctrl-C stops a search.
    events: Receiver<io::Result<(Event, Instant)>>,
    editor: Editor,
    contents: Contents,
    /// What has been written since the last board.
    last_words: Vec<u8>,
    /// When the board was shown, and whether there has been a question since.
    shown_at: Option<Instant>,
    has_asked: bool,
}

fn is_ctrl_c(key: KeyEvent) -> bool {
    (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL)
}

fn read_events(
    events: &Sender<io::Result<(Event, Instant)>>,
    interrupt: &Interrupt,
) -> io::Result<()> {
    while modes::is_full_screen() {
        match event::poll(POLL)?.then(event::read).transpose()? {
            Some(Event::Key(key)) if is_ctrl_c(key) => interrupt.press_ctrl_c(),
            Some(Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })) | None => {}
            Some(event) => _ = events.send(Ok((event, Instant::now()))),
        }
    }
    Ok(())
}

impl Screen {
    /// Takes the terminal over. Returns `None` if the input or the output is a pipe, or the terminal
    /// is dumb.
    ///
    /// # Errors
    ///
    /// Fails if the terminal refuses, or no thread can be started.
    pub fn open(interrupt: &Interrupt) -> io::Result<Option<Self>> {
        if !modes::can_move_the_cursor() {
            return Ok(None);
        }
        modes::enter_full_screen()?;
        let (sender, events) = mpsc::channel();
        let screen = Self {
            interrupt: interrupt.clone(),
            events,
            editor: Editor::default(),
            contents: Contents::default(),
            last_words: Vec::new(),
            shown_at: None,
            has_asked: false,
        };
        let interrupt = interrupt.clone();
        let read =
            move || read_events(&sender, &interrupt).map_err(|error| sender.send(Err(error)));
        thread::Builder::new().spawn(read)?;
        Ok(Some(screen))
    }

    /// Draws everything, over what was there, so that nothing flickers.
    fn paint(&self, prompt: Option<&str>) -> io::Result<()> {
        if !modes::is_full_screen() {
            return Err(io::Error::other("a panic has closed the screen"));
        }
        let size = modes::size();
        let layout = self.contents.lay_out(size);
        let line = &self.editor.line;
        let (last_row, cursor) = prompt.map_or_else(Default::default, |prompt| {
            layout::prompt_row(prompt, line.value(), line.visual_cursor(), size.0)
        });
        let at = |column: usize, row: usize| MoveTo(column as u16, row as u16);
        let mut frame = Vec::new();
        queue!(frame, Hide)?;
        for (row, text) in layout.rows.iter().enumerate() {
            queue!(frame, at(0, row), Clear(ClearType::CurrentLine), Print(text))?;
        }
        // Brackets show the square that Tab has come to, or that has been typed.
        let targets = layout.picture.iter().flat_map(|picture| &picture.targets);
        for target in targets.filter(|target| target.line.eq_ignore_ascii_case(line.value())) {
            let (left, right) = (target.columns.start, target.columns.end.saturating_sub(1));
            for row in target.rows.clone() {
                queue!(frame, at(left, row), Print('['), at(right, row), Print(']'))?;
            }
        }
        let row = layout.rows.len();
        queue!(frame, at(0, row), Clear(ClearType::FromCursorDown), Print(last_row))?;
        if prompt.is_some() {
            queue!(frame, at(cursor, row), Show)?;
        }
        let mut terminal = io::stdout().lock();
        terminal.write_all(&frame).and_then(|()| terminal.flush())
    }

    /// Returns the outcome if `event` ends the line.
    fn obey(&mut self, event: &Event, when: Instant) -> Option<Edited> {
        let size = modes::size();
        let layout = self.contents.lay_out(size);
        let page = size.1.saturating_sub(3).max(1) as isize;
        let is_paging = layout.most_scrolled.is_some() && self.editor.line.value().is_empty();
        let rows = match *event {
            Event::Key(key) if key.is_release() => return None,
            Event::Key(key) => match key.code {
                KeyCode::PageDown | KeyCode::Char(' ') if is_paging => page,
                KeyCode::PageUp if is_paging => -page,
                KeyCode::Down if is_paging => 1,
                KeyCode::Up if is_paging => -1,
                KeyCode::Esc if is_paging => return Some(Edited::Line(String::new())),
                _ => return self.editor.press(key, self.contents.choices()),
            },
            Event::Mouse(MouseEvent { kind, column, row, .. }) => match kind {
                MouseEventKind::ScrollDown => WHEEL_ROWS,
                MouseEventKind::ScrollUp => -WHEEL_ROWS,
                // An earlier click was aimed at another board.
                MouseEventKind::Down(MouseButton::Left) if Some(when) >= self.shown_at => {
                    let line = layout.picture?.line_at(column.into(), row.into())?;
                    return Some(Edited::Line(line.to_owned()));
                }
                _ => return None,
            },
            _ => return None,
        };
        let most = layout.most_scrolled.unwrap_or(0);
        self.contents.scrolled =
            self.contents.scrolled.min(most).saturating_add_signed(rows).min(most);
        None
    }
}

/// Messages are kept, and shown at a flush or with the next question.
impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.contents.messages.extend(bytes);
        self.last_words.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.paint(None)
    }
}

impl Terminal for Screen {
    fn screen(&mut self) -> &mut dyn Write {
        self
    }

    /// Gives `None` at Ctrl-D or at a signal.
    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        let prompt = format!("{question} ");
        self.has_asked = true;
        self.paint(Some(&prompt))?;
        while !self.interrupt.is_raised() {
            let (event, when) = match self.events.recv_timeout(POLL) {
                Ok(event) => event?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            match self.obey(&event, when) {
                Some(Edited::Line(line)) => {
                    self.editor.start_over();
                    self.contents.messages.clear();
                    (self.contents.is_answer, self.contents.scrolled) = (true, 0);
                    return Ok(Some(line));
                }
                Some(Edited::EndOfInput | Edited::CtrlC) => break,
                None => self.paint(Some(&prompt))?,
            }
        }
        Ok(None)
    }

    fn show_board(&mut self, board: &str) -> io::Result<()> {
        if let Some(shown_at) = self.shown_at.filter(|_| !self.has_asked) {
            thread::sleep(GLANCE.saturating_sub(shown_at.elapsed()));
        }
        board.clone_into(&mut self.contents.board);
        self.contents.is_answer = false;
        self.last_words.clear();
        (self.shown_at, self.has_asked) = (Some(Instant::now()), false);
        self.paint(None)
    }

    fn set_pictures(&mut self, pictures: Vec<Picture>) {
        self.contents.pictures = pictures;
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn interruption(&self) -> Limits {
        self.interrupt.limits()
    }

    fn resume(&mut self) {
        self.interrupt.resume();
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        modes::restore();
        let last_words = String::from_utf8_lossy(&self.last_words);
        for line in self.contents.board.lines().chain(layout::visible_lines(&last_words)) {
            let _ = writeln!(io::stdout(), "{line}");
        }
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screen").finish_non_exhaustive()
    }
}
