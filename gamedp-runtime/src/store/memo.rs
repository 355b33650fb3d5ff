//! The values that the searches have found, and the bounds that pruning has proven.
//!
//! It holds only what is true of finished positions, so it stays right after an error or a panic.
//!
//! An entry is two numbers. For a value they are its scores. For bounds they are the lower one and the gap to the
//! upper one, or the only one and a mark. The store gets them as one code, which is short if they are small.

use super::allowance::{Allowance, list_bytes, make_space};
use super::keyed::{Keyed, Store};
use crate::base::fault::Stop;
use crate::base::value::{Gain, Value};
use std::mem::size_of;

/// In place of a gap: the score is at least the first number, or at most.
const AT_LEAST: i64 = -1;
const AT_MOST: i64 = -2;
/// The low bits of a code, which say how many bits its second number has. All ones mean that the rest is an
/// index into the list of long entries.
const LONG_ENTRY: u64 = 63;

/// The least and the greatest that a score can be.
pub type Bounds = [i64; 2];

/// The bounds of a score of which nothing is known.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn no_bounds<V: Value>() -> Bounds {
    if V::USUAL.is_some() {
        [-1, 1]
    } else {
        [i64::MIN, i64::MAX]
    }
}

/// Numbers the scores 0, -1, 1, -2, ..., so that small ones have few bits.
#[inline]
fn zigzag(score: i64) -> u64 {
    (score << 1 ^ score >> 63) as u64
}

#[inline]
fn unzigzag(code: u64) -> i64 {
    (code >> 1) as i64 ^ -((code & 1) as i64)
}

/// For an outcome or a nimber, which is never below -1, the bits of the first number.
#[cfg_attr(not(debug_assertions), inline(always))]
fn short_bits<V: Value>() -> Option<u32> {
    (size_of::<V>() < 8).then_some(if V::USUAL.is_some() { 2 } else { 40 })
}

/// The table of the searches, in the store `S`.
#[derive(Default)]
pub struct Memo<S> {
    pub(crate) store: S,
    long: Vec<Gain>,
}

impl<S: Store> Memo<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn entry<G: Keyed<Key = S::Key>>(&self, key: &G::Key) -> Option<Gain> {
        let code = self.store.code::<G>(key).checked_sub(1)?;
        let (mover, opponent) = match (short_bits::<G::Value>(), code & LONG_ENTRY) {
            (Some(bits), _) => ((code % (1 << bits)) as i64 - 1, -((code >> bits) as i64)),
            (_, LONG_ENTRY) => return Some(self.long[(code >> 6) as usize]),
            (_, bits) => (
                unzigzag(code >> 6 >> bits),
                unzigzag((code >> 6) % (1 << bits)),
            ),
        };
        Some(Gain { mover, opponent })
    }

    #[inline]
    fn put_entry<G: Keyed<Key = S::Key>>(
        &mut self,
        game: &G,
        key: &G::Key,
        entry: Gain,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let (first, second) = (zigzag(entry.mover), zigzag(entry.opponent));
        let bits = 64 - second.leading_zeros();
        let code = match short_bits::<G::Value>() {
            Some(bits) => (entry.mover + 1 - (entry.opponent << bits)) as u64,
            None if first.leading_zeros() > bits + 6 => {
                (first << bits | second) << 6 | u64::from(bits)
            }
            None => {
                make_space(&mut self.long, 1, limits)?;
                self.long.push(entry);
                (self.long.len() as u64 - 1) << 6 | LONG_ENTRY
            }
        };
        self.store.put(game, key, code + 1, limits)
    }

    /// The value at `key`, if that is known.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn solved<G: Keyed<Key = S::Key>>(&self, key: &G::Key) -> Option<G::Value> {
        let entry = self.entry::<G>(key)?;
        // Only totals have two scores, and they have no bounds.
        (entry.opponent == 0 || size_of::<G::Value>() > 8).then(|| Value::scored(entry))
    }

    /// Notes the value at `key`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put_solved<G: Keyed<Key = S::Key>>(
        &mut self,
        game: &G,
        key: &G::Key,
        value: G::Value,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        self.put_entry(game, key, value.scores(), limits)
    }

    /// What is known of the score at `key`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bounded<G: Keyed<Key = S::Key>>(&self, key: &G::Key) -> Bounds {
        let [low, high] = no_bounds::<G::Value>();
        match self.entry::<G>(key) {
            None => [low, high],
            Some(Gain {
                mover,
                opponent: AT_LEAST,
            }) => [mover, high],
            Some(Gain {
                mover,
                opponent: AT_MOST,
            }) => [low, mover],
            Some(Gain {
                mover,
                opponent: gap,
            }) => [mover, mover + gap],
        }
    }

    /// Notes bounds that say something, and whose gap fits an `i64`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn put_bounded<G: Keyed<Key = S::Key>>(
        &mut self,
        game: &G,
        key: &G::Key,
        [low, high]: Bounds,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let (mover, opponent) = match no_bounds::<G::Value>() {
            [_, end] if low < high && high == end => (low, AT_LEAST),
            [end, _] if low < high && low == end => (high, AT_MOST),
            _ => (low, high - low),
        };
        self.put_entry(game, key, Gain { mover, opponent }, limits)
    }

    /// The bytes that it has claimed.
    pub fn footprint(&self) -> usize {
        self.store.footprint() + list_bytes(&self.long)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::point::Point;
    use crate::base::value::{Nimber, Outcome};
    use crate::goal::Worth;
    use crate::store::dense::Dense;
    use std::borrow::Cow;
    use std::collections::HashMap;

    struct Numbers<V>(std::marker::PhantomData<V>);

    impl<V: Worth> crate::store::keyed::Valued for Numbers<V> {
        type State = i64;
        type Value = V;
    }

    impl<V: Worth> Keyed for Numbers<V> {
        type Key = i64;
        type Store = Dense<i64>;

        fn key<'s>(&self, state: &'s i64) -> Result<Cow<'s, i64>, Stop> {
            Ok(Cow::Borrowed(state))
        }

        fn key_point(key: &i64) -> Option<Point> {
            Point::of(key)
        }
    }

    /// Ever larger values go to ever more keys.
    fn keeps_values<V: Worth>() {
        let (game, mut rng) = (
            Numbers::<V>(Default::default()),
            fastrand::Rng::with_seed(5),
        );
        let (mut memo, mut plain) = (Memo::<Dense<i64>>::default(), HashMap::new());
        for shift in (0..64).rev().flat_map(|shift| [shift; 20]) {
            let mut score = || [i64::MIN, i64::MAX, rng.i64(..), 0][rng.usize(..4)] >> shift;
            let value = V::scored(Gain {
                mover: score(),
                opponent: score(),
            });
            let key = rng.i64(-64..64) * (64 - shift) / 8;
            assert!(memo.put_solved(&game, &key, value, &()).is_ok());
            plain.insert(key, value);
            for key in -520..520 {
                assert_eq!(memo.solved::<Numbers<V>>(&key), plain.get(&key).copied());
            }
        }
        assert!(memo.store.has_array());
    }

    #[test]
    fn every_value_comes_back_as_the_array_grows_and_widens() {
        keeps_values::<Outcome>();
        keeps_values::<Nimber>();
        keeps_values::<i64>();
        keeps_values::<Gain>();
    }

    fn keeps_bounds<V: Worth>(ends: &[i64]) {
        let (game, mut memo) = (
            Numbers::<V>(Default::default()),
            Memo::<Dense<i64>>::default(),
        );
        for (low, high) in ends
            .iter()
            .flat_map(|&low| ends.iter().map(move |&high| (low, high)))
        {
            if low <= high && [low, high] != no_bounds::<V>() {
                assert!(memo.put_bounded(&game, &0, [low, high], &()).is_ok());
                assert_eq!(memo.bounded::<Numbers<V>>(&0), [low, high]);
                assert_eq!(memo.solved::<Numbers<V>>(&0).is_some(), low == high);
            }
        }
    }

    #[test]
    fn bounds_come_back_and_are_no_value_until_they_meet() {
        keeps_bounds::<Outcome>(&[-1, 0, 1]);
        keeps_bounds::<i64>(&[
            i64::MIN,
            -1 << 48,
            -1 << 27,
            -2,
            -1,
            0,
            1,
            1 << 29,
            1 << 48,
            i64::MAX,
        ]);
    }
}
