//! The record readers and writers, through the public API.
#![cfg(feature = "records")]

mod boards;
mod damage;
mod dialects;
mod faults;
mod finding;
mod notes;
mod pasted;
mod properties;
mod sgf;
mod silence;
mod tables;
mod variations;
mod writing;

use flipside::records::{Format, Loss, ReadError, ReadErrorKind, Reader, Record, Writer};
use flipside::{History, Othello};
use std::io::{self, Cursor, Read};

/// Black must pass after these moves.
const MUST_PASS: &str = "c4c3f5b4a4a5b2a3";
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
const FORMATS: [Format; 6] =
    [Format::Wthor, Format::Ggf, Format::Sgf, Format::Pgn, Format::Transcripts, Format::Obf];

/// Gives its bytes in pieces of this size, so that records and characters are split between reads.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.1.min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

fn items(input: impl Read) -> Vec<Result<Record, ReadError>> {
    Reader::new(input).map_or_else(|error| vec![Err(error)], Iterator::collect)
}

fn records(input: impl AsRef<[u8]>) -> Vec<Record> {
    items(input.as_ref()).into_iter().map(Result::unwrap).collect()
}

/// Returns each game's transcript, or its error, and checks that the reads' size changes nothing.
fn summary(input: impl AsRef<[u8]>) -> Vec<String> {
    let describe = |item: Result<Record, ReadError>| match item {
        Ok(record) => record.history().transcript(),
        Err(error) => error.to_string(),
    };
    let at_once: Vec<_> = items(input.as_ref()).into_iter().map(describe).collect();
    let trickled: Vec<_> = items(Trickle(input.as_ref(), 1)).into_iter().map(describe).collect();
    assert_eq!(at_once, trickled);
    at_once
}

fn is_cut_off(item: &Result<Record, ReadError>) -> bool {
    item.as_ref().is_err_and(|error| matches!(error.kind(), ReadErrorKind::CutOff))
}

fn game_from(start: Othello, transcript: &str) -> Record {
    let mut history = History::new(start);
    history.apply_transcript(transcript).unwrap();
    Record::new(history)
}

fn game(transcript: &str) -> Record {
    game_from(Othello::new(), transcript)
}

fn written(format: Format, records: &[Record]) -> (Vec<u8>, Vec<Loss>) {
    let mut writer = Writer::seekable(Cursor::new(Vec::new()), format).unwrap();
    let losses = records.iter().flat_map(|record| writer.write(record).unwrap()).collect();
    (writer.finish().unwrap().into_inner(), losses)
}

/// A .wtb file of 1999, with tournament 1, players 1 and 2, and a score of 40 in each game.
fn wthor(count: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![20, 1, 2, 3, count, 0, 0, 0, 0, 0, 0xcf, 0x07, 8, 0, 22, 0];
    for moves in games {
        let end = bytes.len() + 68;
        bytes.extend([1, 0, 1, 0, 2, 0, 40, 36].iter().chain(*moves));
        bytes.resize(end, 0);
    }
    bytes
}

/// A .jou or .trn file.
fn name_list(width: usize, names: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![20, 1, 2, 3, 0, 0, 0, 0, names.len() as u8, 0, 0, 0, 0, 0, 0, 0];
    for name in names {
        bytes.extend(name.iter().chain(std::iter::repeat(&0)).take(width));
    }
    bytes
}
