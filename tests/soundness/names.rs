//! Names that rustc resolves differently from their spelling.

use crate::{agree, assert_plan};
use gamedp::{Nimber, game};

macro_rules! games {
    ($input:ident) => {
        game! {
            struct Stencil(piles: &[i32], $input: i32);
            state: (i, j);
            let k = 1;
            moves: left => (i + 1, j), right => (i, j - 1);
            gain: left => piles[i] + k, right => piles[j] + $input;
            terminal: i == j => piles[i];
        }
        game! {
            struct Window(piles: &[i32], $input: usize);
            state: i in 0..=piles.len();
            moves: for k in 1..=40 => try i + k;
            gain: piles[i] + $input;
        }
        game! {
            struct Rays($input: usize);
            state: (a, b);
            moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k), for k in 1..=a.min(b) => try (a - k, b - $input);
            goal: grundy;
        }
    };
}
// With any other name here, all three pass.
games!(k);

fn piles() -> Vec<i32> {
    (0..301).map(|i| i * 7919 % 101 - 30).collect()
}

#[test]
fn stencil() {
    assert_eq!(Stencil::new(&piles(), 50).value_at((0, 299)), Ok(205));
}

#[test]
fn window() {
    assert_eq!(Window::new(&piles(), 50).value_at(0), Ok(10));
}

#[test]
fn rays() {
    assert_eq!(Rays::new(2).value_at((40, 33)), Ok(gamedp::Nimber(27)));
}

macro_rules! hidden_let {
    ($name:ident) => {
        game! {
            struct Outer($name: usize);
            state: n;
            let $name = $name + 1;
            moves: for k in 1..=n if k <= $name => n - k;
            goal: grundy;
        }
    };
}
hidden_let!(k);

macro_rules! apart {
    ($name:ident) => {
        game! {
            struct Apart($name: usize);
            state: n;
            moves: for k in 1..=$name let k = k as u64 => try n - k;
            gain: k;
        }
    };
}
apart!(most);

#[test]
fn a_loop_does_not_hide_the_callers_let() {
    assert_eq!(Outer::new(2).value_at(103), Ok(Nimber(3)));
    assert_plan(Outer::new(2), &["memoized", "`k`"]);
}

#[test]
fn other_games_in_macros_keep_their_plan() {
    assert_plan(Apart::new(40), &["bottom-up"]);
    agree(|| Apart::new(40), [0, 500]);
}

game! {
    #[expect(non_snake_case)]
    struct Capital(K: usize, takes: &[(usize, ())]);
    state: n;
    moves: for &(K, _) in takes for k in 1..=n if k <= K => n - k, if K > 100 => try n - 1;
    goal: grundy;
}

macro_rules! declare {
    ($name:ident = $value:expr) => {
        let $name = $value;
    };
}

game! {
    struct Statement;
    state: n;
    moves: for k in 1..=100_usize => { declare!(k = k.div_ceil(50)); try n - k };
    goal: grundy;
}

game! {
    struct Conditional;
    state: n;
    moves: for k in [1, #[cfg(any())] 2] => try n - k;
    goal: grundy;
}

#[test]
fn a_capitalised_binding() {
    assert_eq!(Capital::new(1, &[(3, ())]).value_at(103), Ok(Nimber(3)));
}

#[test]
fn a_macro_in_a_block() {
    assert_eq!(Statement::new().value_at(2), Ok(Nimber(2)));
}

#[test]
fn a_cfg_in_a_rule() {
    assert_eq!(Conditional::new().value_at(101), Ok(Nimber(1)));
}

game! {
    struct Arms;
    state: n;
    moves: match n { #[cfg(any())] 1 => end(9), #[cfg(test)] 2 => end(5), _ => try n - 1 };
    gain: match n { #[cfg(any())] 1 => 70, _ => 1 };
}

#[test]
fn a_cfg_on_an_arm() {
    assert_eq!(Arms::new().value_at(1), Ok(1));
    assert_eq!(Arms::new().value_at(2), Ok(6));
}
