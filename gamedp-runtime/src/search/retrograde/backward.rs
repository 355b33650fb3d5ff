//! Passes results backward along the moves, in order of their times.

use super::agenda::Agenda;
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

/// In place of a count of open moves: a move wins, but another may yet win sooner.
pub(super) const WINNING: u32 = u32::MAX - 2;
/// The same for a position that is decided.
const WON: u32 = u32::MAX - 1;
const LOST: u32 = u32::MAX;

/// What is known about a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The moves not yet known to lose.
    pub(super) open: u32,
    /// The moves to the end by the fastest win so far, or if there is none by the slowest loss.
    pub(super) distance: u32,
    /// The fewest moves from the root of its search.
    pub(super) depth: u32,
    pub(super) incoming: Incoming,
}

impl Node {
    /// A draw until it is decided.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn outcome(self) -> Outcome {
        match self.open {
            WON => Outcome::Win,
            LOST => Outcome::Lose,
            _ => Outcome::Draw,
        }
    }

    /// Whether it will be decided when its time comes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_ripe(self) -> bool {
        self.open == 0 || self.open == WINNING
    }

    /// Decides a ripe position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close(&mut self) {
        self.open = if self.open == 0 { LOST } else { WON };
    }

    /// Notes what one of its moves yields, and returns whether that gives it a new time. One winning move is enough,
    /// but a loss needs all of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn learn(&mut self, outcome: Outcome, distance: u32) -> bool {
        let wins = outcome == Outcome::Win;
        if self.open >= WINNING && !(self.open == WINNING && wins && distance < self.distance) {
            return false;
        }
        (self.open, self.distance) = if wins {
            (WINNING, distance)
        } else {
            (self.open - 1, self.distance.max(distance))
        };
        wins || self.open == 0
    }
}

/// A place in the list of the moves to a position that has this outcome. They are `distance` from the end.
#[derive(Clone, Copy)]
struct Walk {
    link: Link,
    list: Incoming,
    outcome: Outcome,
    distance: u32,
}

/// The moves between undecided positions, and the results that have yet to pass along them.
#[derive(Default)]
pub(super) struct Backward {
    pub(super) links: Links,
    pub(super) agenda: Agenda,
    walks: Vec<Walk>,
}

impl Backward {
    // Library only.
    #[inline]
    pub(super) fn footprint(&self) -> usize {
        self.links.footprint() + self.agenda.footprint() + list_bytes(&self.walks)
    }

    /// Decides every position whose time is at most `horizon`.
    #[inline]
    pub(super) fn decide(
        &mut self,
        horizon: u32,
        nodes: &mut [Node],
        gauge: &mut Gauge<'_>,
    ) -> Result<(), Stop> {
        while self.agenda.advance(horizon, gauge.limits)? {
            self.walk(nodes, gauge)?;
        }
        Ok(())
    }

    /// Decides some positions whose time has come, and starts on the moves to them.
    #[inline]
    fn start_walks(&mut self, nodes: &mut [Node], limits: &dyn Allowance) -> Result<(), Stop> {
        for (_, number) in self.agenda.take(WALKS) {
            let node = &mut nodes[number as usize];
            // If not, a faster win has decided it earlier.
            if node.is_ripe() {
                node.close();
                if let Some(link) = self.links.first(node.incoming) {
                    make_space(&mut self.walks, 1, limits)?;
                    self.walks.push(Walk {
                        link,
                        list: node.incoming,
                        outcome: node.outcome(),
                        distance: node.distance + 1,
                    });
                }
            }
        }
        Ok(())
    }

    /// Starts some walks and finishes them, a move of each in turn.
    fn walk(&mut self, nodes: &mut [Node], gauge: &mut Gauge<'_>) -> Result<(), Stop> {
        self.start_walks(nodes, gauge.limits)?;
        while !self.walks.is_empty() {
            let walks = &mut self.walks[..];
            let mut unfinished = 0;
            for index in 0..walks.len() {
                let walk = walks[index];
                if let Some(link) = self.links.first(walk.link.rest) {
                    let list = walk.link.rest;
                    walks[unfinished] = Walk { link, list, ..walk };
                    unfinished += 1;
                }

                let outcome = yielded(walk.outcome, walk.link.again());
                let mut crowd = self.links.crowd(walk.list);
                while crowd != 0 {
                    let number = walk.link.origin() + crowd.trailing_zeros();
                    let node = &mut nodes[number as usize];
                    if node.learn(outcome, walk.distance) {
                        let time = node.depth + node.distance;
                        self.agenda.add(time, number, gauge.limits)?;
                    }
                    crowd &= crowd - 1;
                }
            }

            // Library only.
            gauge.toll(walks.len() as u64)?;
            self.walks.truncate(unfinished);
        }
        Ok(())
    }
}

/// What a move yields if it leads to a position with this outcome.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn yielded(outcome: Outcome, again: bool) -> Outcome {
    if again { outcome } else { !outcome }
}
