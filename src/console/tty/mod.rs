//! A real terminal: line editing, a board that stays in place, and signals.

mod editor;
mod inline;
mod interrupt;
mod layout;
mod modes;
mod prompt;
mod screen;

pub use interrupt::Interrupt;
pub use prompt::Prompt;
pub use screen::Screen;
