//! The questions that generated code asks about types, to confirm what the analysis took from
//! spelling.
//!
//! A question has an inherent method for the types that pass, and one in [`Denied`] for all others.

use super::probe::Number;
use super::slice::Slice;
use crate::base::fault::Stop;
use std::collections::{
    BTreeMap, BTreeSet, HashMap, HashSet, VecDeque, btree_set, hash_set, vec_deque,
};
use std::marker::PhantomData;
use std::{array, iter, ops, slice, vec};

/// Whether a `usize` has the 64 bits that the analysis gives it.
pub const WIDE_POINTERS: bool = usize::BITS == 64;

/// A set of families of standard types. The types of one family have the same methods.
pub type Families = u16;

macro_rules! families {
    ($($(#[$doc:meta])* $name:ident = $bit:literal,)*) => { $($(#[$doc])* pub const $name: Families = 1 << $bit;)* };
}
families! {
    /// Every standard type.
    ANY = 0,
    /// The signed integers.
    SIGNED = 1,
    /// The unsigned integers.
    UNSIGNED = 2,
    /// Slices.
    SLICE = 3,
    /// Arrays.
    ARRAY = 4,
    /// `Vec`.
    VEC = 5,
    /// Maps, sets and queues.
    COLLECTION = 6,
    /// `str` and `String`.
    TEXT = 7,
    /// `Option`.
    OPTION = 8,
    /// Ranges.
    RANGE = 9,
    /// Iterators that run none of the user's code.
    ITERATOR = 10,
}

/// A type of the standard library.
pub trait Standard {
    /// The families whose methods a call on this type finds at its first step. There, a standard
    /// method wins over one from a trait of the user's, or the call is ambiguous.
    const FAMILIES: Families;
    /// The families of the types that it dereferences to.
    const BEHIND: Families = if Self::FAMILIES & (VEC | ARRAY) != 0 {
        SLICE
    } else {
        Self::FAMILIES & TEXT
    };
    /// Whether it is a reference.
    const REFERENCE: bool = false;
}

macro_rules! standard {
    ($($families:expr => $([$($generics:tt)*] $ty:ty),*;)*) => {$($(
        impl<$($generics)*> Standard for $ty {
            const FAMILIES: Families = ANY | $families;
        }
    )*)*};
}
standard! {
    0 => [] bool, [] char, [] f32, [] f64, [] ops::RangeFull, [T] ops::RangeTo<T>, [T] ops::RangeToInclusive<T>;
    SIGNED => [] i8, [] i16, [] i32, [] i64, [] i128, [] isize;
    UNSIGNED => [] u8, [] u16, [] u32, [] u64, [] u128, [] usize;
    SLICE => [T] [T];
    ARRAY => [T, const N: usize] [T; N];
    VEC => [T] Vec<T>;
    COLLECTION => [K, V, S] HashMap<K, V, S>, [T, S] HashSet<T, S>, [K, V] BTreeMap<K, V>, [T] BTreeSet<T>, [T] VecDeque<T>;
    TEXT => [] str, [] String;
    OPTION => [T] Option<T>;
    RANGE | ITERATOR => [T] ops::Range<T>, [T] ops::RangeInclusive<T>, [T] ops::RangeFrom<T>;
    ITERATOR => [T] slice::Iter<'_, T>, [T, const N: usize] array::IntoIter<T, N>, [T] vec::IntoIter<T>;
    ITERATOR => [T] hash_set::Iter<'_, T>, [T] btree_set::Iter<'_, T>, [T] vec_deque::Iter<'_, T>;
    ITERATOR => [I: Standard] iter::Rev<I>, [I: Standard] iter::Copied<I>, [I: Standard] iter::Cloned<I>;
    ITERATOR => [I: Standard] iter::Enumerate<I>, [I: Standard] iter::Skip<I>, [I: Standard] iter::Take<I>;
    ITERATOR => [I: Standard] iter::StepBy<I>;
}

impl<T> Standard for Box<[T]> {
    const FAMILIES: Families = ANY;
    const BEHIND: Families = SLICE;
}

/// The methods that take their receiver by reference are at the first step for one reference too.
impl<T: Standard + ?Sized> Standard for &T {
    const FAMILIES: Families = if T::REFERENCE {
        ANY
    } else {
        T::FAMILIES & !(SIGNED | UNSIGNED | ITERATOR)
    };
    const BEHIND: Families = T::FAMILIES | T::BEHIND;
    const REFERENCE: bool = true;
}

impl<T: Standard + ?Sized> Standard for &mut T {
    const FAMILIES: Families = ANY;
    const BEHIND: Families = T::FAMILIES | T::BEHIND;
    const REFERENCE: bool = true;
}

/// The type of an expression in code that never runs. It is covariant, so that it extends no borrow
/// in that code.
pub struct TypeOf<T: ?Sized>(PhantomData<*const T>);

impl<T: ?Sized> Clone for TypeOf<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for TypeOf<T> {}

impl<T: ?Sized> TypeOf<T> {
    /// A type that inference has yet to find.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    #[expect(
        clippy::new_without_default,
        reason = "generated code has no `Default` in scope"
    )]
    pub fn new() -> Self {
        Self(PhantomData)
    }

    /// Gives it the type of a value.
    pub fn note(self, _: &T) {}

    /// The same, and stands in for the value.
    pub fn value(self, _: &T) -> T
    where
        T: Sized,
    {
        never()
    }

    /// The same, as a place that a method can borrow or take.
    pub fn boxed(self, _: &T) -> Box<T> {
        never()
    }

    /// Whether the type's name has this start and this end. The name of a function's type is the
    /// function's path.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_named(self, start: &str, end: &str) -> bool {
        let name = std::any::type_name::<T>();
        name.starts_with(start) && name.ends_with(end)
    }
}

impl<T: Number> TypeOf<T> {
    /// Whether it is a primitive integer, a reference to one, or compared as one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_integer(self) -> bool {
        true
    }
}

impl<T: Slice + ?Sized> TypeOf<T> {
    /// Whether indexing it is checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_slice(self) -> bool {
        true
    }
}

impl<T: Standard + ?Sized> TypeOf<T> {
    /// Whether it is a type of the standard library.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_standard(self) -> bool {
        true
    }

    /// Whether a method that `families` have is the standard one for this receiver. `unclaimed`
    /// says that the first step of the call finds no method, so that it goes on to the standard
    /// type behind this one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn owns(self, families: Families, unclaimed: bool) -> bool {
        T::FAMILIES & families != 0 || (unclaimed && T::BEHIND & families != 0)
    }
}

impl TypeOf<Unclaimed> {
    /// Whether it is the result of one of the [`markers`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_unclaimed(self) -> bool {
        true
    }
}

/// Two types.
pub struct Same<A, B>(PhantomData<(A, B)>);

impl<A, B> Same<A, B> {
    /// The question.
    pub const NEW: Self = Self(PhantomData);
}

impl<A> Same<A, A> {
    /// Whether they are one type.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn is_same(self) -> bool {
        true
    }
}

macro_rules! denied {
    ($($question:ident($($argument:ty),*)),*) => {
        /// The answers for the types that do not pass.
        #[expect(clippy::wrong_self_convention, reason = "as the methods that it stands behind")]
        pub trait Denied: Sized {$(
            /// No.
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $question(self $(, _: $argument)*) -> bool {
                false
            }
        )*}
    };
}
denied!(
    is_integer(),
    is_slice(),
    is_standard(),
    is_unclaimed(),
    is_same(),
    owns(Families, bool)
);

impl<T: ?Sized> Denied for TypeOf<T> {}
impl<A, B> Denied for Same<A, B> {}

/// The result of a method of the [`markers`].
pub struct Unclaimed;

/// Methods with the names of standard ones that a call finds only behind a reference or a `Deref`,
/// as it finds `get` for a `Vec`. A trait of the user's could come first there. These take
/// `&mut self`, so a call finds them after any such trait and before the standard method.
pub mod markers {
    use super::{Standard, Unclaimed};
    // In scope, these make a `max` or a `rev` from a trait of the user's ambiguous, even without
    // the prelude.
    pub use std::cmp::Ord as _;
    pub use std::iter::Iterator as _;

    macro_rules! markers {
        ($($method:ident($($argument:ident)?))*) => {
            /// See [`markers`](self).
            pub trait Marker {$(
                /// A marker.
                fn $method<$($argument)?>(&mut self $(, _: $argument)?) -> Unclaimed {
                    Unclaimed
                }
            )*}
        };
    }
    markers! {
        len() is_empty() iter() get(A) contains(A) first() last() as_slice() as_bytes() is_some() is_none() unwrap_or(A)
        count_ones() count_zeros() leading_zeros() leading_ones() trailing_zeros() trailing_ones() wrapping_neg()
        abs_diff(A) checked_add(A) checked_sub(A) checked_mul(A) wrapping_add(A) wrapping_sub(A) saturating_add(A)
        saturating_mul(A) saturating_sub(A) isqrt() abs() signum() unsigned_abs() is_power_of_two()
        is_multiple_of(A) div_ceil(A) rem_euclid(A)
    }

    impl<T: Standard + ?Sized> Marker for T {}
}

/// The same for `any` and `all`. These take `&self`, so a call finds them after a method of the
/// user's that takes the iterator, and before the standard one.
pub trait Quantifiers: Iterator {
    /// A marker.
    fn any(&self, _: impl FnMut(Self::Item) -> bool) -> Unclaimed {
        Unclaimed
    }

    /// A marker.
    fn all(&self, _: impl FnMut(Self::Item) -> bool) -> Unclaimed {
        Unclaimed
    }
}

impl<T: Standard + Iterator> Quantifiers for T {}

/// The end of a branch that never runs.
pub fn never() -> ! {
    unreachable!("the code that confirms the beliefs of the analysis never runs")
}

/// Has rustc check a copy of the rules.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn unused<S, V>(_: impl Fn(&S, &mut V) -> Result<(), Stop>) {}
