//! The ways of finding a position's value.
//!
//! Each engine answers or gives up with a reason, and none calls another. The ladder decides what
//! is tried next.

mod audit;
mod choice;
mod cycle;
pub mod heap;
mod interface;
mod ladder;
pub mod memoized;
pub mod permit;
pub mod retrograde;
pub mod sweep;

pub use interface::{Engine, MoveHints};
pub(crate) use interface::{NoPattern, Stretch, too_large};
pub use ladder::{Heap, Patterned};
mod pruned;
mod race;
mod root;
pub use race::Memoized;
