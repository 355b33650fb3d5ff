//! The games, written the way a user would write them.

use crate::race::sign;
use gamedp::{Outcome, game};

game! {
    /// Divide by a number of a set, rounding down, and score the remainder.
    pub struct Divide(by: &[u64]);
    state: n: u64;
    moves: divide for &k in by if n > 0 => n / k;
    gain: n % k;
}

pub fn divide((by, n): &(Vec<u64>, u64)) -> i64 {
    Divide::new(by).value_at(*n).unwrap()
}

game! {
    /// ABC354 E: remove two cards with the same front or the same back.
    pub struct Pairs(cards: &[(u32, u32)]);
    let n = cards.len();
    state: left: u32;
    start: (1 << n) - 1;
    moves: remove for i in 0..n if left >> i & 1 == 1 for j in 0..i if left >> j & 1 == 1
        if cards[i].0 == cards[j].0 || cards[i].1 == cards[j].1 => left ^ (1 << i) ^ (1 << j);
}

pub fn pairs(deals: &[Vec<(u32, u32)>]) -> i64 {
    deals.iter().fold(0, |bits, cards| {
        2 * bits + i64::from(Pairs::new(cards).value().unwrap() == Outcome::Win)
    })
}

game! {
    /// Push a token along the arcs of a DAG.
    pub struct Dag(next: &[Vec<usize>]);
    state: at;
    moves: push for &to in &next[at] => to;
    goal: grundy;
}

/// The sum of the nimbers of all the nodes.
pub fn dag(next: &[Vec<usize>]) -> i64 {
    let mut solver = Dag::new(next).solver();
    (0..next.len())
        .map(|at| i64::from(solver.value_at(at).unwrap().0))
        .sum()
}

game! {
    /// LeetCode 913.
    pub struct CatMouse(graph: &[Vec<usize>]);
    state: (mouse, cat, mouse_turn: bool);
    start: (1, 2, true);
    moves:
        run if mouse_turn for &to in &graph[mouse] => (to, cat, false),
        chase if !mouse_turn for &to in &graph[cat] if to != 0 => (mouse, to, true);
    terminal:
        mouse == 0 => if mouse_turn { win } else { lose },
        mouse == cat => if mouse_turn { lose } else { win },
        forever => draw;
}

pub fn cat_mouse(graphs: &[Vec<Vec<usize>>]) -> i64 {
    graphs.iter().fold(0, |all, graph| {
        3 * all + sign(CatMouse::new(graph).value().unwrap())
    })
}

game! {
    /// ABC209 E: a word is an arc from its first three letters to its last three.
    pub struct Shiritori(next: &[Vec<usize>]);
    state: at;
    moves: say for &to in &next[at] => to;
    terminal: forever => draw;
}

pub fn shiritori(cases: &[Vec<(usize, usize)>]) -> i64 {
    let mut total = 0;
    for words in cases {
        let mut next = vec![Vec::new(); 52 * 52 * 52];
        for &(from, to) in words {
            next[from].push(to);
        }
        let mut solver = Shiritori::new(&next).solver();
        total += words
            .iter()
            .map(|&(_, to)| [1, 0, 1_000_003][(sign(solver.value_at(to).unwrap()) + 1) as usize])
            .sum::<i64>();
    }
    total
}

game! {
    /// Four in a row on a 4x4 board.
    pub struct Ttt;
    state: (mine: u16, theirs: u16);
    start: (0, 0);
    moves: mark for cell in 0..16 if (mine | theirs) >> cell & 1 == 0 => (theirs, mine | 1 << cell);
    terminal: has_line(theirs) => lose, stuck => draw;
}

pub fn has_line(marks: u16) -> bool {
    [
        0xF, 0xF0, 0xF00, 0xF000, 0x1111, 0x2222, 0x4444, 0x8888, 0x8421, 0x1248,
    ]
    .iter()
    .any(|&line| marks & line == line)
}

pub fn ttt(_: &()) -> i64 {
    sign(Ttt::new().value().unwrap())
}

game! {
    /// Connect Four on bitboards, with `h + 1` bits to a column.
    pub struct Connect(w: u32, h: u32);
    state: (mine: u64, all: u64);
    start: (0, 0);
    moves: drop for col in 0..w if all >> (col * (h + 1) + h - 1) & 1 == 0
        => (mine ^ all, all | (all + (1 << (col * (h + 1)))));
    terminal: has_four(mine ^ all, h) => lose, stuck => draw;
}

pub fn has_four(discs: u64, h: u32) -> bool {
    [1, h, h + 1, h + 2].iter().any(|&step| {
        let two = discs & discs >> step;
        two & two >> (2 * step) != 0
    })
}

pub fn connect4(&(w, h): &(u32, u32)) -> i64 {
    sign(Connect::new(w, h).value().unwrap())
}

game! {
    /// Domineering, on the free cells of a board with 8 bits to a row.
    pub struct Domineering;
    state: (free: u64, vertical: bool);
    let step = if vertical { 8 } else { 1 };
    moves: place for at in bits(free & free >> step) => (free ^ (1 << at) ^ (1 << (at + step)), !vertical);
}

fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let at = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        at
    })
}

fn board(w: u32, h: u32) -> u64 {
    (0..h).map(|row| ((1 << w) - 1) << (8 * row)).sum()
}

pub fn domineering(&(w, h): &(u32, u32)) -> i64 {
    sign(Domineering::new().value_at((board(w, h), true)).unwrap())
}

game! {
    /// Kalah with four pits a side. The mover's pits come first.
    pub struct Kalah;
    state: pits: [u8; 8];
    moves: sow for pit in 0..4 if pits[pit] > 0 let (next, stored, extra) = sow(pits, pit)
        => if extra { again(next) } else { next };
    gain: stored;
    terminal: pits[..4] == [0; 4] || pits[4..] == [0; 4] => sum(pits[..4]) - sum(pits[4..]);
}

fn sow(mut pits: [u8; 8], pit: usize) -> ([u8; 8], u8, bool) {
    let (mut at, mut stored) = (pit, 0);
    for _ in 0..std::mem::take(&mut pits[pit]) {
        at = (at + 1) % 9;
        match at {
            0..4 => pits[at] += 1,
            4 => stored += 1,
            _ => pits[at - 1] += 1,
        }
    }
    if at < 4 && pits[at] == 1 && pits[7 - at] > 0 {
        stored += std::mem::take(&mut pits[at]) + std::mem::take(&mut pits[7 - at]);
    }
    if at != 4 {
        pits.rotate_left(4);
    }
    (pits, stored, at == 4)
}

pub fn kalah(&seeds: &u8) -> i64 {
    Kalah::new().value_at([seeds; 8]).unwrap()
}

game! {
    /// Cram: a domino may cut the board into regions.
    pub struct Cram;
    state: free: u64;
    moves: place for step in [1, 8] for at in bits(free & free >> step)
        => split(..regions(free ^ (1 << at) ^ (1 << (at + step))));
}

/// The connected regions, each moved to the corner.
fn regions(mut free: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let mut region = free & free.wrapping_neg();
        loop {
            let grown = (region | region << 1 | region >> 1 | region << 8 | region >> 8) & free;
            if grown == region {
                break;
            }
            region = grown;
        }
        free ^= region;
        let columns = region.to_le_bytes().iter().fold(0, |all, row| all | row);
        (region != 0)
            .then(|| region >> (region.trailing_zeros() / 8 * 8 + columns.trailing_zeros()))
    })
}

pub fn cram(&(w, h): &(u32, u32)) -> i64 {
    Cram::new().value_at(board(w, h)).unwrap().0.into()
}
