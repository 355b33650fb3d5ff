//! Retrograde analysis, for `forever => draw`: list the reachable positions, nearest first, and
//! work back from the decided ones.
//!
//! Each move is listed once and followed backward once. Positions are decided in order of their
//! distance from the end, which makes wins fastest and losses slowest; those never decided are
//! draws.
//!
//! For example, take the moves `a -> b`, `b -> a` and `b -> c`, where `c` has none. Then `c` is
//! lost at distance 0. That makes `b` won at distance 1, and `a`, whose last open move that was,
//! lost at distance 2.
//!
//! A question whose table is not kept needs no distances. It works back after each position that it
//! lists, takes any winning move as the last of its position, and stops once it has its answer.

mod backward;
mod forward;

use super::Engine;
use crate::base::error::Error;
use crate::base::limits::{Meter, Path};
use crate::base::value::Outcome;
use crate::rules::Rules;
use crate::store::graph::PositionGraph;
use crate::store::memo::Memo;
use backward::{Backward, Node};
use forward::Analysis;

/// Lists up to this size stay for the next question, so that a small one allocates nothing.
const KEPT_BYTES: usize = 1 << 12;

/// What only the question in progress needs.
struct Lists<S> {
    /// The positions being listed, and the new ones that they lead to, both in order of number.
    level: Vec<S>,
    next_level: Vec<S>,
    backward: Backward,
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
pub struct Retrograde<G: Rules> {
    graph: PositionGraph<G::Key>,
    nodes: Vec<Node>,
    /// Set during a question. One that a panic ended leaves a half-solved graph behind.
    busy: bool,
    /// What the keys hold on the heap.
    owned: usize,
    lists: Lists<G::State>,
}

impl<G: Rules> Default for Retrograde<G> {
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

impl<G: Rules> Retrograde<G> {
    #[inline(always)]
    fn node(&self, game: &G, state: &G::State) -> Option<&Node> {
        let Ok(key) = &game.__key(state) else {
            return None;
        };
        let number = self.graph.find_dense(key, G::__coordinates)?;
        self.nodes.get(number).filter(|_| !self.busy)
    }

    /// Keeps the results of a question for the next.
    fn commit(&mut self) {
        self.busy = false;
        self.lists.backward.links.clear();
        if self.lists.bytes() > KEPT_BYTES {
            self.lists = Lists::default();
        }
    }
}

impl<G: Rules<Value = Outcome>> Engine<G> for Retrograde<G> {
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Error> {
        if let Some(outcome) = self.known(game, state) {
            return Ok(outcome);
        }
        if self.busy {
            *self = Self::default();
        }
        self.busy = true;
        meter.took(Path::Retrograde);

        let hasty = !meter.settings.plain && !meter.keep;
        let outcome = Analysis::new(game, self, &mut memo.key_check, meter, hasty).solve(state);
        if outcome.is_ok() && !hasty {
            self.commit();
        } else {
            *self = Self::default();
        }
        outcome.map_err(|error| super::too_large::<G>(state, &error))
    }

    #[inline(always)]
    fn known(&self, game: &G, state: &G::State) -> Option<Outcome> {
        self.node(game, state).map(|node| node.outcome)
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.graph.bytes()
            + self.nodes.capacity() * size_of::<Node>()
            + self.owned
            + self.lists.bytes()
    }

    fn distance(&self, game: &G, state: &G::State) -> Option<usize> {
        self.node(game, state).map(|node| match node.outcome {
            Outcome::Draw => 0,
            _ => node.count as usize,
        })
    }
}
