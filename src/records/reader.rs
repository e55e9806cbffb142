use super::{
    Format, MAX_RECORD_BYTES, ReadError, ReadErrorKind, Record, WthorNames, detect,
    encoding::Encoding,
    ggf, obf, pgn,
    scan::{Fault, Found, Window},
    source::Source,
    transcripts,
    wthor::{self, header::Header},
};
use crate::othello::notation::skip_separators;
use std::{fmt, io::Read, iter::FusedIterator};

/// An iterator over the games of a file. It buffers its input.
///
/// Each game gives one item, so the `n`th item is game `n`. A bad game gives an error, and reading
/// goes on with the next. A fault in the whole file, such as a cut-off end, is the last item.
///
/// ```
/// use flipside::records::{Format, Reader};
///
/// let reader = Reader::new("Club night\nf5d6c3\nf5f5\nf5f6e6".as_bytes())?;
/// assert_eq!(reader.format(), Format::Transcripts);
/// assert_eq!(reader.map(|game| game.is_ok()).collect::<Vec<_>>(), [true, false, true]);
/// # Ok::<(), flipside::records::ReadError>(())
/// ```
pub struct Reader<R> {
    source: Source<R>,
    format: Format,
    wthor: Header,
    names: WthorNames,
    games: u64,
    state: State,
    skipped_text: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Reading,
    /// Its rest is skipped only at the next call, so that the refusal comes at once.
    InOversizedRecord,
    Done,
}

impl<R: Read> Reader<R> {
    /// Starts reading, and tells the format from the content. An empty input has no games.
    ///
    /// # Errors
    ///
    /// Refuses SGF, a compressed file and anything unknown, and passes on a failure of the input.
    pub fn new(input: R) -> Result<Self, ReadError> {
        Self::open(input, None)
    }

    /// Starts reading a file that the caller knows to be in `format`.
    ///
    /// # Errors
    ///
    /// Refuses SGF, a compressed file and a bad WTHOR header, and passes on a failure of the input.
    pub fn with_format(input: R, format: Format) -> Result<Self, ReadError> {
        Self::open(input, Some(format))
    }

    /// Gives WTHOR games the names of their players and tournaments, in place of the numbers.
    #[must_use]
    pub fn with_names(mut self, names: WthorNames) -> Self {
        self.names = names;
        self
    }

    /// Returns the format being read.
    #[must_use]
    pub fn format(&self) -> Format {
        self.format
    }

    fn open(input: R, named: Option<Format>) -> Result<Self, ReadError> {
        let mut reader = Self {
            source: Source::new(input),
            format: Format::Wthor,
            wthor: Header::default(),
            names: WthorNames::new(),
            games: 0,
            state: State::Reading,
            skipped_text: false,
        };
        match reader.read_head(named) {
            Ok(()) => Ok(reader),
            Err(kind) => Err(ReadError::new(reader.source.failure.unwrap_or(kind))),
        }
    }

    fn read_head(&mut self, named: Option<Format>) -> Result<(), ReadErrorKind> {
        self.source.fill(Header::LEN);
        if self.source.window().is_empty()
            && let Some(failure) = self.source.failure.take()
        {
            return Err(failure);
        }
        let head = self.source.window();
        if let Some(name) = detect::compression(head) {
            return Err(ReadErrorKind::UnsupportedFormat(name));
        }
        if named.map_or_else(|| Header::is_likely(head), |format| format == Format::Wthor) {
            self.wthor = Header::of_games(head)?;
            self.source.consume(Header::LEN);
            return Ok(());
        }
        self.source.decode_as(Encoding::of_text(head));
        let detected = loop {
            match detect::text_format(self.window()) {
                Some(detected) => break detected,
                None => self.source.grow(),
            }
        };
        self.format = match (named, detected) {
            (Some(format), Ok(_) | Err(ReadErrorKind::UnknownFormat)) => format,
            (_, detected) => detected?,
        };
        Ok(())
    }

    fn window(&self) -> Window<'_> {
        Window {
            bytes: self.source.window(),
            open_line: self.source.open_line,
            is_last: self.source.has_ended(),
            before_first_game: self.games == 0,
        }
    }

    fn next_game(&mut self) -> Option<Result<Record, ReadError>> {
        loop {
            if self.format != Format::Wthor {
                let window = self.source.window();
                self.source.consume(window.len() - skip_separators(window).len());
                // The longest separator has three bytes, and a read may have split one.
                if self.source.window().len() < 3 && !self.source.has_ended() {
                    self.source.grow();
                    continue;
                }
                if self.source.window().is_empty() {
                    return None;
                }
            }
            let window = self.window();
            let found = match self.format {
                Format::Wthor if self.games == self.wthor.games.into() => return None,
                Format::Wthor => wthor::read::next(window, &self.wthor, &self.names),
                Format::Ggf => ggf::read::next(window),
                Format::Pgn => pgn::read::next(window),
                Format::Transcripts => transcripts::next(window),
                Format::Obf => obf::next(window),
            };
            match found {
                Some(Found::Filler(len)) => {
                    self.skipped_text = true;
                    self.source.consume(len);
                }
                Some(Found::Game(len, parsed)) => return Some(self.take_game(len, parsed)),
                None if window.bytes.len() > MAX_RECORD_BYTES => {
                    self.state = State::InOversizedRecord;
                    return Some(self.take_game(0, Err(Fault::new(0, ReadErrorKind::TooLarge))));
                }
                None => self.source.grow(),
            }
        }
    }

    fn take_game(
        &mut self,
        len: usize,
        mut parsed: Result<Record, Fault>,
    ) -> Result<Record, ReadError> {
        self.games += 1;
        if len > MAX_RECORD_BYTES {
            parsed = Err(Fault::new(0, ReadErrorKind::TooLarge));
        }
        // Lines and PGN have no end mark, so a record that runs into a failure may not be whole.
        let may_be_cut = parsed.is_err() || !matches!(self.format, Format::Wthor | Format::Ggf);
        if may_be_cut
            && self.window().stops_at(len)
            && let Some(failure) = self.source.failure.take()
        {
            parsed = Err(Fault::new(len, failure));
        }
        let result = parsed.map_err(|Fault { offset, error }| {
            if matches!(error.kind(), ReadErrorKind::CutOff | ReadErrorKind::Io(_)) {
                self.state = State::Done;
            }
            error.of_game(self.games).at(self.source.locate(offset))
        });
        self.source.consume(len);
        result
    }

    fn leave_oversized_record(&mut self) {
        let (format, mut seen, mut in_moves) = (self.format, 0, false);
        self.source.consume_until(|pair| {
            in_moves |=
                matches!(pair, [b'\n', next] if next != b'[' && !next.is_ascii_whitespace());
            seen += u64::from(seen < MAX_RECORD_BYTES as u64);
            // The parser found no end within the limit, so don't look there again.
            seen == MAX_RECORD_BYTES as u64
                && match format {
                    Format::Ggf => &pair == b"(;",
                    Format::Pgn => in_moves && &pair == b"\n[",
                    _ => pair[0] == b'\n',
                }
        });
    }

    /// Returns what is wrong with the file as a whole, once its games have been read.
    fn closing_error(&mut self) -> Option<ReadError> {
        self.source.fill(1);
        let place = self.source.locate(0);
        if !self.source.window().is_empty() {
            let cause = format!("the header counts {} games, but more bytes follow", self.games);
            return Some(ReadError::new(ReadErrorKind::Malformed(cause)).at(place));
        }
        match self.source.failure.take() {
            Some(failure) => Some(ReadError::new(failure).at(place)),
            None if self.games == 0 && self.skipped_text => {
                Some(ReadError::new(ReadErrorKind::UnknownFormat))
            }
            None => None,
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.state {
            State::Done => return None,
            State::InOversizedRecord => self.leave_oversized_record(),
            State::Reading => {}
        }
        self.state = State::Reading;
        self.next_game().or_else(|| {
            self.state = State::Done;
            self.closing_error().map(Err)
        })
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reader");
        fields.field("format", &self.format).field("games", &self.games).finish_non_exhaustive()
    }
}
