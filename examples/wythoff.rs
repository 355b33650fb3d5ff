//! Wythoff's game: take any number from one of two heaps, or the same number from both. Whoever cannot move loses.
//!
//! It is a queen that moves toward the corner of a board, and a square's Grundy value is the least that she cannot
//! reach from it. The lost squares, where that is 0, lie along two lines whose slope is the golden ratio.
//!
//! ```text
//! g(a, b) = mex { g(a - k, b), g(a, b - k), g(a - k, b - k) : k >= 1 }
//! ```

gamedp::game! {
    /// Take from one heap, or equally from both; whoever cannot move loses.
    struct Wythoff;
    state: (a, b);
    moves:
        from_a for k in 1..=a => (a - k, b),
        from_b for k in 1..=b => (a, b - k),
        from_both for k in 1..=a.min(b) => (a - k, b - k);
    goal: grundy;
}

gamedp::cli!(Wythoff, at = "8,9");
