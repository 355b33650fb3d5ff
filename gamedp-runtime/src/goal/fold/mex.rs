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

/// A set of nimbers, which allocates only for those of 64 and above.
#[derive(Default)]
pub struct Mex {
    low: u64,
    /// Takes over from `low` at the first large value.
    high: Option<Box<High>>,
}

/// A set whose memory follows the number of its values, and not their size.
struct High {
    /// A value is present if it has the current stamp, so emptying the set takes one step.
    stamps: Vec<u32>,
    stamp: u32,
    /// The values past the end of `stamps`.
    far: Vec<u32>,
}

impl High {
    /// The set of `value` and the bits of `low`.
    #[cold]
    fn new(low: u64, value: u32) -> Box<Self> {
        let stamps = (0..64).map(|bit| (low >> bit & 1) as u32).collect();
        Box::new(Self {
            stamps,
            stamp: 1,
            far: vec![value],
        })
    }

    #[inline(never)]
    fn add_far(&mut self, value: u32) {
        self.far.push(value);
        if self.far.len() > self.stamps.len() / 4 {
            self.widen();
        }
    }

    fn widen(&mut self) {
        self.stamps.resize(2 * self.stamps.len(), 0);
        let Self { stamps, stamp, far } = self;
        far.retain(|&value| {
            let place = stamps.get_mut(value as usize);
            place.map(|place| *place = *stamp).is_none()
        });
    }

    /// The least value from `from` on that is not present.
    #[inline(never)]
    fn next_absent(&mut self, mut from: u32) -> u32 {
        loop {
            let stamps = self.stamps.get(from as usize..).unwrap_or_default();
            from += stamps
                .iter()
                .take_while(|&&stamp| stamp == self.stamp)
                .count() as u32;
            if (from as usize) < self.stamps.len() || !self.far.contains(&from) {
                return from;
            }
            self.widen();
        }
    }

    #[inline]
    fn clear(&mut self) {
        self.far.clear();
        if self.stamp == u32::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }
}

impl Mex {
    /// The least value from `from` on that is not present.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_absent(&mut self, from: u32) -> u32 {
        match &mut self.high {
            Some(high) => high.next_absent(from),
            None => from + self.low.checked_shr(from).map_or(0, u64::trailing_ones),
        }
    }

    /// Empties the set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn clear(&mut self) {
        self.low = 0;
        if let Some(high) = &mut self.high {
            high.clear();
        }
    }
}

impl Fold<Nimber> for Mex {
    /// Where large values occur, a test for them would be mispredicted, so every value is stamped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, Nimber(value): Nimber) -> bool {
        match &mut self.high {
            Some(high) => match high.stamps.get_mut(value as usize) {
                Some(stamp) => *stamp = high.stamp,
                None => high.add_far(value),
            },
            None if value < 64 => self.low |= 1 << value,
            none => *none = Some(High::new(self.low, value)),
        }
        false
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_empty(&self) -> bool {
        let has_any = |high: &High| !high.far.is_empty() || high.stamps.contains(&high.stamp);
        self.low == 0 && !self.high.as_deref().is_some_and(has_any)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish(&mut self) -> Nimber {
        let mex = self.next_absent(0);
        self.clear();
        Nimber(mex)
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
