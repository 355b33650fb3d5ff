//! The positions that play reaches, each with a number, and the moves between them.

use super::hash::{HashTable, hash};
use crate::base::error::Error;
use crate::base::limits::push;
use std::hash::Hash;

/// The end of a list of moves.
const NONE: usize = usize::MAX;

/// A move, as its target sees it.
#[derive(Clone, Copy)]
pub(crate) struct Predecessor {
    pub from: usize,
    /// Whether the mover keeps the turn.
    pub again: bool,
}

/// An item of a linked list: the moves that lead to one position.
struct Link {
    from: usize,
    again: bool,
    next: usize,
}

/// Positions are numbered from 0, in the order of insertion. Whatever else is known about one goes
/// in a list of the caller's, under that number.
pub(crate) struct PositionGraph<K> {
    numbers: HashTable<K, usize>,
    /// The first link of each position from `first_linked` on.
    heads: Vec<usize>,
    first_linked: usize,
    links: Vec<Link>,
}

impl<K> Default for PositionGraph<K> {
    fn default() -> Self {
        Self {
            numbers: HashTable::default(),
            heads: Vec::new(),
            first_linked: 0,
            links: Vec::new(),
        }
    }
}

impl<K: Clone + Eq + Hash> PositionGraph<K> {
    /// The graph of `keys`, with no moves.
    pub(crate) fn of(keys: &[K]) -> Result<Self, Error> {
        let mut graph = Self::default();
        for key in keys {
            graph.insert(key)?;
        }
        Ok(graph)
    }

    pub(crate) fn find(&self, key: &K) -> Option<usize> {
        self.numbers.find(key, hash(key)).1.copied()
    }

    /// The number of `key`, which is the next one if it is new.
    pub(crate) fn insert(&mut self, key: &K) -> Result<usize, Error> {
        if self.numbers.is_full() {
            self.numbers.grow()?;
        }

        let hash = hash(key);
        let slot = match self.numbers.find(key, hash) {
            (_, Some(&number)) => return Ok(number),
            (slot, None) => slot,
        };

        let number = self.first_linked + self.heads.len();
        push(&mut self.heads, NONE)?;
        self.numbers.put(slot, hash, key, number);
        Ok(number)
    }

    /// Adds a move. Its target must be newer than the last [`forget_moves`](Self::forget_moves).
    pub(crate) fn link(&mut self, from: usize, to: usize, again: bool) -> Result<(), Error> {
        let head = &mut self.heads[to - self.first_linked];
        push(
            &mut self.links,
            Link {
                from,
                again,
                next: *head,
            },
        )?;
        *head = self.links.len() - 1;
        Ok(())
    }

    /// The moves that lead to `to`, the newest first.
    pub(crate) fn predecessors(&self, to: usize) -> impl Iterator<Item = Predecessor> {
        let first = self.links.get(self.heads[to - self.first_linked]);
        std::iter::successors(first, |link| self.links.get(link.next))
            .map(|&Link { from, again, .. }| Predecessor { from, again })
    }

    /// Frees the moves, and keeps the numbers.
    pub(crate) fn forget_moves(&mut self) {
        self.first_linked += self.heads.len();
        self.heads = Vec::new();
        self.links = Vec::new();
    }

    /// Its memory, without what the keys hold on the heap.
    pub(crate) fn bytes(&self) -> usize {
        self.numbers.bytes()
            + self.heads.capacity() * size_of::<usize>()
            + self.links.capacity() * size_of::<Link>()
    }

    /// The size of the new table, if the next `insert` will make one.
    pub(crate) fn growth(&self) -> Option<usize> {
        self.numbers.is_full().then(|| self.numbers.growth())
    }
}
