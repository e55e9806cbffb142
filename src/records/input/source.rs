//! A window onto the input that slides along it.

use super::scan::{Fault, Window};
use crate::board::Rules;
use crate::records::{Location, ReadErrorKind};
use std::io::{ErrorKind, Read};

const CHUNK: usize = 64 << 10;

pub(crate) struct Source<R> {
    input: R,
    chunk: Vec<u8>,
    /// In text, every line end becomes a line feed.
    is_text: bool,
    after_carriage_return: bool,
    buffer: Vec<u8>,
    start: usize,
    /// The lines of text, or the bytes of a binary file, before the window.
    passed: u64,
    /// How many bytes of the input so far come after its last line end.
    open_line: usize,
    ended: bool,
    pub(crate) rules: Rules,
    /// Why the input ended, unless it ended well.
    pub(crate) failure: Option<ReadErrorKind>,
}

impl<R: Read> Source<R> {
    /// Starts with the input taken as binary.
    pub(crate) fn new(input: R) -> Self {
        Self {
            input,
            chunk: vec![0; CHUNK],
            is_text: false,
            after_carriage_return: false,
            buffer: Vec::new(),
            start: 0,
            passed: 0,
            open_line: 0,
            ended: false,
            rules: Rules::STANDARD,
            failure: None,
        }
    }

    /// Takes the input as text instead. Nothing has been consumed yet.
    pub(crate) fn take_as_text(&mut self) {
        (self.is_text, self.open_line) = (true, 0);
        self.find_line_ends(0);
    }

    pub(crate) fn window(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(crate) fn view(&self, before_first_game: bool) -> Window<'_> {
        let bytes = self.window();
        let open_line = self.open_line;
        let is_last = self.ended;
        Window { bytes, open_line, is_last, before_first_game, rules: self.rules }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Reads until the window holds `len` bytes or the input ends.
    pub(crate) fn fill(&mut self, len: usize) {
        while self.window().len() < len && !self.ended {
            self.buffer.drain(..std::mem::take(&mut self.start));
            match self.input.read(&mut self.chunk) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.buffer.extend_from_slice(&self.chunk[..count]);
                    self.find_line_ends(self.buffer.len() - count);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => (self.failure, self.ended) = (Some(error.into()), true),
            }
        }
    }

    /// The bytes from offset `new` of the buffer have just come.
    fn find_line_ends(&mut self, new: usize) {
        if self.is_text && (self.after_carriage_return || self.buffer[new..].contains(&b'\r')) {
            for byte in self.buffer.split_off(new) {
                let follows = std::mem::replace(&mut self.after_carriage_return, byte == b'\r');
                if !(follows && byte == b'\n') {
                    self.buffer.push(if byte == b'\r' { b'\n' } else { byte });
                }
            }
        }
        let after_last = self.buffer[new..].iter().rev().position(|&byte| byte == b'\n');
        self.open_line =
            after_last.unwrap_or(self.open_line.saturating_add(self.buffer.len() - new));
    }

    pub(crate) fn into_inner(self) -> R {
        self.input
    }

    /// Reads more input. A long window grows by half, so that parsing it again each time stays
    /// linear. A short one takes whatever has arrived, so that a live stream isn't kept waiting.
    pub(crate) fn grow(&mut self) {
        let len = self.window().len();
        self.fill(if len < 4096 { len + 1 } else { len + len / 2 });
    }

    /// Returns the fault if the next `len` bytes of a text are not UTF-8.
    pub(crate) fn encoding_fault(&self, len: usize) -> Option<Fault> {
        self.is_text.then(|| Fault::of_encoding(&self.window()[..len]))?
    }

    fn distance(&self, len: usize) -> u64 {
        if !self.is_text {
            return len as u64;
        }
        // Counting in bytes lets the compiler vectorise the loop.
        let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        self.window()[..len].chunks(128).map(|part| u64::from(count(part))).sum()
    }

    pub(crate) fn consume(&mut self, len: usize) {
        self.passed += self.distance(len);
        self.start += len;
    }

    /// Consumes up to the first two neighbouring bytes that `stop` accepts, or all of the input.
    pub(crate) fn consume_until(&mut self, mut stop: impl FnMut([u8; 2]) -> bool) {
        loop {
            self.fill(2);
            let window = self.window();
            match window.windows(2).position(|pair| stop([pair[0], pair[1]])) {
                Some(offset) => return self.consume(offset),
                None if self.ended => return self.consume(window.len()),
                None => self.consume(window.len() - 1),
            }
        }
    }

    pub(crate) fn locate(&self, offset: usize) -> Location {
        let passed = self.passed + self.distance(offset.min(self.window().len()));
        if self.is_text { Location::Line(passed + 1) } else { Location::Byte(passed) }
    }
}
