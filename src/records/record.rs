use super::{calendar, heading::Heading, loss::Field, notes::Notes, result::RecordedResult};
use crate::board::{RulesError, moves::MoveError, moves::same_move};
use crate::{Game, History, IndexError, Note, Othello, Outcome, Player, Tree, Variant};
use std::any::Any;

const XOT_PLIES: usize = 8;

/// One game or position on any board, with its variations and what its file says about it.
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
pub struct Record<G: Game = Othello> {
    history: History<G>,
    /// Boxed, since a record is moved several times on its way out of a reader.
    pub(super) heading: Box<Heading>,
    move_scores: Vec<(G::Move, i32)>,
}

fn present(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

impl Record {
    /// Makes a record of a standard game's moves, up to the history's current position.
    #[must_use]
    pub fn new(history: History<Othello>) -> Self {
        Self::from_history(history)
    }
}

impl<G: Variant> Record<G> {
    /// The same as [`new`](Record::new), on any board.
    #[must_use]
    pub fn from_history(history: History<G>) -> Self {
        Self::with_heading(history, Heading::default())
    }

    /// Makes a record of a game with its variations and notes.
    ///
    /// ```
    /// use flipside::{NodeId, Reversi, Tree, records::Record};
    ///
    /// let mut tree = Tree::new(Reversi::<6>::new());
    /// tree.add(NodeId::ROOT, "c2".parse()?)?;
    /// tree.add(NodeId::ROOT, "b3".parse()?)?;
    /// let record = Record::from_tree(&tree);
    /// assert_eq!((record.history().transcript().as_str(), record.tree()), ("c2", tree));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn from_tree(tree: &Tree<G>) -> Self {
        Self::from_history(tree.main_line()).with_tree(tree)
    }

    /// Replaces the start, the moves, their notes and the variations, and keeps the rest. Move
    /// scores go if the start changes.
    #[must_use]
    pub fn with_tree(mut self, tree: &Tree<G>) -> Self {
        if self.start() != tree.root().position() {
            self.move_scores.clear();
        }
        let history = tree.main_line();
        let mut notes = Notes::default();
        tree.steps().enumerate().for_each(|(step, (.., note))| notes.add_note(step, note));
        let variations = tree.steps().skip(history.moves().len());
        let variations = variations.map(|(parent, mv, _)| (parent, mv.into())).collect();
        (self.heading.variations, self.heading.notes) = (variations, notes);
        Self { history, ..self }
    }

    #[inline]
    pub(super) fn with_heading(mut history: History<G>, heading: Heading) -> Self {
        history.forget_undone();
        Self { history, heading: Box::new(heading), move_scores: Vec::new() }
    }

    /// Returns the same record on another type of board.
    ///
    /// # Errors
    ///
    /// Refuses a type that can't hold this game's rules.
    ///
    /// ```
    /// # use flipside::{AnyBoard, History, Othello, records::Record};
    /// let record = Record::new(History::default()).with_event("Club night");
    /// assert_eq!(record.clone().convert::<AnyBoard>()?.convert::<Othello>()?, record);
    /// # Ok::<(), flipside::board::RulesError>(())
    /// ```
    #[inline]
    pub fn convert<V: Variant>(self) -> Result<Record<V>, RulesError> {
        let mut held = Some(self);
        if let Some(same) = (&mut held as &mut dyn Any).downcast_mut().and_then(Option::take) {
            return Ok(same);
        }
        let Some(Self { history, heading, move_scores }) = held else {
            unreachable!("it was not taken")
        };
        let moves: Vec<_> = history.moves().iter().map(|&mv| same_move(mv)).collect();
        let mut positions = Vec::with_capacity(moves.len() + 1);
        let end = moves.iter().fold(history.start().convert::<V>()?, |mut game, &mv| {
            positions.push(game);
            game.apply_unchecked(mv);
            game
        });
        positions.push(end);
        let move_scores =
            move_scores.into_iter().map(|(mv, score)| (same_move(mv), score)).collect();
        Ok(Record { history: History::from_replay(positions, moves), heading, move_scores })
    }

    /// Returns the main line with its variations, and the notes on all their moves.
    #[must_use]
    pub fn tree(&self) -> Tree<G> {
        let mut tree = Tree::new(*self.start());
        let variations =
            self.heading.variations.iter().map(|&(parent, mv)| (parent, same_move(mv)));
        for (step, (parent, mv)) in
            self.moves().iter().copied().enumerate().chain(variations).enumerate()
        {
            let added = tree.add_step(parent, mv, self.heading.notes.get(step).unwrap_or_default());
            debug_assert!(added.is_ok(), "a record's steps came from a tree");
        }
        tree
    }

    /// Tells whether the [`tree`](Self::tree) has more than the main line.
    #[must_use]
    pub fn has_variations(&self) -> bool {
        !self.heading.variations.is_empty()
    }

    /// Returns the position before the first move.
    #[must_use]
    pub fn start(&self) -> &G {
        self.history.start()
    }

    /// Returns the moves of the main line, with every pass that was played.
    #[must_use]
    pub fn moves(&self) -> &[G::Move] {
        self.history.moves()
    }

    /// Returns the replayed game.
    #[must_use]
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// Returns the replayed game, to undo or play on.
    #[must_use]
    pub fn into_history(self) -> History<G> {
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

    /// Returns the year of the date, if it has one.
    ///
    /// ```
    /// # use flipside::{History, records::Record};
    /// assert_eq!(Record::new(History::default()).with_date("15/12/2003").year(), Some(2003));
    /// ```
    #[must_use]
    pub fn year(&self) -> Option<u16> {
        calendar::year_of(self.date()?)
    }

    /// Returns who won. A game that was played out goes by the board, unless the file says that it
    /// ended in another way. Any other game goes by its recorded result, if that is clear.
    ///
    /// ```
    /// # use flipside::{History, Outcome, Player, records::{Record, RecordedResult}};
    /// let resigned = Record::new(History::default()).with_result(RecordedResult::new("W+R"));
    /// assert_eq!(resigned.outcome(), Some(Outcome::Win(Player::WHITE)));
    /// ```
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let on_the_board = self.history.current().outcome();
        let recorded = || self.result()?.outcome(self.start().rules());
        match self.result().and_then(RecordedResult::ending) {
            Some(_) => recorded().or(on_the_board),
            None => on_the_board.or_else(recorded),
        }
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

    /// Returns how many of the first plies were a random opening that the players didn't choose:
    /// eight if the tag `Variant` is `xot`.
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
    pub fn move_scores(&self) -> &[(G::Move, i32)] {
        &self.move_scores
    }

    /// Returns the note on move `ply` of [`moves`](Self::moves), counted from 0.
    #[must_use]
    pub fn note(&self, ply: usize) -> Option<Note> {
        self.heading.notes.get(ply).filter(|_| ply < self.moves().len())
    }

    /// Returns each note of the main line with its ply, in order.
    pub fn notes(&self) -> impl Iterator<Item = (usize, Note)> {
        self.heading.notes.iter().take_while(|&(ply, _)| ply < self.moves().len())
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
    pub fn with_move_score(mut self, mv: G::Move, score: i32) -> Result<Self, MoveError> {
        self.start().after(mv)?;
        self.move_scores.push((mv, score));
        Ok(self)
    }

    /// Each move is legal at the start.
    pub(super) fn set_scores(&mut self, scores: &[(crate::board::AnyMove, i32)]) {
        self.move_scores = scores.iter().map(|&(mv, score)| (same_move(mv), score)).collect();
    }

    /// Returns Black's discs on a full board according to the recorded result, and whether that
    /// number keeps all that the result says.
    pub(super) fn black_points(&self) -> Option<(u8, bool)> {
        let has_komi = self.tag("TY").is_some_and(|kind| kind.contains(['k', 'K']))
            || self.tag("KM").is_some_and(|komi| komi.trim().parse() != Ok(0.0));
        let result = self.result()?;
        let end = self.history.current();
        if has_komi && result.discs().is_none() {
            // The margin includes the komi, so only the board can give the discs.
            return end.is_over().then(|| (end.official_count(Player::BLACK) as u8, false));
        }
        result.black_points(end.rules())
    }

    /// The event, date and names that are there, in PGN's order.
    pub(super) fn text_fields(&self) -> impl Iterator<Item = (Field, &str)> {
        let fields = [Field::Event, Field::Date, Field::Black, Field::White];
        let texts =
            [self.event(), self.date(), self.player(Player::BLACK), self.player(Player::WHITE)];
        fields.into_iter().zip(texts).filter_map(|(field, text)| Some((field, text?)))
    }
}
