//! Transcripts and positions, which one file may mix.
//!
//! Each line is split into [tokens](token) once, and each token gets a [role](run). The lines
//! around it decide the rest: which column of a [table] has the moves, whether a [game] is wrapped
//! over several lines, and which game the [fields] belong to.

mod diagram;
mod fields;
mod game;
mod header;
pub(crate) mod line;
mod parser;
mod position;
pub(crate) mod row;
mod run;
mod table;
mod token;
pub(crate) mod write;

pub(crate) use parser::Parser;
