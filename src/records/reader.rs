use super::formats::sgf;
use super::input::scan::{Fault, Found, NeedsMore, first_line, quote, skip_separators};
use super::input::source::Source;
use super::{Format, Location, MAX_RECORD_BYTES, ReadError, ReadErrorKind, Record, WthorNames};
use super::{parsed::Parsed, parser::Parser};
use crate::{Othello, Variant, board::Rules, game::text::Excerpt};
use std::{fmt, io::Read, iter::FusedIterator, marker::PhantomData, ops::Range};

/// An iterator over the games of a file. It buffers its input.
///
/// Each game gives one item, so the `n`th item is game `n`. A bad game gives an error, and reading
/// goes on with the next. A fault in the whole file, such as a cut-off end, is the last item. Files
/// that were joined end to end are read as one. Text must be UTF-8; a byte order mark is allowed.
///
/// A game that `G` can't hold is an unsupported variant. [`AnyBoard`](crate::AnyBoard) holds them all.
///
/// ```
/// use flipside::records::{Format, Reader};
///
/// let reader = Reader::new("Club night\nf5d6c3\nf5f5\nf5f6e6".as_bytes())?;
/// assert_eq!(reader.format(), Format::Transcripts);
/// assert_eq!(reader.map(|game| game.is_ok()).collect::<Vec<_>>(), [true, false, true]);
/// # Ok::<(), flipside::records::ReadError>(())
/// ```
pub struct Reader<R, G = Othello> {
    source: Source<R>,
    format: Format,
    is_named: bool,
    parser: Parser,
    games: u64,
    state: State,
    has_skipped_text: bool,
    /// The first line that was skipped since the last game began.
    footer: Option<(Location, Excerpt)>,
    board: PhantomData<G>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Reading,
    /// The rest of the record is skipped at the next call, so that the error comes at once.
    InOversizedRecord,
    Done,
}

impl<R: Read> Reader<R> {
    /// Starts reading standard games, and tells the format from the content. An empty input has no games.
    ///
    /// # Errors
    ///
    /// Refuses a compressed file and anything unknown, and passes on a failure of the input.
    pub fn new(input: R) -> Result<Self, ReadError> {
        Self::with_rules(input, Rules::STANDARD)
    }

    /// Starts reading a file that the caller knows to be in `format`.
    ///
    /// # Errors
    ///
    /// Refuses a compressed file and a bad WTHOR header, and passes on a failure of the input.
    pub fn with_format(input: R, format: Format) -> Result<Self, ReadError> {
        Self::open(input, Some(format), Rules::STANDARD)
    }
}

impl<R: Read, G: Variant> Reader<R, G> {
    /// Starts reading games on any type of board. `rules` give the size and the goal wherever the
    /// file doesn't, as a transcript never does.
    ///
    /// # Errors
    ///
    /// Refuses what [`new`](Reader::new) does.
    ///
    /// ```
    /// use flipside::{AnyBoard, Variant, board::Rules, records::Reader, reversi::Goal};
    ///
    /// let file = "c2b4\n(;GM[Othello]TY[10a]B[F7];)";
    /// let games = Reader::<_, AnyBoard>::with_rules(file.as_bytes(), Rules::new(6, Goal::Most)?)?;
    /// let rules = games.map(|game| game.map(|game| game.start().rules().to_string()));
    /// assert_eq!(rules.collect::<Result<Vec<_>, _>>()?, ["6×6 Othello", "10×10 anti-Othello"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rules(input: R, rules: Rules) -> Result<Self, ReadError> {
        Self::open(input, None, rules)
    }

    /// Gives WTHOR games the names of their players and tournaments, in place of the numbers.
    #[must_use]
    pub fn with_names(mut self, names: WthorNames) -> Self {
        if let Parser::Wthor(wthor) = &mut self.parser {
            wthor.names = names;
        }
        self
    }

    /// Returns the format of the file, or of its first part if it was joined from several.
    #[must_use]
    pub fn format(&self) -> Format {
        self.format
    }

    /// Tells whether any text so far, such as a title or a comment line, belongs to no record. A
    /// program that replaced the file with its records would lose that text.
    #[must_use]
    pub fn has_skipped_text(&self) -> bool {
        self.has_skipped_text
    }

    /// Returns the location and the start of the first line that was skipped after the latest game.
    /// At the end of a file, that is either a footer or games that a wrong encoding has garbled.
    ///
    /// ```
    /// # use flipside::records::{Location, Reader};
    /// let mut reader = Reader::new("f5d6\nPrinted on Monday\n".as_bytes())?;
    /// assert_eq!(reader.by_ref().count(), 1);
    /// assert_eq!(reader.footer(), Some((Location::Line(2), "Printed on Monday")));
    /// assert!(reader.has_skipped_text());
    /// # Ok::<(), flipside::records::ReadError>(())
    /// ```
    #[must_use]
    pub fn footer(&self) -> Option<(Location, &str)> {
        self.footer.as_ref().map(|(place, start)| (*place, start.as_str()))
    }

    /// Returns the input. What has been read from it and not yet parsed is lost, as with a `BufReader`.
    pub fn into_inner(self) -> R {
        self.source.into_inner()
    }

    pub(crate) fn open(input: R, named: Option<Format>, rules: Rules) -> Result<Self, ReadError> {
        let mut source = Source::new(input);
        source.rules = rules;
        let opened = Parser::open(&mut source, named);
        let (parser, format) =
            opened.map_err(|error| source.failure.take().map_or(error, ReadError::new))?;
        let is_named = named.is_some();
        let state = State::Reading;
        Ok(Self {
            source,
            format,
            is_named,
            parser,
            games: 0,
            state,
            has_skipped_text: false,
            footer: None,
            board: PhantomData,
        })
    }

    /// Skips to where a record may start, and tells whether one does.
    fn skip_to_a_record(&mut self) -> bool {
        if let Parser::Wthor(wthor) = &mut self.parser {
            return wthor.has_more(&mut self.source);
        }
        loop {
            let window = self.source.window();
            self.source.consume(window.len() - skip_separators(window).len());
            if !self.source.window().is_empty() || self.source.has_ended() {
                return !self.source.window().is_empty();
            }
            self.source.grow();
        }
    }

    fn next_game(&mut self) -> Option<Result<Record<G>, ReadError>> {
        while self.skip_to_a_record() {
            let window = self.source.view(self.games == 0);
            let filler = match self.parser.next(window) {
                Ok(Found::Game(len, parsed)) => {
                    self.footer = None;
                    return Some(self.take_game(len, parsed));
                }
                Ok(Found::GameWithFiller(len, offset, parsed)) => {
                    self.footer = None;
                    self.note_skipped(offset..len);
                    return Some(self.take_game(len, parsed));
                }
                Ok(Found::Filler(len)) => len,
                // The caller named a format, and the file starts in another.
                Ok(Found::OtherFormat(_)) if self.games == 0 && self.is_named => {
                    self.state = State::Done;
                    let found = format!("a game that is not in {}", self.format);
                    return Some(Err(ReadError::unknown_format(found).at(self.source.locate(0))));
                }
                Ok(Found::OtherFormat(format)) => {
                    self.parser = Parser::of_text(format);
                    continue;
                }
                Err(NeedsMore) if window.bytes.len() > MAX_RECORD_BYTES => {
                    self.state = State::InOversizedRecord;
                    return Some(self.take_game(0, Err(Fault::new(0, ReadErrorKind::TooLarge))));
                }
                Err(NeedsMore) => {
                    self.source.grow();
                    continue;
                }
            };
            if let Some(fault) = self.source.encoding_fault(filler) {
                return Some(self.take_game(filler, Err(fault)));
            }
            self.note_skipped(0..filler);
            self.source.consume(filler);
        }
        None
    }

    fn note_skipped(&mut self, part: Range<usize>) {
        let line = first_line(&self.source.window()[part.clone()]);
        // GGS writes the number of games before each.
        if self.games > 0 && line.trim_ascii().iter().all(u8::is_ascii_digit) {
            return;
        }
        self.has_skipped_text = true;
        self.footer = self.footer.or_else(|| Some((self.source.locate(part.start), quote(line))));
    }

    fn take_game(
        &mut self,
        len: usize,
        parsed: Result<Parsed, Fault>,
    ) -> Result<Record<G>, ReadError> {
        let unsupported = |rules: Rules| Fault::variant(0, rules.to_string());
        let mut parsed = match parsed {
            Ok(parsed) => {
                let rules = parsed.rules();
                parsed.into_record().map_err(|_| unsupported(rules))
            }
            Err(fault) => Err(fault
                .error
                .rules()
                .filter(|&rules| G::start(rules).is_err())
                .map_or(fault, unsupported)),
        };
        self.games += 1;
        if len > MAX_RECORD_BYTES {
            parsed = Err(Fault::new(0, ReadErrorKind::TooLarge));
        } else if let Some(fault) = self.source.encoding_fault(len) {
            parsed = Err(fault);
        }
        // Lines and PGN have no end mark, so a record that runs into a failure may not be whole.
        let may_be_cut =
            parsed.is_err() || !matches!(self.parser, Parser::Wthor(_) | Parser::Ggf | Parser::Sgf);
        if may_be_cut
            && self.source.view(false).stops_at(len)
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
        let parser = &self.parser;
        let mut seen = 0;
        let mut in_moves = false;
        if let Parser::Sgf = parser {
            let mut ends = sgf::read::game_end();
            self.source.consume_until(|pair| ends(pair[0]));
            return self.source.consume(self.source.window().len().min(1));
        }
        self.source.consume_until(|pair| {
            in_moves |=
                matches!(pair, [b'\n', next] if next != b'[' && !next.is_ascii_whitespace());
            seen += u64::from(seen < MAX_RECORD_BYTES as u64);
            // The parser found no end within the limit, so don't look there again.
            seen == MAX_RECORD_BYTES as u64
                && match parser {
                    Parser::Ggf => &pair == b"(;",
                    Parser::Pgn => in_moves && &pair == b"\n[",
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
        let failure = self.source.failure.take().map(|failure| ReadError::new(failure).at(place));
        let has_only_text = self.games == 0 && self.has_skipped_text;
        failure.or_else(|| has_only_text.then(|| ReadError::new(ReadErrorKind::UnknownFormat)))
    }
}

impl<R: Read, G: Variant> Iterator for Reader<R, G> {
    type Item = Result<Record<G>, ReadError>;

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

impl<R: Read, G: Variant> FusedIterator for Reader<R, G> {}

impl<R, G> fmt::Debug for Reader<R, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Reader");
        fields.field("format", &self.format).field("games", &self.games).finish_non_exhaustive()
    }
}
