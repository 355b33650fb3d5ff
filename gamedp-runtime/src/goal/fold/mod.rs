//! Combining the values of a position's moves.

pub(crate) mod cut;
mod mex;
mod present;
mod recent;
pub(crate) mod splits;
mod tally;
mod traits;

pub use mex::{Mex, mex};
pub use present::Present;
pub(crate) use tally::Tally;
pub(super) use traits::grow;
pub use traits::{Fold, MOST_WINDOWS, Window};
