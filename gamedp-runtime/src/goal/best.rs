//! The fold and the window of every goal under which a position is worth its best move.

use super::fold::{Fold, Window, grow};
use super::recurrence::Goal;
use crate::base::value::Gain;

/// The best move's value.
pub struct Best<A: Goal> {
    value: A::Value,
    moved: bool,
}

impl<A: Goal> Default for Best<A> {
    #[inline]
    fn default() -> Self {
        Self {
            value: A::WORST,
            moved: false,
        }
    }
}

impl<A: Goal> Fold<A::Value> for Best<A> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, value: A::Value) -> bool {
        self.value = better::<A>(value, self.value);
        self.moved = true;
        A::unbeatable(value)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_empty(&self) -> bool {
        !self.moved
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self) -> A::Value {
        let Self { value, moved } = std::mem::take(self);
        if moved { value } else { A::STUCK }
    }
}

/// Running best values, outward both ways from a point inside the interval (van Herk; Gil and
/// Werman). Unlike a monotonic queue it has no branch on the data, and it slides either way.
///
/// For example, with the greatest as the best:
///
/// ```text
/// cell     0  1  2 | 3  4  5
/// value    7  2  5 | 1  6  3
/// below    7  5  5 |
/// above            | 1  6  6
/// ```
///
/// The best of the cells 1 to 4 is the better of `below` at 1 and `above` at 4, which is 6. Once
/// the interval has passed the middle, the middle jumps to its far end and `below` is rebuilt.
///
/// Until its first cell changes, an interval is a ray, and needs only its best.
pub struct Extremes<A: Goal> {
    /// The cells `first..=last` and their best. It is empty once the interval has lost a cell.
    first: i64,
    last: i64,
    best: A::Value,
    /// Present from then on.
    slide: Option<Box<Slide<A>>>,
}

struct Slide<A: Goal> {
    middle: i64,
    /// The best of the cells from `middle - 1` down to each.
    below: Vec<A::Value>,
    /// The cells from `middle` up: each one's value, and the best so far.
    above: Vec<(A::Value, A::Value)>,
}

impl<A: Goal> Default for Extremes<A> {
    fn default() -> Self {
        Self {
            first: NOWHERE,
            last: NOWHERE,
            best: A::WORST,
            slide: None,
        }
    }
}

/// Below every interval.
const NOWHERE: i64 = -1 << 62;

#[cfg_attr(not(debug_assertions), inline(always))]
fn better<A: Goal>(a: A::Value, b: A::Value) -> A::Value {
    std::hint::select_unpredictable(A::beats(a, b), a, b)
}

impl<A: Goal> Slide<A> {
    fn clear(&mut self) {
        self.middle = NOWHERE;
        self.below.clear();
        self.above.clear();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best(
        &mut self,
        (first, last): (i64, i64),
        value: impl Fn(i64) -> Option<A::Value>,
        bytes: &mut usize,
    ) -> Option<A::Value> {
        let len = self.above.len();
        let below = usize::try_from(self.middle - 1 - first).unwrap_or(usize::MAX);
        match (self.above.last(), self.below.get(below)) {
            // One new cell at the top, as a fill in order gives.
            (Some(&(_, best)), Some(&below))
                if last - self.middle == len as i64 && len < self.above.capacity() =>
            {
                let cell = value(last)?;
                self.above.push((cell, better::<A>(best, cell)));
                Some(better::<A>(better::<A>(best, below), cell))
            }
            _ => self.shift(first, last, value, bytes),
        }
    }

    /// The best in any interval.
    #[inline(never)]
    fn shift(
        &mut self,
        first: i64,
        last: i64,
        value: impl Fn(i64) -> Option<A::Value>,
        bytes: &mut usize,
    ) -> Option<A::Value> {
        // At the leading end, the middle stays inside for longest.
        if first > self.middle {
            let known = usize::try_from(first - self.middle)
                .ok()
                .and_then(|from| self.above.get(from..))
                .unwrap_or_default();
            let known = &known[..known.len().min(usize::try_from(last - first).ok()?)];
            self.below.clear();
            grow(&mut self.below, known.len(), bytes)?;
            let mut best = known.last().map(|cell| cell.0);
            self.below.extend(
                known
                    .iter()
                    .rev()
                    .map(|cell| *best.insert(better::<A>(best.unwrap_or(cell.0), cell.0))),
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
        let down = usize::try_from(middle - first).ok()?;
        let up = usize::try_from(last + 1 - middle).ok()?;
        while self.below.len() < down {
            let cell = value(middle - 1 - self.below.len() as i64)?;
            let len = self.below.len();
            grow(&mut self.below, len + 1, bytes)?;
            self.below.push(
                self.below
                    .last()
                    .map_or(cell, |&best| better::<A>(best, cell)),
            );
        }

        while self.above.len() < up {
            let cell = value(middle + self.above.len() as i64)?;
            let len = self.above.len();
            grow(&mut self.above, len + 1, bytes)?;
            self.above.push((
                cell,
                self.above
                    .last()
                    .map_or(cell, |last| better::<A>(last.1, cell)),
            ));
        }

        let below = self.below.get(down.wrapping_sub(1)).copied();
        let above = self.above.get(up.wrapping_sub(1)).map(|cell| cell.1);
        Some(better::<A>(below.or(above)?, above.or(below)?))
    }
}

impl<A: Goal> Extremes<A> {
    /// The best in an interval that is not the ray with one more cell.
    #[inline(never)]
    fn restart(
        &mut self,
        (first, last): (i64, i64),
        value: impl Fn(i64) -> Option<A::Value>,
        bytes: &mut usize,
    ) -> Option<A::Value> {
        if self.first == NOWHERE {
            self.first = first;
            self.last = first - 1;
            self.best = A::WORST;
        }
        if self.first == first && self.last <= last {
            while self.last < last {
                self.best = better::<A>(self.best, value(self.last + 1)?);
                self.last += 1;
            }
            return Some(self.best);
        }

        self.first = NOWHERE;
        *bytes += size_of::<Slide<A>>();
        let slide = Slide {
            middle: NOWHERE,
            below: Vec::new(),
            above: Vec::new(),
        };
        self.slide
            .insert(Box::new(slide))
            .best((first, last), value, bytes)
    }
}

impl<A: Goal> Window<A::Value> for Extremes<A> {
    type Fold = Best<A>;

    const DEFERRED: bool = false;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cover(
        &mut self,
        (first, last): (i64, i64),
        gain: Gain,
        value: impl Fn(i64) -> Option<A::Value>,
        fold: &mut Best<A>,
        bytes: &mut usize,
    ) -> Option<()> {
        let best = if let Some(slide) = &mut self.slide {
            slide.best((first, last), value, bytes)?
        } else if first == self.first && last - 1 == self.last {
            self.best = better::<A>(self.best, value(last)?);
            self.last = last;
            self.best
        } else {
            self.restart((first, last), value, bytes)?
        };
        fold.add(A::keep(gain, best)?);
        Some(())
    }

    #[inline]
    fn clear(&mut self) {
        self.first = NOWHERE;
        if let Some(slide) = &mut self.slide {
            slide.clear();
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(_: &[Option<&Self>], fold: &mut Best<A>) -> A::Value {
        fold.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::Nimber;
    use crate::goal::{GrundyGoal, MarginGoal, NO_GAIN};

    fn follows_any_intervals<A: Goal>(item: impl Fn(&mut fastrand::Rng) -> A::Value) {
        let mut rng = fastrand::Rng::with_seed(5);
        let line: Vec<A::Value> = (0..600).map(|_| item(&mut rng)).collect();
        let mut window = A::Window::default();
        let mut first = 0_i64;
        let mut last = 0_i64;
        for _ in 0..20_000 {
            let jump = if rng.u8(..40) == 0 { 300 } else { 1 };
            first = (first + rng.i64(-jump..=jump)).clamp(0, 599);
            last = (last + rng.i64(-jump..=jump)).clamp(first, 599);
            let missing = if rng.u8(..50) == 0 {
                rng.i64(first - 2..=last + 2)
            } else {
                -1
            };
            let mut fold = A::Fold::default();
            let mut plain = A::Fold::default();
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
                A::Window::finish(&[Some(&window)], &mut fold),
                plain.finish()
            );
        }
    }

    #[test]
    fn agree_with_a_plain_fold() {
        follows_any_intervals::<MarginGoal>(|rng| rng.i64(-1000..1000));
        follows_any_intervals::<GrundyGoal>(|rng| Nimber(rng.u32(..70)));
        follows_any_intervals::<GrundyGoal>(|rng| Nimber(rng.u32(..6) * rng.u32(..200)));
    }
}
