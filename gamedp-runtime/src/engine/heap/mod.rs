//! The library's side of the games on one heap: their types, when to trust a description, and the audit.

mod engine;
mod heaps;
mod one_heap;
mod patterns;

pub(super) use engine::HeapEngine;
pub(crate) use heaps::Heaps;
pub use one_heap::OneHeap;
pub use patterns::Regular;
pub(super) use patterns::{PatternEngine, SolveState};
