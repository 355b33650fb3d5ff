//! Patterns in the values of a game of one heap. `docs/impartial-games.md` has the theorems.
//!
//! A description of the rules gives a theorem its hypotheses: `finite` for finite takes beside any
//! finite state, and `impartial` for the takes in an `interval` or `all_but` a finite set. The
//! `rows` of values are then searched for a repeat that is long enough, which becomes a `law`.

mod all_but;
mod engine;
mod finite;
mod heaps;
mod horizon;
mod impartial;
mod interval;
mod law;
mod moves;
mod rows;
mod theorem;

pub(crate) use engine::PatternEngine;
pub use finite::FiniteTakes;
pub(crate) use heaps::Heaps;
pub use impartial::Impartial;
pub(crate) use rows::{Rows, Solve};
pub(crate) use theorem::Finding;
pub use theorem::Regular;
