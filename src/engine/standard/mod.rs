//! The tuned search of the standard game: midgame, endgame, their transposition tables and their
//! threads.

mod confidence;
mod deepening;
mod endgame;
mod entries;
mod midgame;
mod move_picker;
mod null_window;
mod parallel;
mod root;
mod search;
mod searcher;
mod selectivity;
mod tables;
mod transposition_table;

pub(super) use searcher::{Aim, Searcher};
