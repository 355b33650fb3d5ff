//! The games, written the way a user would write them.

use gamedp::game;

game! {
    /// LeetCode 375.
    pub struct Guess(n: usize);
    players: min guesser;
    state: (lo, hi);
    start: (1, n + 1);
    moves: guess for g in lo..hi => worst((lo, g), (g + 1, hi));
    gain: g;
    terminal: hi - lo <= 1;
}

pub fn guess(&n: &usize) -> i64 {
    Guess::new(n).value().unwrap()
}

game! {
    /// LeetCode 3283. `dist` has the pawns first and the knight last.
    pub struct Pawns(dist: &[Vec<i32>]);
    players: max alice, min bob;
    let n = dist.len() - 1;
    state: (at, left: u32);
    start: (n, (1 << n) - 1);
    moves: capture for p in 0..n if left >> p & 1 == 1 => (p, left ^ (1 << p));
    gain: dist[at][p];
}

pub fn pawns(dist: &[Vec<i32>]) -> i64 {
    Pawns::new(dist).value().unwrap()
}

game! {
    /// Take a number from either end of a row, and add it to one total.
    pub struct Tolls(xs: &[i32]);
    players: max alice, min bob;
    state: (i, j);
    start: (0, xs.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => xs[i], right => xs[j];
    terminal: i == j;
}

pub fn tolls(xs: &[i32]) -> i64 {
    Tolls::new(xs).value().unwrap()
}
