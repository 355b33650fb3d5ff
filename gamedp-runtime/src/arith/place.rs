//! A part of an input, for the formulas that the analysis derives.

use super::slice::Slice;
use crate::base::fault::Stop;
use crate::base::number::{Number, Size};

/// A part of an input. Past the end of a slice, which a fast path has ruled out before it uses the
/// value, a number is 0 and a slice is empty.
pub struct Place<'a, T: ?Sized>(Option<&'a T>);

impl<T: ?Sized> Clone for Place<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<'a, T: ?Sized> Place<'a, T> {
    /// The whole of `value`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(value: &'a T) -> Self {
        Self(Some(value))
    }

    /// A member of a tuple.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn member<M>(self, member: impl FnOnce(&'a T) -> &'a M) -> Place<'a, M> {
        Place(self.0.map(member))
    }
}

impl<'a, T: AsRef<str> + ?Sized> Place<'a, T> {
    /// The bytes of a text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn bytes(self) -> Place<'a, [u8]> {
        Place(self.0.map(|text| text.as_ref().as_bytes()))
    }
}

impl<'a, T: Slice + ?Sized> Place<'a, T> {
    /// The items of a slice.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn items(self) -> &'a [T::Item] {
        self.0.map_or(&[], T::items)
    }

    /// One of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at(self, index: impl TryInto<usize>) -> Place<'a, T::Item> {
        Place(
            index
                .try_into()
                .ok()
                .and_then(|index| self.items().get(index)),
        )
    }

    /// Each of them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn each(self) -> impl Iterator<Item = Place<'a, T::Item>> + Clone {
        self.items().iter().map(Place::of)
    }
}

impl<T: Item> Place<'_, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn get(self) -> T {
        self.0.copied().unwrap_or_default()
    }

    /// The number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn exact(self) -> i128 {
        self.get().exact()
    }

    /// The same for a formula, which gives up past `i64`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(self) -> Result<i128, Stop> {
        Some(self.exact())
            .filter(|&value| i64::try_from(value).is_ok())
            .ok_or(Stop::UNKNOWN)
    }

    /// The low bits of the number.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn number<N: Number>(self) -> N {
        N::of(self.exact() as i64)
    }
}

/// [`Place`] of a type that is only spelled like a slice or a text. rustc denies that belief, so the
/// code only has to compile.
pub trait Misread<'a>: Sized {
    /// None.
    fn items(self) -> &'a [u8] {
        &[]
    }

    /// None.
    fn bytes(self) -> Place<'a, [u8]> {
        Place(None)
    }

    /// None.
    fn at(self, _: impl TryInto<usize>) -> Place<'a, u8> {
        Place(None)
    }

    /// None.
    fn each(self) -> std::iter::Empty<Place<'a, u8>> {
        std::iter::empty()
    }
}

impl<'a, T: ?Sized> Misread<'a> for Place<'a, T> {}

/// An item of an input that a loop reads as a number.
pub trait Item: Copy + Default + Ord + Sync {
    /// The size of every value of a type so narrow that looking at the items would not repay.
    const SIZE: Option<Size>;

    /// The value.
    fn exact(self) -> i128;
}

macro_rules! items {
    ($($size:expr => $($ty:ty),*;)*) => {$($(
        impl Item for $ty {
            const SIZE: Option<Size> = $size;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn exact(self) -> i128 {
                self as i128
            }
        }
    )*)*};
}
items! {
    Some(Size(1)) => bool;
    Some(Size(1 << 8)) => u8, i8;
    Some(Size(1 << 21)) => char;
    None => u16, i16, u32, i32, u64, i64, usize, isize;
}
