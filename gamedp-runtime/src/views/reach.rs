//! Gathering the positions that play reaches into a [`Diagram`], breadth first.

use super::diagram::{Diagram, Failure, Node};
use super::index::Index;
use super::record::{Recorded, parts};
use crate::base::error::{Error, tolerate};
use crate::base::limits::push;
use crate::base::weigh::{weigh_hashed, weigh_listed};
use crate::engine::Engine;
use crate::goal::Goal;
use crate::rules::admit;
use crate::rules::players::notation;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use std::collections::HashSet;

/// The heaps in which a view looks for a period: few enough that the view does not wait for it.
const PERIOD_HEAPS: usize = 1 << 12;
/// One position may take this fraction of a view's moves, so that others get into the view too.
const MOVES_SHARE: usize = 8;

/// How much a view holds.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub positions: usize,
    pub moves: usize,
    /// Whether a one-heap game gets every heap from 0 up, and not only those that play reaches.
    pub sequence: bool,
}

impl Extent {
    /// The most moves of one position.
    pub(crate) fn moves_of_one(self) -> usize {
        (self.moves / MOVES_SHARE).max(1)
    }
}

impl<G: Rules> Question<'_, G> {
    /// The positions that play reaches from `state`, nearest first, and the state of each node.
    pub(crate) fn diagram(
        &mut self,
        state: &G::State,
        extent: Extent,
    ) -> Result<(Diagram, Vec<G::State>), Error> {
        self.diagram_of_sum(std::slice::from_ref(state), extent)
    }

    /// The same for several positions. The first is the root.
    pub(crate) fn diagram_of_sum(
        &mut self,
        starts: &[G::State],
        extent: Extent,
    ) -> Result<(Diagram, Vec<G::State>), Error> {
        let heaps = starts.iter().filter(|_| extent.sequence);
        let heaps = heaps.map(|start| G::Engine::heaps_up_to(start, self.most_heaps(extent)));
        self.diagram_with(
            starts,
            heaps.max_by_key(Vec::len).unwrap_or_default(),
            extent,
        )
    }

    /// No more than could be listed: one more than fits is enough for the view to be refused.
    pub(super) fn most_heaps(&self, extent: Extent) -> usize {
        extent.positions.min(self.room() / size_of::<Node>() + 1)
    }

    /// The same with `heaps` in it, in their order, whether play reaches them or not.
    pub(super) fn diagram_with(
        &mut self,
        starts: &[G::State],
        heaps: Vec<G::State>,
        extent: Extent,
    ) -> Result<(Diagram, Vec<G::State>), Error> {
        for start in starts {
            admit(self.game, start)?;
            self.value(start)?;
        }
        let Sorted {
            heaps,
            failed,
            failures,
        } = self.sort_heaps(heaps, starts, extent)?;
        let period = if heaps.is_empty() {
            None
        } else {
            tolerate(self.period(PERIOD_HEAPS))?.flatten()
        };

        let mut states = heaps;
        if states.is_empty() {
            let mut seen = HashSet::new();
            states.extend(starts.iter().filter(|&start| seen.insert(start)).cloned());
        }
        let bytes = |state: &G::State| weigh_listed(state) + weigh_hashed(state);
        self.charge("view", states.iter().map(bytes).sum())?;
        let mut graph = Index::of(&states)?;

        let most_moves = extent.moves_of_one();
        let mut nodes = Vec::<Node>::new();
        let mut moves = 0;
        let mut whole = true;
        while nodes.len() < states.len() && moves < extent.moves {
            let lists = self.meter.lists;
            let Recorded {
                mut node, targets, ..
            } = self.record(&states[nodes.len()], most_moves, false)?;
            // Of all that the record counted, only the node stays.
            self.meter.lists = lists;
            self.charge("view", node.bytes())?;

            let arrows = node.moves.iter_mut().flat_map(|edge| &mut edge.targets);
            for (arrow, target) in arrows.zip(&targets) {
                arrow.node = graph.find(target);
                if failed.contains(target) {
                    continue;
                }
                if arrow.node.is_none() && states.len() < extent.positions {
                    self.charge("view", bytes(target))?;
                    arrow.node = Some(graph.insert(target)?);
                    push(&mut states, target.clone())?;
                }
                whole &= arrow.node.is_some();
            }

            moves += node.moves.len();
            whole &= !node.more;
            self.meter.work(node.moves.len() as u64, self.bytes())?;
            push(&mut nodes, node)?;
        }

        // Positions that got a number but no node are left out.
        let len = nodes.len();
        let root = graph.find(&starts[0]).filter(|&root| root < len);
        let arrows = nodes
            .iter_mut()
            .flat_map(|node| &mut node.moves)
            .flat_map(|edge| &mut edge.targets);
        arrows.for_each(|arrow| arrow.node = arrow.node.filter(|&node| node < len));

        let notice = (!whole || len < states.len() || root.is_none()).then(|| {
            let Extent {
                positions, moves, ..
            } = extent;
            format!(
                "cut: only {len} positions are shown, as this view holds at most \
                 {positions} positions and {moves} moves"
            )
        });

        states.truncate(len);
        Ok((
            Diagram {
                outline: G::OUTLINE,
                goal: notation::<G>(),
                nodes,
                root: root.unwrap_or(len - 1),
                notice,
                period,
                failures,
            },
            states,
        ))
    }

    /// Sets apart the heaps at which a rule fails. At one of the `starts`, that is an error.
    fn sort_heaps(
        &mut self,
        heaps: Vec<G::State>,
        starts: &[G::State],
        extent: Extent,
    ) -> Result<Sorted<G::State>, Error> {
        let mut sorted = Sorted {
            heaps: Vec::new(),
            failed: HashSet::new(),
            failures: Vec::new(),
        };
        let mut moves = 0;
        for heap in heaps {
            if admit(self.game, &heap).is_err() {
                continue;
            }
            // A value does not show a fault behind a winning move, and a node has to have every move.
            let lists = self.meter.lists;
            let solved = match G::Goal::EXITS_EARLY && moves < extent.moves {
                true => self
                    .record(&heap, extent.moves_of_one(), false)
                    .map(|it| it.node.moves.len()),
                false => self.value(&heap).map(|_| 0),
            };
            self.meter.lists = lists;

            match solved {
                Ok(count) => {
                    moves += count;
                    push(&mut sorted.heaps, heap)?;
                }
                Err(error) if error.is_of_a_rule() && !starts.contains(&heap) => {
                    let failure = Failure {
                        parts: parts::<G>(&heap),
                        error: error.to_string(),
                    };
                    self.charge("view", 2 * (size_of::<Node>() + failure.error.len()))?;
                    push(&mut sorted.failures, failure)?;
                    sorted.failed.insert(heap);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(sorted)
    }
}

struct Sorted<S> {
    heaps: Vec<S>,
    failed: HashSet<S>,
    failures: Vec<Failure>,
}
