//! Retrograde analysis, for `forever => draw`: list the reachable positions, nearest first, and
//! work back from the decided ones.
//!
//! Each move is listed once and followed backward once. Positions are decided in order of their
//! distance from the end, which makes wins fastest and losses slowest; those never decided are
//! draws.
//!
//! For example, take the moves `a -> b`, `b -> a` and `b -> c`, where `c` has none. Then `c` is
//! lost at distance 0. That makes `b` won at distance 1, and `a`, whose last open move that was,
//! lost at distance 2.
//!
//! A question whose table is not kept needs no distances. It works back after each position that it
//! lists, takes any winning move as the last of its position, and stops once it has its answer.

mod backward;
pub mod forward;
pub mod graph;
mod links;
