//! What several commands share.

pub mod agents;
pub mod arrays;
pub mod book_file;
pub mod memory;
pub mod npy;
pub mod threads;

pub use flipside_cli::common::*;
