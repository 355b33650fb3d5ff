//! Retrograde analysis, for `forever => draw`: list the reachable positions, nearest first, and
//! work back from the decided ones. Those never decided are draws.
//!
//! For example, take the moves `a -> b`, `b -> a` and `b -> c`, where `c` has none. Then `c` is
//! lost at distance 0. That makes `b` won at distance 1, and `a`, whose last open move that was,
//! lost at distance 2.
//!
//! The *time* of a position is its depth below the root plus its distance from the end. A result that passes backward
//! along a move never makes it earlier, so to decide the positions in order of time makes wins fastest and losses slowest.
//! No position deeper than `t` bears on one of time `t`. So after each level of depth the search decides what is due, and it
//! pauses once it has its answer. A later question goes on from there: each move is listed once and followed backward once.
//!
//! A question whose table is not kept needs no distances. It works back after each position that it
//! lists, whatever the time, and takes any winning move as the last of its position.

mod agenda;
mod backward;
pub mod forward;
pub mod graph;
mod links;
