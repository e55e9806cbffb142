//! Othello game files: WTHOR, GGF, SGF, PGN, lists of transcripts, and OBF.
//!
//! A [`Reader`] detects the format and yields one [`Record`] at a time, replayed and checked, in
//! constant memory. A [`Writer`] reports whatever its format can't hold. A [`GameFilter`] finds
//! games, and a [`GameIndex`] tells what was played in a position.
//!
//! ```
//! use flipside::records::{Format, Reader, Writer};
//!
//! let ggf = "(;GM[Othello]PB[first]PW[second]B[F5]W[D6];) (;GM[Othello]B[A1];)";
//! let mut pgn = Writer::new(Vec::new(), Format::Pgn)?;
//! for record in Reader::new(ggf.as_bytes())? {
//!     match record {
//!         Ok(record) => assert!(pgn.write(&record)?.is_empty()),
//!         Err(error) => assert_eq!(
//!             error.to_string(),
//!             "game 2, line 1: move 1 (A1): a disc there flips nothing"
//!         ),
//!     }
//! }
//! assert!(String::from_utf8(pgn.finish()?)?.contains("1. f5 d6 *"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! One record may take up 1 MiB, and variations may nest 256 deep.

mod calendar;
mod error;
mod finding;
mod format;
mod formats;
mod heading;
mod input;
mod loss;
mod notes;
mod parsed;
mod parser;
mod reader;
mod record;
mod replay;
mod result;
#[cfg(feature = "serde")]
mod serde;
mod variations;
mod writer;

pub use error::{Location, ReadError, ReadErrorKind, WriteError};
pub use finding::{GameFilter, GameIndex, NextMove};
pub use format::Format;
pub use formats::wthor::names::WthorNames;
pub use loss::{Field, Loss};
#[cfg(feature = "protocol")]
pub(crate) use notes::duration;
pub use reader::Reader;
pub use record::Record;
pub use result::{Ending, RecordedResult};
pub use writer::Writer;

const MAX_RECORD_BYTES: usize = 1 << 20;
/// More than a game has plies, so that every tree fits.
const MAX_VARIATION_DEPTH: usize = 256;
