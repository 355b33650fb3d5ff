//! What retrograde analysis keeps from one question to the next.

use super::backward::{Backward, Node};
use crate::rules::Game;
use crate::store::graph::PositionGraph;

/// Lists up to this size stay for the next question, so that a small one allocates nothing.
const KEPT_BYTES: usize = 1 << 12;

/// What only the question in progress needs.
pub(super) struct Lists<S> {
    /// The positions being listed, and the new ones that they lead to, both in order of number.
    pub level: Vec<S>,
    pub next_level: Vec<S>,
    pub backward: Backward,
}

impl<S> Default for Lists<S> {
    fn default() -> Self {
        Self {
            level: Vec::new(),
            next_level: Vec::new(),
            backward: Backward::default(),
        }
    }
}

impl<S> Lists<S> {
    #[inline]
    fn bytes(&self) -> usize {
        (self.level.capacity() + self.next_level.capacity()) * size_of::<S>()
            + self.backward.bytes()
    }
}

/// The positions solved so far.
pub struct Retrograde<G: Game> {
    pub(super) graph: PositionGraph<G::Key>,
    pub(super) nodes: Vec<Node>,
    /// Set during a question. One that a panic ended leaves a half-solved graph behind.
    pub(super) busy: bool,
    /// What the keys hold on the heap.
    pub(super) owned: usize,
    pub(super) lists: Lists<G::Position>,
}

impl<G: Game> Default for Retrograde<G> {
    fn default() -> Self {
        Self {
            graph: PositionGraph::default(),
            nodes: Vec::new(),
            busy: false,
            owned: 0,
            lists: Lists::default(),
        }
    }
}

impl<G: Game> Retrograde<G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn node(&self, game: &G, state: &G::Position) -> Option<&Node> {
        let Ok(key) = &game.__key(state) else {
            return None;
        };
        let number = self.graph.find_dense(key, G::__coordinates)?;
        self.nodes.get(number).filter(|_| !self.busy)
    }

    #[inline]
    pub(super) fn size(&self) -> usize {
        self.graph.bytes()
            + self.nodes.capacity() * size_of::<Node>()
            + self.owned
            + self.lists.bytes()
    }

    /// Keeps the results of a question for the next.
    pub(super) fn commit(&mut self) {
        self.busy = false;
        self.lists.backward.links.clear();
        if self.lists.bytes() > KEPT_BYTES {
            self.lists = Lists::default();
        }
    }
}
