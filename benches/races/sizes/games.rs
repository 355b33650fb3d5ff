//! The games, written the way a user would write them.

use gamedp::{Outcome, game};

/// The bags, then the fee and the number of bags of each paid move.
pub type Shop = (Vec<i64>, i64, usize, i64, usize);

game! {
    /// ABC303 G, as its statement puts it: take one bag from an end, or pay to take several.
    pub struct Bags(x: &[i64], a: i64, b: usize, c: i64, d: usize);
    state: (i in 0..=x.len(), j in i..=x.len());
    start: (0, x.len());
    moves: take for (fee, most) in [(0, 1), (a, b), (c, d)] let k = most.min(j - i) for l in 0..=k => (i + l, j - (k - l));
    gain: sum(x[i..i + l]) + sum(x[j - (k - l)..j]) - fee;
    terminal: i == j;
}

pub fn bags((x, a, b, c, d): &Shop) -> i64 {
    Bags::new(x, *a, *b, *c, *d).value().unwrap()
}

game! {
    /// The same game on (length, left end), with each move's targets an interval.
    pub struct BagsByLen(x: &[i64], a: i64, b: usize, c: i64, d: usize);
    state: (len in 0..=x.len(), i in 0..=x.len() - len);
    start: (x.len(), 0);
    moves:
        free for t in i..=i + 1 => (len - 1, t),
        pay_a if b < len for t in i..=i + b => (len - b, t),
        pay_c if d < len for t in i..=i + d => (len - d, t),
        all_a if b >= len => end(0),
        all_c if d >= len => end(0);
    gain:
        free => sum(x[i..i + len]) - sum(x[t..t + len - 1]),
        pay_a => sum(x[i..i + len]) - sum(x[t..t + len - b]) - a,
        pay_c => sum(x[i..i + len]) - sum(x[t..t + len - d]) - c,
        all_a => sum(x[i..i + len]) - a,
        all_c => sum(x[i..i + len]) - c;
    terminal: len == 0;
}

pub fn bags_by_len((x, a, b, c, d): &Shop) -> i64 {
    BagsByLen::new(x, *a, *b, *c, *d).value().unwrap()
}

game! {
    /// ARC038 C: move a bean back by up to a distance that depends on its bowl.
    pub struct Bowls(reach: &[usize]);
    state: i in 0..reach.len();
    moves: back for k in 1..=reach[i] => i - k;
    goal: grundy;
}

pub fn bowls(reach: &[usize]) -> i64 {
    Bowls::new(reach)
        .value_at(reach.len() - 1)
        .unwrap()
        .0
        .into()
}

game! {
    /// Take up to half of the heap.
    pub struct Half;
    state: n;
    moves: take for k in 1..=n / 2 => n - k;
    goal: grundy;
}

pub fn half(&n: &usize) -> i64 {
    Half::new().value_at(n).unwrap().0.into()
}

game! {
    /// Project Euler 260: take equally from one, two or three piles.
    pub struct ThreePiles;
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

/// The stones in all the sorted losing positions.
pub fn three_piles(&n: &usize) -> i64 {
    let mut solver = ThreePiles::new().solver();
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
