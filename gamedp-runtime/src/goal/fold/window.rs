//! The best value, or the set of nimbers, in an interval of a line of cells, kept up as the interval moves.
//!
//! A window is right for any sequence of intervals. It takes constant time on average while their ends move one way,
//! and never more than the length of the interval.

use super::{Fold, Mex};
use crate::base::value::Nimber;
use crate::goal::{Gain, Goal};

/// The most windows that one position reads. The macro keeps within it.
pub const MOST_WINDOWS: usize = 16;

/// What is known of the values along one line.
pub trait Window<V: Goal>: Default {
    /// Whether [`Window::finish`] needs the windows.
    const DEFERRED: bool;

    /// Takes in the moves to the cells `first..=last`, each of which yields `gain` plus what `value` gives for it.
    /// Adds what it allocates to `bytes`. `None` if `value` fails or a score overflows.
    fn cover(
        &mut self,
        span: (i64, i64),
        gain: Gain,
        value: impl Fn(i64) -> Option<V>,
        fold: &mut V::Fold,
        bytes: &mut usize,
    ) -> Option<()>;

    /// Forgets the line.
    fn clear(&mut self);

    /// The value of a position whose moves are in `fold` and in the windows that were covered for it.
    fn finish(windows: &[Option<&Self>], fold: &mut V::Fold) -> V;
}

/// Makes room for `len` items.
#[inline]
fn grow<T>(items: &mut Vec<T>, len: usize, bytes: &mut usize) -> Option<()> {
    let before = items.capacity();
    items.try_reserve(len - items.len()).ok()?;
    *bytes += (items.capacity() - before) * size_of::<T>();
    Some(())
}

/// Running best values, outward both ways from a point inside the interval (van Herk; Gil and Werman). Unlike a
/// monotonic queue it has no branch on the data, and it slides either way.
pub struct Extremes<V> {
    middle: i64,
    /// The best of the cells from `middle - 1` down to each.
    below: Vec<V>,
    /// The cells from `middle` up: each one's value, and the best so far.
    above: Vec<(V, V)>,
}

impl<V> Default for Extremes<V> {
    fn default() -> Self {
        Self {
            middle: NOWHERE,
            below: Vec::new(),
            above: Vec::new(),
        }
    }
}

/// Below every interval.
const NOWHERE: i64 = -1 << 62;

#[inline(always)]
fn better<V: Goal>(a: V, b: V) -> V {
    std::hint::select_unpredictable(a.beats(b), a, b)
}

impl<V: Goal> Extremes<V> {
    /// The best in any interval.
    #[inline(never)]
    fn shift(
        &mut self,
        first: i64,
        last: i64,
        value: impl Fn(i64) -> Option<V>,
        bytes: &mut usize,
    ) -> Option<V> {
        // At the leading end, the middle stays inside for longest.
        if first > self.middle {
            let known = usize::try_from(first - self.middle)
                .ok()
                .and_then(|from| self.above.get(from..))
                .unwrap_or_default();
            let known = &known[..known.len().min(usize::try_from(last - first).ok()?)];
            self.below.clear();
            grow(&mut self.below, known.len(), bytes)?;
            let mut best = known.last().map(|own| own.0);
            self.below.extend(
                known
                    .iter()
                    .rev()
                    .map(|own| *best.insert(better(best.unwrap_or(own.0), own.0))),
            );
            self.middle = if known.is_empty() {
                last
            } else {
                first + known.len() as i64
            };
            self.above.clear();
        } else if last + 1 < self.middle {
            self.clear();
            self.middle = first;
        }
        let middle = self.middle;
        let (down, up) = (
            usize::try_from(middle - first).ok()?,
            usize::try_from(last + 1 - middle).ok()?,
        );
        while self.below.len() < down {
            let (own, len) = (
                value(middle - 1 - self.below.len() as i64)?,
                self.below.len(),
            );
            grow(&mut self.below, len + 1, bytes)?;
            self.below
                .push(self.below.last().map_or(own, |&best| better(best, own)));
        }
        while self.above.len() < up {
            let (own, len) = (value(middle + self.above.len() as i64)?, self.above.len());
            grow(&mut self.above, len + 1, bytes)?;
            self.above.push((
                own,
                self.above.last().map_or(own, |last| better(last.1, own)),
            ));
        }
        let below = self.below.get(down.wrapping_sub(1)).copied();
        let above = self.above.get(up.wrapping_sub(1)).map(|own| own.1);
        Some(better(below.or(above)?, above.or(below)?))
    }
}

impl<V: Goal> Window<V> for Extremes<V> {
    const DEFERRED: bool = false;

    #[inline(always)]
    fn cover(
        &mut self,
        (first, last): (i64, i64),
        gain: Gain,
        value: impl Fn(i64) -> Option<V>,
        fold: &mut V::Fold,
        bytes: &mut usize,
    ) -> Option<()> {
        let (len, below) = (
            self.above.len(),
            usize::try_from(self.middle - 1 - first).unwrap_or(usize::MAX),
        );
        let best = match (self.above.last(), self.below.get(below)) {
            // One new cell at the top, as a fill in order gives.
            (Some(&(_, best)), Some(&below))
                if last - self.middle == len as i64 && len < self.above.capacity() =>
            {
                let own = value(last)?;
                self.above.push((own, better(best, own)));
                better(better(best, below), own)
            }
            _ => self.shift(first, last, value, bytes)?,
        };
        fold.add(V::keep(gain, best)?);
        Some(())
    }

    #[inline]
    fn clear(&mut self) {
        self.middle = NOWHERE;
        self.below.clear();
        self.above.clear();
    }

    #[inline(always)]
    fn finish(_: &[Option<&Self>], fold: &mut V::Fold) -> V {
        fold.finish()
    }
}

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
        let (mut low, mut high) = (std::mem::replace(&mut self.first, i64::MAX), self.last);
        let near = low <= high
            && (first - low).max(0) + (high - last).max(0) <= last.min(high) - first.max(low);
        // A cell that leaves may be gone from a rolling table.
        if !(near
            && (low..first)
                .chain(last + 1..high + 1)
                .all(|at| value(at).and_then(|own| self.remove(own)).is_some()))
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
            (self.full, low, high) = (0, first, first - 1);
        }
        for at in (first..low).chain(high + 1..last + 1) {
            self.add(value(at)?, bytes)?;
        }
        (self.first, self.last) = (first, last);
        Some(())
    }
}

impl Window<Nimber> for Present {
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
        let (mut sets, mut word) = ([&[][..]; MOST_WINDOWS], 0);
        for (set, window) in sets.iter_mut().zip(windows) {
            if let Some(window) = window {
                (*set, word) = (&window.bits[..], word.max(window.full));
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::goal::NO_GAIN;

    fn follows_any_intervals<V: Goal>(item: impl Fn(&mut fastrand::Rng) -> V) {
        let mut rng = fastrand::Rng::with_seed(5);
        let line: Vec<V> = (0..600).map(|_| item(&mut rng)).collect();
        let (mut window, mut first, mut last) = (V::Window::default(), 0_i64, 0_i64);
        for _ in 0..20_000 {
            let jump = if rng.u8(..40) == 0 { 300 } else { 1 };
            first = (first + rng.i64(-jump..=jump)).clamp(0, 599);
            last = (last + rng.i64(-jump..=jump)).clamp(first, 599);
            let missing = if rng.u8(..50) == 0 {
                rng.i64(first - 2..=last + 2)
            } else {
                -1
            };
            let (mut fold, mut plain) = (V::Fold::default(), V::Fold::default());
            let value = |at: i64| (at != missing).then(|| line[at as usize]);
            if window
                .cover((first, last), NO_GAIN, value, &mut fold, &mut 0)
                .is_none()
            {
                assert!((first..=last).contains(&missing));
                continue;
            }
            line[first as usize..=last as usize]
                .iter()
                .for_each(|&value| _ = plain.add(value));
            assert_eq!(
                V::Window::finish(&[Some(&window)], &mut fold),
                plain.finish()
            );
        }
    }

    #[test]
    fn agree_with_a_plain_fold() {
        follows_any_intervals(|rng| rng.i64(-1000..1000));
        follows_any_intervals(|rng| Nimber(rng.u32(..70)));
        follows_any_intervals(|rng| Nimber(rng.u32(..6) * rng.u32(..200)));
    }
}
