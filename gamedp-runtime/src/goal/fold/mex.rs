//! The minimum excluded value.

use super::traits::Fold;
use crate::base::value::Nimber;

/// The least number that `values` does not contain.
///
/// ```
/// # use gamedp_runtime as gamedp;
/// assert_eq!(gamedp::mex([0, 1, 3, 1]), 2);
/// ```
pub fn mex(values: impl IntoIterator<Item = u32>) -> u32 {
    // The answer is at most the count, so a huge value is set aside and never sizes the bit set.
    let mut set = Mex::default();
    let mut aside = Vec::new();
    let mut count = 0_u64;
    for value in values {
        count += 1;
        if u64::from(value) < 64 * count {
            set.add(Nimber(value));
        } else {
            aside.push(value);
        }
    }
    for value in aside.into_iter().filter(|&value| u64::from(value) < count) {
        set.add(Nimber(value));
    }
    set.finish().0
}

/// A set of nimbers, which allocates only for those of 64 and above.
#[derive(Default)]
pub struct Mex {
    low: u64,
    high: Vec<u64>,
    /// The words of `high` that are not zero, so that a few large values are quick to clear.
    used: Vec<usize>,
}

impl Mex {
    /// The nimbers from `64 * index` on, a bit each.
    #[inline(always)]
    pub(super) fn word(&self, index: usize) -> u64 {
        if index == 0 {
            self.low
        } else {
            self.high.get(index - 1).copied().unwrap_or(0)
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.low = 0;
        while let Some(word) = self.used.pop() {
            self.high[word] = 0;
        }
    }

    #[inline(never)]
    fn start(&mut self, word: usize, bit: u64) {
        self.high.resize(self.high.len().max(word + 1), 0);
        self.high[word] = bit;
        self.used.push(word);
    }
}

impl Fold<Nimber> for Mex {
    #[inline(always)]
    fn add(&mut self, Nimber(value): Nimber) -> bool {
        let bit = 1 << (value % 64);
        match (value as usize / 64).checked_sub(1) {
            None => self.low |= bit,
            Some(word) => match self.high.get_mut(word) {
                Some(word) if *word != 0 => *word |= bit,
                _ => self.start(word, bit),
            },
        }
        false
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.low == 0 && self.used.is_empty()
    }

    #[inline]
    fn finish(&mut self) -> Nimber {
        let mut mex = self.low.trailing_ones();
        if mex == 64 {
            let full = self.high.iter().take_while(|&&word| word == !0).count();
            mex += 64 * full as u32 + self.high.get(full).map_or(0, |word| word.trailing_ones());
        }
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
