//! The games, written the way a user would write them.

use gamedp::{Outcome, game};

game! {
    /// LeetCode 294: turn two neighbouring plus signs into minus signs.
    pub struct Flip;
    state: row: String;
    moves: flip for at in 1..row.len() if &row[at - 1..=at] == "++" => flipped(row, at);
}

pub fn flipped(row: &str, at: usize) -> String {
    [&row[..at - 1], "--", &row[at + 1..]].concat()
}

pub fn flip(&n: &usize) -> i64 {
    (n - 3..=n).fold(0, |all, len| {
        2 * all + i64::from(Flip::new().value_at("+".repeat(len)).unwrap() == Outcome::Win)
    })
}

game! {
    /// LeetCode 464: pick unused numbers up to `top`, and be the one to reach `target`.
    pub struct Reach(top: u32, target: u32);
    state: (used: u32, total: u32);
    moves: pick for k in 1..=top if used >> k & 1 == 0 => (used | 1 << k, total + k);
    terminal: total >= target;
    key: u32 = used;
}

pub fn reach(&top: &u32) -> i64 {
    (0..8).fold(0, |all, step| {
        let outcome = Reach::new(top, 5 * top + 15 * step)
            .value_at((0, 0))
            .unwrap();
        2 * all + i64::from(outcome == Outcome::Win)
    })
}

game! {
    /// Geography: drive to a town in which nobody has been.
    pub struct Geography(roads: &[Vec<u8>]);
    state: (seen: u64, at: u8);
    moves: drive for &to in &roads[at as usize] if seen >> to & 1 == 0 => (seen | 1 << to, to);
}

pub fn geography(maps: &[Vec<Vec<u8>>]) -> i64 {
    let wins = |roads: &Vec<Vec<u8>>| {
        let mut solver = Geography::new(roads).solver();
        let starts = 0..roads.len() as u8;
        starts
            .filter(|&at| solver.value_at((1 << at, at)).unwrap() == Outcome::Win)
            .count() as i64
    };
    maps.iter().fold(0, |all, roads| 65 * all + wins(roads))
}

game! {
    /// Open tricks: the higher card takes the points of both, and leads next. 32 stands for no card on the table.
    pub struct Tricks(points: &[i32]);
    let n = points.len();
    state: (mine: u32, theirs: u32, led: usize);
    moves:
        lead if led == 32 for c in 0..n if mine >> c & 1 == 1 => (theirs, mine ^ 1 << c, c),
        beat if led < 32 for c in led..n if mine >> c & 1 == 1 => again((mine ^ 1 << c, theirs, 32)),
        duck if led < 32 for c in 0..led if mine >> c & 1 == 1 => (theirs, mine ^ 1 << c, 32);
    gain: lead => 0, beat => points[c] + points[led], duck => -points[c] - points[led];
}

pub fn tricks(deals: &[(Vec<i32>, u32)]) -> i64 {
    deals.iter().fold(0, |all, (points, hand)| {
        let rest = ((1 << points.len()) - 1) ^ hand;
        1000 * all + Tricks::new(points).value_at((*hand, rest, 32)).unwrap()
    })
}

game! {
    /// Coins on a strip: move one toward 0 by up to four cells, and never onto or past another.
    pub struct Dollar;
    state: coins: Vec<u8>;
    moves: slide for i in 0..coins.len() for by in 1..=room(coins, i).min(4) => slid(coins, i, by);
    goal: grundy;
}

pub fn room(coins: &[u8], i: usize) -> u8 {
    coins[i] - if i == 0 { 0 } else { coins[i - 1] + 1 }
}

pub fn slid(coins: &[u8], i: usize, by: u8) -> Vec<u8> {
    let mut next = coins.to_vec();
    next[i] -= by;
    next
}

pub fn dollar(&n: &u8) -> i64 {
    Dollar::new()
        .value_at(vec![n - 9, n - 7, n - 4, n - 3, n])
        .unwrap()
        .0
        .into()
}
