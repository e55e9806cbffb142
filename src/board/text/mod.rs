//! Boards and whole games as text.

pub(crate) mod diagram;
pub(crate) mod error;
pub(crate) mod notation;
pub(crate) mod replay;
pub(crate) mod transcript;
