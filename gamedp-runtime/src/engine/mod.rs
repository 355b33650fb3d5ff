//! The ways of finding a position's value.
//!
//! Each engine answers or gives up with a reason. The ladder, and `tabled` for a game with a table,
//! decide what is tried next.

mod audit;
mod budget;
mod cycle;
mod fold_moves;
pub mod heap;
mod interface;
mod key_check;
mod ladder;
mod memoized;
mod metered;
mod retrograde;
pub mod speculation;
pub mod tabled;

pub use interface::{Engine, Planned};
pub use ladder::{Heap, Patterned};
pub use memoized::Memoized;
pub use retrograde::Retrograde;
