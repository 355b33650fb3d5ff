//! Views of a game for people: its recurrence, its table, its graph, and how iteration reaches its
//! values.
//!
//! `record` reads the rules and the solver into a [`Diagram`](diagram::Diagram), which no longer
//! depends on the game's types. Every view is made from that, so a game pays for none of this code
//! until it asks for a view.

pub(crate) mod diagram;
pub(crate) mod explain;
pub(crate) mod graph;
pub(crate) mod iterate;
pub(crate) mod record;
pub(crate) mod rounds;
pub(crate) mod table;
pub(crate) mod text;
mod views;
