//! The cells of a row that a pass covers.

use super::support::product;
use crate::base::number::{Number, Size};

/// The coordinates `first..=last` along a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// The least.
    pub first: i64,
    /// The greatest.
    pub last: i64,
}

/// The most turns of one loop for one block. A longer loop is left to the checked rules, which can be
/// cancelled, and which know when to call it endless.
const MOST_TURNS: i64 = 1 << 22;

impl Stretch {
    /// More than any row has.
    pub const ALL: Self = Self {
        first: -1 << 54,
        last: 1 << 54,
    };

    /// The part that is in `other` too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        Self {
            first: self.first.max(other.first),
            last: self.last.min(other.last),
        }
    }

    /// The greatest value of `factor * x`, if it is small.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn greatest(self, factor: i64) -> Option<i64> {
        match factor {
            0 => Some(0),
            1 => Some(self.last),
            -1 => Some(-self.first),
            _ => product(factor, if factor > 0 { self.last } else { self.first }),
        }
    }

    /// The values of a loop that starts at its first coordinate. A loop that needs more fails.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn turns(self) -> Option<std::ops::Range<i64>> {
        let is_bounded = Self::ALL.first < self.first && self.first < Self::ALL.last - MOST_TURNS;
        is_bounded.then(|| self.first..self.first + MOST_TURNS)
    }

    /// The part in which `factor * x + rest >= 0`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn cut(self, factor: i64, rest: i64) -> Self {
        match factor {
            0 if rest >= 0 => self,
            0 => Self {
                first: self.last + 1,
                ..self
            },
            1.. => Self {
                first: self.first.max(-rest.floor(factor)),
                ..self
            },
            _ => Self {
                last: self.last.min(rest.floor(-factor)),
                ..self
            },
        }
    }

    /// Whether it has no cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.first > self.last
    }

    /// The number of cells, if there are any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn len(self) -> usize {
        (self.last - self.first + 1) as usize
    }

    /// The size of its coordinates.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn size(self) -> Size {
        Size::of(self.first).max(Size::of(self.last))
    }

    /// The items at `factor * x + rest`, from the least index up, for a factor of 1 or -1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn items<T>(self, items: &[T], factor: i64, rest: i64) -> Option<&[T]> {
        let start = rest + if factor > 0 { self.first } else { -self.last };
        items.get(usize::try_from(start).ok()?..)?.get(..self.len())
    }
}
