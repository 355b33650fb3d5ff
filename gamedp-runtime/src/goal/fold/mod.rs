//! Combining the values of a position's moves.

mod best;
mod mex;

pub use best::{Best, Fold};
pub use mex::{Mex, mex};
