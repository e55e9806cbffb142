//! The opening book.

mod file;
mod graph;
mod growth;
mod play;
mod study;

pub use file::BookError;
pub use graph::{Book, BookMove};
pub use study::Study;
