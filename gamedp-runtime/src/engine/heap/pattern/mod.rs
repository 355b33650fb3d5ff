//! Patterns in the values of a game of one heap. `docs/impartial-games.md` has the theorems.

mod heaps;
mod rows;

pub(crate) use heaps::Heaps;
pub(crate) use rows::Rows;
