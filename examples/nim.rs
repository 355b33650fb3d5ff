//! Nim: players take turns to shrink any one heap, and whoever cannot move loses.
//!
//! The rules describe a single heap. Its Grundy value is the least number that no move reaches (the `mex`):
//!
//! ```text
//! g(n) = mex { g(n - k) : 1 <= k <= n } = n
//! ```
//!
//! Heaps side by side are worth the XOR of their values. The mover loses when that is 0, and otherwise wins by
//! making it 0.
//!
//! `--at 3,4,5` gives several heaps side by side.

gamedp::game! {
    /// Take any number of stones from one heap; whoever cannot move loses.
    struct Nim;
    state: n;
    moves: take for k in 1..=n => n - k;
    goal: grundy;
}

gamedp::cli!(Nim, at = "3,4,5");
