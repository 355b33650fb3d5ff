//! Views of a game for people: its recurrence, its table, its graph, and how iteration reaches its
//! values.
//!
//! `recorder`, `record` and `reach` read the rules and the solver into a
//! [`Diagram`](diagram::Diagram), which does not depend on the game's types. Every view is made
//! from that and from the goal's [`Notation`](crate::goal::Notation), so a game pays for none of
//! this code until one of the `questions` asks for a view.

#[cfg(feature = "embed")]
pub mod derivation;
pub(crate) mod diagram;
mod estimate;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod graph;
mod index;
pub(crate) mod iterate;
pub(crate) mod layout;
mod questions;
pub(crate) mod reach;
pub(crate) mod record;
mod recorder;
pub(crate) mod rounds;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod turns;
