//! The games, written the way a user would write them.

use gamedp::{Outcome, Player, game};

game! {
    /// LeetCode 1690 with a toll: remove an end pile, and score the rest less the smaller neighbour of the gap.
    pub struct Toll(xs: &[i64]);
    state: (i, j);
    start: (0, xs.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => sum(xs[i + 1..=j]) - xs[i].min(xs[i + 1]), right => sum(xs[i..j]) - xs[j].min(xs[j - 1]);
    terminal: i == j;
}

pub fn toll(xs: &[i64]) -> i64 {
    Toll::new(xs).value().unwrap()
}

game! {
    /// Codeforces 859C, Pie Rules: whoever has the token eats the next slice and passes it on, or gives the slice away.
    pub struct Pies(slices: &[i32]);
    state: i;
    start: 0;
    moves: eat => i + 1, give => again(i + 1);
    gain: eat => slices[i], give => -slices[i];
    terminal: i == slices.len();
}

pub fn pies(slices: &[i32]) -> i64 {
    Pies::new(slices).value().unwrap()
}

game! {
    /// Codeforces 1033C: jump to a greater number, by a multiple of the number that the token is on.
    pub struct Leaps(at: &[usize], number: &[usize]);
    let n = at.len();
    state: v in 0..n;
    moves: leap for to in (at[v] % (v + 1)..n).step_by(v + 1) if number[to] > v => number[to];
}

/// The number of winning starts.
pub fn leaps((at, number): &(Vec<usize>, Vec<usize>)) -> i64 {
    let mut solver = Leaps::new(at, number).solver();
    (0..at.len())
        .filter(|&v| solver.value_at(v).unwrap() == Outcome::Win)
        .count() as i64
}

game! {
    /// ABC195 E with any modulus: in turn the players append a digit or a zero. The first wants a multiple in the end.
    pub struct Lucky(digits: &[usize], first_moves: &[bool], modulus: usize);
    state: (i in 0..=digits.len(), rest in 0..modulus);
    start: (0, 0);
    let stays = i + 1 < digits.len() && first_moves[i + 1] == first_moves[i];
    moves: append for d in [0, digits[i]] let next = (10 * rest + d) % modulus
        => if stays { again((i + 1, next)) } else { (i + 1, next) };
    terminal: i == digits.len() => if (rest == 0) == first_moves[i - 1] { lose } else { win };
}

pub fn lucky((digits, first_moves, modulus): &(Vec<usize>, Vec<bool>, usize)) -> i64 {
    i64::from(Lucky::new(digits, first_moves, *modulus).value().unwrap() == Outcome::Win)
}

game! {
    /// Move a token right or down, and add its cell to one total, which one player wants high and the other low.
    pub struct Tug(a: &[Vec<i32>]);
    players: max high, min low;
    state: (r in 0..a.len(), c in 0..a[0].len());
    moves: down => try (r + 1, c), right => try (r, c + 1);
    gain: down => a[r + 1][c], right => a[r][c + 1];
}

pub fn tug(a: &[Vec<i32>]) -> i64 {
    Tug::new(a).value_at((0, 0, Player::First)).unwrap()
}

game! {
    /// In each round, add one of the round's two cards to a common pot, which must not pass the cap. A card scores its value.
    pub struct Pot(cards: &[(usize, usize)], cap: usize);
    state: (round, pot in 0..=cap);
    start: (0, 0);
    moves: first => try (round + 1, pot + cards[round].0), second => try (round + 1, pot + cards[round].1), pass => (round + 1, pot);
    gain: first => cards[round].0, second => cards[round].1, pass => 0;
    terminal: round == cards.len();
}

pub fn pot((cards, cap): &(Vec<(usize, usize)>, usize)) -> i64 {
    Pot::new(cards, *cap).value().unwrap()
}

game! {
    /// HackerRank, A Chessboard Game: a knight moves toward the corner.
    pub struct Knight(n: i32);
    state: (x: i32 in 0..n, y: i32 in 0..n);
    moves: jump for (dx, dy) in [(-2, 1), (-2, -1), (1, -2), (-1, -2)] => try (x + dx, y + dy);
    goal: grundy;
}

/// The sum of the nimbers of the last row.
pub fn knight(&n: &i32) -> i64 {
    let mut solver = Knight::new(n).solver();
    (0..n)
        .rev()
        .map(|y| i64::from(solver.value_at((n - 1, y)).unwrap().0))
        .sum()
}

fn largest_digit(n: usize) -> usize {
    if n < 10 {
        n
    } else {
        largest_digit(n / 10).max(n % 10)
    }
}

game! {
    /// Take from one of two heaps up to the largest digit of the other, or one stone.
    pub struct Borrow(top: usize);
    state: (a in 0..=top, b in 0..=top);
    start: (top, top);
    moves:
        first for k in 1..=largest_digit(b).max(1) => try (a - k, b),
        second for k in 1..=largest_digit(a).max(1) => try (a, b - k);
    gain: k;
}

pub fn borrow(&top: &usize) -> i64 {
    Borrow::new(top).value().unwrap()
}
