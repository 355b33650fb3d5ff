//! The stone game (LeetCode 486 and 877): players take turns to take the pile at either end of a row.
//!
//! Let `f(i, j)` be how far ahead the mover finishes on the piles `i..=j`. After a move the roles swap, so the
//! opponent's lead on the rest counts against the mover:
//!
//! ```text
//! f(i, i) = piles[i]
//! f(i, j) = max(piles[i] - f(i + 1, j), piles[j] - f(i, j - 1))
//! ```

gamedp::game! {
    /// Take the pile at either end of a row; the larger total wins.
    struct StoneGame(piles: &[i32]);
    state: (i, j);
    start: (0, piles.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => piles[j];
    terminal: i == j => piles[i];
}

gamedp::cli!(StoneGame, piles = "5,3,4,5");
