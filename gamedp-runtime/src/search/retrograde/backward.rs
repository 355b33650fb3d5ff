//! Passes results backward along the moves, the nearest to the end first.

use super::links::{Incoming, Link, Links};
use crate::base::fault::Stop;
use crate::base::value::Outcome;
use crate::search::gauge::Gauge;
use crate::store::allowance::{Allowance, list_bytes, make_space};

/// Farther than any distance, since there are fewer positions.
pub(super) const NEVER: u32 = u32::MAX;
/// The lists of moves that are followed side by side. Each step along one list misses the cache, and
/// only the misses of different lists can overlap. This many still fit the nearest cache.
const WALKS: usize = 256;

/// What is known about a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// A draw until it is decided.
    pub(super) outcome: Outcome,
    /// Until then, the moves not yet known to lose. Afterward, the distance from the end.
    pub(super) count: u32,
    pub(super) incoming: Incoming,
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
pub(super) struct Finding {
    pub(super) node: u32,
    pub(super) outcome: Outcome,
    pub(super) distance: u32,
}

/// A place in the list of the moves to a position that has this outcome.
#[derive(Clone, Copy)]
struct Walk {
    link: Link,
    list: Incoming,
    outcome: Outcome,
}

/// The moves between undecided positions, and the results that have yet to pass along them.
#[derive(Default)]
pub(super) struct Backward {
    pub(super) links: Links,
    pub(super) findings: Vec<Finding>,
    /// The positions whose result is to be passed backward, in order of distance.
    decided: Vec<u32>,
    walks: Vec<Walk>,
}

impl Backward {
    #[inline]
    pub(super) fn footprint(&self) -> usize {
        self.links.footprint()
            + list_bytes(&self.findings)
            + list_bytes(&self.decided)
            + list_bytes(&self.walks)
    }

    /// Decides every position that the findings so far can.
    pub(super) fn decide(&mut self, nodes: &mut [Node], gauge: &mut Gauge<'_>) -> Result<(), Stop> {
        self.findings
            .sort_unstable_by_key(|finding| std::cmp::Reverse(finding.distance));

        let mut passed = 0;
        loop {
            let next = self.decided.get(passed);
            let distance = next.map_or(NEVER, |&number| nodes[number as usize].count + 1);

            if let Some(&finding) = self.findings.last().filter(|it| it.distance <= distance) {
                self.findings.pop();
                finding.apply(nodes, &mut self.decided, gauge.limits)?;
                gauge.toll(1)?;
            } else if next.is_some() {
                passed += self.start_walks(passed, distance - 1, nodes, gauge)?;
                self.walk(distance, nodes, gauge)?;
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
        gauge: &mut Gauge<'_>,
    ) -> Result<usize, Stop> {
        let mut taken = 0;
        for &number in self.decided[first..].iter().take(WALKS) {
            let node = nodes[number as usize];
            if node.count != distance {
                break;
            }
            taken += 1;

            if let Some(link) = self.links.first(node.incoming) {
                let (list, outcome) = (node.incoming, node.outcome);
                make_space(&mut self.walks, 1, gauge.limits)?;
                self.walks.push(Walk {
                    link,
                    list,
                    outcome,
                });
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
        gauge: &mut Gauge<'_>,
    ) -> Result<(), Stop> {
        while !self.walks.is_empty() {
            let walks = &mut self.walks[..];
            let mut unfinished = 0;
            for index in 0..walks.len() {
                let Walk {
                    link,
                    list,
                    outcome,
                } = walks[index];
                if let Some(next) = self.links.first(link.rest) {
                    walks[unfinished] = Walk {
                        link: next,
                        list: link.rest,
                        outcome,
                    };
                    unfinished += 1;
                }

                let (mut crowd, outcome) = (self.links.crowd(list), yielded(outcome, link.again()));
                while crowd != 0 {
                    let node = link.origin() + crowd.trailing_zeros();
                    Finding {
                        node,
                        outcome,
                        distance,
                    }
                    .apply(nodes, &mut self.decided, gauge.limits)?;
                    crowd &= crowd - 1;
                }
            }

            gauge.toll(walks.len() as u64)?;
            self.walks.truncate(unfinished);
        }
        Ok(())
    }
}

impl Finding {
    /// One winning move decides a position, but a loss needs all of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply(
        self,
        nodes: &mut [Node],
        decided: &mut Vec<u32>,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let node = &mut nodes[self.node as usize];
        if node.outcome != Outcome::Draw {
            return Ok(());
        }

        node.count -= 1;
        if self.outcome == Outcome::Win || node.count == 0 {
            node.outcome = self.outcome;
            node.count = self.distance;
            make_space(decided, 1, limits)?;
            decided.push(self.node);
        }
        Ok(())
    }
}

/// What a move yields if it leads to a position with this outcome.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn yielded(outcome: Outcome, again: bool) -> Outcome {
    if again { outcome } else { !outcome }
}
