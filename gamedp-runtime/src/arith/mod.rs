//! The arithmetic that generated code calls in place of Rust's operators.
//!
//! A macro cannot see types. Where the meaning depends on one, a wrapper has an inherent method for
//! the types that it knows and a trait of [`fallback`] for the rest; method resolution prefers the
//! first.

pub mod belief;
pub mod bounds;
pub mod checked;
pub mod edge;
pub mod exact;
pub mod formula;
pub mod int;
pub mod members;
pub mod numbering;
pub(crate) mod picks;
pub mod place;
pub mod point;
pub mod probe;
pub mod slice;
pub mod steps;

/// The traits that generated code imports unnamed.
pub mod fallback {
    pub use super::belief::Denied as _;
    pub use super::checked::{PlainAdd as _, PlainDiv as _, PlainMul as _, PlainRem as _};
    pub use super::checked::{PlainNeg as _, PlainShl as _, PlainShr as _, PlainSub as _};
    pub use super::edge::PlainKind as _;
    pub use super::members::NotCollection as _;
    pub use super::numbering::NotNumbered as _;
    pub use super::place::Misread as _;
    pub use super::probe::{DebugArg as _, NotCopy as _, NotInt as _, OpaqueArg as _};
    pub use super::slice::NotSlice as _;
    pub use std::clone::Clone as _;
}
