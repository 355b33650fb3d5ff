//! Combining the values of a position's moves.

mod best;
pub(crate) mod cut;
mod mex;
pub(crate) mod splits;
mod tally;

pub use best::{Best, Fold};
pub use mex::{Mex, mex};
pub(crate) use tally::Tally;
