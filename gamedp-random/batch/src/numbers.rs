//! Positions and inputs, between a game's types and the evaluator's numbers.

use crate::user::Pile;
use gamedp_random::State;

/// A primitive, a wrapper around one, a turn, or a tuple of those.
pub trait Numbers: Sized {
    /// Where a `State` has this, if not at its place in the tuple.
    const SLOT: Option<usize> = None;

    fn read(numbers: &[i128]) -> Self;
    fn write(&self) -> State;
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl Numbers for $ty {
            fn read(numbers: &[i128]) -> Self {
                numbers[0].try_into().expect("the generator keeps to the type")
            }
            fn write(&self) -> State {
                [*self as i128, 0, 0, 0]
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64);

impl Numbers for bool {
    fn read(numbers: &[i128]) -> Self {
        numbers[0] == 1
    }
    fn write(&self) -> State {
        [(*self).into(), 0, 0, 0]
    }
}

impl<T: Numbers> Numbers for Pile<T> {
    fn read(numbers: &[i128]) -> Self {
        Self {
            size: T::read(numbers),
        }
    }
    fn write(&self) -> State {
        self.size.write()
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn read(numbers: &[i128]) -> Self {
        Some(T::read(numbers))
    }
    fn write(&self) -> State {
        self.as_ref().expect("the rules never write `None`").write()
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn read(numbers: &[i128]) -> Self {
        vec![T::read(numbers)]
    }
    fn write(&self) -> State {
        self[0].write()
    }
}

impl Numbers for String {
    fn read(numbers: &[i128]) -> Self {
        numbers[0].to_string()
    }
    fn write(&self) -> State {
        [self.parse().expect("the rules write only numbers"), 0, 0, 0]
    }
}

macro_rules! tuple {
    ($($part:ident $at:tt),*) => {
        impl<$($part: Numbers),*> Numbers for ($($part),*) {
            fn read(numbers: &[i128]) -> Self {
                ($($part::read(&numbers[$part::SLOT.unwrap_or($at)..])),*)
            }
            fn write(&self) -> State {
                let mut state = State::default();
                $(state[$part::SLOT.unwrap_or($at)] = self.$at.write()[0];)*
                state
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);

pub fn number<T: Numbers>(number: i128) -> T {
    T::read(&[number])
}

/// A slice for an input. It is never freed, so that a solver borrows nothing.
pub fn slice<T: Numbers>(numbers: &[i128]) -> &'static [T] {
    numbers.chunks(1).map(T::read).collect::<Vec<T>>().leak()
}

/// Calls `function` with the inputs of a game in its own types, and then with `more`.
macro_rules! with_inputs {
    ($function:path, $given:expr $(, $more:expr)*) => {{
        use $crate::numbers::{number, slice};
        let (xs, ks) = (slice(&$given.xs), slice(&$given.ks));
        $function(xs, ks, number($given.p), number($given.q), $given.r $(, $more)*)
    }};
}
pub(crate) use with_inputs;
