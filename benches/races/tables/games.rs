//! The games, written the way a user would write them.

use crate::race::sign;
use gamedp::{Outcome, game};

game! {
    /// LeetCode 1406: take 1, 2 or 3 piles from the front.
    pub struct Stone3(xs: &[i32]);
    state: i in 0..=xs.len();
    start: 0;
    moves: take for k in 1..=3 => try i + k;
    gain: sum(xs[i..i + k]);
}

pub fn stone3(xs: &[i32]) -> i64 {
    Stone3::new(xs).value().unwrap()
}

game! {
    /// AtCoder DP K: take any amount in a set given at run time.
    pub struct DpK(takes: &[usize]);
    state: n;
    moves: take for &k in takes if k <= n => n - k;
}

pub fn dp_k((takes, n): &(Vec<usize>, usize)) -> i64 {
    sign(DpK::new(takes).value_at(*n).unwrap())
}

game! {
    /// ABC270 D: the same, and the stones taken are the score.
    pub struct TakeScore(takes: &[usize]);
    state: n;
    moves: take for &k in takes if k <= n => n - k;
    gain: k;
}

pub fn take_score((takes, n): &(Vec<usize>, usize)) -> i64 {
    TakeScore::new(takes).value_at(*n).unwrap()
}

game! {
    /// Fibonacci nim: take at most twice the last take.
    pub struct FibNim;
    state: (n, most);
    moves: take for k in 1..=most.min(n) => (n - k, 2 * k);
}

/// The sum of the losing first heaps up to `top`.
pub fn fib_nim(&top: &usize) -> i64 {
    let mut solver = FibNim::new().solver();
    (2..=top)
        .filter(|&n| solver.value_at((n, n - 1)).unwrap() == Outcome::Lose)
        .sum::<usize>() as i64
}

game! {
    /// USACO "A Coin Game", a variant of LeetCode 1140: take at most twice the last take.
    pub struct Coins(xs: &[i32]);
    let n = xs.len();
    state: (i in 0..=n, last in 1..=n);
    start: (0, 1);
    moves: take for k in 1..=2 * last if i + k <= n => (i + k, k);
    gain: sum(xs[i..i + k]);
}

pub fn coins(xs: &[i32]) -> i64 {
    Coins::new(xs).value().unwrap()
}

game! {
    /// ABC201 D: step right or down and score the cell.
    pub struct Grid(a: &[Vec<i8>]);
    let h = a.len();
    let w = a[0].len();
    state: (i in 0..h, j in 0..w);
    start: (0, 0);
    moves: down if i + 1 < h => (i + 1, j), right if j + 1 < w => (i, j + 1);
    gain: down => a[i + 1][j], right => a[i][j + 1];
}

pub fn grid(a: &[Vec<i8>]) -> i64 {
    Grid::new(a).value().unwrap()
}

game! {
    /// ARC038 B: step right, down or diagonally onto a free cell.
    pub struct Maze(free: &[Vec<bool>]);
    let h = free.len();
    let w = free[0].len();
    state: (i in 0..h, j in 0..w);
    start: (0, 0);
    moves:
        down if i + 1 < h && free[i + 1][j] => (i + 1, j),
        right if j + 1 < w && free[i][j + 1] => (i, j + 1),
        both if i + 1 < h && j + 1 < w && free[i + 1][j + 1] => (i + 1, j + 1);
}

/// The number of winning starts in the first row.
pub fn maze(free: &[Vec<bool>]) -> i64 {
    let mut solver = Maze::new(free).solver();
    (0..free[0].len())
        .filter(|&j| solver.value_at((0, j)).unwrap() == Outcome::Win)
        .count() as i64
}

game! {
    /// Take 1 or 2 piles from either end.
    pub struct Ends2(xs: &[i32]);
    let n = xs.len();
    state: (i in 0..=n, j in i..=n);
    start: (0, n);
    moves: left for k in 1..=2 if i + k <= j => (i + k, j), right for k in 1..=2 if i + k <= j => (i, j - k);
    gain: left => sum(xs[i..i + k]), right => sum(xs[j - k..j]);
}

pub fn ends2(xs: &[i32]) -> i64 {
    Ends2::new(xs).value().unwrap()
}

game! {
    /// Cut the row anywhere, score the product of the three piles at the cut and the ends, and pass on either part.
    pub struct Cut(xs: &[i32]);
    let n = xs.len();
    state: (i in 0..n, j in i..n);
    start: (0, n - 1);
    moves: left for k in i + 1..j => (i, k), right for k in i + 1..j => (k, j);
    gain: xs[i] * xs[k] * xs[j];
}

pub fn cut(xs: &[i32]) -> i64 {
    Cut::new(xs).value().unwrap()
}

game! {
    /// ABC206 F: choose an interval that meets none chosen before.
    pub struct Intervals(spans: &[(usize, usize)]);
    state: (l, r);
    moves: choose for &(a, b) in spans if l <= a && b <= r => split((l, a), (b, r));
}

pub fn intervals((spans, n): &(Vec<(usize, usize)>, usize)) -> i64 {
    Intervals::new(spans).value_at((0, *n)).unwrap().0.into()
}

game! {
    /// Project Euler 260: take equally from one, two or three piles.
    pub struct Piles3;
    state: (a, b, c);
    moves:
        for k in 1..=a => (a - k, b, c),
        for k in 1..=b => (a, b - k, c),
        for k in 1..=c => (a, b, c - k),
        for k in 1..=a.min(b) => (a - k, b - k, c),
        for k in 1..=a.min(c) => (a - k, b, c - k),
        for k in 1..=b.min(c) => (a, b - k, c - k),
        for k in 1..=a.min(b).min(c) => (a - k, b - k, c - k);
}

pub fn piles3(&n: &usize) -> i64 {
    let mut solver = Piles3::new().solver();
    solver.value_at((n, n, n)).unwrap(); // The largest first, so that the table is filled once.
    let mut total = 0;
    for a in 0..=n {
        for b in a..=n {
            for c in b..=n {
                if solver.value_at((a, b, c)).unwrap() == Outcome::Lose {
                    total += a + b + c;
                }
            }
        }
    }
    total as i64
}

game! {
    /// Subtract a proper divisor and score it.
    pub struct Divisor;
    state: n;
    moves: take for d in 1.. while d * d <= n if n % d == 0 for k in [d, n / d] if k < n => n - k;
    gain: k;
}

pub fn divisor(&n: &usize) -> i64 {
    Divisor::new().value_at(n).unwrap()
}

game! {
    /// Split a heap into two whose product is no multiple of 7.
    pub struct Split7;
    state: n;
    moves: cut for a in 1..=n / 2 if a * (n - a) % 7 != 0 => split(a, n - a - 1);
}

pub fn split7(&n: &usize) -> i64 {
    Split7::new().value_at(n).unwrap().0.into()
}

game! {
    /// Pick unused items; item `k` is worth `worth[t][k]` on turn `t`.
    pub struct Draft(worth: &[Vec<i32>]);
    let n = worth.len();
    state: used: u32;
    start: 0;
    moves: pick for k in 0..n if used >> k & 1 == 0 => used | 1 << k;
    gain: worth[used.count_ones() as usize][k];
}

pub fn draft(worth: &[Vec<i32>]) -> i64 {
    Draft::new(worth).value().unwrap()
}

game! {
    /// LeetCode 486.
    pub struct Tiny(xs: &[i32]);
    state: (i, j);
    start: (0, xs.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => xs[i], right => xs[j];
    terminal: i == j => xs[i];
}

pub fn tiny(rows: &[Vec<i32>]) -> i64 {
    rows.iter().map(|xs| Tiny::new(xs).value().unwrap()).sum()
}

game! {
    /// Subtract one, halve, or divide by three.
    pub struct Shrink;
    state: n;
    moves: n - 1, n / 2, n / 3;
    terminal: n == 0;
}

/// The number of winning heaps up to `top`.
pub fn every_n(&top: &usize) -> i64 {
    let mut solver = Shrink::new().solver();
    (0..=top)
        .filter(|&n| solver.value_at(n).unwrap() == Outcome::Win)
        .count() as i64
}

game! {
    /// Dots and boxes. `sides[e]` has the edges of the two boxes beside edge `e`, or `u32::MAX` for none.
    pub struct Dots(sides: &[[u32; 2]]);
    state: drawn: u32;
    start: 0;
    moves: line for e in 0..sides.len() if drawn >> e & 1 == 0 let next = drawn | 1 << e let made = closed(next, sides[e])
        => if made > 0 { again(next) } else { next };
    gain: made;
}

fn closed(drawn: u32, boxes: [u32; 2]) -> usize {
    boxes
        .iter()
        .filter(|&&edges| drawn & edges == edges)
        .count()
}

pub fn dots(sides: &[[u32; 2]]) -> i64 {
    Dots::new(sides).value().unwrap()
}
