//! The arithmetic that generated code calls in place of Rust's operators.
//!
//! A macro cannot see types. Where the meaning depends on one, a wrapper has an inherent method for
//! the types that it knows and a trait of [`fallback`] for the rest; method resolution prefers the
//! first.

pub mod belief;
pub mod bounds;
pub mod checked;
pub mod divisors;
pub mod edge;
pub mod exact;
pub(crate) mod faults;
pub mod formula;
pub mod inspect;
pub mod int;
pub mod members;
pub mod numbering;
pub mod packs;
pub mod place;
pub mod point;
pub mod probe;
pub mod set_bits;
pub mod slice;
pub mod steps;

/// The traits that generated code imports unnamed.
pub mod fallback {
    pub use super::belief::Denied as _;
    pub use super::checked::{Native as _, PlainNeg as _};
    pub use super::edge::PlainKind as _;
    pub use super::inspect::{DebugArg as _, NotIndexed as _, OpaqueArg as _};
    pub use super::members::NotCollection as _;
    pub use super::numbering::NotNumbered as _;
    pub use super::packs::NotPacked as _;
    pub use super::place::NotPlace as _;
    pub use super::point::NotPoint as _;
    pub use super::probe::{NotCopy as _, NotInt as _};
    pub use super::set_bits::NotMask as _;
    pub use super::slice::NotSlice as _;
    pub use std::clone::Clone as _;
    pub use std::convert::From as _;
    pub use std::default::Default as _;
}
