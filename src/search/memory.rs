//! Allocation that a search can do without, if the system refuses it.

use std::ops::{Index, IndexMut};

/// Returns `wanted`, or the largest count that the system can allocate, and at least 1.
pub(crate) fn affordable<T>(mut wanted: usize) -> usize {
    while wanted > 1 && Vec::<T>::new().try_reserve_exact(wanted).is_err() {
        wanted /= 2;
    }
    wanted.max(1)
}

/// The index of a node in an [`Arena`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct NodeId {
    block: u32,
    index: u32,
}

/// Nodes that lie side by side in an [`Arena`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Siblings {
    first: NodeId,
    len: u32,
}

impl Siblings {
    pub(super) fn is_empty(self) -> bool {
        self.len == 0
    }

    pub(super) fn id(self, nth: usize) -> NodeId {
        NodeId { index: self.first.index + nth as u32, ..self.first }
    }

    pub(super) fn ids(self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator {
        (0..self.len as usize).map(move |nth| self.id(nth))
    }
}

/// The nodes of a tree. It grows by adding blocks, so growing never copies a node. The first node
/// is at `NodeId::default()`.
#[derive(Clone, Debug)]
pub(super) struct Arena<T> {
    blocks: Vec<Vec<T>>,
    /// How many more nodes may be allocated.
    room: usize,
}

impl<T> Arena<T> {
    const FIRST_BLOCK: usize = 64;
    const LARGEST_BLOCK: usize = 1 << 20;

    /// Starts with `root`, and with room for its `moves` however little `memory` there is.
    pub(super) fn new(root: T, moves: usize, memory: usize) -> Self {
        // The rest is for the list of blocks, and for the search's paths and report.
        let memory = memory - (memory / 4).min(4096);
        let mut first = Vec::with_capacity(1 + moves);
        first.push(root);
        Self { room: (memory / size_of::<T>()).saturating_sub(1 + moves), blocks: vec![first] }
    }

    /// Adds `nodes`, or returns `None` if there is no room for them.
    pub(super) fn add(&mut self, nodes: impl ExactSizeIterator<Item = T>) -> Option<Siblings> {
        let last = self.blocks.last()?;
        let len = nodes.len();
        if last.capacity() - last.len() < len {
            let wanted = (2 * last.capacity()).clamp(Self::FIRST_BLOCK, Self::LARGEST_BLOCK);
            let size = Some(wanted.max(len).min(self.room)).filter(|&size| size >= len)?;
            let mut block = Vec::new();
            block.try_reserve_exact(size).ok()?;
            self.room -= size;
            self.blocks.push(block);
        }
        let block = self.blocks.len() - 1;
        let first = NodeId { block: block as u32, index: self.blocks[block].len() as u32 };
        self.blocks[block].extend(nodes);
        Some(Siblings { first, len: len as u32 })
    }
}

impl<T> Index<NodeId> for Arena<T> {
    type Output = T;

    fn index(&self, id: NodeId) -> &T {
        &self.blocks[id.block as usize][id.index as usize]
    }
}

impl<T> IndexMut<NodeId> for Arena<T> {
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.blocks[id.block as usize][id.index as usize]
    }
}

impl<T> Index<Siblings> for Arena<T> {
    type Output = [T];

    fn index(&self, Siblings { first, len }: Siblings) -> &[T] {
        &self.blocks[first.block as usize][first.index as usize..][..len as usize]
    }
}

impl<T> IndexMut<Siblings> for Arena<T> {
    fn index_mut(&mut self, Siblings { first, len }: Siblings) -> &mut [T] {
        &mut self.blocks[first.block as usize][first.index as usize..][..len as usize]
    }
}
