//! The games, written the way a user would write them.

use crate::race::sign;
use gamedp::{Outcome, game};

game! {
    /// Mark the four corners of a square on a 5x5 board.
    pub struct Corners(squares: &[u32]);
    state: (mine: u32, theirs: u32);
    moves: mark for cell in 0..25 if (mine | theirs) >> cell & 1 == 0 => (theirs, mine | 1 << cell);
    terminal: squares.iter().any(|&square| theirs & square == square) => lose, stuck => draw;
}

/// The outcomes, as the digits of a number in base 3, modulo 2^64.
pub fn corners((squares, boards): &(Vec<u32>, Vec<(u32, u32)>)) -> i64 {
    boards.iter().fold(0, |all, &board| {
        let outcome = Corners::new(squares).value_at(board).unwrap();
        all.wrapping_mul(3).wrapping_add(1 + sign(outcome))
    })
}

game! {
    /// Othello, scored by the difference in discs.
    pub struct Othello;
    state: (mine: u64, theirs: u64);
    let cells = legal(mine, theirs);
    moves:
        put for cell in bits(cells) => place(mine, theirs, cell),
        pass if cells == 0 && legal(theirs, mine) != 0 => (theirs, mine);
    terminal: stuck => mine.count_ones() as i32 - theirs.count_ones() as i32;
    goal: margin;
}

pub fn bits(mut set: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let at = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        at
    })
}

/// The cells without the two side columns, which stops a run from wrapping round.
const INNER: u64 = 0x7E7E_7E7E_7E7E_7E7E;
const DIRECTIONS: [(u32, u64); 4] = [(1, INNER), (7, INNER), (8, !0), (9, INNER)];

/// The unbroken runs of `discs` that lead up and down from `from`.
fn runs(from: u64, discs: u64, step: u32) -> (u64, u64) {
    (0..6).fold((0, 0), |(up, down), _| {
        ((from | up) << step & discs, (from | down) >> step & discs)
    })
}

pub fn legal(mine: u64, theirs: u64) -> u64 {
    let ends = DIRECTIONS.iter().fold(0, |ends, &(step, mask)| {
        let (up, down) = runs(mine, theirs & mask, step);
        ends | up << step | down >> step
    });
    ends & !(mine | theirs)
}

pub fn place(mine: u64, theirs: u64, cell: u32) -> (u64, u64) {
    let mut flipped = 0;
    for (step, mask) in DIRECTIONS {
        let (up, down) = runs(1 << cell, theirs & mask, step);
        if up << step & mine != 0 {
            flipped |= up;
        }
        if down >> step & mine != 0 {
            flipped |= down;
        }
    }
    (theirs ^ flipped, mine | flipped | 1 << cell)
}

pub fn othello(boards: &[(u64, u64)]) -> i64 {
    boards.iter().fold(0, |all, &board| {
        129 * all + Othello::new().value_at(board).unwrap()
    })
}

game! {
    /// Clobber: move a stone onto an enemy beside it. The mover's stones are 1, and the enemy's are -1.
    pub struct Clobber(width: usize);
    state: board: Vec<i8>;
    moves: capture for from in 0..board.len() if board[from] == 1
        for to in beside(from, width, board.len()) if board[to] == -1 => captured(board, from, to);
}

fn beside(at: usize, width: usize, cells: usize) -> impl Iterator<Item = usize> {
    let column = at % width;
    [
        at.checked_sub(width),
        (column > 0).then(|| at - 1),
        (column + 1 < width).then_some(at + 1),
        (at + width < cells).then_some(at + width),
    ]
    .into_iter()
    .flatten()
}

fn captured(board: &[i8], from: usize, to: usize) -> Vec<i8> {
    let mut next: Vec<i8> = board.iter().map(|stone| -stone).collect();
    next[from] = 0;
    next[to] = -1;
    next
}

pub fn clobber(&(w, h): &(usize, usize)) -> i64 {
    let board = (0..w * h)
        .map(|at| [1, -1][(at / w + at % w) % 2])
        .collect();
    sign(Clobber::new(w).value_at(board).unwrap())
}

type Square = (i8, i8);

game! {
    /// Chess on an `n` by `n` board: White's king and rook against the lone king.
    pub struct RookEnding(n: i8);
    state: (king: Square, rook: Square, lone: Square, white: bool);
    moves:
        step if white for to in around(king, n) if to != rook && !near(to, lone) => (to, rook, lone, false),
        slide if white for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] for far in 1..n
            let to = (rook.0 + dx * far, rook.1 + dy * far) while inside(to, n) && to != king && to != lone
            => (king, to, lone, false),
        flee if !white for to in around(lone, n) if !near(to, king) && !checks(rook, to, king)
            => if to == rook { end(draw) } else { (king, rook, to, true) };
    terminal: stuck => if checks(rook, lone, king) { lose } else { draw }, forever => draw;
}

fn inside((x, y): Square, n: i8) -> bool {
    (0..n).contains(&x) && (0..n).contains(&y)
}

fn near(a: Square, b: Square) -> bool {
    (a.0 - b.0).abs() <= 1 && (a.1 - b.1).abs() <= 1
}

fn around(at: Square, n: i8) -> impl Iterator<Item = Square> {
    [
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, -1),
        (0, 1),
        (1, -1),
        (1, 0),
        (1, 1),
    ]
    .into_iter()
    .map(move |(dx, dy)| (at.0 + dx, at.1 + dy))
    .filter(move |&to| inside(to, n))
}

/// Whether the rook attacks `at`, with its own king perhaps in the way.
fn checks(rook: Square, at: Square, king: Square) -> bool {
    let blocked = (rook.0.min(at.0)..=rook.0.max(at.0)).contains(&king.0)
        && (rook.1.min(at.1)..=rook.1.max(at.1)).contains(&king.1);
    (rook.0 == at.0) != (rook.1 == at.1) && !blocked
}

/// The number of positions that Black, to move, loses.
pub fn rook_ending(&n: &i8) -> i64 {
    let squares = || (0..n).flat_map(|x| (0..n).map(move |y| (x, y)));
    let mut solver = RookEnding::new(n).solver();
    let mut lost = 0;
    for king in squares() {
        for rook in squares().filter(|&rook| rook != king) {
            for lone in squares().filter(|&lone| lone != rook && !near(lone, king)) {
                lost +=
                    i64::from(solver.value_at((king, rook, lone, false)).unwrap() == Outcome::Lose);
            }
        }
    }
    lost
}

game! {
    /// Four runners share a track. Move one up to three cells toward 0, and score the free cell that it lands on.
    pub struct Runners(track: &[i32]);
    state: taken: u64;
    start: 0b1111 << (track.len() - 4);
    moves: run for from in bits(taken) for to in from.saturating_sub(3)..from if taken >> to & 1 == 0
        => taken ^ (1 << from) ^ (1 << to);
    gain: track[to as usize];
}

pub fn runners(track: &[i32]) -> i64 {
    Runners::new(track).value().unwrap()
}
