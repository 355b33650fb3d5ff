//! The games that several of these tests look at.

use gamedp::game;

game! {
    pub struct Stones(piles: &[i32]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => piles[j];
    terminal: i == j => piles[i];
}

game! {
    pub struct Takes;
    state: n;
    moves: take for k in [1, 3, 4] if k <= n => n - k;
}

game! {
    pub struct Kayles;
    state: n;
    moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
}

game! {
    /// Walk round a ring. Whoever stands on 0 has lost, and 1 and 2 are a trap.
    pub struct Ring;
    state: n;
    moves: on => if n == 2 { 1 } else { (n + 1) % 6 }, back if n > 2 => n - 1;
    terminal: n == 0, forever => draw;
}
