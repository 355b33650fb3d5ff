//! The games, written the way a user would write them.

use gamedp::{Outcome, game};

game! {
    /// Take piles from the front: Alice one or two, Bob one or three.
    pub struct Uneven(xs: &[i32]);
    state: (i in 0..=xs.len(), alice: bool);
    start: (0, true);
    moves:
        hers if alice for k in [1, 2] => try (i + k, false),
        his if !alice for k in [1, 3] => try (i + k, true);
    gain: sum(xs[i..i + k]);
}

pub fn uneven(xs: &[i32]) -> i64 {
    Uneven::new(xs).value().unwrap()
}

game! {
    /// Take a cake from either end. Each player values the cakes differently.
    pub struct Tastes(a: &[i32], b: &[i32]);
    let n = a.len();
    state: (i in 0..=n, j in i..=n, turn in 0..2);
    start: (0, n, 0);
    moves: left => (i + 1, j, 1 - turn), right => (i, j - 1, 1 - turn);
    gain:
        left => if turn == 0 { a[i] } else { b[i] },
        right => if turn == 0 { a[j - 1] } else { b[j - 1] };
    terminal: i == j;
}

pub fn tastes((a, b): &(Vec<i32>, Vec<i32>)) -> i64 {
    Tastes::new(a, b).value().unwrap()
}

game! {
    /// Typical DP Contest B with a third stack: take the top of any stack.
    pub struct Stacks3(a: &[i32], b: &[i32], c: &[i32]);
    state: (i, j, k);
    start: (a.len(), b.len(), c.len());
    moves:
        first if i > 0 => (i - 1, j, k),
        second if j > 0 => (i, j - 1, k),
        third if k > 0 => (i, j, k - 1);
    gain: first => a[i - 1], second => b[j - 1], third => c[k - 1];
}

pub fn stacks3([a, b, c]: &[Vec<i32>; 3]) -> i64 {
    Stacks3::new(a, b, c).value().unwrap()
}

pub const LETTERS: usize = 4;

game! {
    /// ABC278 F, scored: say an unused word that starts with the last letter said. Word `w` earns `w + 1`.
    pub struct WordChain(words: &[(usize, usize)]);
    let n = words.len();
    state: (used in 0..1 << n, letter in 0..LETTERS);
    start: (0, 0);
    moves: say for w in 0..n if used >> w & 1 == 0 && words[w].0 == letter => (used | 1 << w, words[w].1);
    gain: w + 1;
}

pub fn word_chain(words: &[(usize, usize)]) -> i64 {
    WordChain::new(words).value().unwrap()
}

game! {
    /// Move up or left as a rook or a knight. Whoever lands on a prize wins.
    pub struct Chancellor(prize: &[Vec<bool>]);
    state: (i in 0..prize.len(), j in 0..prize[0].len());
    moves:
        up for k in 1..=i => (i - k, j),
        left for k in 1..=j => (i, j - k),
        tall if i >= 2 && j >= 1 => (i - 2, j - 1),
        wide if i >= 1 && j >= 2 => (i - 1, j - 2);
    terminal: prize[i][j] => lose;
}

/// The sum of the columns of the losing starts in the lower half.
pub fn chancellor(prize: &[Vec<bool>]) -> i64 {
    let n = prize.len();
    let mut solver = Chancellor::new(prize).solver();
    (n / 2..n)
        .flat_map(|i| (0..n).map(move |j| (i, j)))
        .filter(|&cell| solver.value_at(cell).unwrap() == Outcome::Lose)
        .map(|(_, j)| j as i64)
        .sum()
}

game! {
    /// Move up or left as a rook, or one step diagonally, and score the cell.
    pub struct RookScore(a: &[Vec<i32>]);
    state: (i in 0..a.len(), j in 0..a[0].len());
    start: (a.len() - 1, a[0].len() - 1);
    moves:
        up for r in 0..i => (r, j),
        left for c in 0..j => (i, c),
        diagonal if i > 0 && j > 0 => (i - 1, j - 1);
    gain: up => a[r][j], left => a[i][c], diagonal => a[i - 1][j - 1];
}

pub fn rook_score(a: &[Vec<i32>]) -> i64 {
    RookScore::new(a).value().unwrap()
}

game! {
    /// Take a card from either end, or burn both. Each player wants a high total of their own.
    pub struct Burn(xs: &[i32]);
    let n = xs.len();
    state: (i in 0..=n, j in i..=n);
    start: (0, n);
    moves: left => (i + 1, j), right => (i, j - 1), burn if j - i >= 2 => (i + 1, j - 1);
    gain: left => xs[i], right => xs[j - 1], burn => 0;
    terminal: i == j;
    goal: totals;
}

pub fn burn(xs: &[i32]) -> i64 {
    let totals = Burn::new(xs).value().unwrap();
    totals.mover * 1_000_000_000 + totals.opponent
}

game! {
    /// POJ 2311: cut a sheet in two, and leave no strip of width 1.
    pub struct Paper;
    state: (h, w);
    moves:
        across for k in 2..=h / 2 => split((k, w), (h - k, w)),
        along for k in 2..=w / 2 => split((h, k), (h, w - k));
}

/// The sum of the nimbers of the sheets of height `n`.
pub fn paper(&n: &usize) -> i64 {
    let mut solver = Paper::new().solver();
    (2..=n)
        .map(|w| i64::from(solver.value_at((n, w)).unwrap().0))
        .sum()
}

fn nonzero_digits(n: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(n), |&rest| (rest >= 10).then_some(rest / 10))
        .map(|rest| rest % 10)
        .filter(|&digit| digit > 0)
}

fn extreme_digits(n: usize) -> [usize; 2] {
    let (low, high) = nonzero_digits(n).fold((9, 0), |(low, high), d| (d.min(low), d.max(high)));
    [low, high]
}

game! {
    /// USACO "Cow Digit Game", scored: subtract and earn the least or the greatest digit other than 0.
    pub struct Digits(top: usize);
    state: n in 0..=top;
    start: top;
    moves: take for d in extreme_digits(n) => n - d;
    gain: d;
    terminal: n == 0;
}

pub fn digits(&top: &usize) -> i64 {
    Digits::new(top).value().unwrap()
}

game! {
    /// Push a token along an arc each day, to a town whose gate is open on that day.
    pub struct Gates(next: &[Vec<usize>], open: &[Vec<bool>]);
    state: (day in 0..=open.len(), town in 0..next.len());
    moves: go for &to in &next[town] if open[day][to] => (day + 1, to);
    terminal: day == open.len();
}

/// The arcs, the open gates of each day, and the starts to ask about.
pub type Towns = (Vec<Vec<usize>>, Vec<Vec<bool>>, Vec<(usize, usize)>);

/// The number of winning starts.
pub fn gates((next, open, starts): &Towns) -> i64 {
    let mut solver = Gates::new(next, open).solver();
    starts
        .iter()
        .filter(|&&start| solver.value_at(start).unwrap() == Outcome::Win)
        .count() as i64
}
