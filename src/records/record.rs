use super::{Field, Note, RecordedResult, notes::Notes};
use crate::othello::{Move, MoveError};
use crate::{Game, History, IndexError, Othello, Player};
use std::borrow::Cow;

const XOT_PLIES: usize = 8;

/// One game or position, with what its file says about it.
///
/// Its moves are always legal, and the passes that the file left out are filled in.
///
/// ```
/// use flipside::{History, Othello, Player, records::Record};
///
/// let mut history = History::new(Othello::new());
/// history.apply_transcript("f5d6c3")?;
/// let record = Record::new(history).with_player(Player::BLACK, "first").with_tag("Round", "2");
/// assert_eq!(record.player(Player::BLACK), Some("first"));
/// assert_eq!(record.history().current().raw_score().to_string(), "5-2");
/// # Ok::<(), flipside::othello::TranscriptError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    history: History<Othello>,
    pub(super) heading: Heading,
    move_scores: Vec<(Move, i32)>,
}

/// All but the moves. An empty string stands for no value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heading {
    pub(super) players: [String; 2],
    pub(super) event: String,
    pub(super) date: String,
    pub(super) result: Option<RecordedResult>,
    pub(super) tags: Vec<(Cow<'static, str>, String)>,
    pub(super) notes: Notes,
    pub(super) unkept: Unkept,
}

/// What the file had that a record doesn't keep, as a writer then says.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Unkept {
    /// Signs like `!`.
    pub(super) signs: bool,
    pub(super) variations: bool,
}

impl Unkept {
    pub(super) fn any(self) -> bool {
        self.signs || self.variations
    }
}

/// The serde form says only whether there was anything.
impl PartialEq for Unkept {
    fn eq(&self, other: &Self) -> bool {
        self.any() == other.any()
    }
}

impl Heading {
    pub(super) fn add_tag(&mut self, name: impl Into<Cow<'static, str>>, value: &str) {
        self.tags.push((name.into(), value.to_owned()));
    }

    pub(super) fn set_result(&mut self, result: RecordedResult) {
        self.result = (!result.is_unknown()).then_some(result);
    }
}

fn present(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

impl Record {
    /// Makes a record of the moves up to the history's current position.
    #[must_use]
    pub fn new(history: History<Othello>) -> Self {
        Self::with_heading(history, Heading::default())
    }

    pub(super) fn with_heading(mut history: History<Othello>, heading: Heading) -> Self {
        history.forget_undone();
        Self { history, heading, move_scores: Vec::new() }
    }

    /// Returns the position before the first move.
    #[must_use]
    pub fn start(&self) -> &Othello {
        self.history.start()
    }

    /// Returns the moves, with every pass that was played.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        self.history.moves()
    }

    /// Returns the replayed game.
    #[must_use]
    pub fn history(&self) -> &History<Othello> {
        &self.history
    }

    /// Returns the replayed game, to undo or play on.
    #[must_use]
    pub fn into_history(self) -> History<Othello> {
        self.history
    }

    /// Returns the name of the player of `side`.
    #[must_use]
    pub fn player(&self, side: Player) -> Option<&str> {
        present(&self.heading.players[side.index()])
    }

    /// Returns the tournament or occasion.
    #[must_use]
    pub fn event(&self) -> Option<&str> {
        present(&self.heading.event)
    }

    /// Returns the date as it was written.
    #[must_use]
    pub fn date(&self) -> Option<&str> {
        present(&self.heading.date)
    }

    /// Returns the result that the file gives. The rules' own is in [`history`](Self::history).
    #[must_use]
    pub fn result(&self) -> Option<&RecordedResult> {
        self.heading.result.as_ref()
    }

    /// Returns the other tags, as names and values in the file's order. A name may come twice.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.heading.tags.iter().map(|(name, value)| (name.as_ref(), value.as_str()))
    }

    /// Returns the value of the first tag called `name`, in either case.
    #[must_use]
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    /// Returns how many of the first plies were drawn by lot: eight if the tag `Variant` is `xot`.
    ///
    /// ```
    /// # use flipside::records::Reader;
    /// let pgn = "[Variant \"xot\"]\n1. f5 d6 2. c3 d3 3. c4 f4 4. f6 f3 5. e6 *";
    /// assert_eq!(Reader::new(pgn.as_bytes())?.next().unwrap()?.dealt_plies(), 8);
    /// # Ok::<(), flipside::records::ReadError>(())
    /// ```
    #[must_use]
    pub fn dealt_plies(&self) -> usize {
        let is_xot = self.tag("Variant").is_some_and(|variant| variant.eq_ignore_ascii_case("xot"));
        if is_xot { XOT_PLIES.min(self.moves().len()) } else { 0 }
    }

    /// Returns moves of the start position with their final margins for the side to move, as OBF
    /// gives them.
    #[must_use]
    pub fn move_scores(&self) -> &[(Move, i32)] {
        &self.move_scores
    }

    /// Returns the note on move `ply` of [`moves`](Self::moves), counted from 0.
    #[must_use]
    pub fn note(&self, ply: usize) -> Option<Note> {
        self.heading.notes.get(ply)
    }

    /// Returns each note with its ply, in order.
    pub fn notes(&self) -> impl Iterator<Item = (usize, Note)> {
        self.heading.notes.iter()
    }

    /// Sets the note on move `ply`, counted from 0. An empty note removes it.
    ///
    /// # Errors
    ///
    /// Refuses a ply past the last move.
    pub fn with_note(mut self, ply: usize, note: &Note) -> Result<Self, IndexError> {
        self.heading.notes.set(IndexError::check("ply", ply as i128, self.moves().len())?, note);
        Ok(self)
    }

    /// Names the player of `side`. An empty name removes it.
    #[must_use]
    pub fn with_player(mut self, side: Player, name: impl Into<String>) -> Self {
        self.heading.players[side.index()] = name.into();
        self
    }

    /// Sets the event. An empty one removes it.
    #[must_use]
    pub fn with_event(mut self, event: impl Into<String>) -> Self {
        self.heading.event = event.into();
        self
    }

    /// Sets the date. An empty one removes it.
    #[must_use]
    pub fn with_date(mut self, date: impl Into<String>) -> Self {
        self.heading.date = date.into();
        self
    }

    /// Sets the recorded result. An empty one, `?` or `*` removes it.
    #[must_use]
    pub fn with_result(mut self, result: impl Into<RecordedResult>) -> Self {
        self.heading.set_result(result.into());
        self
    }

    /// Adds a tag after the others.
    #[must_use]
    pub fn with_tag(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.heading.tags.push((name.into().into(), value.into()));
        self
    }

    /// Adds the score of a move of the start position, after the others.
    ///
    /// # Errors
    ///
    /// Refuses a move that isn't legal at the start.
    pub fn with_move_score(mut self, mv: Move, score: i32) -> Result<Self, MoveError> {
        self.start().after(mv)?;
        self.move_scores.push((mv, score));
        Ok(self)
    }

    pub(super) fn with_checked_scores(self, move_scores: Vec<(Move, i32)>) -> Self {
        Self { move_scores, ..self }
    }

    /// Returns Black's points out of 64 by the recorded result, and whether they say all that it does.
    pub(super) fn black_points(&self) -> Option<(u8, bool)> {
        let has_komi = self.tag("TY").is_some_and(|kind| kind.contains(['k', 'K']))
            || self.tag("KM").is_some_and(|komi| komi.trim().parse() != Ok(0.0));
        let (result, end) = (self.result()?, self.history.current());
        if has_komi && result.discs().is_none() {
            // The margin includes the komi, so only the board can give the discs.
            return end.is_over().then(|| (end.official_score().of(Player::BLACK) as u8, false));
        }
        result.black_points()
    }

    /// The event, date and names that are there, in PGN's order.
    pub(super) fn text_fields(&self) -> impl Iterator<Item = (Field, &str)> {
        let fields = [Field::Event, Field::Date, Field::Black, Field::White];
        let texts =
            [self.event(), self.date(), self.player(Player::BLACK), self.player(Player::WHITE)];
        fields.into_iter().zip(texts).filter_map(|(field, text)| Some((field, text?)))
    }
}
