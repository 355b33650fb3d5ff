//! Where a game may stand, and which items it sees.

use crate::{losses, nexts};
use gamedp::{Outcome, game};

#[test]
fn a_game_sees_items_and_not_local_variables() {
    const TAKES: [usize; 2] = [1, 4];
    static BONUS: &[usize] = &[0];
    let most = 100;
    game! {
        struct Local(most: usize);
        state: n;
        moves: for k in TAKES if k <= most => try n - k - BONUS[0] - self::zero();
    }
    assert_eq!(losses(&Local::new(most), 0..8), [0, 2, 5, 7]);
    assert_eq!(losses(&Local::new(1), 0..8), [0, 2, 4, 6]);
}

fn zero() -> usize {
    0
}

#[test]
fn a_rule_may_ask_another_game() {
    game! {
        struct Inner;
        state: n;
        moves: for k in 1..=2 => try n - k;
    }
    game! {
        struct Outer(inner: &Inner);
        state: n;
        moves: for to in 0..n if inner.value_at(to).unwrap() == Outcome::Lose => to;
    }
    assert_eq!(nexts(Outer::new(&Inner::new()), 8), [0, 3, 6]);
}

#[test]
fn every_kind_of_fragment_passes_through_a_macro() {
    macro_rules! subtraction {
        ($(#[$meta:meta])* $vis:vis $name:ident, $n:ident: $ty:ty, $pat:pat, $k:ident, $stop:literal, $($take:expr),+) => {
            game! {
                $(#[$meta])*
                $vis struct $name;
                state: $n: $ty;
                moves: $(for $pat in [($take, ())] => try $n - $k),+;
                terminal: $n == $stop;
            }
        };
    }
    subtraction!(#[derive(Clone)] pub Small, n: u8, (k, _), k, 3, 1, 1 + 1);
    subtraction!(Large, heap: u64, (k, ()), k, 0, 2);
    assert_eq!(losses(&Small::new().clone(), 0..8), [0, 3, 6]);
    assert_eq!(losses(&Large::new(), 0..6), [0, 1, 4, 5]);
}

#[test]
fn a_macro_may_supply_a_whole_target_or_range() {
    macro_rules! with {
        ($n:ident, $range:expr, $target:expr, $stuck:expr) => {
            game! {
                state: $n in $range;
                moves: try $target;
                terminal: stuck => $stuck;
            }
        };
    }
    with!(n, 2..=9, again(n - 3 + 1), win);
    assert_eq!(nexts(Game::new(), 4), [2]);
    assert_eq!(Game::new().value_at(9).unwrap(), Outcome::Win);
}

#[test]
fn a_macros_own_names_do_not_capture_the_callers() {
    macro_rules! with_input {
        ($input:ident) => {
            game! {
                struct Hygienic($input: usize);
                state: n;
                moves: for k in 1..=2 => try n - k * $input;
                gain: 1;
            }
        };
    }
    with_input!(k);
    assert_eq!(nexts(Hygienic::new(10), 25), [15, 5]);
    assert_eq!(Hygienic::new(10).value_at(25).unwrap(), 1);
}

#[test]
fn the_users_items_may_shadow_the_prelude() {
    #[expect(dead_code)]
    mod hostile {
        pub struct Result;
        pub struct Option;
        pub struct Vec;
        pub struct Ok;
        pub struct Err;
        pub struct Some;
        pub struct None;
        pub struct Outcome;
        pub trait Clone {}
        mod std {}
        mod core {}

        ::gamedp::game! {
            pub struct Ends(xs: &[i32]);
            state: (i in 0..=xs.len(), j in i..=xs.len());
            start: (0, xs.len());
            moves: left => try (i + 1, j), right => try (i, j - 1);
            gain: left => xs[i], right => sum(xs[j - 1..j]);
        }
        ::gamedp::game! {
            pub struct Parts;
            state: n;
            moves: if n > 0 => split(..0..n);
        }
    }
    assert_eq!(hostile::Ends::new(&[5, 3, 4, 5]).value().unwrap(), 1);
    assert_eq!(hostile::Parts::new().value_at(2).unwrap().0, 0);
}

#[test]
fn a_game_type_takes_methods_of_its_own() {
    game! {
        struct Take(most: usize);
        state: r#type;
        moves: r#move for r#in in 1..=most => try r#type - r#in;
    }
    impl Take {
        fn advice(self, n: usize) -> String {
            self.solver().best_move(n).unwrap().unwrap().to_string()
        }
    }
    assert_eq!(Take::new(3).advice(6), "move in=2");
}
