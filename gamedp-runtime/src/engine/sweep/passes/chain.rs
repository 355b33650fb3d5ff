//! The moves that stay inside a block, followed cell by cell once the passes are done.
//!
//! A link holds, for each cell, the gain of the best move that goes back a given step, or `NONE`. So the chain has no
//! test for whether a move exists: under `margin` a cell is `max(best, one[x] - cell[x - 1], two[x] - cell[x - 2])`.

use crate::goal::lane::Merge;
use std::cell::Cell;

/// The most links of a block. A block is made shorter long before it has this many.
const MOST_LINKS: usize = 256;

struct Link<L: Merge> {
    step: usize,
    again: bool,
    gains: Vec<L::Best>,
}

/// The links of a block.
#[derive(Default)]
pub(super) struct Chain<L: Merge> {
    /// Those from `used` on are kept only for their memory.
    links: Vec<Link<L>>,
    used: usize,
    /// For each step and `again`, the index of its link. An entry that names another link is stale.
    index: Vec<u8>,
    /// The cells of the block.
    len: usize,
    /// As many cells before the block as it has, then its own.
    cells: Vec<L>,
    /// What a pass reads in place of the cells that are not known yet, without `again` and with it.
    neutral: [Vec<L>; 2],
    spare: Vec<L::Best>,
}

impl<L: Merge> Chain<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start(&mut self, len: usize) {
        self.used = 0;
        self.len = len;
    }

    /// The step of each link.
    pub(super) fn links(&self) -> impl Iterator<Item = usize> {
        self.links[..self.used].iter().map(|link| link.step)
    }

    pub(super) fn bytes(&self) -> usize {
        let gains: usize = self.links.iter().map(|link| link.gains.capacity()).sum();
        let cells = self.cells.len() + self.neutral[0].len() + self.neutral[1].len();
        (gains + self.spare.capacity()) * size_of::<L::Best>() + cells * size_of::<L>()
    }

    /// The gains of the link for this step, and cells that add nothing to a gain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn link(&mut self, step: usize, again: bool) -> Option<(&mut [L::Best], &[L])> {
        let key = 2 * step + usize::from(again);
        let known = self
            .index
            .get(key)
            .map(|&index| usize::from(index))
            .filter(|&index| {
                index < self.used
                    && (self.links[index].step, self.links[index].again) == (step, again)
            });
        let index = match known {
            Some(index) => index,
            None => {
                let index = self.add(step, again)?;
                self.links[index].gains.fill(L::NONE);
                index
            }
        };
        Some((
            &mut self.links[index].gains,
            &self.neutral[usize::from(again)],
        ))
    }

    #[inline(never)]
    fn add(&mut self, step: usize, again: bool) -> Option<usize> {
        let index = self.used;
        if step > self.len || index == MOST_LINKS {
            return None;
        }
        if index == self.links.len() {
            self.links.push(Link {
                step,
                again,
                gains: Vec::new(),
            });
        }
        let link = &mut self.links[index];
        link.step = step;
        link.again = again;
        link.gains.resize(self.len, L::NONE);

        self.used += 1;
        self.index.resize(self.index.len().max(2 * self.len + 2), 0);
        self.index[2 * step + usize::from(again)] = index as u8;
        self.cells
            .resize(self.cells.len().max(2 * self.len), L::default());
        let neutral = &mut self.neutral[usize::from(again)];
        neutral.resize(neutral.len().max(self.len), L::neutral(again));
        Some(index)
    }

    /// Takes in `cells`, which start `distance` before the block.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn remember(&mut self, distance: usize, cells: &[L]) -> Option<()> {
        self.cells
            .resize(self.cells.len().max(2 * self.len), L::default());
        let before = self.cells[..self.len].get_mut(self.len.checked_sub(distance)?..)?;
        before.get_mut(..cells.len())?.copy_from_slice(cells);
        Some(())
    }

    /// Gives each cell its value, from the `best` of its other moves, or from `stuck` if it has no
    /// move at all. Returns the cells in the order of the table.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn finish<const P: usize>(
        &mut self,
        best: &mut Vec<L::Best>,
        stuck: [L; P],
    ) -> &[L] {
        let links = &mut self.links[..self.used];
        let len = self.len;
        let places = len / P;
        for (plane, stuck) in stuck.into_iter().map(L::exactly).enumerate() {
            let best = &mut best[plane * places..][..places];
            let gains = links
                .iter()
                .map(|link| &link.gains[plane * places..][..places]);
            settle::<L>(best, gains, stuck, &mut self.spare);
        }

        if P > 1 {
            interleave::<_, P>(best, &mut self.spare);
            links
                .iter_mut()
                .for_each(|link| interleave::<_, P>(&mut link.gains, &mut self.spare));
        }
        self.cells
            .resize(self.cells.len().max(2 * len), L::default());
        let cells = &mut self.cells[..2 * len];

        // The nearest link decides how long a cell waits for the one before.
        links.sort_unstable_by_key(|link| (link.step, link.again));
        match links {
            [] => cells[len..]
                .iter_mut()
                .zip(&*best)
                .for_each(|(cell, &best)| *cell = L::finish(best)),
            [a] => {
                let is_plain = a.step == 1 && !a.again;
                if !(is_plain
                    && L::scan(best, &mut a.gains, &mut self.spare, &mut cells[len - 1..]))
                {
                    follow(best, [a], cells);
                }
            }
            [a, b] => follow(best, [a, b], cells),
            [a, b, c] => follow(best, [a, b, c], cells),
            [a, b, c, d] => follow(best, [a, b, c, d], cells),
            _ => follow_many(best, links, cells),
        }
        &cells[len..]
    }
}

/// Gives `stuck` to each cell that has neither a move in `best` nor a link.
#[cfg_attr(not(debug_assertions), inline(always))]
fn settle<'a, L: Merge>(
    best: &mut [L::Best],
    links: impl Iterator<Item = &'a [L::Best]>,
    stuck: L::Best,
    spare: &mut Vec<L::Best>,
) {
    let is_missing = |gains: &[L::Best]| {
        gains
            .iter()
            .fold(false, |any, &gain| any | (gain == L::NONE))
    };
    // Usually one link is there for every cell.
    spare.clear();
    for gains in links {
        if !is_missing(gains) {
            return;
        }
        spare.resize(best.len(), L::NONE);
        spare
            .iter_mut()
            .zip(gains)
            .for_each(|(any, &gain)| *any = L::merge(*any, gain));
    }
    spare.resize(best.len(), L::NONE);
    for (best, &any) in best.iter_mut().zip(&*spare) {
        *best = if L::merge(*best, any) == L::NONE {
            stuck
        } else {
            *best
        };
    }
}

/// Turns planes that lie one after another into the order of the table.
#[cfg_attr(not(debug_assertions), inline(always))]
fn interleave<T: Copy, const P: usize>(planes: &mut Vec<T>, spare: &mut Vec<T>) {
    let len = planes.len() / P;
    spare.clone_from(planes);
    let sources: [&[T]; P] = std::array::from_fn(|plane| &spare[plane * len..][..len]);
    for (at, cell) in planes.as_chunks_mut::<P>().0[..len].iter_mut().enumerate() {
        *cell = sources.map(|source| source[at]);
    }
}

/// Fills the second half of `cells`, with the cell before in a register if the first link leads to it.
#[inline(never)]
fn follow<L: Merge, const K: usize>(best: &[L::Best], links: [&Link<L>; K], cells: &mut [L]) {
    if links.iter().any(|link| link.again) || links[0].step > 1 {
        follow_from::<L, K, false>(best, links, cells);
    } else {
        follow_from::<L, K, true>(best, links, cells);
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn follow_from<L: Merge, const K: usize, const CARRIED: bool>(
    best: &[L::Best],
    links: [&Link<L>; K],
    cells: &mut [L],
) {
    let len = best.len();
    let cells = Cell::from_mut(cells).as_slice_of_cells();
    let out = &cells[len..][..len];
    let mut gains = [&[][..]; K];
    let mut targets = [&[][..]; K];
    for link in 0..K {
        gains[link] = &links[link].gains[..len];
        targets[link] = &cells[len - links[link].step..][..len];
    }

    let mut last = cells[len - 1].get();
    for at in 0..len {
        let mut worth = best[at];
        for link in (0..K).rev() {
            let next = if CARRIED && link == 0 {
                last
            } else {
                targets[link][at].get()
            };
            worth = if !CARRIED && links[link].again {
                L::merge(worth, L::follow(gains[link][at], next, true))
            } else {
                L::chain(worth, gains[link][at], next)
            };
        }
        last = L::finish(worth);
        out[at].set(last);
    }
}

#[inline(never)]
fn follow_many<L: Merge>(best: &[L::Best], links: &[Link<L>], cells: &mut [L]) {
    for (at, &worth) in best.iter().enumerate() {
        let place = best.len() + at;
        let follow =
            |link: &Link<L>| L::follow(link.gains[at], cells[place - link.step], link.again);
        cells[place] = L::finish(links.iter().rev().map(follow).fold(worth, L::merge));
    }
}
