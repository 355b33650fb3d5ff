//! The integers that a key is made of.

use super::int::Int;
use crate::base::player::Player;

/// A key with more parts is hashed: its grid would be nearly empty.
pub(crate) const MOST_PARTS: usize = 8;

/// The parts of a key. Unequal keys of one type have unequal points, with equally many parts.
#[derive(Clone, Copy, Default)]
pub struct Point {
    pub(crate) parts: [i64; MOST_PARTS],
    pub(crate) len: usize,
}

impl Point {
    /// The point of `key`, unless it has too many parts or one beyond 64 bits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of(key: &impl Coordinates) -> Option<Self> {
        let mut point = Self::default();
        key.append_to(&mut point)?;
        Some(point)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, part: i64) -> Option<()> {
        *self.parts.get_mut(self.len)? = part;
        self.len += 1;
        Some(())
    }
}

/// An integer, a `bool`, a `char`, or a tuple or an array of such types.
pub trait Coordinates {
    /// Adds the parts of this value to `point`, if they fit.
    fn append_to(&self, point: &mut Point) -> Option<()>;
}

impl<T: Int> Coordinates for T {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        // The upper half of `u64` stands in for the negative numbers, which that type lacks.
        let wide = self.wide()?;
        let fits = T::BITS <= 64 || i64::try_from(wide).is_ok();
        point.push(fits.then_some(wide as i64)?)
    }
}

impl Coordinates for bool {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        point.push((*self).into())
    }
}

impl Coordinates for Player {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        point.push(*self as i64)
    }
}

impl Coordinates for char {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn append_to(&self, point: &mut Point) -> Option<()> {
        point.push(u32::from(*self).into())
    }
}

impl<T: Coordinates, const N: usize> Coordinates for [T; N] {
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
        impl<$($part: Coordinates),*> Coordinates for ($($part,)*) {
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
