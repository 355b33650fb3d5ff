//! The set of nimbers in an interval of a line of cells, kept up as the interval moves.

use super::mex::Mex;
use super::traits::{MOST_WINDOWS, Window, grow};
use crate::base::value::{Gain, Nimber};

/// The nimbers in an interval.
pub struct Present {
    first: i64,
    last: i64,
    bits: Vec<u64>,
    /// The words of `bits` before this one are all ones.
    full: usize,
    /// How often each value occurs, once the interval has been seen to lose cells.
    counts: Option<Box<Counts>>,
}

/// Boxed, so that the many windows which only grow stay within a cache line.
#[derive(Default)]
struct Counts(Vec<usize>);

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
            grow(&mut counts.0, 64 * words, bytes)?;
            counts.0.resize(64 * words, 0);
        }
        Some(())
    }

    #[inline(always)]
    fn add(&mut self, Nimber(value): Nimber, bytes: &mut usize) -> Option<()> {
        let word = value as usize / 64;
        if word >= self.bits.len() {
            self.widen(word + 1, bytes)?;
        }
        let bits = self.bits.get_mut(word)?;
        *bits |= 1 << (value % 64);
        if *bits == !0 {
            self.full += self.bits[self.full..]
                .iter()
                .take_while(|&&bits| bits == !0)
                .count();
        }
        if let Some(counts) = &mut self.counts {
            counts.0[value as usize] += 1;
        }
        Some(())
    }

    #[inline(always)]
    fn remove(&mut self, Nimber(value): Nimber) -> Option<()> {
        let count = self.counts.as_mut()?.0.get_mut(value as usize)?;
        *count -= 1;
        if *count == 0 {
            self.bits[value as usize / 64] &= !(1 << (value % 64));
            self.full = self.full.min(value as usize / 64);
        }
        Some(())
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
        // Until the change is complete, the window holds nothing.
        let mut low = std::mem::replace(&mut self.first, i64::MAX);
        let mut high = self.last;
        let near = low <= high
            && (first - low).max(0) + (high - last).max(0) <= last.min(high) - first.max(low);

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
                used.for_each(|(word, _)| counts.0[64 * word..][..64].fill(0));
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

    #[inline(always)]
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
    }

    #[inline(always)]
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
        loop {
            let bits = sets.iter().fold(fold.word(word), |bits, set| {
                bits | set.get(word).copied().unwrap_or(0)
            });
            if bits != !0 {
                fold.clear();
                return Nimber(64 * word as u32 + bits.trailing_ones());
            }
            word += 1;
        }
    }
}
