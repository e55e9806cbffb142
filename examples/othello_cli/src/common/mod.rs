//! What the console shares with the other commands.

pub mod board;
pub mod book;
pub mod cells;
pub mod dealt;
pub mod exit;
pub mod game_file;
pub mod interrupt;
pub mod name_lists;
pub mod names;
pub mod new_file;
pub mod new_games;
pub mod progress;
pub mod review;
pub mod seconds;
