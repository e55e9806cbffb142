//! A window onto the input that slides along it.

use super::decode::{Decoder, Encoding};
use super::detect::hides_narrow_game;
use super::scan::Window;
use crate::records::{Location, ReadErrorKind};
use std::io::{BufRead, ErrorKind, Read};

pub(in crate::records) struct Source<R> {
    input: Decoder<R>,
    buffer: Vec<u8>,
    start: usize,
    /// The lines of text, or the bytes of a binary file, before the window.
    passed: u64,
    /// How many bytes of the input so far come after its last line end.
    open_line: usize,
    ended: bool,
    /// Why the input ended, unless it ended well.
    pub(in crate::records) failure: Option<ReadErrorKind>,
}

impl<R: Read> Source<R> {
    /// Starts with the input taken as binary.
    pub(in crate::records) fn new(input: R) -> Self {
        Self {
            input: Decoder::new(input),
            buffer: Vec::new(),
            start: 0,
            passed: 0,
            open_line: 0,
            ended: false,
            failure: None,
        }
    }

    /// Takes the input as text instead. Nothing has been consumed yet.
    pub(in crate::records) fn decode_as_text(&mut self) {
        let read = std::mem::take(&mut self.buffer);
        self.input.restart_as(Encoding::of_text(&read), read, self.ended);
        self.open_line = 0;
        self.take_decoded();
        if self.ended {
            self.end();
        }
    }

    pub(in crate::records) fn window(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(in crate::records) fn view(&self, before_first_game: bool) -> Window<'_> {
        Window {
            bytes: self.window(),
            open_line: self.open_line,
            is_last: self.ended,
            before_first_game,
        }
    }

    pub(in crate::records) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Reads until the window holds `len` bytes or the input ends.
    pub(in crate::records) fn fill(&mut self, len: usize) {
        while self.window().len() < len && !self.ended {
            self.buffer.drain(..std::mem::take(&mut self.start));
            match self.input.fill_buf() {
                Ok([]) => self.end(),
                Ok(_) => self.take_decoded(),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error.into());
                    self.ended = true;
                }
            }
        }
    }

    fn take_decoded(&mut self) {
        let new = self.input.buffer();
        let after_last = new.iter().rev().position(|&byte| byte == b'\n');
        self.open_line = after_last.unwrap_or(self.open_line.saturating_add(new.len()));
        self.buffer.extend_from_slice(new);
        self.input.consume(new.len());
    }

    pub(in crate::records) fn into_inner(self) -> R {
        self.input.input
    }

    fn end(&mut self) {
        self.ended = true;
        if self.input.is_inside_a_character() {
            self.failure.get_or_insert(ReadErrorKind::CutOff);
        }
    }

    /// Reads some more. A long window grows by half, so parsing it again each time stays linear; a
    /// short one takes what has arrived, so a live stream isn't kept waiting.
    pub(in crate::records) fn grow(&mut self) {
        let len = self.window().len();
        self.fill(if len < 4096 { len + 1 } else { len + len / 2 });
    }

    /// Tells whether the next `len` bytes of a text hold something in another encoding, or binary
    /// data, which may be a file that was joined on. One stray zero can get into any text.
    pub(in crate::records) fn has_foreign_bytes(&self, len: usize) -> bool {
        let text = &self.window()[..len];
        let has_zeros = text.contains(&0) && text.iter().filter(|&&byte| byte == 0).count() > 1;
        !self.input.is_binary() && (has_zeros || self.input.is_wide() && hides_narrow_game(text))
    }

    fn distance(&self, len: usize) -> u64 {
        if self.input.is_binary() {
            return len as u64;
        }
        // Counting in bytes lets the compiler use whole vectors.
        let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        self.window()[..len].chunks(128).map(|part| u64::from(count(part))).sum()
    }

    pub(in crate::records) fn consume(&mut self, len: usize) {
        self.passed += self.distance(len);
        self.start += len;
    }

    /// Consumes up to the first two neighbouring bytes that `stop` accepts, or all of the input.
    pub(in crate::records) fn consume_until(&mut self, mut stop: impl FnMut([u8; 2]) -> bool) {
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

    pub(in crate::records) fn locate(&self, offset: usize) -> Location {
        let passed = self.passed + self.distance(offset.min(self.window().len()));
        if self.input.is_binary() { Location::Byte(passed) } else { Location::Line(passed + 1) }
    }
}
