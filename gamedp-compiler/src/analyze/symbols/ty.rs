//! The type of an integer, which may not be known yet.

use crate::check::types::Int;

/// An integer type that may not be known yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ty(pub(super) usize);

#[derive(Clone, Copy)]
pub(super) enum TypeNode {
    Same(usize),
    Known(Int),
    /// Only literals have it so far, so Rust will take it for `i32`.
    Literal,
    /// Code that the analysis cannot read may decide it.
    Foreign,
    /// Any of several pieces of such code may.
    Shared,
}
