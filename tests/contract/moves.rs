//! Qualifiers and targets.

use crate::{kind, listed, losses, nexts, values};
use gamedp::{ErrorKind, Nimber, Outcome, Target, Totals, game};

#[test]
fn qualifiers_nest_left_to_right() {
    game! {
        state: n;
        moves: go for a in 1..=3 if a != 2 for b in 0..a let k = a + b if k != 4 => try n - k;
    }
    assert_eq!(
        listed(Game::new(), 9),
        ["go a=1 b=0", "go a=3 b=0", "go a=3 b=2"]
    );
    assert_eq!(nexts(Game::new(), 9), [8, 6, 4]);
}

#[test]
fn if_skips_and_while_ends_the_nearest_for() {
    game! {
        state: n;
        moves:
            skip for k in [1, 9, 2] if k <= n => n - k,
            stop for a in 1..=2 for k in [1, 9, 2] while a * k <= n => n - a * k;
    }
    assert_eq!(
        listed(Game::new(), 5),
        ["skip k=1", "skip k=2", "stop a=1 k=1", "stop a=2 k=1"]
    );
}

#[test]
fn while_ends_an_open_range() {
    game! {
        state: n;
        moves: for k in 1.. let square = k * k while square <= n => n - square;
    }
    assert_eq!(
        losses(&Game::new(), 0..23),
        [0, 2, 5, 7, 10, 12, 15, 17, 20, 22]
    );
}

#[test]
fn while_that_fails_at_once_allows_no_later_move() {
    game! {
        struct Rising;
        state: n;
        moves: for k in 1..=5 while k >= 2 => try n - k;
    }
    game! {
        struct Falling;
        state: n;
        moves: for k in (1..=5).rev() while k <= n => n - k;
    }
    assert_eq!(losses(&Rising::new(), 0..8), [0, 1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(losses(&Falling::new(), 0..12), [0, 1, 2, 3, 4, 10]);
}

#[test]
fn for_takes_patterns_and_types() {
    game! {
        struct Pairs(pairs: &[(u8, char)]);
        state: n;
        moves:
            small for k: u8 in 254..=255 => try n - k,
            pair for (at, &(k, tag)) in pairs.iter().enumerate() if tag != 'x' => try n - k - at;
    }
    let game = || Pairs::new(&[(1, 'a'), (2, 'x'), (3, 'b')]);
    assert_eq!(nexts(game(), 300), [46, 45, 299, 295]);
    assert_eq!(
        listed(game(), 9),
        ["pair at=0 k=1 tag='a'", "pair at=2 k=3 tag='b'"]
    );
}

#[test]
fn if_let_skips_what_does_not_match() {
    game! {
        struct Jumps(jumps: &[Option<usize>]);
        state: at;
        moves: jump for k in 1..=2 if let Some(&Some(to)) = jumps.get(at + k) if to > at => to;
    }
    assert_eq!(nexts(Jumps::new(&[None, Some(3), None, None]), 0), [3]);
    assert_eq!(
        losses(&Jumps::new(&[None, Some(3), Some(1), None]), 0..4),
        [1, 2, 3]
    );
}

#[test]
fn a_qualifier_may_shadow_a_state_variable() {
    game! {
        state: n;
        moves: if n > 0 let n = n / 2 => n, for n in 0..n.min(1) => n + n;
        goal: grundy;
    }
    assert_eq!(nexts(Game::new(), 9), [4, 0]);
    assert_eq!(values(&Game::new(), 0..5), [0, 1, 2, 2, 1].map(Nimber));
}

#[test]
fn again_neither_negates_nor_swaps() {
    game! {
        struct Margin;
        state: n;
        moves: try again(n - 1);
        gain: n;
    }
    game! {
        struct Both;
        state: n;
        moves: try again(n - 1);
        gain: (n, 1);
        goal: totals;
    }
    game! {
        struct Plain;
        state: n;
        moves: try again(n - 1);
    }
    assert_eq!(Margin::new().value_at(4).unwrap(), 10);
    assert_eq!(
        Both::new().value_at(4).unwrap(),
        Totals {
            mover: 10,
            opponent: 4
        }
    );
    assert_eq!(losses(&Plain::new(), 0..4), [0, 1, 2, 3]);
}

#[test]
fn end_is_worth_its_value_plus_the_gain_to_the_mover() {
    game! {
        struct Margin;
        state: n;
        moves: cash => end(n - 10);
        gain: 3;
    }
    game! {
        struct Both;
        state: n;
        moves: cash => end((n, 2 * n));
        gain: (1, 2);
        goal: totals;
    }
    game! {
        struct Plain;
        state: n;
        moves: end(match n { 0 => lose, 1 => draw, _ => win });
    }
    assert_eq!(Margin::new().value_at(2).unwrap(), -5);
    assert_eq!(
        Both::new().value_at(5).unwrap(),
        Totals {
            mover: 6,
            opponent: 12
        }
    );
    assert_eq!(
        values(&Plain::new(), 0..3),
        [Outcome::Lose, Outcome::Draw, Outcome::Win]
    );
}

#[test]
fn split_takes_none_several_or_an_iterable() {
    game! {
        state: n;
        let halves = vec![n / 2; 3];
        moves:
            none if n > 0 => split(),
            three if n > 2 => split(1, 2, n - 3),
            many if n > 0 => split(..(0..n).take(3)),
            named if n > 0 => split(..halves),
            borrowed if n > 0 => split(..halves.iter().skip(1)),
            plain => try n - 1;
    }
    let moves = Game::new().solver().moves(3).unwrap();
    let parts = [
        vec![],
        vec![1, 2, 0],
        vec![0, 1, 2],
        vec![1, 1, 1],
        vec![1, 1],
    ];
    assert!(
        moves.iter().map(|found| found.target().clone()).eq(parts
            .map(Target::Split)
            .into_iter()
            .chain([Target::Next(2)]))
    );
    assert!(
        moves
            .iter()
            .map(|found| found.value().0)
            .eq([0, 3, 3, 1, 0, 2])
    );
    assert_eq!(Game::new().value_at(3).unwrap(), Nimber(4));
}

#[test]
fn each_arm_of_if_and_match_is_a_target() {
    game! {
        state: n;
        moves: go for k in 0..5 => match k {
            0 => end(7),
            1 | 2 if n > 4 => again(n - k),
            3 => if n % 2 == 0 { try n - 100 } else if n == 5 { try again(n - 5) } else { end(0) },
            _ => { try n - 4 }
        };
        gain: 1;
    }
    let targets = |n| {
        Game::new()
            .solver()
            .moves(n)
            .unwrap()
            .iter()
            .map(|m| m.target().clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        targets(5),
        [
            Target::End,
            Target::Again(4),
            Target::Again(3),
            Target::Again(0),
            Target::Next(1)
        ]
    );
    assert_eq!(targets(2), [Target::End]);
}

#[test]
fn try_covers_every_arm_and_every_part() {
    game! {
        struct Arms;
        state: n;
        moves: for k in 1..=4 => try if k % 2 == 0 { again(n - k) } else { n - k };
    }
    game! {
        struct Parts;
        state: n;
        moves: try split(n - 1, n - 3);
    }
    assert_eq!(nexts(Arms::new(), 2), [1, 0]);
    assert_eq!(nexts(Parts::new(), 2), []);
    assert_eq!(nexts(Parts::new(), 3), [2, 0]);
}

#[test]
fn try_in_one_arm_does_not_cover_the_other() {
    game! {
        state: n;
        moves: if n > 1 { try n - 5 } else { n - 2 };
    }
    assert_eq!(Game::new().value_at(4).unwrap(), Outcome::Lose);
    assert_eq!(kind(Game::new().value_at(6)), ErrorKind::Edge);
}

#[test]
fn the_gain_of_a_dropped_move_is_not_evaluated() {
    game! {
        struct Row(xs: &[i32]);
        state: n;
        moves: for k in 1..=2 => try n - k;
        gain: xs[n - k];
    }
    assert_eq!(values(&Row::new(&[4, 1]), 0..3), [0, 4, 4]);
}

#[test]
fn special_words_stay_usable_as_names() {
    fn sum(a: usize, b: usize) -> usize {
        a + b
    }
    fn end(n: usize) -> usize {
        n
    }
    game! {
        struct Words(win: usize, lose: usize, draw: usize);
        state: again;
        let split = sum(win, lose);
        moves: end if again >= draw => again - end(split), split => try again - win;
    }
    game! {
        struct Clauses(moves: usize, gain: i64);
        state: (start, key);
        let terminal = start + key;
        moves: state if terminal >= moves for goal in 1..=moves let plan = goal => try (start - plan, key);
        gain: gain;
    }
    assert_eq!(nexts(Words::new(1, 2, 3), 5), [2, 4]);
    assert_eq!(listed(Words::new(1, 2, 3), 5), ["end", "split"]);
    assert_eq!(Clauses::new(2, 7).value_at((2, 0)).unwrap(), 7);
}
