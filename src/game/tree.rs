//! A game with its variations.

use crate::{Game, History, Note};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fmt, iter};

/// Identifies a position in a [`Tree`]. It is valid until that position is removed, in that tree
/// and in later clones of it. Any other tree refuses it.
///
/// ```
/// # use flipside::{NodeId, TicTacToe, Tree};
/// assert_eq!(Tree::new(TicTacToe::new()).root().id(), NodeId::ROOT);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    index: usize,
    /// Distinguishes the node from nodes at the same index in other trees.
    serial: usize,
}

impl NodeId {
    /// The start of any tree.
    pub const ROOT: Self = Self { index: 0, serial: 0 };

    fn unique(index: usize) -> Self {
        static SERIAL: AtomicUsize = AtomicUsize::new(1);
        Self { index, serial: SERIAL.fetch_add(1, Relaxed) }
    }
}

/// Why a change to a [`Tree`] was refused.
///
/// ```
/// # use flipside::{NodeId, Othello, Tree, TreeError, othello::{Move, MoveError}};
/// let refusal = Tree::new(Othello::new()).add(NodeId::ROOT, Move::Pass);
/// assert_eq!(refusal, Err(TreeError::Illegal(MoveError::PlacementExists)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError<E> {
    /// The node was removed, or is another tree's.
    #[error("the tree has no such position")]
    NoSuchNode,
    /// The node is the root, and a move was needed.
    #[error("the start of the game is not a move")]
    Root,
    /// The rules refuse the move.
    #[error(transparent)]
    Illegal(E),
}

#[derive(Clone)]
struct Entry<G: Game> {
    id: NodeId,
    position: G,
    /// The parent, and the move from it.
    origin: Option<(NodeId, G::Move)>,
    children: Vec<NodeId>,
    note: Note,
}

impl<G: Game> Entry<G> {
    fn new(id: NodeId, position: G, origin: Option<(NodeId, G::Move)>) -> Self {
        Self { id, position, origin, children: Vec::new(), note: Note::new() }
    }
}

/// A game with its variations, and a [`Note`] on each move.
///
/// A position's first child continues its line, and the other children are variations. Following
/// the first children from the start gives the main line.
///
/// ```
/// use flipside::{NodeId, Note, Othello, Tree};
///
/// let mut tree = Tree::new(Othello::new());
/// let f5 = tree.add(NodeId::ROOT, "f5".parse()?)?;
/// let d6 = tree.add(f5, "d6".parse()?)?;
/// let f6 = tree.add(f5, "f6".parse()?)?;
/// tree.set_note(f6, Note::new().with_comment("the diagonal opening"))?;
/// assert_eq!(tree.main_line().transcript(), "f5d6");
///
/// tree.promote(f6)?;
/// assert_eq!(tree.main_line().transcript(), "f5f6");
/// tree.remove(d6)?;
/// assert_eq!(tree.walk().map(|node| node.id()).collect::<Vec<_>>(), [NodeId::ROOT, f5, f6]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tree<G: Game> {
    /// By the index in their ids. The root is never removed.
    entries: Vec<Option<Entry<G>>>,
}

type Changed<G, T = ()> = Result<T, TreeError<<G as Game>::Error>>;

impl<G: Game> Tree<G> {
    /// Starts a tree at `start`.
    #[must_use]
    pub fn new(start: G) -> Self {
        Self { entries: vec![Some(Entry::new(NodeId::ROOT, start, None))] }
    }

    /// Returns the start.
    #[must_use]
    pub fn root(&self) -> Node<'_, G> {
        self.linked(NodeId::ROOT)
    }

    /// Returns a position, unless it has been removed or is another tree's.
    #[must_use]
    pub fn get(&self, id: NodeId) -> Option<Node<'_, G>> {
        let entry = self.entries.get(id.index)?.as_ref()?;
        (entry.id == id).then_some(Node { tree: self, entry })
    }

    /// Returns the main line, with its end as the current position.
    #[must_use]
    pub fn main_line(&self) -> History<G> {
        self.root().line_end().history()
    }

    /// Yields every position, each before its children and the main line first.
    pub fn walk(&self) -> impl Iterator<Item = Node<'_, G>> {
        self.root().walk()
    }

    /// Yields the last position of each line, the main line's first.
    pub fn line_ends(&self) -> impl Iterator<Item = Node<'_, G>> {
        self.walk().filter(|node| node.entry.children.is_empty())
    }

    /// Adds `mv` as the last child of `parent`, even if an earlier child has the same move.
    ///
    /// # Errors
    ///
    /// Refuses an illegal move, and a parent that isn't in the tree.
    pub fn add(&mut self, parent: NodeId, mv: G::Move) -> Changed<G, NodeId> {
        let position = self.entry(parent)?.position.after(mv).map_err(TreeError::Illegal)?;
        Ok(self.attach(parent, mv, position))
    }

    /// Returns the child of `parent` that has `mv`, and adds it if there is none.
    ///
    /// # Errors
    ///
    /// Refuses what [`add`](Self::add) does.
    pub fn play(&mut self, parent: NodeId, mv: G::Move) -> Changed<G, NodeId> {
        let known = self.get(parent).and_then(|parent| parent.child(mv)).map(Node::id);
        known.map_or_else(|| self.add(parent, mv), Ok)
    }

    /// Makes the line through `id` the main line. The other lines keep their order.
    ///
    /// # Errors
    ///
    /// Refuses a node that isn't in the tree.
    pub fn promote(&mut self, mut id: NodeId) -> Changed<G> {
        while let Some((parent, _)) = self.entry(id)?.origin {
            let siblings = &mut self.entry(parent)?.children;
            if let Some(at) = siblings.iter().position(|&child| child == id) {
                siblings[..=at].rotate_right(1);
            }
            id = parent;
        }
        Ok(())
    }

    /// Removes a move, and all that follows it.
    ///
    /// # Errors
    ///
    /// Refuses the root, and a node that isn't in the tree.
    pub fn remove(&mut self, id: NodeId) -> Changed<G> {
        let (parent, _) = self.entry(id)?.origin.ok_or(TreeError::Root)?;
        self.entry(parent)?.children.retain(|&child| child != id);
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            doomed
                .extend(self.entries[id.index].take().into_iter().flat_map(|entry| entry.children));
        }
        Ok(())
    }

    /// Puts `mv` in the place of the move that leads to `id`, and removes all that followed that.
    ///
    /// # Errors
    ///
    /// Refuses an illegal move, the root, and a node that isn't in the tree.
    pub fn replace(&mut self, id: NodeId, mv: G::Move) -> Changed<G, NodeId> {
        let (parent, _) = self.entry(id)?.origin.ok_or(TreeError::Root)?;
        let new = self.add(parent, mv)?;
        let children = &mut self.entry(parent)?.children;
        let last = children.len() - 1;
        if let Some(place) = children.iter().position(|&child| child == id) {
            children.swap(place, last);
        }
        self.remove(id).map(|()| new)
    }

    /// Sets the note on the move that leads to `id`.
    ///
    /// # Errors
    ///
    /// Refuses the root, and a node that isn't in the tree.
    pub fn set_note(&mut self, id: NodeId, note: Note) -> Changed<G> {
        let entry = self.entry(id)?;
        entry.origin.ok_or(TreeError::Root).map(|_| entry.note = note)
    }

    /// Returns the same moves and notes, played from another start. The start may belong to another
    /// type of game, with `convert` translating the moves.
    ///
    /// # Errors
    ///
    /// Refuses a move that is illegal there.
    ///
    /// ```
    /// # use flipside::{NodeId, Othello, Symmetric, Symmetry::Transpose, Tree};
    /// let mut tree = Tree::new(Othello::new());
    /// tree.add(NodeId::ROOT, "f5".parse()?)?;
    /// let mirrored = tree.replayed(Othello::new(), |mv| Othello::transform_move(mv, Transpose))?;
    /// assert_eq!(mirrored.main_line().transcript(), "e6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replayed<H: Game>(
        &self,
        start: H,
        mut convert: impl FnMut(G::Move) -> H::Move,
    ) -> Changed<H, Tree<H>> {
        let mut tree = Tree::new(start);
        for (parent, mv, note) in self.steps() {
            tree.add_step(parent, convert(mv), note.clone())?;
        }
        Ok(tree)
    }

    /// Yields each move in the order of [`walk`](Self::walk), with its parent's place in that order.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (usize, G::Move, &Note)> {
        let mut places = vec![0; self.entries.len()];
        self.walk().enumerate().filter_map(move |(place, node)| {
            places[node.id().index] = place;
            node.entry.origin.map(|(parent, mv)| (places[parent.index], mv, &node.entry.note))
        })
    }

    /// Adds one of [`steps`](Self::steps) to a tree that has those before it, and no others.
    pub(crate) fn add_step(&mut self, parent: usize, mv: G::Move, note: Note) -> Changed<G> {
        let parent = self.entries.get(parent).and_then(Option::as_ref);
        let id = self.add(parent.ok_or(TreeError::NoSuchNode)?.id, mv)?;
        self.set_note(id, note)
    }

    fn attach(&mut self, parent: NodeId, mv: G::Move, position: G) -> NodeId {
        let id = NodeId::unique(self.entries.len());
        self.entries[parent.index].iter_mut().for_each(|parent| parent.children.push(id));
        self.entries.push(Some(Entry::new(id, position, Some((parent, mv)))));
        id
    }

    fn entry(&mut self, id: NodeId) -> Changed<G, &mut Entry<G>> {
        let entry = self.entries.get_mut(id.index).and_then(Option::as_mut);
        entry.filter(|entry| entry.id == id).ok_or(TreeError::NoSuchNode)
    }

    /// `id` is the root, or a parent or a child of a node that is in the tree.
    fn linked(&self, id: NodeId) -> Node<'_, G> {
        self.get(id).unwrap_or_else(|| unreachable!("a link outlived its node"))
    }
}

/// The moves up to the history's current position are the main line.
impl<G: Game> From<&History<G>> for Tree<G> {
    fn from(history: &History<G>) -> Self {
        let mut tree = Self::new(history.start().clone());
        let steps = history.moves().iter().zip(&history.positions()[1..]);
        steps.fold(NodeId::ROOT, |parent, (&mv, after)| tree.attach(parent, mv, after.clone()));
        tree
    }
}

impl<G: Game + Default> Default for Tree<G> {
    fn default() -> Self {
        Self::new(G::default())
    }
}

/// Trees are equal when their starts, their moves in order and their notes are. Ids don't count.
impl<G: Game + PartialEq> PartialEq for Tree<G> {
    fn eq(&self, other: &Self) -> bool {
        self.root().position() == other.root().position() && self.steps().eq(other.steps())
    }
}

impl<G: Game + Eq> Eq for Tree<G> {}

impl<G: Game + fmt::Debug> fmt::Debug for Tree<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.root().position();
        let moves = self.steps().collect::<Vec<_>>();
        f.debug_struct("Tree").field("start", start).field("moves", &moves).finish()
    }
}

/// A position in a [`Tree`], from which to walk to the others.
///
/// ```
/// use flipside::{NodeId, Othello, Tree};
///
/// let mut tree = Tree::new(Othello::new());
/// let f5 = tree.add(NodeId::ROOT, "f5".parse()?)?;
/// tree.add(f5, "d6".parse()?)?;
/// let end = tree.root().line_end();
/// assert_eq!((end.last_move(), end.parent().map(|node| node.id())), ("d6".parse().ok(), Some(f5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Node<'a, G: Game> {
    tree: &'a Tree<G>,
    entry: &'a Entry<G>,
}

impl<'a, G: Game> Node<'a, G> {
    /// Returns its id, which the tree's methods take.
    #[must_use]
    pub fn id(self) -> NodeId {
        self.entry.id
    }

    /// Returns the position.
    #[must_use]
    pub fn position(self) -> &'a G {
        &self.entry.position
    }

    /// Returns the move that leads here, or `None` at the start.
    #[must_use]
    pub fn last_move(self) -> Option<G::Move> {
        self.entry.origin.map(|(_, mv)| mv)
    }

    /// Returns the note on that move.
    #[must_use]
    pub fn note(self) -> &'a Note {
        &self.entry.note
    }

    /// Returns the position before, or `None` at the start.
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        self.entry.origin.map(|(parent, _)| self.tree.linked(parent))
    }

    /// Yields the positions that follow: the one that goes on with this line, then the variations.
    pub fn children(self) -> impl ExactSizeIterator<Item = Self> + DoubleEndedIterator {
        self.entry.children.iter().map(move |&child| self.tree.linked(child))
    }

    /// Returns the first child that `mv` leads to.
    #[must_use]
    pub fn child(self, mv: G::Move) -> Option<Self> {
        self.children().find(|child| child.last_move() == Some(mv))
    }

    /// Yields this position, its parent, and so on to the start.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// Follows the first children as far as they go.
    #[must_use]
    pub fn line_end(self) -> Self {
        iter::successors(Some(self), |node| node.children().next()).last().unwrap_or(self)
    }

    /// Yields this position and all that follow from it, each before its children.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        iter::from_fn(move || waiting.pop().inspect(|node| waiting.extend(node.children().rev())))
    }

    /// Returns the game from the start to here.
    #[must_use]
    pub fn history(self) -> History<G> {
        let mut line: Vec<_> = self.ancestors().collect();
        line.reverse();
        let moves = line.iter().filter_map(|node| node.last_move()).collect();
        History::from_replay(line.iter().map(|node| node.position().clone()).collect(), moves)
    }
}

impl<G: Game> Clone for Node<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Node<'_, G> {}

impl<G: Game> fmt::Debug for Node<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Node");
        fields.field("id", &self.id()).field("last_move", &self.last_move()).finish_non_exhaustive()
    }
}
