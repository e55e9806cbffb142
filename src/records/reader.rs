use super::formats::{
    ggf, obf, pgn, transcripts,
    wthor::{self, header::Header},
};
use super::input::scan::{Fault, Found, NeedsMore, Window, skip_separators};
use super::input::{detect, source::Source};
use super::{Format, MAX_RECORD_BYTES, ReadError, ReadErrorKind, Record, WthorNames};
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
    parser: Parser,
    games: u64,
    state: State,
    skipped_text: bool,
}

/// A format's parser, with what it remembers from game to game.
enum Parser {
    Wthor(wthor::read::Parser),
    Ggf,
    Pgn,
    Transcripts,
    Obf,
}

impl Parser {
    /// Reads as much as it takes to tell the format, and a binary file's header.
    fn open(source: &mut Source<impl Read>, named: Option<Format>) -> Result<Self, ReadErrorKind> {
        source.fill(Header::LEN);
        if source.window().is_empty()
            && let Some(failure) = source.failure.take()
        {
            return Err(failure);
        }
        if let Some(name) = detect::compression(source.window()) {
            return Err(ReadErrorKind::UnsupportedFormat(name));
        }
        let format = match named
            .map_or_else(|| Header::is_likely(source.window()), |format| format == Format::Wthor)
        {
            true => Format::Wthor,
            false => text_format(source, named)?,
        };
        Ok(match format {
            Format::Wthor => {
                let header = Header::of_games(source.window())?;
                source.consume(Header::LEN);
                Self::Wthor(wthor::read::Parser { header, names: WthorNames::new() })
            }
            Format::Ggf => Self::Ggf,
            Format::Pgn => Self::Pgn,
            Format::Transcripts => Self::Transcripts,
            Format::Obf => Self::Obf,
        })
    }

    fn format(&self) -> Format {
        match self {
            Self::Wthor(_) => Format::Wthor,
            Self::Ggf => Format::Ggf,
            Self::Pgn => Format::Pgn,
            Self::Transcripts => Format::Transcripts,
            Self::Obf => Format::Obf,
        }
    }
}

fn text_format(
    source: &mut Source<impl Read>,
    named: Option<Format>,
) -> Result<Format, ReadErrorKind> {
    source.decode_as_text();
    loop {
        match (named, detect::text_format(window(source, 0))) {
            (_, Err(NeedsMore)) => source.grow(),
            (Some(format), Ok(Ok(_) | Err(ReadErrorKind::UnknownFormat))) => return Ok(format),
            (_, Ok(detected)) => return detected,
        }
    }
}

fn window(source: &Source<impl Read>, games: u64) -> Window<'_> {
    Window {
        bytes: source.window(),
        open_line: source.open_line,
        is_last: source.has_ended(),
        before_first_game: games == 0,
    }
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
        if let Parser::Wthor(wthor) = &mut self.parser {
            wthor.names = names;
        }
        self
    }

    /// Returns the format being read.
    #[must_use]
    pub fn format(&self) -> Format {
        self.parser.format()
    }

    /// Returns the input. What has been read from it and not yet parsed is lost, as with a `BufReader`.
    pub fn into_inner(self) -> R {
        self.source.into_inner()
    }

    fn open(input: R, named: Option<Format>) -> Result<Self, ReadError> {
        let mut source = Source::new(input);
        match Parser::open(&mut source, named) {
            Ok(parser) => {
                Ok(Self { source, parser, games: 0, state: State::Reading, skipped_text: false })
            }
            Err(kind) => Err(ReadError::new(source.failure.unwrap_or(kind))),
        }
    }

    fn next_game(&mut self) -> Option<Result<Record, ReadError>> {
        loop {
            if self.format() != Format::Wthor {
                let window = self.source.window();
                self.source.consume(window.len() - skip_separators(window).len());
                match self.source.window() {
                    [] if self.source.has_ended() => return None,
                    [] => {
                        self.source.grow();
                        continue;
                    }
                    _ => {}
                }
            }
            let window = window(&self.source, self.games);
            let found = match &self.parser {
                Parser::Wthor(wthor) if self.games == u64::from(wthor.header.games) => return None,
                Parser::Wthor(wthor) => wthor.next(window),
                Parser::Ggf => ggf::read::next(window),
                Parser::Pgn => pgn::read::next(window),
                Parser::Transcripts => transcripts::next(window),
                Parser::Obf => obf::next(window),
            };
            match found {
                Ok(Found::Filler(len)) => {
                    self.skipped_text = true;
                    self.source.consume(len);
                }
                Ok(Found::Game(len, parsed)) => return Some(self.take_game(len, parsed)),
                Err(NeedsMore) if window.bytes.len() > MAX_RECORD_BYTES => {
                    self.state = State::InOversizedRecord;
                    return Some(self.take_game(0, Err(Fault::new(0, ReadErrorKind::TooLarge))));
                }
                Err(NeedsMore) => self.source.grow(),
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
        let may_be_cut =
            parsed.is_err() || !matches!(self.parser.format(), Format::Wthor | Format::Ggf);
        if may_be_cut
            && window(&self.source, self.games).stops_at(len)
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
        let (format, mut seen, mut in_moves) = (self.parser.format(), 0, false);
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
        fields
            .field("format", &self.parser.format())
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}
