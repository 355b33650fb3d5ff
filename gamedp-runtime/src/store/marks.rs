//! An array of marks, each in as few bits as the values so far need.

use crate::base::error::Error;
use crate::base::limits::{refused, repeated};
use crate::goal::{Gain, Value};
use std::alloc::{Layout, alloc_zeroed};
use std::ops::Range;

/// What is known about a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark<V> {
    /// Nothing.
    Unknown,
    /// It is on the line of play being searched.
    Open,
    /// Its value.
    Solved(V),
}

/// The bits of a mark: a power of two up to 64, or [`WHOLE`].
pub type Width = u32;

/// The width of marks that are stored as they are.
const WHOLE: Width = 128;
/// The codes below this one are `Unknown` and `Open`.
const FIRST_VALUE: u64 = 2;

/// Whether a value has a score for each player. Each then gets half of the bits.
#[cfg_attr(not(debug_assertions), inline(always))]
fn is_pair<V: Value>() -> bool {
    size_of::<V>() == size_of::<Gain>()
}

/// Numbers the scores 0, -1, 1, -2, ..., so that small ones have small codes.
#[cfg_attr(not(debug_assertions), inline(always))]
fn zigzag(score: i64) -> u64 {
    (score << 1 ^ score >> 63) as u64
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn unzigzag(code: u64) -> i64 {
    (code >> 1) as i64 ^ -((code & 1) as i64)
}

impl<V: Value> Mark<V> {
    /// The code of this mark, if `width` bits hold it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn code(self, width: Width) -> Option<u64> {
        let value = match self {
            Self::Unknown => return Some(0),
            Self::Open => return Some(1),
            Self::Solved(value) => value,
        };
        let scores = value.scores();
        let code = match V::USUAL {
            Some(usual) if usual.contains(&value) => {
                return Some(FIRST_VALUE + u64::from(value == usual[1]));
            }
            Some(_) => zigzag(scores.mover).checked_add(FIRST_VALUE + 2)?,
            None => zigzag(scores.mover).checked_add(FIRST_VALUE)?,
        };

        if is_pair::<V>() {
            let other = zigzag(scores.opponent);
            ((code | other) >> (width / 2) == 0).then(|| code | other << (width / 2))
        } else {
            (code >> (width - 1) <= 1).then_some(code)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode(code: u64, width: Width) -> Self {
        if code < FIRST_VALUE {
            return if code == 0 { Self::Unknown } else { Self::Open };
        }

        let code = code - FIRST_VALUE;
        let (mover, opponent) = match V::USUAL {
            Some(usual) if code == 0 => return Self::Solved(usual[0]),
            Some(usual) if code == 1 => return Self::Solved(usual[1]),
            Some(_) => (code - 2, 0),
            None if is_pair::<V>() => (code & !(u64::MAX << (width / 2)), code >> (width / 2)),
            None => (code, 0),
        };
        Self::Solved(V::scored(Gain {
            mover: unzigzag(mover),
            opponent: unzigzag(opponent),
        }))
    }

    /// The least width that holds this mark.
    pub fn width(self) -> Width {
        let mut widths = [2, 4, 8, 16, 32, 64].into_iter();
        widths
            .find(|&width| self.code(width).is_some())
            .unwrap_or(WHOLE)
    }
}

/// A search spends its time waiting for this array, so the less of it the better.
pub struct Marks<V> {
    len: usize,
    width: Width,
    /// The low `width` bits.
    mask: u64,
    codes: Vec<u64>,
    whole: Vec<Mark<V>>,
}

impl<V: Value> Default for Marks<V> {
    #[inline]
    fn default() -> Self {
        Self {
            len: 0,
            width: Self::NARROWEST,
            mask: 0,
            codes: Vec::new(),
            whole: Vec::new(),
        }
    }
}

impl<V: Value> Marks<V> {
    /// The width to begin with: few games of this goal get by with less.
    const NARROWEST: Width = match size_of::<V>() {
        ..4 => 2,
        4..8 => 8,
        8..16 => 16,
        _ => 32,
    };
    /// The width that holds every value.
    pub const WIDEST: Width = match size_of::<V>() {
        ..4 => 4,
        4..8 => 64,
        _ => WHOLE,
    };

    /// This many marks, all unknown.
    pub fn new(len: usize, width: Width) -> Result<Self, Error> {
        let mut marks = Self {
            len,
            width,
            ..Self::default()
        };
        if marks.is_whole() {
            marks.whole = repeated(Mark::Unknown, len)?;
        } else {
            marks.mask = u64::MAX >> (64 - width);
            marks.codes = zeroed(Self::bytes_for(len, width) / 8)?;
        }
        Ok(marks)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn len(&self) -> usize {
        self.len
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn width(&self) -> Width {
        self.width
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_whole(&self) -> bool {
        Self::WIDEST == WHOLE && self.width == WHOLE
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.codes[..]) + size_of_val(&self.whole[..])
    }

    /// The bytes of an array of this length and width.
    pub fn bytes_for(len: usize, width: Width) -> usize {
        match width {
            WHOLE => len.saturating_mul(size_of::<Mark<V>>()),
            _ => len.div_ceil(64 / width as usize).saturating_mul(8),
        }
    }

    /// The word of a mark, and its first bit there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&self, index: usize) -> (usize, u64) {
        let bit = index as u64 * u64::from(self.width);
        ((bit / 64) as usize, bit % 64)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(&self, index: usize) -> Mark<V> {
        if self.is_whole() {
            return self.whole[index];
        }
        let (word, shift) = self.place(index);
        Mark::decode(self.codes[word] >> shift & self.mask, self.width)
    }

    /// Stores the mark if it is narrow enough, and returns whether it is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set(&mut self, index: usize, mark: Mark<V>) -> bool {
        if self.is_whole() {
            self.whole[index] = mark;
            return true;
        }
        let Some(code) = mark.code(self.width) else {
            return false;
        };
        let (word, shift) = self.place(index);
        let word = &mut self.codes[word];
        *word = *word & !(self.mask << shift) | code << shift;
        true
    }

    /// Copies a `row` of marks that are no wider than these, to unknown ones from `first` on.
    pub fn copy(&mut self, from: &Self, row: Range<usize>, first: usize) {
        let mut index = row.start;
        while index < row.end {
            let (word, shift) = from.place(index);
            // Skipping the words of unknown marks leaves the pages of a sparse array untouched.
            if shift == 0 && from.codes.get(word) == Some(&0) {
                index += 64 >> from.width.trailing_zeros();
            } else {
                self.set(first + index - row.start, from.get(index));
                index += 1;
            }
        }
    }

    /// Makes the marks wider, while it still holds the old ones.
    pub fn widen(&mut self, width: Width) -> Result<(), Error> {
        let mut wider = Self::new(self.len, width)?;
        wider.copy(self, 0..self.len, 0);
        *self = wider;
        Ok(())
    }
}

/// Words of zero, whose pages the system hands out only as they are used.
fn zeroed(len: usize) -> Result<Vec<u64>, Error> {
    if len == 0 {
        return Ok(Vec::new());
    }
    let layout = Layout::array::<u64>(len).map_err(refused)?;
    // SAFETY: the layout is not empty.
    let words = unsafe { alloc_zeroed(layout) };
    if words.is_null() {
        return Err(refused(()));
    }
    // SAFETY: the global allocator gave the block, with the layout of `len` words, all zero.
    Ok(unsafe { Vec::from_raw_parts(words.cast(), len, len) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::{Nimber, Outcome};

    fn widens<V: Value>() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut marks = Marks::<V>::new(37, Marks::<V>::NARROWEST).unwrap();
        let mut plain = [Mark::Unknown; 37];
        for shift in (0..64).rev().flat_map(|shift| [shift; 20]) {
            let mut score = || [i64::MIN, i64::MAX, rng.i64(..), 0][rng.usize(..4)] >> shift;
            let value = V::scored(Gain {
                mover: score(),
                opponent: score(),
            });
            let mark = [Mark::Unknown, Mark::Open, Mark::Solved(value)][rng.usize(..6).min(2)];
            let index = rng.usize(..37);
            if !marks.set(index, mark) {
                marks.widen(mark.width()).unwrap();
                assert!(marks.set(index, mark));
            }
            plain[index] = mark;
            assert_eq!(std::array::from_fn(|index| marks.get(index)), plain);
        }
        assert_eq!(marks.width(), Marks::<V>::WIDEST);
    }

    #[test]
    fn every_value_comes_back_as_the_marks_widen() {
        widens::<Outcome>();
        widens::<Nimber>();
        widens::<i64>();
        widens::<Gain>();
    }
}
