//! Arithmetic and indexing everywhere else in a rule.

use crate::{gains, kind, losses, nexts};
use gamedp::{ErrorKind, Outcome, game};

fn same<T>(value: T) -> T {
    value
}

/// The value of one expression of `a`, `b` and `xs`, or the kind of its error.
macro_rules! evaluate {
    (($a:ident: $ty:ty = $left:expr, $b:ident = $right:expr) $($rule:tt)*) => {{
        game! {
            struct Once($a: $ty, $b: $ty);
            state: _n;
            moves: end(same($($rule)*));
            goal: margin;
        }
        Once::new($left, $right).value_at(0).map_err(|error| error.kind())
    }};
}

#[test]
fn operators_fail_as_in_a_debug_build() {
    const FAILS: Result<i64, ErrorKind> = Err(ErrorKind::Arithmetic);
    assert_eq!(evaluate!((a: u8 = 200, b = 55) a + b), Ok(255));
    assert_eq!(evaluate!((a: u8 = 200, b = 56) a + b), FAILS);
    assert_eq!(evaluate!((a: u8 = 2, b = 3) a - b + 1), FAILS);
    assert_eq!(evaluate!((a: i8 = 64, b = 2) a * b), FAILS);
    assert_eq!(evaluate!((a: i8 = -128, b = -1) a / b), FAILS);
    assert_eq!(evaluate!((a: i8 = -7, b = 2) a / b * 10 + a % b), Ok(-31));
    assert_eq!(evaluate!((a: i8 = 1, b = 0) a % b), FAILS);
    assert_eq!(evaluate!((a: i8 = -128, b = 0) -a + b), FAILS);
    assert_eq!(evaluate!((a: u8 = 255, b = 7) a << b), Ok(128));
    assert_eq!(evaluate!((a: u8 = 1, b = 8) a << b), FAILS);
    assert_eq!(evaluate!((a: u8 = 1, b = 2) (a - b) as i64), FAILS);
    assert_eq!(evaluate!((a: u8 = 1, b = 2) a.min(a - b)), FAILS);
    assert_eq!(evaluate!((a: u8 = 1, b = 2) (a - b).min(a)), FAILS);
    assert_eq!(evaluate!((a: u8 = 1, b = 2) [a - b, 0].len()), FAILS);
    assert_eq!(
        evaluate!((a: u8 = 1, b = 2) if a > 0 { a - b } else { 0 }),
        FAILS
    );
}

#[test]
fn casts_and_wrapping_calls_are_ordinary_rust() {
    assert_eq!(evaluate!((a: i32 = 200, b = 100) (a + b) as u8), Ok(44));
    assert_eq!(evaluate!((a: u8 = 1, b = 2) a.wrapping_sub(b)), Ok(255));
    assert_eq!(evaluate!((a: u8 = 1, b = 2) a as i32 - b as i32), Ok(-1));
    assert_eq!(
        evaluate!((a: u8 = 1, b = 2) u8::from(a >= b && a - b > 0)),
        Ok(0)
    );
}

#[test]
fn try_does_not_cover_checked_arithmetic() {
    game! {
        struct Called;
        state: n;
        moves: try same(n - 1);
    }
    game! {
        struct Bound;
        state: n;
        moves: let m = n - 1 => try m;
    }
    assert_eq!(kind(Called::new().value_at(0)), ErrorKind::Arithmetic);
    assert_eq!(kind(Bound::new().value_at(0)), ErrorKind::Arithmetic);
}

#[test]
fn every_clause_is_checked() {
    game! {
        struct Clauses(z: [usize; 7]);
        state: n in 0..=z[0] - 1;
        start: z[1] - 1;
        moves: for k in 0..=z[2] - 1 while z[3] - 1 == k if z[4] - 1 == k => end(win);
        terminal: z[5] - 1 > n;
        key: usize = z[6] - 1 + n;
    }
    assert_eq!(Clauses::new([1; 7]).value().unwrap(), Outcome::Win);
    for clause in 0..7 {
        let error = Clauses::new(std::array::from_fn(|at| usize::from(at != clause)))
            .value()
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Arithmetic);
        assert!(
            error.to_string().contains(&format!("z[{clause}] - 1")),
            "{error}"
        );
    }
}

#[test]
fn indexing_is_checked() {
    game! {
        struct Index(slice: &[i32], array: [i32; 2], owned: Vec<i32>, grid: &Vec<Vec<i32>>);
        let copy: Vec<i32> = slice.to_vec();
        state: (which, at);
        moves: end(match which {
            0 => slice[at],
            1 => array[at],
            2 => owned[at],
            3 => copy[at],
            4 => grid[at][0],
            5 => grid[0][at],
            6 => slice[..=at].len(),
            _ => slice[at..1].len(),
        });
        goal: margin;
    }
    let grid = vec![vec![7, 8], vec![9]];
    let game = Index::new(&[1, 2], [3, 4], vec![5, 6], &grid);
    for (which, value) in [2, 4, 6, 2, 9, 8, 2, 0].into_iter().enumerate() {
        assert_eq!(game.value_at((which, 1)).unwrap(), value);
        assert_eq!(kind(game.value_at((which, 2))), ErrorKind::Index);
    }
}

#[test]
fn an_error_at_an_unreachable_position_is_never_reported() {
    game! {
        state: n in 0..=10_000;
        moves: try n - 2;
        gain: 1 / (n % 2);
        plan: bottom_up;
    }
    assert_eq!(Game::new().value_at(9_999).unwrap(), 1);
    let mut solver = Game::new().solver();
    assert_eq!(kind(solver.value_at(10)), ErrorKind::Arithmetic);
    assert_eq!(solver.value_at(11).unwrap(), 1);
}

#[test]
fn floats_are_ordinary_rust() {
    game! {
        struct Ratio(ratio: f64, weights: &[f32]);
        state: n;
        let root = (n as f64 * ratio + 0.5).sqrt();
        moves: if -root < -1.0 && 1.0 / 0.0 > ratio - 1.0 => (root - 1.0) as usize;
        gain: (weights[0] * 2.0 - -weights[1] % 2.0).round() as i64;
    }
    assert_eq!(nexts(Ratio::new(2.0, &[1.5, 3.0]), 50), [9]);
    assert_eq!(gains(Ratio::new(2.0, &[1.5, 3.0]), 50), [4]);
}

#[test]
fn user_types_keep_their_operators() {
    use std::ops::{Add, Index, Mul, Neg};
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    struct Point(i32, i32);
    impl Add for Point {
        type Output = Self;
        fn add(self, other: Self) -> Self {
            Self(self.0 + other.0, self.1 + other.1)
        }
    }
    impl Mul<i32> for Point {
        type Output = Self;
        fn mul(self, by: i32) -> Self {
            Self(self.0 * by, self.1 * by)
        }
    }
    impl Neg for Point {
        type Output = Self;
        fn neg(self) -> Self {
            self * -1
        }
    }
    struct Board;
    impl Index<Point> for Board {
        type Output = bool;
        fn index(&self, at: Point) -> &bool {
            if at.0 >= 0 && at.1 >= 0 {
                &true
            } else {
                &false
            }
        }
    }
    game! {
        struct Queen(board: Board);
        state: at: Point;
        moves: for way in [Point(1, 0), Point(0, 1), Point(1, 1)] for k in 1.. while board[at + -way * k]
            => at + -way * (k - 1 + 1);
    }
    let row = (0..8).map(|y| Point(3, y));
    assert_eq!(losses(&Queen::new(Board), row), [Point(3, 5)]);
}

#[test]
fn strings_concatenate_and_slice() {
    game! {
        struct Ghost(words: &[&str]);
        state: prefix: String;
        moves:
            add for letter in ["a", "b", "t"] let next = prefix.clone() + letter
                if words.iter().any(|word| word.starts_with(&next)) => next;
        terminal: words.contains(&prefix.as_str()) => win;
    }
    game! {
        struct Erase;
        state: text: String;
        moves: for at in 0..text.len() if &text[at..at + 1] == "x" => text[..at].to_owned() + &text[at + 1..];
    }
    game! {
        struct Grow(tail: String);
        state: text: String;
        let head = text.clone();
        moves: if text.len() < 3 => head + &tail.repeat(2 - 1), if text.is_empty() => String::from("abc") + tail;
    }
    assert_eq!(
        Ghost::new(&["at", "bat"]).value_at(String::new()).unwrap(),
        Outcome::Win
    );
    assert_eq!(
        Ghost::new(&["tab", "bat"]).value_at(String::new()).unwrap(),
        Outcome::Lose
    );
    assert_eq!(nexts(Erase::new(), "axbx".to_owned()), ["abx", "axb"]);
    assert_eq!(
        nexts(Grow::new("z".to_owned()), String::new()),
        ["z", "abcz"]
    );
}

#[test]
fn a_borrowed_operand_is_checked_too() {
    game! {
        struct Borrowed(xs: &[usize]);
        state: n;
        moves: for k in xs => try same(n - k), if n == 9 => same(xs.len() - &n);
    }
    assert_eq!(kind(Borrowed::new(&[1]).value_at(0)), ErrorKind::Arithmetic);
    assert_eq!(kind(Borrowed::new(&[]).value_at(9)), ErrorKind::Arithmetic);
}
