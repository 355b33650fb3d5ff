//! Kayles: players take turns to knock down one pin or two neighbours in a row, and whoever cannot move loses.
//!
//! A ball leaves `a` pins to its left and the rest to its right. The two sides never touch again, so they are
//! separate games, worth the XOR of their Grundy values. A row is worth the least value that no ball leaves:
//!
//! ```text
//! g(n) = mex { g(a) ^ g(n - k - a) : k = 1 or 2, 0 <= a <= n - k }
//! ```
//!
//! `--at 3,4,5` gives several rows side by side.

gamedp::game! {
    /// Knock down one pin or two neighbours; whoever cannot move loses.
    struct Kayles;
    state: n;
    moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
}

gamedp::cli!(Kayles, at = "11");
