//! Stone Game II (LeetCode 1140): a move takes the first `x` piles of a row, for `1 <= x <= 2m`. `m` starts at 1 and
//! then becomes `max(m, x)`.
//!
//! Let `f(i, m)` be the pair (the mover's stones, the opponent's stones) from pile `i` on. After a move the roles
//! swap, and so does the pair:
//!
//! ```text
//! f(n, m) = (0, 0)
//! f(i, m) = the best, over x, of (sum(piles[i..i + x]) + b, a), where (a, b) = f(i + x, max(m, x))
//! ```

gamedp::game! {
    /// Take up to 2m piles from the front of a row, where m is the most taken so far.
    struct StoneGameII(piles: &[i32]);
    state: (i in 0..=piles.len(), m);
    start: (0, 1);
    moves: take for x in 1..=2 * m => try (i + x, m.max(x));
    gain: sum(piles[i..i + x]);
    goal: totals;
}

gamedp::cli!(StoneGameII, piles = "2,7,9,4,4");
