//! A part of an input, for the formulas that the analysis derives.

use super::probe::Number;
use super::slice::Slice;
use crate::base::fault::Stop;

/// A part of an input. Past the end of a slice, which a fast path has ruled out before it uses the
/// value, a number is 0 and a slice is empty.
pub struct Place<'a, T: ?Sized>(Option<&'a T>);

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

    /// One of them, in a pass. A negative index, which a check rules out, may give any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn item(self, index: i64) -> Place<'a, T::Item> {
        Place(self.items().get(index as usize))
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
}

impl<T: Number> Place<'_, T> {
    /// The number. It gives up past `i64`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(self) -> Result<i128, Stop> {
        let number = self.0.map_or(Some(0), |item| item.to_number());
        let fits = |number: &i128| i64::try_from(*number).is_ok();
        number.filter(fits).ok_or(Stop::UNKNOWN)
    }

    /// The same where its [`Place::size`] has been checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn small(self) -> i64 {
        self.0.and_then(|item| item.to_number()).unwrap_or(0) as i64
    }

    /// Its absolute value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn size(self) -> u64 {
        let number = self.0.and_then(|item| item.to_number());
        number.map_or(u64::MAX, |number| number.unsigned_abs() as u64)
    }
}

/// [`Place`] of a type that is only spelled like a slice or a text. rustc denies that belief, so the
/// code only has to compile.
pub trait NotPlace<'a>: Sized {
    /// None.
    fn items(self) -> &'a [u8] {
        &[]
    }

    /// None.
    fn small(self) -> i64 {
        0
    }

    /// Too large for any fast path.
    fn size(self) -> u64 {
        u64::MAX
    }

    /// None.
    fn bytes(self) -> Place<'a, [u8]> {
        Place(None)
    }

    /// None.
    fn item(self, _: i64) -> Place<'a, u8> {
        Place(None)
    }

    /// None.
    fn at(self, _: impl TryInto<usize>) -> Place<'a, u8> {
        Place(None)
    }
}

impl<'a, T: ?Sized> NotPlace<'a> for Place<'a, T> {}
