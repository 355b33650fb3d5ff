//! What retrograde analysis keeps from one question to the next.

use super::backward::{Backward, Node};
use crate::base::value::Outcome;
use crate::store::allowance::{Allowance, list_bytes};
use crate::store::keyed::{Keyed, Store};

/// The lists of a search of up to so many positions stay for the next, so that a small one allocates nothing.
const KEPT_NODES: usize = 512;

/// The positions `S` that have been solved, numbered in the store `T`.
pub struct PositionGraph<S, T> {
    /// A position's code is its number plus one.
    pub(crate) numbers: T,
    pub(super) nodes: Vec<Node>,
    /// The nodes before this one belong to searches that have finished, so those undecided are draws.
    pub(super) first: usize,
    /// The levels that the latest search has listed. All that has an earlier time is decided.
    pub(super) depth: u32,
    /// Whether a question is under way, or has left the graph of no use.
    pub(super) is_partial: bool,
    /// The positions being listed, and the new ones that they lead to, both in order of number.
    pub(super) levels: [Vec<S>; 2],
    /// The memory that those positions own.
    // Library only.
    pub(super) weight: usize,
    pub(super) backward: Backward,
}

impl<S, T: Store> Default for PositionGraph<S, T> {
    fn default() -> Self {
        Self {
            numbers: T::default(),
            nodes: Vec::new(),
            first: 0,
            depth: 0,
            is_partial: false,
            // Library only.
            weight: 0,
            levels: [Vec::new(), Vec::new()],
            backward: Backward::default(),
        }
    }
}

impl<S, T: Store> PositionGraph<S, T> {
    /// The number of a position that has one, solved or not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn place_of<G: Keyed<Key = T::Key>>(&self, key: &G::Key) -> Option<usize> {
        (self.numbers.code::<G>(key) as usize).checked_sub(1)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_solved(&self, number: usize) -> bool {
        number < self.first || self.nodes[number].outcome() != Outcome::Draw
    }

    /// The number of a solved position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number_of<G: Keyed<Key = T::Key>>(&self, key: &G::Key) -> Option<usize> {
        self.place_of::<G>(key)
            .filter(|&number| !self.is_partial && self.is_solved(number))
    }

    /// Whether a paused search shows, without solving a position, that play from it lasts at least so many `moves`.
    #[inline]
    pub fn lasts<G: Keyed<Key = T::Key>>(&self, key: &G::Key, moves: u32) -> bool {
        self.place_of::<G>(key).is_some_and(|number| {
            let is_open = !self.is_partial && !self.is_solved(number);
            is_open && self.nodes[number].depth + moves <= self.depth
        })
    }

    /// Whether the latest search has positions left to list.
    #[inline]
    pub fn is_paused(&self) -> bool {
        !self.levels[1].is_empty()
    }

    /// The outcome at the position with this number, and how many moves remain unless that is a draw.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn result_of(&self, number: usize) -> (Outcome, Option<u32>) {
        let (outcome, distance) = (self.nodes[number].outcome(), self.nodes[number].distance);
        (outcome, (outcome != Outcome::Draw).then_some(distance))
    }

    // Library only.
    #[inline]
    fn scratch_bytes(&self) -> usize {
        list_bytes(&self.levels[0]) + list_bytes(&self.levels[1]) + self.backward.footprint()
    }

    /// The bytes that it has claimed.
    // Library only.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.numbers.footprint() + list_bytes(&self.nodes) + self.scratch_bytes() + self.weight
    }

    /// Keeps the results of a finished search, and no more.
    #[inline]
    pub(super) fn commit(&mut self, limits: &dyn Allowance) {
        if self.nodes.len() - self.first > KEPT_NODES {
            // Library only.
            limits.release(self.scratch_bytes());
            self.levels = [Vec::new(), Vec::new()];
            self.backward = Backward::default();
        }
        (self.first, self.depth, self.backward.agenda.now) = (self.nodes.len(), 0, 0);
        self.backward.links.clear();
    }

    /// Drops what a question has left of no use, and so all the rest too.
    #[inline]
    pub fn tidy(&mut self) {
        if self.is_partial {
            *self = Self::default();
        }
    }
}
