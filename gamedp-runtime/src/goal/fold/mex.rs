//! The minimum excluded value.

use super::best::Fold;
use crate::base::value::Nimber;

/// The least number that `values` does not contain.
///
/// ```
/// # use gamedp_runtime as gamedp;
/// assert_eq!(gamedp::mex([0, 1, 3, 1]), 2);
/// ```
pub fn mex(values: impl IntoIterator<Item = u32>) -> u32 {
    let mut set = Mex::default();
    for value in values {
        set.add(Nimber(value));
    }
    set.finish().0
}

/// A set of nimbers, whose memory follows the number of its values, and not their size.
#[derive(Default)]
pub struct Mex {
    /// A bit for each value, until the first of 64 or more.
    // Only with quickness.
    low: u64,
    /// From then on, a value is present if it has the current stamp. So emptying the set takes one step.
    // Only with quickness.
    stamps: Vec<u32>,
    // Only with quickness.
    stamp: u32,
    /// The values past the end of `stamps`.
    far: Vec<u32>,
}

// What is not inlined takes the set by value. It then has no address, and a loop keeps it in registers.
impl Mex {
    // Only with quickness.
    #[cold]
    fn with_far(mut self, value: u32) -> Self {
        if self.stamps.is_empty() {
            self.stamps = (0..64).map(|bit| (self.low >> bit & 1) as u32).collect();
            self.stamp = 1;
        }
        self.far.push(value);
        if self.far.len() > self.stamps.len() / 4 {
            self.widened()
        } else {
            self
        }
    }

    // Only with quickness.
    #[cold]
    fn widened(mut self) -> Self {
        let Self {
            stamps, stamp, far, ..
        } = &mut self;
        stamps.resize(2 * stamps.len(), 0);
        far.retain(|&value| {
            let place = stamps.get_mut(value as usize);
            place.map(|place| *place = *stamp).is_none()
        });
        self
    }

    /// The least value from `from` on that is not present.
    // Only with quickness. Otherwise `fn next_absent(&mut self, from: u32) -> u32 { self.far.sort_unstable(); self.far.iter().fold(from, |from, &it| from + u32::from(it == from)) }`
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_absent(&mut self, mut from: u32) -> u32 {
        if self.stamps.is_empty() {
            return from + self.low.checked_shr(from).map_or(0, u64::trailing_ones);
        }
        loop {
            while self.stamps.get(from as usize) == Some(&self.stamp) {
                from += 1;
            }
            if (from as usize) < self.stamps.len() || !self.far.contains(&from) {
                return from;
            }
            *self = std::mem::take(self).widened();
        }
    }

    /// Empties the set.
    // Only with quickness. Otherwise `pub fn clear(&mut self) { self.far.clear(); }`
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear(&mut self) {
        self.low = 0;
        self.far.clear();
        if self.stamp == u32::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }
}

impl Fold<Nimber> for Mex {
    /// Where large values occur, a test for them would be mispredicted, so every value is stamped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, Nimber(value): Nimber) -> bool {
        // Only with quickness. Otherwise `self.far.push(value);`
        match self.stamps.get_mut(value as usize) {
            Some(stamp) => *stamp = self.stamp,
            None if value < 64 => self.low |= 1 << value,
            None => *self = std::mem::take(self).with_far(value),
        }
        false
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_empty(&self) -> bool {
        // Only with quickness. Otherwise `self.far.is_empty()`
        self.low == 0 && self.far.is_empty() && !self.stamps.contains(&self.stamp)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self) -> Nimber {
        let least = self.next_absent(0);
        self.clear();
        Nimber(least)
    }
}

#[cfg(test)]
mod tests {
    use super::mex;

    #[test]
    fn agrees_with_the_definition() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in 0..300 {
            let mut values: Vec<u32> = (0..len)
                .filter(|_| rng.u8(..) > 0)
                .chain([u32::MAX, len + 1])
                .collect();
            rng.shuffle(&mut values);
            let expected = (0..).find(|value| !values.contains(value));
            assert_eq!(Some(mex(values)), expected);
        }
        assert_eq!(mex([]), 0);
    }
}
