// These games name nothing from the prelude, so that `shadows` can include them too.

crate::game! {
    pub struct Stencil(piles: &[i32]);
    state: (i, j);
    start: (0, piles.len() - 1);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => piles[j];
    terminal: i == j => piles[i];
}

crate::game! {
    pub struct Window(piles: &[i32], most: u8);
    let n = piles.len();
    state: i in 0..=n;
    start: 0;
    moves: take for k in 1..=most => try i + k;
    gain: piles[i];
}

crate::game! {
    pub struct Doubling(piles: &[i32]);
    let n = piles.len();
    state: (i in 0..=n, m in 1..=n);
    start: (0, 1);
    moves: take for x in 1..=2 * m if i + x <= n => (i + x, m.max(x));
    gain: sum(piles[i..i + x]);
    goal: totals;
}

crate::game! {
    pub struct Rays;
    state: (a, b);
    moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k), for k in 1..=a.min(b) => (a - k, b - k);
    goal: grundy;
}

crate::game! {
    pub struct Sieve;
    state: n: u32;
    moves: take for k in 1.. while k * k <= n => n - k * k;
    terminal: stuck => lose;
}

crate::game! {
    pub struct Splits;
    state: n;
    moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
}

crate::game! {
    pub struct AllBut(banned: &[u32], mask: u32);
    state: n: u32;
    moves: take for k in 1..=n if !banned.contains(&k) && (k > 9 || mask >> k & 1 == 1) => n - k;
    goal: grundy;
}

crate::game! {
    pub struct Residues(m: u32);
    state: (n: u32, last: u8 in 0..=2);
    moves: take for k in 1..=2_u8 if k != last && n % m != 1 => try (n - k, k);
    gain: k;
}

crate::game! {
    pub struct Spread;
    state: n;
    moves: if n > 0 => split(..0..n);
}

crate::game! {
    pub struct Keyed(top: u32, target: u32);
    state: (used: u32, left: u32);
    start: (0, target);
    moves: pick for k in 1..=top if used >> (k - 1) & 1 == 0
        => if k >= left { end(win) } else { (used | 1 << (k - 1), left - k) };
    key: (u32, u8) = (used, 0);
}

crate::game! {
    pub struct Retrograde(edges: &[&[u8]]);
    state: (node: u8, hops: u8 in 0..=1);
    moves: for &to in edges[node as ::core::primitive::usize] => (to, 1 - hops);
    terminal: forever => draw;
}

/// A position that is not `Copy`.
#[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
pub struct Tag(pub u8);

crate::game! {
    pub struct Memoized;
    state: (tag: Tag, big: u128, signed: i8 in -3..=3);
    let rest = tag.0 / 2;
    moves:
        halve if tag.0 > 0 => match rest { 0 => end(5), _ => (Tag(rest), big, signed) },
        spend if big > 0 => try again((tag, big - 1, -signed));
    gain: halve => rest, _ => -1;
    terminal: stuck => signed;
}

#[test]
fn each_game_takes_its_path() {
    use crate::{Nimber, Outcome};
    fn takes(game: &impl crate::Rules, path: &::core::primitive::str) {
        let plan = ::std::format!("{}", game.plan());
        ::std::assert!(plan.contains(path), "no {path} in {plan}");
    }
    let (piles, edges): (_, [&[u8]; 2]) = ([5, 3, 4, 5], [&[1], &[0]]);
    takes(&Stencil::new(&piles), "skew");
    takes(&Window::new(&piles, 2), "sliding");
    takes(&Doubling::new(&piles), "prefix sums");
    takes(&Rays::new(), "sliding");
    takes(&Sieve::new(), "sieve");
    takes(&Splits::new(), "sparse mex");
    takes(&AllBut::new(&[1], 6), "pattern search");
    takes(&Residues::new(3), "pattern search");
    takes(&Retrograde::new(&edges), "retrograde");
    takes(&Memoized::new(), "depth first");
    ::std::assert_eq!(Stencil::new(&piles).value().unwrap(), 1);
    ::std::assert_eq!(Window::new(&piles, 2).value().unwrap(), 6);
    ::std::assert_eq!(Doubling::new(&[2, 7, 9, 4, 4]).value().unwrap().mover, 10);
    ::std::assert_eq!(Rays::new().value_at((3, 5)).unwrap(), Nimber(0));
    ::std::assert_eq!(Sieve::new().value_at(7).unwrap(), Outcome::Lose);
    ::std::assert_eq!(Splits::new().value_at(11).unwrap(), Nimber(6));
    ::std::assert_eq!(Spread::new().value_at(2).unwrap(), Nimber(0));
    ::std::assert_eq!(Keyed::new(10, 11).value().unwrap(), Outcome::Lose);
    ::std::assert_eq!(Retrograde::new(&edges).value_at((0, 0)).unwrap(), Outcome::Draw);
    ::std::assert_eq!(Memoized::new().value_at((Tag(1), 1, 0)).unwrap(), 5);
}
