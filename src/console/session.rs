//! The game with its variations, and the place in it that is shown.

use crate::{Game, History, Node, NodeId, Tree, TreeError};

/// What has been played at a [`Console`](super::Console), and which position is shown.
///
/// After `goto`, a different move makes a variation. After `undo`, it replaces the line.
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
    /// Counts those that stand. Any after them were taken back, and wait for `redo`.
    plies: usize,
    pub(super) resigned_at: Option<NodeId>,
}

impl<G: Game> Session<G> {
    /// Starts at the end of the main line.
    pub(super) fn new(tree: Tree<G>) -> Self {
        let end = tree.root().line_end().id();
        let mut session = Self { tree, line: Vec::new(), shown: 0, plies: 0, resigned_at: None };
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

    /// Returns the game with all its variations. Moves that were taken back are left out, unless
    /// other lines hang on them.
    #[must_use]
    pub fn tree(&self) -> Tree<G> {
        let mut session = self.clone();
        session.drop_what_was_taken_back();
        session.tree
    }

    /// Returns the position of the [`tree`](Self::tree) in which the side to move resigned, if one did.
    #[must_use]
    pub fn resigned_at(&self) -> Option<NodeId> {
        self.resigned_at
    }

    /// Tells whether that is the position that is shown.
    pub(super) fn shows_resignation(&self) -> bool {
        self.resigned_at == Some(self.line[self.shown])
    }

    pub(super) fn shows_the_end(&self) -> bool {
        self.position().is_over() || self.shows_resignation()
    }

    pub(super) fn resign(&mut self) {
        self.drop_what_was_taken_back();
        self.resigned_at = Some(self.end());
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

    /// Goes back to `ply`. That takes the moves back, unless an earlier position was being looked at.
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
        let (ply, next) = (self.shown + 1, self.line.get(self.shown + 1).copied());
        if next.is_some() && self.node(ply).last_move() == Some(mv) {
            self.go_to(ply);
            return Ok(());
        }
        let (here, known) = (self.line[self.shown], self.node(self.shown).child(mv).map(Node::id));
        self.position().after(mv)?;
        let played = match (next.filter(|_| !self.is_looking_back()), known) {
            (Some(taken_back), None) => self.tree.replace(taken_back, mv),
            _ => {
                self.drop_what_was_taken_back();
                self.tree.play(here, mv)
            }
        };
        self.take_the_line_of(sound(played));
        Ok(())
    }

    /// Returns the last position of [`game`](Self::game).
    pub(super) fn end(&self) -> NodeId {
        self.line[self.plies]
    }

    /// Shows a position of [`tree`](Self::tree), on the line that goes on from there.
    pub(super) fn switch_to(&mut self, id: NodeId) {
        self.drop_what_was_taken_back();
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

    /// Leaves the current line to be chosen again. A variation is never lost this way, and never
    /// becomes the main line.
    fn drop_what_was_taken_back(&mut self) {
        let Some(&first) = self.line.get(self.plies + 1) else { return };
        let mut siblings = self.node(self.plies).children();
        let has_variations = siblings.len() > 1 && siblings.next().map(Node::id) == Some(first)
            || self.node(self.plies + 1).walk().any(|node| node.children().len() > 1);
        drop(siblings);
        if !has_variations {
            sound(self.tree.remove(first));
        }
        self.line.truncate(self.plies + 1);
    }

    fn node(&self, ply: usize) -> Node<'_, G> {
        sound(self.tree.get(self.line[ply]).ok_or(TreeError::<()>::NoSuchNode))
    }
}

fn sound<T, E>(change: Result<T, TreeError<E>>) -> T {
    change.unwrap_or_else(|_| unreachable!("the line is in the tree, and its moves are legal"))
}
