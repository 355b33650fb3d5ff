//! Positions as lists of numbers, so that they can be counted through.

use super::int::Int;
use crate::base::player::Player;
use std::marker::PhantomData;

/// A key with more parts is hashed: its grid would be nearly empty.
pub(crate) const MOST_PARTS: usize = 8;

/// The variables of a position, and then zeros. A `bool` and the turn are 0 or 1.
pub type Numbers = [i128; MOST_PARTS];

/// How a state of type `S` turns into numbers and back.
pub struct Numbering<S> {
    /// The least and the greatest value of each variable's type.
    pub(crate) limits: &'static [(i128, i128)],
    pub(crate) numbers: fn(&S) -> Numbers,
    pub(crate) state: fn(&Numbers) -> Option<S>,
}

/// The type of one variable.
pub trait Variable: Copy {
    /// Its least and greatest value.
    const LIMITS: (i128, i128);

    /// The value as a number. One past `i128` becomes the greatest.
    fn number(self) -> i128;

    /// The value with this number.
    fn of(number: i128) -> Option<Self>;
}

impl<T: Int> Variable for T {
    const LIMITS: (i128, i128) = (T::MIN, T::MAX);

    fn number(self) -> i128 {
        self.wide().unwrap_or(i128::MAX)
    }

    fn of(number: i128) -> Option<Self> {
        Self::try_from(number).ok()
    }
}

impl Variable for bool {
    const LIMITS: (i128, i128) = (0, 1);

    fn number(self) -> i128 {
        self.into()
    }

    fn of(number: i128) -> Option<Self> {
        (0..=1).contains(&number).then_some(number == 1)
    }
}

impl Variable for Player {
    const LIMITS: (i128, i128) = (0, 1);

    fn number(self) -> i128 {
        self as i128
    }

    fn of(number: i128) -> Option<Self> {
        bool::of(number).map(Self::__new)
    }
}

/// A state that is one [`Variable`] or a tuple of them.
pub trait Numbered: Sized {
    /// Its numbering.
    const NUMBERING: Numbering<Self>;
}

impl<T: Variable> Numbered for T {
    const NUMBERING: Numbering<Self> = Numbering {
        limits: &[T::LIMITS],
        numbers: |state| numbers_of(&[state.number()]),
        state: |numbers| T::of(numbers[0]),
    };
}

// Library only.
macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Variable),*> Numbered for ($($part,)*) {
            const NUMBERING: Numbering<Self> = Numbering {
                limits: &[$($part::LIMITS),*],
                numbers: |state| numbers_of(&[$(state.$index.number()),*]),
                state: |numbers| Some(($($part::of(numbers[$index])?,)*)),
            };
        }
    )*};
}
// Library only.
tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
}

/// These variables, and then zeros.
pub fn numbers_of(parts: &[i128]) -> Numbers {
    let mut numbers = Numbers::default();
    numbers[..parts.len()].copy_from_slice(parts);
    numbers
}

/// The type of a state, which the macro cannot see.
pub struct StateType<S>(pub PhantomData<S>);

impl<S: Numbered> StateType<S> {
    /// Its numbering.
    #[must_use]
    pub fn numbering(self) -> Option<Numbering<S>> {
        Some(S::NUMBERING)
    }
}

/// [`StateType`] of any other state.
pub trait NotNumbered<S>: Sized {
    /// No numbering.
    fn numbering(self) -> Option<Numbering<S>> {
        None
    }
}

impl<S> NotNumbered<S> for StateType<S> {}
