//! The tuned search of the standard game: midgame, endgame, their tables and their threads.

mod confidence;
mod deepening;
mod endgame;
mod entries;
mod midgame;
mod question;
mod ranking;
mod root;
mod search;
mod searcher;
mod selectivity;
mod sharing;
mod table;
mod tables;

pub(super) use searcher::{Aim, Searcher};
