//! The header, `let`, `state`, `start`, `gain`, `terminal`, `key` and `plan`.

use crate::{gains, kind, losses, nexts, values};
use gamedp::{ErrorKind, Nimber, Outcome, Target, game};
use std::cell::{Cell, RefCell};

#[test]
fn state_and_moves_are_enough() {
    game! {
        state: n;
        moves: take for k in [1, 3, 4] if k <= n => n - k;
    }
    assert_eq!(losses(&Game::new(), 0..17), [0, 2, 7, 9, 14, 16]);
}

#[test]
fn clauses_come_in_any_order() {
    game! {
        struct Ends(piles: &[i32]);
        plan: memoized;
        terminal: i == j => piles[i];
        goal: margin;
        gain: right => piles[j], left => piles[i];
        start: (0, last);
        let last = piles.len() - 1;
        moves: left => (i + 1, j), right => (i, j - 1);
        state: (i, j);
    }
    assert_eq!(Ends::new(&[5, 3, 4, 5]).start().unwrap(), (0, 3));
    assert_eq!(Ends::new(&[5, 3, 4, 5]).value().unwrap(), 1);
}

#[test]
fn the_header_takes_attributes_and_a_visibility() {
    mod inner {
        gamedp::game! {
            /// Take up to `most`.
            #[derive(Clone, Copy, Debug, PartialEq)]
            pub(super) struct Take(most: usize,);
            state: n;
            moves: for k in 1..=most => try n - k;
        }
    }
    let game = inner::Take::new(2);
    assert_eq!(game.solver().value_at(6).unwrap(), Outcome::Lose);
    assert_eq!(game, inner::Take::new(2));
    assert_ne!(game, inner::Take::new(3));
}

#[test]
fn a_game_with_sums_and_borrows_can_be_cloned() {
    game! {
        #[derive(Clone, Debug)]
        struct Row(xs: &[i32]);
        state: i in 0..=xs.len();
        moves: try i + 2;
        gain: sum(xs[i..i + 2]);
    }
    let game = Row::new(&[1, 2, 3, 4]);
    assert_eq!(game.clone().solver().value_at(0).unwrap(), -4);
    assert_eq!(game.value_at(2).unwrap(), 7);
}

#[test]
fn a_let_above_state_runs_once_in_new() {
    fn squares(calls: &Cell<u32>, top: usize) -> Vec<usize> {
        calls.set(calls.get() + 1);
        (1..=top).map(|k| k * k).collect()
    }
    game! {
        struct Squares(calls: &Cell<u32>, root: usize);
        let top = root + 1;
        let takes: Vec<usize> = squares(calls, top);
        let count = takes.len();
        state: n;
        moves: for at in 0..count => try n - takes[at];
    }
    let calls = Cell::new(0);
    let game = Squares::new(&calls, 4);
    assert_eq!(calls.get(), 1);
    assert_eq!(losses(&game, 0..23), [0, 2, 5, 7, 10, 12, 15, 17, 20, 22]);
    assert_eq!(calls.get(), 1);
}

#[test]
fn a_let_may_shadow_an_input() {
    game! {
        struct Sorted(xs: &[i32]);
        let xs: Vec<i32> = { let mut xs = xs.to_vec(); xs.sort_by(|a, b| b.cmp(a)); xs };
        state: i in 0..=xs.len();
        moves: try i + 1;
        gain: xs[i];
    }
    assert_eq!(Sorted::new(&[1, 9, 4]).value_at(0).unwrap(), 6);
}

fn note(log: &RefCell<Vec<&'static str>>, what: &'static str) -> usize {
    log.borrow_mut().push(what);
    1
}

#[test]
fn a_position_is_evaluated_in_the_documented_order() {
    game! {
        struct Logged(log: &RefCell<Vec<&'static str>>);
        state: n;
        let late = note(log, "late let");
        let paid = note(log, "gain's let");
        let early = note(log, "early let");
        moves:
            first if note(log, "guard") == 1 => end(note(log, "target")),
            second if note(log, "second guard") == 1 => end(late);
        gain: first => note(log, "gain") + paid, second => 0;
        terminal: note(log, "terminal") == n, early == n;
        plan: memoized;
    }
    let log = RefCell::default();
    assert_eq!(Logged::new(&log).value_at(0).unwrap(), 3);
    let order = [
        "terminal",
        "early let",
        "gain's let",
        "guard",
        "target",
        "gain",
        "late let",
        "second guard",
    ];
    assert_eq!(log.take(), order);
    assert_eq!(Logged::new(&log).value_at(1).unwrap(), 0);
    assert_eq!(log.take(), ["terminal"]);
}

#[test]
fn a_let_below_state_comes_before_the_guards_of_its_move() {
    game! {
        state: n;
        let less = n - 1;
        let twice = less * 2;
        moves: if n > 0 => twice / 2;
    }
    assert_eq!(kind(Game::new().value_at(0)), ErrorKind::Arithmetic);
}

#[test]
fn a_shadowed_let_is_not_mentioned() {
    game! {
        state: n;
        let k = 10 / n;
        moves: for k in 1..=n => n - k;
        terminal: stuck => win, [n].iter().any(|k| *k < 1), k == 1;
    }
    assert_eq!(losses(&Game::new(), 0..12), [0, 6, 7, 8, 9, 10]);
}

#[test]
fn a_let_named_only_in_a_format_string_is_mentioned() {
    game! {
        state: n;
        let double = 2 * n;
        moves: try n - 1;
        terminal: format!("{double}").len() == 1;
    }
    assert_eq!(losses(&Game::new(), 3..8), [3, 4, 6]);
}

#[test]
fn a_let_below_state_takes_any_pattern() {
    struct Digits {
        tens: usize,
        ones: usize,
    }
    game! {
        state: n;
        let Digits { tens, ones } = Digits { tens: n / 10, ones: n % 10 };
        let [low, high] = [tens.min(ones), tens.max(ones)];
        let high = high + 1;
        moves: try n - low - 1, try n - high;
    }
    assert_eq!(nexts(Game::new(), 72), [69, 64]);
}

#[test]
fn a_gain_covers_moves_by_name_or_by_default() {
    game! {
        state: n;
        moves: one => try n - 1, many for k in 2..=3 let bonus = 10 * k => try n - k, try n - 4, one => try n - 5;
        gain: many => k + bonus, one => -1, _ => n;
    }
    assert_eq!(gains(Game::new(), 7), [-1, 22, 33, 7, -1]);
}

#[test]
fn the_first_true_terminal_entry_ends_the_game() {
    game! {
        state: n;
        moves: n - 1;
        gain: 1;
        terminal: n % 6 == 0 => 60, n % 2 == 0 => 20, n % 3 == 0;
    }
    assert_eq!(values(&Game::new(), 0..7), [60, -59, 20, 0, 20, -19, 60]);
}

#[test]
fn equal_keys_share_an_entry_and_moves_stay_real() {
    fn counted(seen: &Cell<u32>) -> bool {
        seen.set(seen.get() + 1);
        false
    }
    game! {
        struct Nim(seen: &Cell<u32>);
        state: (a, b);
        let (low, high) = (a.min(b), a.max(b));
        moves: first for k in 1..=a => (a - k, b), second for k in 1..=b => (a, b - k);
        terminal: counted(seen);
        key: (usize, usize) = (low, high);
        goal: grundy;
    }
    let seen = Cell::new(0);
    assert!(Nim::new(&seen).plan().to_string().contains("memoized"));
    let mut solver = Nim::new(&seen).solver();
    assert_eq!(solver.value_at((9, 5)).unwrap(), Nimber(12));
    let before = seen.get();
    assert_eq!(solver.value_at((5, 9)).unwrap(), Nimber(12));
    // A debug build compares the two positions, and solves neither.
    assert_eq!(
        seen.get(),
        before + if cfg!(debug_assertions) { 2 } else { 0 }
    );
    assert_eq!(
        solver.best_move((9, 5)).unwrap().unwrap().target(),
        &Target::Next((5, 5))
    );
    assert_eq!(
        solver.best_move((5, 9)).unwrap().unwrap().to_string(),
        "second k=4"
    );
}

#[test]
fn a_key_may_drop_a_variable() {
    game! {
        state: (n, history: Vec<usize>);
        moves: take for k in 1..=3 => try (n - k, [&history[..], &[k]].concat());
        key: usize = n;
    }
    let line = Game::new()
        .solver()
        .position_limit(10_000)
        .line((101, vec![]))
        .unwrap();
    assert_eq!(line.len(), 51);
    assert_eq!(line[2].target(), &Target::Next((96, vec![1, 1, 3])));
}

#[test]
fn a_plan_can_be_forced() {
    macro_rules! planned {
        ($name:ident, $plan:ident) => {
            game! {
                struct $name;
                state: n;
                moves: for k in 1..=2 => try n - k;
                gain: k;
                plan: $plan;
            }
        };
    }
    planned!(Up, bottom_up);
    planned!(Down, memoized);
    assert!(Up::new().plan().to_string().contains("bottom-up"));
    assert!(Down::new().plan().to_string().contains("memoized"));
    assert!(!Down::new().plan().to_string().contains("bottom-up"));
    assert_eq!(values(&Up::new(), 0..6), [0, 1, 2, 1, 0, 1]);
    assert_eq!(values(&Down::new(), 0..6), [0, 1, 2, 1, 0, 1]);
}

#[test]
fn your_functions_see_only_reachable_positions() {
    fn even(n: usize) -> usize {
        assert!(n.is_multiple_of(2), "{n} is unreachable");
        n
    }
    game! {
        struct Function;
        state: n;
        moves: try n - 2;
        gain: even(n);
    }
    game! {
        struct Closure;
        state: n;
        moves: try n - 2;
        gain: [n].iter().map(|n| n / (1 - n % 2)).sum::<usize>();
    }
    game! {
        struct Method;
        state: n;
        moves: try n - 2;
        gain: n.checked_div(1 - n % 2).unwrap();
    }
    assert_eq!(Function::new().value_at(10).unwrap(), 6);
    assert_eq!(Closure::new().value_at(10).unwrap(), 6);
    assert_eq!(Method::new().value_at(10).unwrap(), 6);
}
