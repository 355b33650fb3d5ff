//! The set of nimbers in an interval of a line of cells, kept up as the interval moves.

use super::mex::Mex;
use super::recent::Recent;
use super::traits::{MOST_WINDOWS, Window, grow};
use crate::base::value::{Gain, Nimber};

/// A look-up in a tree costs about as much as sliding by this many cells.
const TREE_STEPS: i64 = 32;
/// A shorter interval is read again faster than a tree of every earlier cell repays its memory.
const LONG: i64 = 1 << 12;

/// The nimbers in an interval.
pub struct Present {
    first: i64,
    last: i64,
    bits: Vec<u64>,
    /// The words of `bits` before this one are all ones.
    full: usize,
    /// What is needed once the interval has been seen to lose cells.
    counts: Option<Box<Counts>>,
}

/// Boxed, so that the many windows which only grow stay within a cache line.
#[derive(Default)]
struct Counts {
    of: Vec<u32>,
    /// The steps that sliding has lately cost beyond what a tree would have.
    debt: i64,
    /// The longest interval that began before the tree did.
    reach: i64,
    /// Whether the interval's last cell has ever gone back.
    recedes: bool,
    /// The tree that has replaced the counts and the bits.
    tree: Option<Recent>,
    /// Whether the tree is of another line.
    is_stale: bool,
}

impl Default for Present {
    fn default() -> Self {
        Self {
            first: i64::MAX,
            last: i64::MIN,
            bits: Vec::new(),
            full: 0,
            counts: None,
        }
    }
}

impl Present {
    #[cold]
    #[inline(never)]
    fn widen(&mut self, words: usize, bytes: &mut usize) -> Option<()> {
        let words = words.next_power_of_two();
        grow(&mut self.bits, words, bytes)?;
        self.bits.resize(words, 0);
        if let Some(counts) = &mut self.counts {
            grow(&mut counts.of, 64 * words, bytes)?;
            counts.of.resize(64 * words, 0);
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, Nimber(value): Nimber, bytes: &mut usize) -> Option<()> {
        let word = value as usize / 64;
        if word >= self.bits.len() {
            self.widen(word + 1, bytes)?;
        }
        let bits = self.bits.get_mut(word)?;
        *bits |= 1 << (value % 64);
        if *bits == !0 {
            let full = self.bits[self.full..]
                .iter()
                .take_while(|&&bits| bits == !0)
                .count();
            self.full += full;
            if let Some(counts) = &mut self.counts {
                counts.debt += full as i64 / 4;
            }
        }
        if let Some(counts) = &mut self.counts {
            counts.of[value as usize] += 1;
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn remove(&mut self, Nimber(value): Nimber) -> Option<()> {
        let count = self.counts.as_mut()?.of.get_mut(value as usize)?;
        *count -= 1;
        if *count == 0 {
            self.bits[value as usize / 64] &= !(1 << (value % 64));
            self.full = self.full.min(value as usize / 64);
        }
        Some(())
    }

    /// Answers from the tree, which it plants once sliding has cost many times the interval's length.
    fn ask_tree(
        &mut self,
        first: i64,
        last: i64,
        value: &impl Fn(i64) -> Option<Nimber>,
        bytes: &mut usize,
    ) -> Option<()> {
        let counts = self.counts.as_mut()?;
        if std::mem::take(&mut counts.is_stale) {
            *bytes -= counts.tree.take()?.bytes();
        }
        if counts.tree.is_none() {
            let is_long = !counts.recedes || last - first >= LONG;
            let cells = counts.reach.max(last - first) + TREE_STEPS;
            (is_long && counts.debt > TREE_STEPS * cells).then_some(())?;
            // Later intervals may start earlier, so it reaches back as far as the debt pays for.
            let earlier = (first - std::mem::take(&mut counts.debt) / 8..first).rev();
            let start = earlier.take_while(|&at| value(at).is_some()).last();
            let tree = counts
                .tree
                .insert(Recent::new(start.unwrap_or(first), counts.recedes));
            *bytes += tree.bytes();
            counts.of.fill(0);
            self.bits.fill(0);
            self.full = 0;
            self.first = i64::MAX;
        }

        let tree = counts.tree.as_mut()?;
        let asked = (tree.end()..=last)
            .try_for_each(|at| tree.push(value(at)?.0, bytes))
            .and_then(|()| tree.ask(first, last));
        if asked.is_none() {
            counts.recedes |= last + 1 < tree.end();
            counts.reach = counts.reach.max(last - first);
            *bytes -= tree.bytes();
            counts.tree = None;
        }
        asked
    }

    /// Any change of the interval.
    #[inline(never)]
    fn shift(
        &mut self,
        first: i64,
        last: i64,
        value: impl Fn(i64) -> Option<Nimber>,
        bytes: &mut usize,
    ) -> Option<()> {
        if self.ask_tree(first, last, &value, bytes).is_some() {
            return Some(());
        }
        (last - first < u32::MAX.into()).then_some(())?;

        // Until the change is complete, the window holds nothing.
        let mut low = std::mem::replace(&mut self.first, i64::MAX);
        let mut high = self.last;
        let near = low <= high
            && (first - low).max(0) + (high - last).max(0) <= last.min(high) - first.max(low);

        if low <= high && last - first >= TREE_STEPS {
            if self.counts.is_none() && (first > low || last < high) {
                self.counts = Some(Box::default());
                self.widen(self.bits.len(), bytes)?;
                low = i64::MAX;
            } else if let Some(counts) = &mut self.counts {
                let steps = ((first - low).abs() + (last - high).abs()).min(last - first);
                counts.debt = (counts.debt + steps - TREE_STEPS).max(0);
                counts.recedes |= last < high;
            }
        }
        let near = near && low <= high;

        // A cell that leaves may be gone from a rolling table.
        if !(near
            && (low..first)
                .chain(last + 1..high + 1)
                .all(|at| value(at).and_then(|nimber| self.remove(nimber)).is_some()))
        {
            if near && self.counts.is_none() {
                self.counts = Some(Box::default());
                self.widen(self.bits.len(), bytes)?;
            }
            if let Some(counts) = &mut self.counts {
                let used = self.bits.iter().enumerate().filter(|(_, bits)| **bits != 0);
                used.for_each(|(word, _)| counts.of[64 * word..][..64].fill(0));
            }
            self.bits.fill(0);
            self.full = 0;
            low = first;
            high = first - 1;
        }

        for at in (first..low).chain(high + 1..last + 1) {
            self.add(value(at)?, bytes)?;
        }
        self.first = first;
        self.last = last;
        Some(())
    }
}

impl Window<Nimber> for Present {
    type Fold = Mex;

    const DEFERRED: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cover(
        &mut self,
        (first, last): (i64, i64),
        _: Gain,
        value: impl Fn(i64) -> Option<Nimber>,
        _: &mut Mex,
        bytes: &mut usize,
    ) -> Option<()> {
        if first != self.first || last - 1 != self.last {
            return self.shift(first, last, value, bytes);
        }
        self.add(value(last)?, bytes)?;
        self.last = last;
        Some(())
    }

    #[inline]
    fn clear(&mut self) {
        self.first = i64::MAX;
        if let Some(counts) = &mut self.counts {
            counts.debt = 0;
            counts.is_stale = true;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(windows: &[Option<&Self>], fold: &mut Mex) -> Nimber {
        let mut sets = [&[][..]; MOST_WINDOWS];
        let mut word = 0;
        for (set, window) in sets.iter_mut().zip(windows) {
            if let Some(window) = window {
                *set = &window.bits[..];
                word = word.max(window.full);
            }
        }

        let sets = &sets[..windows.len()];

        // Each kind of set in turn moves the candidate past its own values, until none does.
        let mut mex = 64 * word as u32;
        loop {
            let before =
                |bits: u64, set: &&[u64]| bits | set.get(mex as usize / 64).copied().unwrap_or(0);
            let bits = sets.iter().fold((1 << (mex % 64)) - 1, before);
            mex = mex / 64 * 64 + bits.trailing_ones();
            if bits == !0 {
                continue;
            }

            let trees = windows
                .iter()
                .filter_map(|window| (*window)?.counts.as_ref()?.tree.as_ref());
            let next = trees.fold(fold.next_absent(mex), |from, tree| tree.next_absent(from));
            if next == mex {
                fold.clear();
                return Nimber(mex);
            }
            mex = next;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::goal::NO_GAIN;
    use crate::goal::fold::{Fold, mex};

    #[test]
    fn a_tree_takes_over_from_an_interval_that_jumps() {
        let mut rng = fastrand::Rng::with_seed(8);
        let line: Vec<u32> = (0..20_000).map(|_| rng.u32(..900)).collect();
        for recedes in [false, true] {
            let (mut window, mut bytes, mut trees) = (Present::default(), 0, 0);
            for top in 19_400..20_000 {
                let last = top - rng.usize(..=5000) * usize::from(recedes);
                let first = rng.usize(..=last);
                let extra = mex(line[first..=last].iter().copied()) * u32::from(rng.bool());
                let mut fold = Mex::default();
                fold.add(Nimber(extra));
                let value = |at: i64| line.get(at as usize).copied().map(Nimber);
                window
                    .cover(
                        (first as i64, last as i64),
                        NO_GAIN,
                        value,
                        &mut fold,
                        &mut bytes,
                    )
                    .unwrap();
                let expected = mex(line[first..=last].iter().copied().chain([extra]));
                assert_eq!(
                    Present::finish(&[Some(&window)], &mut fold),
                    Nimber(expected)
                );
                trees += usize::from(window.counts.as_ref().is_some_and(|it| it.tree.is_some()));
            }
            assert!(trees > 200, "{trees}");
        }
    }
}
