//! A game for each engine and kernel.

use gamedp::game;
use std::cell::Cell;

thread_local! {
    /// How many more calls `fragile` survives.
    pub static FUSE: Cell<u64> = const { Cell::new(u64::MAX) };
}

fn fragile<T>(value: T) -> T {
    FUSE.set(FUSE.get().wrapping_sub(1));
    assert!(FUSE.get() != u64::MAX, "the user's own panic");
    value
}

game! {
    pub struct Searched;
    state: (a, b);
    moves: try (a - 1, fragile(b)), try (a, b - 2);
    gain: a % 7;
}

game! {
    pub struct Owning;
    state: heaps: Vec<u8>;
    moves: for at in 0..heaps.len() if heaps[at] > 0 => { let mut next = fragile(heaps).clone(); next[at] -= 1; next };
    gain: at;
}

game! {
    pub struct Masked(top: u32);
    state: used: u64;
    moves: for k in 0..top if fragile(used) >> k & 1 == 0 => used | 1 << k;
    terminal: used.count_ones() == top - 1 => draw;
}

game! {
    /// No move can be skipped, so its keys prove dense.
    pub struct Unpruned;
    state: used: u64;
    moves: for k in 0..26 if fragile(used) >> k & 1 == 0 => used | 1 << k;
    goal: grundy;
}

game! {
    pub struct Cyclic(size: u64);
    state: n: u64;
    moves: (fragile(n) * 3 + 1) % size, n / 2, (n + 1) % size;
    terminal: n % 100 == 0, forever => draw;
}

game! {
    pub struct Filled(size: usize);
    state: (a in 0..=size, b in 0..=size);
    moves: try (a - 1, b), try (a, b - 1), (a / 2, b / 2);
    gain: fragile(a ^ b);
    terminal: a + b == 0;
}

game! {
    pub struct Lanes;
    state: (a, b);
    moves: left => try (a - 1, b), right => try (a, b - 1);
    gain: left => a, right => b;
}

game! {
    pub struct Windows;
    state: (a, b);
    moves: for k in 1..=200 => try (a - k, b), for k in 1..=200 => try (a, b - k);
    gain: k;
}

game! {
    pub struct ScoredRays;
    state: (a, b);
    moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k);
    gain: k;
}

game! {
    pub struct Counts;
    state: (a, b);
    moves: for k in 1..=30 => try (a - k, b), for k in 1..=30 => try (a, b - k);
    goal: grundy;
}

game! {
    pub struct Rays;
    state: (a, b);
    moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k), for k in 1..=a.min(b) => (a - k, b - k);
    goal: grundy;
}

game! {
    pub struct Sieved;
    state: n;
    moves: for k in 1.. while k * k <= n => n - k * k;
}

game! {
    pub struct Split;
    state: n;
    moves: for a in 1..n if a != n - a => split(a, n - a), for k in [fragile(3000)] => try n - k;
}
