//! A hand-written table for `guess`, and the other games with no `players`.

use gamedp::game;

/// The table is kept twice, by first and by last number, so that both reads run along a row.
pub fn guess(&n: &usize) -> i64 {
    let side = n + 2;
    let mut from = vec![0_i32; side * side];
    let mut upto = vec![0_i32; side * side];
    for lo in (1..n).rev() {
        for hi in lo + 2..=n + 1 {
            let below = &from[lo * side..][lo..hi];
            let above = &upto[hi * side..][lo + 1..=hi];
            let costs = (lo as i32..).zip(below.iter().zip(above));
            let best = costs.map(|(g, (&a, &b))| g + a.max(b)).min().unwrap_or(0);
            from[lo * side + hi] = best;
            upto[hi * side + lo] = best;
        }
    }
    from[side + n + 1].into()
}

game! {
    struct Pawns(dist: &[Vec<i32>]);
    let n = dist.len() - 1;
    state: (at, left: u32, alice: bool);
    start: (n, (1 << n) - 1, true);
    moves: capture for p in 0..n if left >> p & 1 == 1 => (p, left ^ (1 << p), !alice);
    gain: if alice { dist[at][p] } else { -dist[at][p] };
}

pub fn pawns(dist: &[Vec<i32>]) -> i64 {
    Pawns::new(dist).value().unwrap()
}

game! {
    struct Tolls(xs: &[i32]);
    state: (i, j, alice: bool);
    start: (0, xs.len() - 1, true);
    moves: left => (i + 1, j, !alice), right => (i, j - 1, !alice);
    gain: left => if alice { xs[i] } else { -xs[i] }, right => if alice { xs[j] } else { -xs[j] };
    terminal: i == j;
}

pub fn tolls(xs: &[i32]) -> i64 {
    Tolls::new(xs).value().unwrap()
}
