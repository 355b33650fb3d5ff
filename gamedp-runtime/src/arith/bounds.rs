//! The bounds on the user's types, with messages in the terms of the language.
//!
//! Generated code tests each bound in one constant, and names the type through [`Vetted`]. If the
//! test fails, the constant is an error and so is the type, and rustc then says nothing more about
//! the code that uses it.

use std::fmt::Debug;
use std::hash::Hash;

/// The type of a state variable.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a position",
    label = "must be `Clone + Eq + Hash + Debug`",
    note = "on a type of your own, add `#[derive(Clone, Debug, PartialEq, Eq, Hash)]`; in place of a float, use an integer"
)]
pub trait StateVariable {
    /// Exists if the bound holds.
    const HOLDS: usize = 0;
}

#[diagnostic::do_not_recommend]
impl<T: Clone + Eq + Hash + Debug> StateVariable for T {}

/// The type of a `key`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a key",
    label = "must be `Clone + Eq + Hash`",
    note = "on a type of your own, add `#[derive(Clone, PartialEq, Eq, Hash)]`; in place of a float, use an integer"
)]
pub trait Key {
    /// Exists if the bound holds.
    const HOLDS: usize = 0;
}

#[diagnostic::do_not_recommend]
impl<T: Clone + Eq + Hash> Key for T {}

/// Passes a type through.
pub trait Gate<T> {
    /// `T`.
    type Type;
}

impl<T, const TEST: usize> Gate<T> for [(); TEST] {
    type Type = T;
}

/// `T`, unless `TEST` fails to compile.
pub type Vetted<T, const TEST: usize> = <[(); TEST] as Gate<T>>::Type;
