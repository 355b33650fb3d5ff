//! Can I Win (LeetCode 464): players take turns to pick an unused number from `1..=max`, and whoever brings the
//! running total to the target wins.
//!
//! ```text
//! won(used) = there is an unused k for which total + k >= target, or the opponent loses from used + {k}
//! ```
//!
//! The total is the sum of the used numbers. It is in the state because that is handy, and `key` keeps it out of the
//! table, which then has at most one entry for each of the `2^max` sets.

gamedp::game! {
    /// Pick unused numbers from 1 to `max`; whoever reaches the target wins.
    struct CanIWin(max: u32, target: u32);
    state: (used: u64, total: u32);
    start: (0, 0);
    moves: pick for k in 1..=max if used >> k & 1 == 0
        => if total + k >= target { end(win) } else { (used | 1 << k, total + k) };
    terminal: stuck => draw;
    key: u64 = used;
}

gamedp::cli!(CanIWin, max = "10", target = "21");
