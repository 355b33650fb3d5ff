//! The ways of finding a position's value.
//!
//! Each engine answers or gives up with a reason. The ladder, and `tabled` for a game with a table,
//! decide what is tried next.

mod audit;
mod cycle;
pub mod heap;
mod interface;
mod ladder;
pub mod memoized;
pub mod retrograde;
pub mod speculation;
pub mod tabled;

pub use interface::{Engine, MoveHints, Planned};
pub(crate) use interface::{NoPattern, Stretch, too_large};
pub use ladder::{Heap, Patterned};
mod pruned;
mod race;
mod root;
pub use race::Memoized;
