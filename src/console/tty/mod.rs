//! A real terminal: line editing, and signals.

mod editor;
mod interrupt;
mod prompt;

pub use interrupt::Interrupt;
pub use prompt::Prompt;
