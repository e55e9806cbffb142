//! A window onto the input that slides along it.

use super::{
    Location, ReadErrorKind,
    encoding::{Decoder, Encoding},
};
use std::io::{ErrorKind, Read};

const CHUNK: usize = 64 << 10;

pub(super) struct Source<R> {
    input: R,
    chunk: Vec<u8>,
    decoder: Decoder,
    buffer: Vec<u8>,
    start: usize,
    /// The lines of text, or the bytes of a binary file, before the window.
    passed: u64,
    /// How many bytes of the input so far come after its last line end.
    pub(super) open_line: usize,
    ended: bool,
    /// Why the input ended, unless it ended well.
    pub(super) failure: Option<ReadErrorKind>,
}

impl<R: Read> Source<R> {
    /// Starts with the input taken as binary.
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            chunk: vec![0; CHUNK],
            decoder: Decoder::new(Encoding::Binary),
            buffer: Vec::new(),
            start: 0,
            passed: 0,
            open_line: 0,
            ended: false,
            failure: None,
        }
    }

    /// Takes the input as text instead. Nothing has been consumed yet.
    pub(super) fn decode_as(&mut self, encoding: Encoding) {
        self.decoder = Decoder::new(encoding);
        self.decoder.decode(&std::mem::take(&mut self.buffer), &mut self.buffer);
        self.open_line = 0;
        self.note_line_ends(0);
        if self.ended {
            self.end();
        }
    }

    pub(super) fn window(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }

    /// Reads until the window holds `len` bytes or the input ends.
    pub(super) fn fill(&mut self, len: usize) {
        while self.window().len() < len && !self.ended {
            self.buffer.drain(..std::mem::take(&mut self.start));
            match self.input.read(&mut self.chunk) {
                Ok(0) => self.end(),
                Ok(count) => {
                    let old_len = self.buffer.len();
                    self.decoder.decode(&self.chunk[..count], &mut self.buffer);
                    self.note_line_ends(old_len);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    self.failure = Some(error.into());
                    self.ended = true;
                }
            }
        }
    }

    fn note_line_ends(&mut self, from: usize) {
        let new = &self.buffer[from..];
        let after_last = new.iter().rev().position(|&byte| byte == b'\n');
        self.open_line = after_last.unwrap_or(self.open_line.saturating_add(new.len()));
    }

    fn end(&mut self) {
        self.ended = true;
        if self.decoder.is_inside_a_character() {
            self.failure.get_or_insert(ReadErrorKind::CutOff);
        }
    }

    /// Reads some more. A long window grows by half, so parsing it again each time stays linear; a
    /// short one takes what has arrived, so a live stream isn't kept waiting.
    pub(super) fn grow(&mut self) {
        let len = self.window().len();
        self.fill(if len < 4096 { len + 1 } else { len + len / 2 });
    }

    fn distance(&self, len: usize) -> u64 {
        if self.decoder.encoding == Encoding::Binary {
            return len as u64;
        }
        // Counting in bytes lets the compiler use whole vectors.
        let count = |part: &[u8]| part.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
        self.window()[..len].chunks(128).map(|part| u64::from(count(part))).sum()
    }

    pub(super) fn consume(&mut self, len: usize) {
        self.passed += self.distance(len);
        self.start += len;
    }

    /// Consumes up to the first two neighbouring bytes that `stop` accepts, or all of the input.
    pub(super) fn consume_until(&mut self, mut stop: impl FnMut([u8; 2]) -> bool) {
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

    pub(super) fn locate(&self, offset: usize) -> Location {
        let passed = self.passed + self.distance(offset.min(self.window().len()));
        match self.decoder.encoding {
            Encoding::Binary => Location::Byte(passed),
            _ => Location::Line(passed + 1),
        }
    }
}
