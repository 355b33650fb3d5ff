//! The integers that a key is made of.

use super::int::Int;
use super::numbering::MOST_PARTS;
use super::probe::Probe;
use crate::base::player::Player;
use std::ops::Bound;

/// The parts of a key. Unequal keys of one type have unequal points, with equally many parts.
#[derive(Clone, Copy)]
pub struct Point {
    pub(crate) parts: [i64; MOST_PARTS],
    pub(crate) len: usize,
}

impl Point {
    const EMPTY: Self = Self {
        parts: [0; MOST_PARTS],
        len: 0,
    };

    /// The point of `key`, unless it has too many parts or one beyond 64 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of(key: &impl Integers) -> Option<Self> {
        let mut point = Self::EMPTY;
        key.append_to(&mut point)?;
        Some(point)
    }

    /// The corners of the box whose sides have these `ends`, if all are closed.
    #[must_use]
    pub fn corners(ends: &[(Bound<i128>, Bound<i128>)]) -> Option<[Self; 2]> {
        let mut corners = [Self::EMPTY; 2];
        for ends in ends {
            let (least, most) = match *ends {
                (Bound::Included(least), Bound::Included(most)) => (least, most),
                (Bound::Included(least), Bound::Excluded(end)) => (least, end.checked_sub(1)?),
                _ => return None,
            };
            least.append_to(&mut corners[0])?;
            most.append_to(&mut corners[1])?;
        }
        Some(corners)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, part: i64) -> Option<()> {
        *self.parts.get_mut(self.len)? = part;
        self.len += 1;
        Some(())
    }
}

impl<T: Integers> Probe<'_, T> {
    /// The integers that the key is made of.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn lattice_point(self) -> Option<Point> {
        Point::of(self.0)
    }
}

/// [`Probe`] of a type that is not made of integers.
pub trait NotPoint: Sized {
    /// No point.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lattice_point(self) -> Option<Point> {
        None
    }
}

impl<T> NotPoint for Probe<'_, T> {}

/// An integer, a `bool`, a `char`, or a tuple or an array of such types.
pub trait Integers {
    /// Adds the parts of this value to `point`, if they fit.
    fn append_to(&self, point: &mut Point) -> Option<()>;
}

impl<T: Int> Integers for T {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        // The upper half of `u64` stands in for the negative numbers, which that type lacks.
        let wide = self.wide()?;
        let fits = T::BITS <= 64 || i64::try_from(wide).is_ok();
        point.push(fits.then_some(wide as i64)?)
    }
}

impl Integers for bool {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        point.push((*self).into())
    }
}

impl Integers for Player {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        point.push(*self as i64)
    }
}

impl Integers for char {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        point.push(u32::from(*self).into())
    }
}

impl<T: Integers, const N: usize> Integers for [T; N] {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        if N > MOST_PARTS {
            return None;
        }
        self.iter().try_for_each(|item| item.append_to(point))
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Integers),*> Integers for ($($part,)*) {
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn append_to(&self, point: &mut Point) -> Option<()> {
                $(self.$index.append_to(point)?;)*
                Some(())
            }
        }
    )*};
}
tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}
