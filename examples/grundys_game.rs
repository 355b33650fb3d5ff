//! Grundy's game: split a heap into two heaps of different sizes. Whoever cannot move loses.
//!
//! The two heaps are separate games, worth the XOR of their values, and a heap is worth the least value that no split
//! leaves. Nobody knows whether the values ever repeat.
//!
//! ```text
//! g(n) = mex { g(a) ^ g(n - a) : 0 < a < n, a != n - a }
//! ```
//!
//! `--at 3,4,5` gives several heaps side by side.

gamedp::game! {
    /// Split a heap into two unequal heaps; whoever cannot move loses.
    struct GrundysGame;
    state: n;
    moves: cut for a in 1..n if a != n - a => split(a, n - a);
}

gamedp::cli!(GrundysGame, at = "100");
