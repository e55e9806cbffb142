//! Plays the variations of PGN and SGF beside the main line.
//!
//! People write variations by hand, so an illegal one doesn't make the game an error. It is kept as
//! it was written, with the cause, in a comment on the main line.

use super::record::Record;
use super::{heading::Heading, notes::Notes, parsed::Parsed, replay::Replay};
use crate::board::text::{notation::Token, replay::play_written};
use crate::board::{AnyMove, moves::same_move};
use crate::game::text::Excerpt;
use crate::{AnyBoard, Game, Note, Player, Variant};

/// A position: after so many plies of the main line, or after one of the variations' moves.
#[derive(Clone, Copy)]
enum Place {
    Main(usize),
    VariationMove(usize),
}

struct VariationMove {
    parent: Place,
    mv: AnyMove,
    /// It is a pass that the file left out.
    is_filled_in: bool,
    position: AnyBoard,
}

/// A variation that has begun.
struct Open {
    offset: usize,
    end: Place,
    has_moves: bool,
}

#[derive(Default)]
pub(crate) struct Variations {
    asides: Vec<VariationMove>,
    /// Indexed like the variations' moves.
    pub(super) notes: Notes,
    open: Vec<Open>,
    /// For the outermost open variation: where it leaves the main line, the index of its first
    /// move, and why it can't be played.
    branch: (usize, usize, Option<String>),
    /// A comment that waits for its variation's first move.
    preface: String,
}

impl Variations {
    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    /// Returns where the outermost open variation began.
    pub(super) fn unclosed(&self) -> Option<usize> {
        self.open.first().map(|open| open.offset)
    }

    /// Begins a variation that goes on from the last move, or from `plies` of the main line.
    pub(super) fn open_after(&mut self, offset: usize, plies: usize) {
        let end = self.open.last().map_or(Place::Main(plies), |open| open.end);
        if self.open.is_empty() {
            self.branch = (plies, self.asides.len(), None);
        }
        self.open.push(Open { offset, end, has_moves: false });
    }

    /// Begins a variation that stands instead of the last move. The main line has `plies`.
    pub(super) fn open_instead(&mut self, offset: usize, plies: usize) {
        let before = match self.open.last() {
            None => plies.checked_sub(1).map(Place::Main),
            Some(Open { end: Place::VariationMove(last), has_moves: true, .. }) => {
                Some(self.asides[*last].parent)
            }
            Some(_) => None,
        };
        self.open_after(offset, plies.saturating_sub(1));
        match before.zip(self.open.last_mut()) {
            Some((before, open)) => open.end = before,
            None => self.fail("it follows no move".to_owned()),
        }
    }

    /// Ends the variation whose last byte is `text`'s.
    pub(super) fn close(&mut self, text: &[u8], main: &Replay, heading: &mut Heading) {
        let (Some(open), preface) = (self.open.pop(), std::mem::take(&mut self.preface)) else {
            return;
        };
        if !preface.is_empty() {
            self.fail("it has no move".to_owned());
        }
        let (true, (ply, first, Some(cause))) = (self.open.is_empty(), &self.branch) else {
            return;
        };
        self.asides.truncate(*first);
        self.notes.truncate(*first);
        let written = String::from_utf8_lossy(&text[open.offset..]).replace('\n', " ");
        let comment = format!("A variation that can't be played, since {cause}: {written}");
        match main.last_ply() {
            Some(last) => heading.notes.add_comment(last.min(*ply), &comment),
            None => heading.add_tag("Comment", &comment),
        }
    }

    /// Gives up the open variations.
    pub(super) fn fail(&mut self, cause: String) {
        self.branch.2.get_or_insert(cause);
    }

    pub(super) fn play(&mut self, token: Token<'_>, side: Option<Player>, main: &Replay) {
        let Some(open) = self.open.last_mut().filter(|_| self.branch.2.is_none()) else { return };
        let mut game = match open.end {
            Place::Main(plies) => main.after(plies),
            Place::VariationMove(index) => self.asides[index].position,
        };
        if token.mv == Some(AnyMove::Pass) && game.is_over() {
            return;
        }
        let played = play_written(&mut game, token.mv, side, |game, mv| {
            game.apply(mv)?;
            let is_filled_in = Some(mv) != token.mv;
            self.asides.push(VariationMove { parent: open.end, mv, is_filled_in, position: *game });
            (open.end, open.has_moves) = (Place::VariationMove(self.asides.len() - 1), true);
            Ok(())
        });
        match played {
            Ok(()) => {
                self.notes.add_comment(self.asides.len() - 1, &std::mem::take(&mut self.preface))
            }
            Err(cause) => {
                let written = Excerpt::new(&String::from_utf8_lossy(token.text));
                self.fail(format!("`{written}` fails ({cause})"));
            }
        }
    }

    /// Returns the index in `notes` of the open variation's last move.
    pub(super) fn last_move(&self) -> Option<usize> {
        match self.open.last() {
            Some(&Open { end: Place::VariationMove(index), has_moves: true, .. }) => Some(index),
            _ => None,
        }
    }

    /// Keeps a comment for the open variation's next move.
    pub(super) fn add_preface(&mut self, comment: &str) {
        self.preface.extend([comment.trim(), " "]);
    }

    pub(super) fn add_to(self, parsed: Parsed) -> Parsed {
        match parsed {
            _ if self.asides.is_empty() => parsed,
            Parsed::Standard(record) => Parsed::Standard(self.add_to_record(record)),
            Parsed::Other(record) => Parsed::Other(self.add_to_record(record)),
        }
    }

    fn add_to_record<G: Variant>(self, record: Record<G>) -> Record<G> {
        let mut tree = record.tree();
        let main: Vec<_> = tree.walk().map(|node| node.id()).collect();
        let mut ids = Vec::with_capacity(self.asides.len());
        for (index, moves) in self.asides.iter().enumerate() {
            let (parent, mv) = match moves.parent {
                Place::Main(plies) => (main[plies], same_move(moves.mv)),
                Place::VariationMove(index) => (ids[index], same_move(moves.mv)),
            };
            // Lines that branch after an unwritten pass share that pass.
            let pass = tree.get(parent).and_then(|node| node.children().next());
            let shared = pass.filter(|pass| moves.is_filled_in && pass.children().len() > 0);
            let added = shared.map(|pass| pass.id()).map_or_else(|| tree.add(parent, mv), Ok);
            let id = added.unwrap_or_else(|_| unreachable!("it was played a moment ago"));
            let noted = self.notes.get(index).map(|note: Note| tree.set_note(id, note));
            debug_assert!(noted.is_none_or(|noted| noted.is_ok()));
            ids.push(id);
        }
        record.with_tree(&tree)
    }
}
