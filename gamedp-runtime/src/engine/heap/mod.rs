//! Games on one heap, solved from a description of their moves for all heaps at once.
//!
//! Generated code reports the rules as linear constraints (`description`, `domain`). They are
//! brought to a normal form (`form`), from which `table` fills `outcomes` or `nimbers` until
//! `proof` finds a period.

mod choice;
mod description;
mod domain;
mod engine;
mod form;
mod nimbers;
mod one_heap;
mod outcomes;
pub mod pattern;
mod pieces;
mod proof;
mod sequence;
mod table;

pub use description::{Description, Effect};
pub use domain::Test;
pub(super) use engine::{HeapEngine, HeapGaveUp, NoPeriod};
pub use nimbers::Nimbers;
pub use one_heap::OneHeap;
pub use outcomes::Outcomes;
