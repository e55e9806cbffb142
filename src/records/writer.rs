use super::formats::{ggf, lines, losses::Losses, obf, pgn, sgf, wthor};
use super::{Field, Format, Loss, MAX_RECORD_BYTES, Record, WriteError, WthorNames};
use crate::board::{AnyMove, Rules};
use crate::{AnyBoard, Variant};
use std::io::{Seek, Write};
use std::{any::Any, fmt};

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
    encoder: Encoder<W>,
}

/// A format's writer, with what it remembers from game to game.
enum Encoder<W> {
    Wthor(wthor::write::Encoder<W>),
    Text(fn(&Record<AnyBoard>, &mut Losses) -> String),
}

impl<W: Write> Writer<W> {
    /// Starts a file in a text format.
    ///
    /// # Errors
    ///
    /// Refuses WTHOR, which needs [`seekable`](Self::seekable).
    pub fn new(output: W, format: Format) -> Result<Self, WriteError> {
        let encoder = Encoder::Text(match format {
            Format::Wthor => return Err(WriteError::NeedsSeek(format)),
            Format::Ggf => ggf::write::game,
            Format::Sgf => sgf::write::game,
            Format::Pgn => pgn::write::game,
            Format::Transcripts => lines::write::line,
            Format::Obf => obf::line,
        });
        Ok(Self { output, format, encoder })
    }

    /// Starts a file in any format, on an output that can seek, such as a file or a `Cursor`.
    ///
    /// # Errors
    ///
    /// Passes on a failure of the output.
    pub fn seekable(mut output: W, format: Format) -> Result<Self, WriteError>
    where
        W: Seek,
    {
        if format != Format::Wthor {
            return Self::new(output, format);
        }
        let encoder = Encoder::Wthor(wthor::write::Encoder::start(&mut output)?);
        Ok(Self { output, format, encoder })
    }

    /// Lets WTHOR games keep the players and tournaments that are in these lists.
    #[must_use]
    pub fn with_names(mut self, names: WthorNames) -> Self {
        if let Encoder::Wthor(wthor) = &mut self.encoder {
            wthor.names = names;
        }
        self
    }

    /// Adds the names that the WTHOR lists lack to their ends, so that no game loses a name. Then
    /// write [`names`](Self::names) beside the games, as `WTHOR.JOU` and `WTHOR.TRN`.
    #[must_use]
    pub fn with_new_names(mut self) -> Self {
        if let Encoder::Wthor(wthor) = &mut self.encoder {
            wthor.adds_names = true;
        }
        self
    }

    /// Returns the lists that the numbers in a WTHOR file refer to, or `None` for another format.
    #[must_use]
    pub fn names(&self) -> Option<&WthorNames> {
        match &self.encoder {
            Encoder::Wthor(wthor) => Some(&wthor.names),
            Encoder::Text(_) => None,
        }
    }

    /// Writes one record, and returns what the format couldn't hold as it was.
    ///
    /// # Errors
    ///
    /// Refuses to lose the size, the goal, the start position or a placement of the main line, and
    /// passes on a failure of the output.
    pub fn write<G: Variant>(&mut self, record: &Record<G>) -> Result<Vec<Loss>, WriteError> {
        match (record as &dyn Any).downcast_ref() {
            Some(record) => self.write_any(record),
            None => self.write_any(
                &record.clone().convert().unwrap_or_else(|_| unreachable!("it holds any board")),
            ),
        }
    }

    fn write_any(&mut self, record: &Record<AnyBoard>) -> Result<Vec<Loss>, WriteError> {
        let format = self.format;
        let start = record.start();
        match format {
            Format::Ggf | Format::Sgf => {}
            Format::Obf if record.moves().iter().all(|&mv| mv == AnyMove::Pass) => {}
            Format::Obf => return Err(WriteError::LosesMoves(format)),
            _ if start.rules() != Rules::STANDARD => {
                return Err(WriteError::LosesRules(format, start.rules()));
            }
            _ if !start.is_start() => return Err(WriteError::LosesStart(format)),
            _ => {}
        }
        let mut losses = Losses::default();
        let bytes = match &mut self.encoder {
            Encoder::Wthor(wthor) => wthor.game(record, &mut losses)?,
            Encoder::Text(write) => write(record, &mut losses).into(),
        };
        if bytes.len() > MAX_RECORD_BYTES {
            return Err(WriteError::TooLarge);
        }
        if format != Format::Obf && !record.move_scores().is_empty() {
            losses.dropped(Field::MoveScores);
        }
        if record.heading.had_signs && !losses.0.contains(&Loss::Dropped(Field::Annotations)) {
            losses.dropped(Field::Annotations);
        }
        if record.has_variations() && !format.has_variations() {
            losses.dropped(Field::Variations);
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
        if let Encoder::Wthor(wthor) = &self.encoder {
            wthor.finish(&mut self.output)?;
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
