//! The best move in an interval of a line of cells, kept up as the interval moves.

use super::room::Room;
use crate::goal::Worth;

/// Below every interval.
const NOWHERE: i64 = -1 << 62;

/// What the move to a place yields, if there is that move. The outer `None` is a failure.
type Yield<'a, V> = &'a dyn Fn(i64) -> Option<Option<V>>;

/// The better of two moves, of which either may not exist.
#[cfg_attr(not(debug_assertions), inline(always))]
fn better<V: Worth>(a: Option<V>, b: Option<V>) -> Option<V> {
    match (a, b) {
        (Some(a), Some(b)) => Some(if a.beats(b) { a } else { b }),
        _ => a.or(b),
    }
}

/// The best of an interval. Until it loses a cell, that takes one value: a running best.
pub struct BestWindow<V> {
    first: i64,
    last: i64,
    best: Option<V>,
    /// Present from then on.
    sliding: Option<Box<Sliding<V>>>,
}

/// Running best values, outward both ways from a point inside the interval (van Herk; Gil and
/// Werman). Unlike a monotonic queue it has no branch on the data, and it slides either way.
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
struct Sliding<V> {
    middle: i64,
    /// The best of the cells from `middle - 1` down to each.
    below: Vec<Option<V>>,
    /// The best of the cells from `middle` up to each.
    above: Vec<Option<V>>,
}

impl<V: Worth> BestWindow<V> {
    pub(super) fn new() -> Self {
        Self {
            first: NOWHERE,
            last: NOWHERE,
            best: None,
            sliding: None,
        }
    }

    /// Forgets the line.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.first = NOWHERE;
        if let Some(sliding) = &mut self.sliding {
            sliding.middle = NOWHERE;
        }
    }

    /// The best `worth` of the places `first..=last`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn best(
        &mut self,
        first: i64,
        last: i64,
        worth: impl Fn(i64) -> Option<Option<V>>,
        room: &mut Room,
    ) -> Option<Option<V>> {
        // A fill in order mostly adds one cell at the top.
        if first == self.first && last - 1 == self.last {
            self.best = better(self.best, worth(last)?);
            self.last = last;
            return Some(self.best);
        }
        if let Some(Sliding {
            middle,
            below,
            above,
        }) = self.sliding.as_deref_mut()
        {
            let has_room = last - *middle == above.len() as i64 && above.len() < above.capacity();
            let lower = usize::try_from(*middle - 1 - first)
                .ok()
                .and_then(|at| below.get(at));
            if let (true, Some(&lower), Some(&upper)) = (has_room, lower, above.last()) {
                let upper = better(upper, worth(last)?);
                above.push(upper);
                return Some(better(lower, upper));
            }
        }
        self.shift(first, last, &worth, room)
    }

    /// The same for any change of the interval.
    #[inline(never)]
    fn shift(
        &mut self,
        first: i64,
        last: i64,
        worth: Yield<'_, V>,
        room: &mut Room,
    ) -> Option<Option<V>> {
        if self.first == NOWHERE && self.sliding.is_none() {
            (self.first, self.last, self.best) = (first, first - 1, None);
        }
        if self.first == first && self.last <= last {
            while self.last < last {
                self.best = better(self.best, worth(self.last + 1)?);
                self.last += 1;
            }
            return Some(self.best);
        }

        self.first = NOWHERE;
        let Sliding {
            middle,
            below,
            above,
        } = &mut **self.sliding.get_or_insert_with(|| {
            room.used += std::mem::size_of::<Sliding<V>>();
            Box::new(Sliding {
                middle: NOWHERE,
                below: Vec::new(),
                above: Vec::new(),
            })
        });
        if first > *middle || last + 1 < *middle {
            // At the leading end, the middle stays inside for longest.
            *middle = if first > *middle { last } else { first };
            below.clear();
            above.clear();
        }
        let mut extend = |list: &mut Vec<Option<V>>, len: i64, start: i64, step: i64| {
            let len = usize::try_from(len).ok()?;
            while list.len() < len {
                let value = worth(start + step * list.len() as i64)?;
                room.reserve(list, list.len() + 1)?;
                list.push(better(list.last().copied().flatten(), value));
            }
            Some(list.get(len.wrapping_sub(1)).copied().flatten())
        };
        let lower = extend(below, *middle - first, *middle - 1, -1)?;
        Some(better(
            lower,
            extend(above, last + 1 - *middle, *middle, 1)?,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_any_intervals_past_gaps_and_failures() {
        let mut rng = fastrand::Rng::with_seed(5);
        let line: Vec<Option<i64>> = (0..600)
            .map(|_| rng.bool().then(|| rng.i64(-999..999)))
            .collect();
        let (mut window, mut room) = (BestWindow::new(), Room::default());
        room.most = usize::MAX;
        let (mut first, mut last) = (0_i64, 0_i64);
        for _ in 0..20_000 {
            let jump = if rng.u8(..40) == 0 { 300 } else { 1 };
            first = (first + rng.i64(-jump..=jump)).clamp(0, 599);
            last = (last + rng.i64(-jump..=jump)).clamp(first, 599);
            let missing = if rng.u8(..50) == 0 {
                rng.i64(first - 2..=last + 2)
            } else {
                -1
            };
            if rng.u8(..) == 0 {
                window = BestWindow::new();
            }
            let worth = |at: i64| (at != missing).then(|| line[at as usize]);
            let expected = line[first as usize..=last as usize].iter().max();
            match window.best(first, last, worth, &mut room) {
                None => assert!((first..=last).contains(&missing)),
                found => assert_eq!(found.as_ref(), expected),
            }
        }
    }
}
