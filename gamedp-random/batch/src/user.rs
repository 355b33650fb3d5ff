//! The user's own code, which random games call. Much of it has a standard name and another meaning.

#![allow(dead_code, reason = "each batch uses a part")]

use gamedp_random::{State, assert_reachable};
use std::ops::Index;

pub fn first<T>(value: T, _ignored: T) -> T {
    value
}

pub fn present<T>(value: Option<T>) -> T {
    value.expect("the rules guard this call")
}

pub mod cmp {
    #[allow(unused_imports, reason = "each batch uses a part")]
    pub use super::{first as max, first as min};
}

/// Games import this as `std` or `core`.
pub mod library {
    #[allow(unused_imports, reason = "each batch uses a part")]
    pub use super::cmp;
}

/// A value that every method returns as it is.
#[derive(Clone, Copy)]
pub struct Held<T>(pub T);

macro_rules! returning {
    ($($unary:ident)*; $($binary:ident)*) => {
        impl<T: Copy> Held<T> {
            $(pub fn $unary(&self) -> T { self.0 })*
            $(pub fn $binary(&self, _ignored: T) -> T { self.0 })*
        }
    };
}

returning!(len abs isqrt; min max get saturating_sub abs_diff pow);

/// Rust finds this method of an array before it tries those of a slice.
pub trait Length {
    fn len(&self) -> usize;
}

impl Length for [usize; 1] {
    fn len(&self) -> usize {
        self[0]
    }
}

/// Unsigned integers have no `abs` of their own.
pub trait Magnitude: Ord + From<u8> {
    fn abs(self) -> Self {
        self.min(20.into())
    }
}

impl Magnitude for u8 {}
impl Magnitude for u16 {}
impl Magnitude for u32 {}
impl Magnitude for u64 {}
impl Magnitude for usize {}

pub fn prize<T>(position: State, value: T) -> T {
    assert_reachable(position);
    value
}

/// A map with entries only for the positions that play reaches.
#[derive(Clone, Copy)]
pub struct Prizes;

pub static PRIZES: Prizes = Prizes;

macro_rules! lookups {
    ($($name:ident)*) => {
        impl Prizes {
            $(pub fn $name<T>(&self, (position, value): (State, T)) -> T { prize(position, value) })*
        }
    };
}

lookups!(get take unwrap_or wrapping_add);

impl Index<State> for Prizes {
    type Output = u8;

    fn index(&self, position: State) -> &u8 {
        prize(position, &0)
    }
}

/// A state variable that is not an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pile<T> {
    pub size: T,
}

pub fn pile<T>(size: T) -> Pile<T> {
    Pile { size }
}

pub fn text<T: ToString>(size: T) -> String {
    size.to_string()
}
