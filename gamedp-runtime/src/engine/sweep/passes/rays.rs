//! Moves to every earlier cell in some direction, as two passes with no loop over their length.
//!
//! The moves of a cell are those of the cell before it on the ray, and one more. So the first pass
//! *feeds* that nearest move into a running best for the line, with the part of the gain that the
//! target decides. The second gives each cell the running best, with the part that it decides itself.
//!
//! Along the row, the running best waits for each cell in turn, so there both passes write only gains.

use crate::base::number::Size;
use crate::engine::sweep::crossing::Crossing;
use crate::engine::sweep::region::Region;
use crate::goal::lane::Merge;
use crate::store::rows::Point;

/// The rays of a fill.
#[derive(Default)]
pub(super) struct Rays<L: Merge, const D: usize> {
    /// By index. The ray along the row has none.
    pub crossing: Vec<Option<Crossing<L::Best, D>>>,
    pub along: Option<Along<L>>,
    /// The size of the largest gain that was fed.
    pub gain: Size,
    /// Whether the last block got through all its feeding passes.
    pub is_fed: bool,
}

/// The ray along the row, for one block.
#[derive(Default)]
pub(super) struct Along<L: Merge> {
    pub again: bool,
    /// For each cell, the gains of its two passes, or `NONE`.
    pub fed: Vec<L::Best>,
    pub own: Vec<L::Best>,
    /// Cells that add nothing to a gain.
    pub neutral: Vec<L>,
    /// The cell before the block, and the running best before the block's first feed.
    pub before: L,
    pub running: L::Best,
    /// The same after the block.
    pub next: (L, L::Best),
}

impl<L: Merge, const D: usize> Rays<L, D> {
    /// Each of `rays` is a direction, and whether the mover moves again.
    pub(super) fn new(rays: &[(Point<D>, bool)], region: &Region<D>, room: usize) -> Option<Self> {
        let mut all = Self::default();
        for &(direction, again) in rays {
            if direction[..D - 1].iter().all(|&part| part == 0) {
                all.along = Some(Along {
                    again,
                    ..Along::default()
                });
                all.crossing.push(None);
            } else {
                let room = room / (2 * rays.len());
                all.crossing
                    .push(Some(Crossing::new(direction, region, (L::NONE, 0), room)?));
            }
        }
        Some(all)
    }

    pub(super) fn bytes(&self) -> usize {
        let along = self
            .along
            .as_ref()
            .map_or(0, |along| 3 * size_of_val(&along.fed[..]));
        along
            + self
                .crossing
                .iter()
                .flatten()
                .map(Crossing::bytes)
                .sum::<usize>()
    }
}

impl<L: Merge> Along<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start(&mut self, len: usize) {
        for gains in [&mut self.fed, &mut self.own] {
            gains.clear();
            gains.resize(len, L::NONE);
        }
        self.neutral
            .resize(self.neutral.len().max(len), L::neutral(self.again));
    }

    /// The running best once the cell with this feed has seen `before`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn feed(&self, running: L::Best, fed: L::Best, before: L) -> L::Best {
        if fed == L::NONE {
            running
        } else {
            L::merge(running, L::follow(fed, before, self.again))
        }
    }

    /// Gives each cell its value, from the `best` of its other moves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn finish(&mut self, best: &[L::Best], stuck: L, cells: &mut [L]) {
        let settle = |best: L::Best| {
            if best == L::NONE {
                stuck
            } else {
                L::finish(best)
            }
        };
        let len = cells.len();
        let best = &best[..len];
        let own = &self.own[..len];
        let fed = &self.fed[..len];
        let mut running = self.running;
        let mut before = self.before;
        let mut at = 0;
        while at < len && !L::is_unbeatable(running) {
            running = self.feed(running, fed[at], before);
            before = settle(L::merge(best[at], L::after(own[at], running)));
            cells[at] = before;
            at += 1;
        }

        self.next = (before, running);

        // No later cell can change the running best.
        for at in at..len {
            cells[at] = settle(L::merge(best[at], L::after(own[at], running)));
        }
    }

    /// Moves on past `cells`, which got their values elsewhere.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn advance(&mut self, cells: &[L]) {
        for (at, &cell) in cells.iter().enumerate() {
            if L::is_unbeatable(self.running) {
                return;
            }
            self.running = self.feed(self.running, self.fed[at], self.before);
            self.before = cell;
        }
    }
}
