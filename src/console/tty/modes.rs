//! The terminal's modes, which must be put back on every way out.

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor::Show, execute};
use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// For a terminal that doesn't give its size.
const USUAL_SIZE: (u16, u16) = (80, 24);

static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

pub(super) fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub(super) fn can_move_the_cursor() -> bool {
    is_interactive() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Returns the columns and the rows.
pub(super) fn size() -> (usize, usize) {
    let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
    let (columns, rows) = size.unwrap_or(USUAL_SIZE);
    (columns.into(), rows.into())
}

pub(super) fn is_full_screen() -> bool {
    IS_FULL_SCREEN.load(Relaxed)
}

pub(super) fn enter_full_screen() -> io::Result<()> {
    // A panic's message would vanish with the alternate screen, so that is left first.
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            earlier(panic);
        }));
    });
    terminal::enable_raw_mode()?;
    IS_FULL_SCREEN.store(true, Relaxed);
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)
        .inspect_err(|_| restore())
}

/// Leaves any mode that was entered. If that fails, the terminal has gone.
pub(super) fn restore() {
    if IS_FULL_SCREEN.swap(false, Relaxed) {
        let _ =
            execute!(io::stdout(), DisableMouseCapture, EnableLineWrap, Show, LeaveAlternateScreen);
    }
    let _ = terminal::disable_raw_mode();
}
