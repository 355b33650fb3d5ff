//! Guess Number Higher or Lower II (LeetCode 375): a wrong guess costs the number guessed, and earns the hint "higher"
//! or "lower". How much money is sure to be enough?
//!
//! One player makes every move, and an adversary picks the hint that costs more. With the number in `lo..hi`:
//!
//! ```text
//! cost(lo, hi) = min over g of g + max(cost(lo, g), cost(g + 1, hi))
//! ```

gamedp::game! {
    /// Find a number from 1 to n at the least cost, with the worst luck.
    struct GuessNumber(n: usize);
    players: min guesser;
    state: (lo, hi);
    start: (1, n + 1);
    moves: guess for g in lo..hi => worst((lo, g), (g + 1, hi));
    gain: g;
    terminal: hi - lo <= 1;
}

gamedp::cli!(GuessNumber, n = "10");
