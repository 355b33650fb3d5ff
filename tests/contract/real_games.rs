//! Well-known games with closed forms or published values, written the way a newcomer might.

use crate::{losses, values};
use gamedp::{Nimber, Outcome, game};

#[test]
fn the_race_to_one_hundred() {
    game! {
        state: total;
        start: 0;
        moves: add for k in 1..=10 if total + k <= 100 => total + k;
    }
    assert_eq!(
        losses(&Game::new(), 0..=100),
        [1, 12, 23, 34, 45, 56, 67, 78, 89, 100]
    );
}

#[test]
fn the_multiplication_game() {
    game! {
        struct Multiply(goal: u64);
        state: p: u64;
        start: 1;
        moves: for k in 2..=9 => p * k;
        terminal: p >= goal;
    }
    let winners = [162, 17, 34_012_226].map(|goal| Multiply::new(goal).value().unwrap());
    assert_eq!(winners, [Outcome::Win, Outcome::Lose, Outcome::Win]);
}

#[test]
fn taking_at_most_half() {
    game! {
        state: n;
        moves: for k in 1..=n / 2 => n - k;
        goal: grundy;
    }
    assert_eq!(
        values(&Game::new(), 1..=12),
        [0, 1, 0, 2, 1, 3, 0, 4, 2, 5, 1, 6].map(Nimber)
    );
}

#[test]
fn turning_turtles_mock_turtles_and_ruler() {
    game! {
        struct Mock;
        state: n;
        moves: split(), for a in 0..n => a, for a in 0..n for b in 0..a => split(a, b);
    }
    game! {
        struct Ruler;
        state: n;
        moves: for from in 1..=n => split(..from..n);
    }
    assert_eq!(
        values(&Mock::new(), 0..8),
        [1, 2, 4, 7, 8, 11, 13, 14].map(Nimber)
    );
    assert_eq!(
        values(&Ruler::new(), 1..=8),
        [1, 2, 1, 4, 1, 2, 1, 8].map(Nimber)
    );
}

#[test]
fn turning_corners_is_nim_multiplication() {
    game! {
        state: (x, y);
        moves: for a in 0..x for b in 0..y => split((a, b), (a, y), (x, b));
    }
    assert_eq!(
        values(&Game::new(), [(2, 2), (2, 3), (4, 4), (8, 8), (5, 1)]),
        [3, 1, 6, 13, 5].map(Nimber)
    );
}

#[test]
fn the_silver_dollar_game() {
    game! {
        state: (a, b in a + 1.., c in b + 1..);
        moves: for to in 0..a => (to, b, c), for to in 0..b => try (a, to, c), for to in 0..c => try (a, b, to);
        goal: grundy;
    }
    for (a, b, c) in [(0, 1, 2), (2, 5, 8), (3, 4, 9), (1, 7, 8)] {
        assert_eq!(
            Game::new().value_at((a, b, c)).unwrap(),
            Nimber((a ^ (c - b - 1)) as u32)
        );
    }
}

#[test]
fn empty_and_divide() {
    game! {
        state: (a in 1.., b in 1..);
        moves: for heap in [a, b] for part in 1..heap => (part, heap - part);
    }
    let pairs = || (1..9).flat_map(|a| (1..9).map(move |b| (a, b)));
    assert!(
        losses(&Game::new(), pairs())
            .into_iter()
            .eq(pairs().filter(|(a, b)| a * b % 2 == 1))
    );
}

#[test]
fn green_hackenbush_on_a_tree() {
    fn cut(parents: &[usize], alive: u32, edge: usize) -> u32 {
        let mut left = alive & !(1 << edge);
        for (node, parent) in parents.iter().enumerate().skip(edge + 1) {
            left &= !(u32::from(left >> parent & 1 == 0) << node);
        }
        left
    }
    game! {
        struct Tree(parents: &[usize]);
        state: alive: u32;
        start: (1 << parents.len()) - 1;
        moves: for edge in 1..parents.len() if alive >> edge & 1 == 1 => cut(parents, alive, edge);
        goal: grundy;
    }
    assert_eq!(
        Tree::new(&[0, 0, 1, 1, 3, 0]).value().unwrap(),
        Nimber((1 + (1 ^ 2)) ^ 1)
    );
}

#[test]
fn the_string_game_of_palindromic_ends() {
    game! {
        struct Trim(text: &str);
        let bytes: &[u8] = text.as_bytes();
        state: (i, j);
        start: (0, text.len());
        moves: (i + 1, j), (i, j - 1), if j - i >= 2 && bytes[i] == bytes[j - 1] => (i + 1, j - 1);
        terminal: i == j;
    }
    let winners = ["ab", "aa", "abc", "abca"].map(|text| Trim::new(text).value().unwrap());
    assert_eq!(
        winners,
        [Outcome::Lose, Outcome::Win, Outcome::Win, Outcome::Win]
    );
}

#[test]
fn a_strip_of_dots_and_boxes_gives_extra_turns() {
    game! {
        struct Boxes(boxes: &[u16], lines: u32);
        state: drawn: u16;
        start: 0;
        moves: draw for line in 0..lines if drawn >> line & 1 == 0 let next = drawn | 1 << line
            let closed = boxes.iter().filter(|&&sides| next & sides == sides && drawn & sides != sides).count()
            => if closed > 0 { again(next) } else { next };
        gain: closed;
    }
    assert_eq!(Boxes::new(&[0b1111], 4).value().unwrap(), -1);
    assert_eq!(Boxes::new(&[0b000_1111, 0b111_1000], 7).value().unwrap(), 0);
}

#[test]
fn stone_game_viii() {
    game! {
        struct Merge(stones: &[i32]);
        state: i;
        start: 1;
        moves: for j in i + 1..=stones.len() => j;
        gain: sum(stones[..j]);
    }
    assert_eq!(Merge::new(&[-1, 2, -3, 4, -5]).value().unwrap(), 5);
    assert_eq!(Merge::new(&[7, -6, 5, 10, 5, -2, -6]).value().unwrap(), 13);
    assert_eq!(Merge::new(&[-10, -12]).value().unwrap(), -22);
}

#[test]
fn stone_game_ix() {
    game! {
        state: (zeros, ones, twos, total: u8, alice: bool);
        moves:
            if total != 0 => try (zeros - 1, ones, twos, total, !alice),
            if total != 2 => try (zeros, ones - 1, twos, (total + 1) % 3, !alice),
            if total != 1 => try (zeros, ones, twos - 1, (total + 2) % 3, !alice);
        terminal: zeros + ones + twos == 0 => if alice { lose } else { win };
    }
    for (zeros, ones, twos) in (0..100_usize).map(|n| (n / 25, n / 5 % 5, n % 5)) {
        let wins = if zeros % 2 == 0 {
            ones > 0 && twos > 0
        } else {
            ones.abs_diff(twos) > 2
        };
        assert_eq!(
            Game::new().value_at((zeros, ones, twos, 0, true)).unwrap() == Outcome::Win,
            wins
        );
    }
}
