//! Passes results backward along the moves, the nearest to the end first.

use crate::base::error::Error;
use crate::base::value::Outcome;
use crate::store::budget::Budget;
use crate::store::links::{Incoming, Link, Links};

/// Farther than any distance, since there are fewer positions.
pub(super) const NEVER: u32 = u32::MAX;
/// The lists of moves that are followed side by side. Each step along one list misses the cache, and
/// only the misses of different lists can overlap. This many still fit the nearest cache.
const WALKS: usize = 256;

/// What is known about a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// A draw until it is decided.
    pub outcome: Outcome,
    /// Until then, the moves not yet known to lose. Afterward, the distance from the end.
    pub count: u32,
    pub incoming: Incoming,
}

impl Node {
    pub(super) const UNLISTED: Self = Self {
        outcome: Outcome::Draw,
        count: 0,
        incoming: Incoming::EMPTY,
    };
}

/// The fact, for a position, that one of its moves ends in `outcome` for its mover, `distance`
/// moves from it.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub node: u32,
    pub outcome: Outcome,
    pub distance: u32,
}

/// A place in the list of the moves to a position that has this outcome.
#[derive(Clone, Copy)]
struct Walk {
    link: Link,
    outcome: Outcome,
}

/// The moves between undecided positions, and the results that have yet to pass along them.
#[derive(Default)]
pub(super) struct Backward {
    pub links: Links,
    verdicts: Vec<Verdict>,
    /// The positions whose result is to be passed backward, in order of distance.
    decided: Vec<u32>,
    walks: Vec<Walk>,
}

impl Backward {
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.links.bytes()
            + self.verdicts.capacity() * size_of::<Verdict>()
            + self.decided.capacity() * size_of::<u32>()
            + self.walks.capacity() * size_of::<Walk>()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(
        &mut self,
        verdict: Verdict,
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        budget.reserve(&mut self.verdicts)?;
        self.verdicts.push(verdict);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_verdicts(&self) -> bool {
        !self.verdicts.is_empty()
    }

    /// Decides every position that the verdicts so far can.
    pub(super) fn decide(
        &mut self,
        nodes: &mut [Node],
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        self.verdicts
            .sort_unstable_by_key(|verdict| std::cmp::Reverse(verdict.distance));

        let mut passed = 0;
        loop {
            let next = self.decided.get(passed);
            let distance = next.map_or(NEVER, |&number| nodes[number as usize].count + 1);

            if let Some(verdict) = self.verdicts.pop_if(|verdict| verdict.distance <= distance) {
                verdict.apply(nodes, &mut self.decided, budget)?;
                budget.meter.work(1, budget.bytes)?;
            } else if next.is_some() {
                passed += self.start_walks(passed, distance - 1, nodes, budget)?;
                self.walk(distance, nodes, budget)?;
            } else {
                self.decided.clear();
                return Ok(());
            }
        }
    }

    /// Starts on the moves to the decided positions from `first` on that are at this `distance`.
    /// Returns how many positions it took.
    #[inline]
    fn start_walks(
        &mut self,
        first: usize,
        distance: u32,
        nodes: &[Node],
        budget: &mut Budget<'_, '_>,
    ) -> Result<usize, Error> {
        let mut taken = 0;
        for &number in self.decided[first..].iter().take(WALKS) {
            let node = nodes[number as usize];
            if node.count != distance {
                break;
            }
            taken += 1;

            if let Some(link) = self.links.first(node.incoming) {
                let outcome = node.outcome;
                budget.reserve(&mut self.walks)?;
                self.walks.push(Walk { link, outcome });
            }
        }
        Ok(taken)
    }

    /// Finishes the walks, a move of each in turn. The moves are `distance` from the end.
    #[inline]
    fn walk(
        &mut self,
        distance: u32,
        nodes: &mut [Node],
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        while !self.walks.is_empty() {
            let walks = &mut self.walks[..];
            let mut unfinished = 0;
            for index in 0..walks.len() {
                let Walk { link, outcome } = walks[index];
                if let Some(link) = self.links.first(link.rest) {
                    walks[unfinished] = Walk { link, outcome };
                    unfinished += 1;
                }

                let verdict = Verdict {
                    node: link.from(),
                    outcome: for_mover(outcome, link.again()),
                    distance,
                };
                verdict.apply(nodes, &mut self.decided, budget)?;
            }

            budget.meter.work(walks.len() as u64, budget.bytes)?;
            self.walks.truncate(unfinished);
        }
        Ok(())
    }
}

impl Verdict {
    /// One winning move decides a position, but a loss needs all of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(
        self,
        nodes: &mut [Node],
        decided: &mut Vec<u32>,
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        let node = &mut nodes[self.node as usize];
        if node.outcome != Outcome::Draw {
            return Ok(());
        }

        node.count -= 1;
        if self.outcome == Outcome::Win || node.count == 0 {
            node.outcome = self.outcome;
            node.count = self.distance;
            budget.reserve(decided)?;
            decided.push(self.node);
        }
        Ok(())
    }
}

/// What a move yields if it leads to a position with this outcome.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn for_mover(outcome: Outcome, again: bool) -> Outcome {
    if again { outcome } else { !outcome }
}
