use super::{images::Images, words::Words};
use crate::records::Record;
use crate::{Othello, Player, Variant};
use std::ops::RangeInclusive;

/// WTHOR cuts the names of players and of events to so many letters.
const PLAYER_LETTERS: usize = 19;
const EVENT_LETTERS: usize = 25;
const SIDES: [Player; 2] = [Player::BLACK, Player::WHITE];

/// What a game must have to be found. With nothing set, every game matches.
///
/// A text matches if each of its words is part of the name, in any case and any order, and with or
/// without accents. A name that WTHOR has cut short matches by what is left of it.
///
/// ```
/// use flipside::records::{GameFilter, Reader};
/// use flipside::{Othello, Player};
///
/// let pgn = "[Black \"Second Player\"]\n[Date \"2024.05.01\"]\n1. d3 c5 2. f6 *";
/// let game = Reader::new(pgn.as_bytes())?.next().unwrap()?;
/// let filter = GameFilter::new().with_player("player sec").with_year(2024);
/// assert!(filter.clone().with_position(&Othello::from_transcript("f5d6")?).matches(&game));
/// assert!(filter.is_played_by(&game, Player::BLACK) && !filter.is_played_by(&game, Player::WHITE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameFilter<G = Othello> {
    player: Words,
    by_side: [Words; 2],
    event: Words,
    years: Option<RangeInclusive<u16>>,
    position: Option<Images<G>>,
}

impl<G: Variant> GameFilter<G> {
    /// Returns a filter that every game matches.
    #[must_use]
    pub fn new() -> Self {
        Self {
            player: Words::default(),
            by_side: Default::default(),
            event: Words::default(),
            years: None,
            position: None,
        }
    }

    /// Matches only the games in which either side has this name.
    #[must_use]
    pub fn with_player(self, name: &str) -> Self {
        Self { player: Words::of(name), ..self }
    }

    /// Matches only the games in which `side` has this name.
    #[must_use]
    pub fn with_player_as(mut self, side: Player, name: &str) -> Self {
        self.by_side[side.index()] = Words::of(name);
        self
    }

    /// Matches only the games of this event.
    #[must_use]
    pub fn with_event(self, text: &str) -> Self {
        Self { event: Words::of(text), ..self }
    }

    /// Matches only the games of this [year](Record::year).
    #[must_use]
    pub fn with_year(self, year: u16) -> Self {
        self.with_years(year..=year)
    }

    /// Matches only the games of these [years](Record::year).
    #[must_use]
    pub fn with_years(self, years: RangeInclusive<u16>) -> Self {
        Self { years: Some(years), ..self }
    }

    /// Matches only the games whose main line reaches this position, in any order of moves and
    /// however the board is turned.
    #[must_use]
    pub fn with_position(self, position: &G) -> Self {
        Self { position: Some(Images::of(position)), ..self }
    }

    /// Tells whether the game has all that is asked for.
    #[must_use]
    pub fn matches(&self, game: &Record<G>) -> bool {
        let reaches = |images: &Images<G>| {
            let positions = game.history().positions();
            let at = positions.partition_point(|position| position.empty_count() > images.empties);
            positions.get(at).is_some_and(|position| images.way_back(position).is_some())
        };
        self.position.as_ref().is_none_or(reaches)
            && self
                .years
                .as_ref()
                .is_none_or(|years| game.year().is_some_and(|year| years.contains(&year)))
            && self.event.are_in(game.event(), EVENT_LETTERS)
            && SIDES
                .into_iter()
                .all(|side| self.by_side[side.index()].are_in(game.player(side), PLAYER_LETTERS))
            && SIDES.into_iter().any(|side| self.is_played_by(game, side))
    }

    /// Tells whether `side` is the player of [`with_player`](Self::with_player). Without one, both
    /// sides are.
    #[must_use]
    pub fn is_played_by(&self, game: &Record<G>, side: Player) -> bool {
        self.player.are_in(game.player(side), PLAYER_LETTERS)
    }
}

impl<G: Variant> Default for GameFilter<G> {
    fn default() -> Self {
        Self::new()
    }
}
