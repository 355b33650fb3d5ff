//! A subtraction game: players take turns to remove an allowed number of stones, and whoever cannot move loses.
//!
//! A heap is won exactly when some move leaves the opponent a lost one:
//!
//! ```text
//! won(n) = there is an allowed k <= n for which won(n - k) is false
//! ```
//!
//! With the takes 1, 2 and 3 this is LeetCode 292, and the lost heaps are the multiples of 4.

gamedp::game! {
    /// Remove an allowed number of stones from the heap; whoever cannot move loses.
    struct TakeAway(takes: &[usize], stones: usize);
    state: n;
    start: stones;
    moves: take for &k in takes if k <= n => n - k;
}

gamedp::cli!(TakeAway, takes = "1,2,3", stones = "21");
