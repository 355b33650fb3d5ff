//! Patterns in a game of finite takes beside other state, scores or remainders of the heap.
//!
//! A description of the rules for each of the `sides` gives the theorem its `horizon`. The `rows` of values, which
//! come from the rules as written, are then searched for a repeat that is long enough. `docs/impartial-games.md` has
//! the proof.

pub(crate) mod finite;
mod horizon;
pub(crate) mod proofs;
pub(crate) mod refusal;
pub(crate) mod rows;
pub(crate) mod sides;
pub(crate) mod subject;
