//! Games on one heap, solved from a description of their moves for all heaps at once.
//!
//! Generated code reports the rules as linear constraints (`description`, `domain`). They are
//! brought to a normal form (`form`), from which `table` fills `outcomes` or `nimbers` until
//! `proof` finds a period, which under `all_but` may have a step. An `interval` of takes needs no table.
//! A heap with scores or other variables has a `pattern`. Nothing here knows a game's types, and an expanded file embeds it.

mod all_but;
mod choice;
mod cut;
pub(crate) mod description;
mod domain;
mod form;
pub(crate) mod hints;
mod interval;
mod nimbers;
mod occurrences;
mod outcomes;
pub(crate) mod pattern;
mod pieces;
mod proof;
pub(crate) mod sequence;
pub(crate) mod solver;
mod splits;
mod table;

pub use description::{Description, Effect};
pub use domain::When;
pub use nimbers::Nimbers;
pub use outcomes::Outcomes;
