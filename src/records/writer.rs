use super::{
    Field, Format, Loss, MAX_RECORD_BYTES, Record, WriteError, WthorNames, ggf,
    loss::Losses,
    obf, pgn, transcripts,
    wthor::{self, header::Header},
};
use crate::{Othello, othello::Move};
use std::{
    fmt,
    io::{self, Seek, SeekFrom, Write},
};

/// Writes games in one format, with one call to the output for each. Text is UTF-8 with line feeds.
///
/// Call [`finish`](Self::finish) at the end: a WTHOR file isn't valid without it.
///
/// ```
/// use flipside::records::{Field, Format, Loss, Record, Writer};
/// use flipside::{History, Othello};
///
/// let mut history = History::new(Othello::new());
/// history.apply_transcript("f5d6")?;
/// let mut writer = Writer::new(Vec::new(), Format::Transcripts)?;
/// let losses = writer.write(&Record::new(history).with_event("Club night"))?;
/// assert_eq!(losses, [Loss::Dropped(Field::Event)]);
/// assert_eq!(writer.finish()?, b"f5d6\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Writer<W> {
    output: W,
    format: Format,
    wthor: Header,
    names: WthorNames,
    /// For WTHOR: how to seek in the output, and where the header is.
    header_place: Option<(Seeker<W>, u64)>,
}

type Seeker<W> = fn(&mut W, SeekFrom) -> io::Result<u64>;

impl<W: Write> Writer<W> {
    /// Starts a file in a text format.
    ///
    /// # Errors
    ///
    /// Refuses WTHOR, which needs [`seekable`](Self::seekable).
    pub fn new(output: W, format: Format) -> Result<Self, WriteError> {
        match format {
            Format::Wthor => Err(WriteError::NeedsSeek(format)),
            _ => Ok(Self::start(output, format)),
        }
    }

    /// Starts a file in any format, on an output that can seek, such as a file or a `Cursor`.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the output.
    pub fn seekable(output: W, format: Format) -> Result<Self, WriteError>
    where
        W: Seek,
    {
        let mut writer = Self::start(output, format);
        if format == Format::Wthor {
            writer.wthor = Header::made_today();
            writer.header_place = Some((W::seek, writer.output.stream_position()?));
            writer.output.write_all(&writer.wthor.to_bytes())?;
        }
        Ok(writer)
    }

    fn start(output: W, format: Format) -> Self {
        Self {
            output,
            format,
            wthor: Header::default(),
            names: WthorNames::new(),
            header_place: None,
        }
    }

    /// Lets WTHOR games keep the players and tournaments that are in these lists.
    #[must_use]
    pub fn with_names(mut self, names: WthorNames) -> Self {
        self.names = names;
        self
    }

    /// Writes one record, and returns what the format couldn't hold as it was.
    ///
    /// # Errors
    ///
    /// Refuses to lose the start position or a placement, and passes on a failure of the output.
    pub fn write(&mut self, record: &Record) -> Result<Vec<Loss>, WriteError> {
        let format = self.format;
        if !matches!(format, Format::Ggf | Format::Obf) && *record.start() != Othello::new() {
            return Err(WriteError::LosesStart(format));
        }
        if format == Format::Obf && record.moves().iter().any(|&mv| mv != Move::Pass) {
            return Err(WriteError::LosesMoves(format));
        }
        let mut losses = Losses::default();
        let bytes = match format {
            Format::Wthor => wthor::write::game(record, &mut self.wthor, &self.names, &mut losses)?,
            Format::Ggf => ggf::write::game(record, &mut losses).into(),
            Format::Pgn => pgn::write::game(record, &mut losses).into(),
            Format::Transcripts => transcripts::line(record, &mut losses).into(),
            Format::Obf => obf::line(record, &mut losses).into(),
        };
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(WriteError::TooLarge);
        }
        if format != Format::Obf && !record.move_scores().is_empty() {
            losses.dropped(Field::MoveScores);
        }
        if record.heading.annotated {
            losses.dropped(Field::Annotations);
        }
        self.output.write_all(&bytes)?;
        Ok(losses.0)
    }

    /// Completes the file, flushes the output and returns it.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the output.
    pub fn finish(mut self) -> Result<W, WriteError> {
        if let Some((seek, header)) = self.header_place {
            let end = seek(&mut self.output, SeekFrom::Current(0))?;
            seek(&mut self.output, SeekFrom::Start(header))?;
            self.output.write_all(&self.wthor.to_bytes())?;
            seek(&mut self.output, SeekFrom::Start(end))?;
        }
        self.output.flush()?;
        Ok(self.output)
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("format", &self.format).finish_non_exhaustive()
    }
}
