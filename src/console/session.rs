//! The game with its variations, and the place in it that is shown.

use super::seat::Seat;
use crate::{Game, History, Node, NodeId, Tree, TreeError};
use std::collections::HashSet;

/// How a game that the console begins with has ended, although the rules would let it go on. A
/// [`Front`] reports this in [`conclusion`](super::Front::conclusion).
///
/// [`Front`]: super::Front
///
/// ```
/// # use flipside::console::{Conclusion, Console, Front};
/// # use flipside::{History, Othello};
/// struct Resigned;
///
/// impl Front<Othello> for Resigned {
///     fn draw(&self, history: &History<Othello>) -> String {
///         history.current().to_string()
///     }
///
///     fn conclusion(&self) -> Option<Conclusion> {
///         Some(Conclusion::Resignation)
///     }
/// }
///
/// let mut shown = Vec::new();
/// Console::new(Othello::new(), Resigned).run("f5\n".as_bytes(), &mut shown)?;
/// assert!(shown.ends_with(b"Player two wins by resignation\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conclusion {
    /// The side to move resigned. `undo` takes the resignation back.
    Resignation,
    /// The game has some other result. `undo` takes a move back, as in any finished game.
    OtherResult,
}

/// What has been played at a [`Console`](super::Console), and which position is shown.
///
/// A move that the console began with is never removed. A move that was played is removed only if
/// `undo` takes back that very move, and no other move or resignation follows it.
///
/// ```
/// use flipside::{Othello, console::Console};
///
/// let mut console = Console::new(Othello::new(), Othello::to_string);
/// console.run("f5\nd6\ngoto 1\nf6\n".as_bytes(), std::io::sink())?;
/// assert_eq!(console.session().game().transcript(), "f5f6");
/// assert_eq!(console.session().tree().main_line().transcript(), "f5d6");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session<G: Game> {
    tree: Tree<G>,
    /// The current line, from the start to its end. All of it is in the tree.
    line: Vec<NodeId>,
    /// Counts the plies of `line` that are shown.
    shown: usize,
    /// Counts the plies that haven't been taken back. Any after them are there for `redo`.
    plies: usize,
    /// The positions that the console began with.
    given: HashSet<NodeId>,
    resignations: Vec<NodeId>,
    /// The end of the given main line, if the game has a result there.
    given_end: Option<NodeId>,
    /// That result, until `undo` lets the game go on.
    conclusion: Option<Conclusion>,
    pub(super) seats: [Seat; 2],
}

impl<G: Game> Session<G> {
    /// Starts at the end of the main line.
    pub(super) fn new(tree: Tree<G>) -> Self {
        let end = tree.root().line_end().id();
        let mut session = Self {
            given: tree.walk().map(Node::id).collect(),
            tree,
            line: Vec::new(),
            shown: 0,
            plies: 0,
            resignations: Vec::new(),
            given_end: None,
            conclusion: None,
            seats: [Seat::Human; 2],
        };
        session.take_the_line_of(end);
        session
    }

    /// Returns the position that is shown.
    #[must_use]
    pub fn position(&self) -> &G {
        self.node(self.shown).position()
    }

    /// Returns the game as far as it is shown.
    #[must_use]
    pub fn history(&self) -> History<G> {
        self.node(self.shown).history()
    }

    /// Returns the current line to its end, whichever position is shown.
    #[must_use]
    pub fn game(&self) -> History<G> {
        self.node(self.plies).history()
    }

    /// Returns the game with all its variations, less the moves that `undo` has removed.
    #[must_use]
    pub fn tree(&self) -> Tree<G> {
        let mut session = self.clone();
        session.cut_line_after(self.plies);
        session.tree
    }

    /// Returns each position of the [`tree`](Self::tree) in which the side to move resigned at the
    /// console, the latest last. Each variation can have one.
    #[must_use]
    pub fn resignations(&self) -> &[NodeId] {
        &self.resignations
    }

    /// Returns the latest of the [`resignations`](Self::resignations).
    #[must_use]
    pub fn resigned_at(&self) -> Option<NodeId> {
        self.resignations.last().copied()
    }

    /// Returns who had each side when the latest move was played, the first player first.
    #[must_use]
    pub fn seats(&self) -> [Seat; 2] {
        self.seats
    }

    /// Ends the game in the position that is shown, which is the end of the main line.
    pub(super) fn conclude(&mut self, conclusion: Conclusion) {
        self.given.extend(&self.line);
        self.given_end = Some(self.end());
        self.conclusion = Some(conclusion);
    }

    /// Tells how the game has ended after `ply` plies of the current line, if not by the rules.
    fn conclusion_at(&self, ply: usize) -> Option<Conclusion> {
        if self.resignations.contains(&self.line[ply]) {
            return Some(Conclusion::Resignation);
        }
        self.conclusion.filter(|_| self.given_end == Some(self.line[ply]))
    }

    pub(super) fn shown_conclusion(&self) -> Option<Conclusion> {
        self.conclusion_at(self.shown)
    }

    /// The same, for the end of [`game`](Self::game).
    pub(super) fn last_conclusion(&self) -> Option<Conclusion> {
        self.conclusion_at(self.plies)
    }

    pub(super) fn shows_the_end(&self) -> bool {
        self.position().is_over() || self.shown_conclusion().is_some()
    }

    pub(super) fn resign(&mut self) {
        self.cut_line_after(self.plies);
        self.resignations.push(self.end());
    }

    /// Lets the game go on from the position that is shown, and tells how it had ended there.
    pub(super) fn reopen(&mut self) -> Option<Conclusion> {
        let conclusion = self.shown_conclusion();
        let here = self.line[self.shown];
        self.resignations.retain(|&resigned| resigned != here);
        self.conclusion.take_if(|_| self.given_end == Some(here));
        conclusion
    }

    pub(super) fn shown(&self) -> usize {
        self.shown
    }

    pub(super) fn is_looking_back(&self) -> bool {
        self.shown < self.plies
    }

    /// Yields the positions of the current line, with those that `redo` can bring back.
    pub(super) fn positions(&self) -> impl Iterator<Item = &G> {
        (0..self.line.len()).map(|ply| self.node(ply).position())
    }

    /// Shows the position after `ply` plies of the current line.
    pub(super) fn go_to(&mut self, ply: usize) {
        (self.shown, self.plies) = (ply, self.plies.max(ply));
    }

    /// Goes back to `ply`. That takes the moves back, unless `goto` was showing an earlier
    /// position.
    pub(super) fn undo_to(&mut self, ply: usize) {
        if !self.is_looking_back() {
            self.plies = ply;
        }
        self.shown = ply;
    }

    /// Tells whether there was a move to go forward by.
    pub(super) fn redo(&mut self) -> bool {
        let has_next = self.shown + 1 < self.line.len();
        self.go_to(self.shown + usize::from(has_next));
        has_next
    }

    pub(super) fn play(&mut self, mv: G::Move) -> Result<(), G::Error> {
        self.position().after(mv)?;
        if self.given_end == Some(self.line[self.shown]) {
            self.branch_off_the_given_end();
        }
        let ply = self.shown + 1;
        if ply < self.line.len() && self.node(ply).last_move() == Some(mv) {
            self.go_to(ply);
            return Ok(());
        }
        self.cut_line_after(self.plies.max(ply));
        // A new move takes the place of the one that it replaces, so the main line stays the main one.
        let replaces = ply > self.plies
            && ply < self.line.len()
            && self.is_removable(ply)
            && self.node(self.shown).child(mv).is_none();
        let played = if replaces {
            self.tree.replace(self.line[ply], mv)
        } else {
            self.cut_line_after(self.plies);
            self.tree.play(self.line[self.shown], mv)
        };
        self.take_the_line_of(sound(played));
        Ok(())
    }

    /// A game with a result must still end where it did. So play goes on in a variation that
    /// repeats the last move, which is the custom in game records.
    fn branch_off_the_given_end(&mut self) {
        let end = self.node(self.shown);
        let Some((parent, last_move)) = end.parent().zip(end.last_move()) else { return };
        let is_a_repeat =
            |other: &Node<'_, G>| other.id() != end.id() && other.last_move() == Some(last_move);
        let known = parent.children().find(is_a_repeat).map(Node::id);
        let parent = parent.id();
        let repeat = known.unwrap_or_else(|| sound(self.tree.add(parent, last_move)));
        self.switch_to(repeat);
    }

    /// Returns the last position of [`game`](Self::game).
    pub(super) fn end(&self) -> NodeId {
        self.line[self.plies]
    }

    /// Shows a position of [`tree`](Self::tree), on the line that goes on from there.
    pub(super) fn switch_to(&mut self, id: NodeId) {
        self.cut_line_after(self.plies);
        self.take_the_line_of(id);
    }

    /// Makes the current line the main one.
    pub(super) fn promote(&mut self) {
        sound(self.tree.promote(self.end()));
    }

    fn take_the_line_of(&mut self, id: NodeId) {
        let node = sound(self.tree.get(id).ok_or(TreeError::<()>::NoSuchNode));
        self.line = node.line_end().ancestors().map(Node::id).collect();
        self.line.reverse();
        (self.shown, self.plies) = (node.ancestors().count() - 1, self.line.len() - 1);
    }

    /// Drops the moves after `ply` from the current line, and removes from the tree those that may
    /// be removed.
    fn cut_line_after(&mut self, ply: usize) {
        for last in (ply + 1..self.line.len()).rev() {
            if self.is_removable(last) {
                sound(self.tree.remove(self.line[last]));
            }
        }
        self.line.truncate(ply + 1);
    }

    fn is_removable(&self, ply: usize) -> bool {
        let id = self.line[ply];
        self.node(ply).children().len() == 0
            && !self.given.contains(&id)
            && !self.resignations.contains(&id)
    }

    fn node(&self, ply: usize) -> Node<'_, G> {
        sound(self.tree.get(self.line[ply]).ok_or(TreeError::<()>::NoSuchNode))
    }
}

fn sound<T, E>(change: Result<T, TreeError<E>>) -> T {
    change.unwrap_or_else(|_| unreachable!("the line is in the tree, and its moves are legal"))
}
