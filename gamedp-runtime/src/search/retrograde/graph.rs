//! What retrograde analysis keeps from one question to the next.

use super::backward::{Backward, Node};
use crate::base::value::Outcome;
use crate::store::allowance::list_bytes;
use crate::store::keyed::{Keyed, Store};

/// Lists up to this size stay for the next question, so that a small one allocates nothing.
const KEPT_BYTES: usize = 1 << 15;

/// The positions `S` that have been solved, numbered in the store `T`.
pub struct PositionGraph<S, T> {
    /// A position's code is its number plus one.
    pub(crate) numbers: T,
    pub(super) nodes: Vec<Node>,
    /// Whether a question is under way, or has left the graph half solved.
    pub(super) is_partial: bool,
    /// The positions being listed, and the new ones that they lead to, both in order of number.
    pub(super) levels: [Vec<S>; 2],
    pub(super) backward: Backward,
}

impl<S, T: Store> Default for PositionGraph<S, T> {
    fn default() -> Self {
        Self {
            numbers: T::default(),
            nodes: Vec::new(),
            is_partial: false,
            levels: [Vec::new(), Vec::new()],
            backward: Backward::default(),
        }
    }
}

impl<S, T: Store> PositionGraph<S, T> {
    /// The number of a solved position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number_of<G: Keyed<Key = T::Key>>(&self, key: &G::Key) -> Option<usize> {
        let number = self.numbers.code::<G>(key).checked_sub(1)?;
        (!self.is_partial).then_some(number as usize)
    }

    /// The outcome at the position with this number, and how many moves remain unless that is a draw.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn result_of(&self, number: usize) -> (Outcome, Option<u32>) {
        let Node { outcome, count, .. } = self.nodes[number];
        (outcome, (outcome != Outcome::Draw).then_some(count))
    }

    #[inline]
    fn scratch_bytes(&self) -> usize {
        list_bytes(&self.levels[0]) + list_bytes(&self.levels[1]) + self.backward.footprint()
    }

    /// The bytes that it has claimed.
    #[inline]
    pub fn footprint(&self) -> usize {
        self.numbers.footprint() + list_bytes(&self.nodes) + self.scratch_bytes()
    }

    /// Keeps the results of a question for the next.
    #[inline]
    pub(super) fn commit(&mut self) {
        self.is_partial = false;
        self.backward.links.clear();
        if self.scratch_bytes() > KEPT_BYTES {
            self.levels = [Vec::new(), Vec::new()];
            self.backward = Backward::default();
        }
    }

    /// Drops what a question has left half solved, and so all the rest too.
    #[inline]
    pub fn tidy(&mut self) {
        if self.is_partial {
            *self = Self::default();
        }
    }
}
