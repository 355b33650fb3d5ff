//! The values in a window that slides along a line.

use crate::base::error::Error;
use crate::base::limits::refused;
use crate::base::pages::will_fill;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// How often each small value appears in the cells `start..end`.
#[derive(Clone, Default)]
pub(crate) struct Occurrences {
    start: usize,
    end: usize,
    counts: Vec<usize>,
    /// Every value below this appears, but for the holes. A hole that has filled leaves once it is the least.
    floor: usize,
    holes: BinaryHeap<Reverse<usize>>,
    is_hole: Vec<bool>,
}

impl Occurrences {
    /// Makes room to count the values below `bound`.
    pub(crate) fn reserve(&mut self, bound: usize) -> Result<(), Error> {
        let more = bound.saturating_sub(self.counts.len());
        self.counts.try_reserve_exact(more).map_err(refused)?;
        // Library only.
        will_fill(&self.counts);
        self.is_hole.try_reserve_exact(more).map_err(refused)
    }

    /// Moves the window to `first..=last`, at a cost of one step for each cell that enters or
    /// leaves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn slide(&mut self, (first, last): (usize, usize), value: impl Fn(usize) -> usize) {
        let (start, end) = (self.start, self.end);
        (first..start.min(last + 1)).for_each(|at| self.enter(value(at)));
        (end.max(first)..last + 1).for_each(|at| self.enter(value(at)));
        (start..first.min(end)).for_each(|at| self.leave(value(at)));
        (start.max(last + 1)..end).for_each(|at| self.leave(value(at)));
        (self.start, self.end) = (first, last + 1);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter(&mut self, value: usize) {
        if value >= self.counts.len() {
            self.grow(value);
        }
        self.counts[value] += 1;
    }

    /// Makes room for `value`, and for some more if those are reserved.
    #[cold]
    fn grow(&mut self, value: usize) {
        let len = self.counts.capacity().min(value + 1024).max(value + 1);
        self.counts.resize(len, 0);
        self.is_hole.resize(len, false);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn leave(&mut self, value: usize) {
        self.counts[value] -= 1;
        if self.counts[value] == 0 && value < self.floor && !self.is_hole[value] {
            self.is_hole[value] = true;
            self.holes.push(Reverse(value));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn contains(&self, value: usize) -> bool {
        self.counts.get(value).is_some_and(|&count| count > 0)
    }

    /// The least value that does not appear.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mex(&mut self) -> usize {
        while let Some(&Reverse(hole)) = self.holes.peek() {
            if !self.contains(hole) {
                return hole;
            }
            self.is_hole[hole] = false;
            self.holes.pop();
        }
        while self.contains(self.floor) {
            self.floor += 1;
        }
        self.floor
    }

    // Library only.
    pub(crate) fn bytes(&self) -> usize {
        (self.counts.capacity() + self.holes.capacity()) * size_of::<usize>()
            + self.is_hole.capacity()
    }
}

#[cfg(test)]
mod tests {
    use super::Occurrences;

    #[test]
    fn follows_a_window_that_jumps_about() {
        let mut rng = fastrand::Rng::with_seed(6);
        let mut tally = Occurrences::default();
        let values: Vec<usize> = (0..60).map(|_| rng.usize(..7)).collect();
        for _ in 0..2000 {
            let first = rng.usize(..60);
            let last = rng.usize(first..60);
            tally.slide((first, last), |at| values[at]);
            assert_eq!(
                Some(tally.mex()),
                (0..8).find(|value| !values[first..=last].contains(value))
            );
        }
    }
}
