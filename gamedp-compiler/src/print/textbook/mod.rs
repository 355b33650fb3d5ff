//! The printer's style for a reader: Rust's own types and arithmetic, in one function `solve`.
//!
//! It has the pieces that [`style`](super::style) names, and the function around them. It prints a
//! [`Listing`](crate::rewrite::listing::Listing), which has no checks and no passes.

mod axes;
mod cells;
mod edges;
mod exact;
mod folds;
mod helpers;
mod leaves;
mod loops;
mod moves;
mod option;
mod position;
mod ranges;
mod recurrence;
mod running;
mod search;
mod signature;
mod snippets;
mod table;
mod values;
mod worth;
mod writer;

pub use option::{Method, Textbook};
