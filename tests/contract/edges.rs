//! Zero and declared ranges, with and without `try`.

use crate::{kind, losses, nexts, values};
use gamedp::{ErrorKind, Nimber, Outcome, game};

#[test]
fn a_move_never_vanishes_unasked() {
    game! {
        state: n;
        moves: n - 2;
        terminal: n == 0;
    }
    let error = Game::new().value_at(3).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Edge);
    assert!(
        error.to_string().contains("guard") && error.to_string().contains("try"),
        "{error}"
    );
    assert_eq!(Game::new().value_at(4).unwrap(), Outcome::Lose);
}

#[test]
fn every_question_tests_its_position() {
    game! {
        struct Fenced(first: usize);
        state: n in 2..6;
        start: first;
        moves: try n - 1;
        goal: grundy;
    }
    for outside in [0, 1, 6, usize::MAX] {
        let game = Fenced::new(outside);
        assert_eq!(kind(game.start()), ErrorKind::Edge);
        assert_eq!(kind(game.value()), ErrorKind::Edge);
        assert_eq!(kind(game.value_at(outside)), ErrorKind::Edge);
        let mut solver = game.solver();
        assert_eq!(solver.value_at(5).unwrap(), Nimber(1));
        assert_eq!(kind(solver.value_at(outside)), ErrorKind::Edge);
        assert_eq!(kind(solver.outcome_at(outside)), ErrorKind::Edge);
        assert_eq!(kind(solver.moves(outside)), ErrorKind::Edge);
        assert_eq!(kind(solver.best_move(outside)), ErrorKind::Edge);
        assert_eq!(kind(solver.line(outside)), ErrorKind::Edge);
        assert_eq!(kind(solver.sum_of([3, outside])), ErrorKind::Edge);
        assert_eq!(kind(solver.solve_once(outside)), ErrorKind::Edge);
    }
}

#[test]
fn ranges_may_be_open_at_either_end() {
    game! {
        struct From;
        state: n: i32 in -3..;
        moves: try n - 1;
    }
    game! {
        struct Below;
        state: n in ..4;
        moves: try n + 1;
    }
    game! {
        struct UpTo;
        state: n: i8 in ..=4;
        moves: try n + 1;
    }
    assert_eq!(losses(&From::new(), -3..3), [-3, -1, 1]);
    assert_eq!(losses(&Below::new(), 0..4), [1, 3]);
    assert_eq!(UpTo::new().value_at(-128).unwrap(), Outcome::Lose);
}

#[test]
fn a_range_may_use_inputs_lets_and_earlier_variables() {
    game! {
        struct Wedge(xs: &[u8]);
        let n = xs.len();
        state: (i in 0..=n, j in i..=n, k in 0..=j - i);
        moves: try (i + 1, j, k), try (i, j - 1, k), try (i, j, k + 1);
    }
    let game = || Wedge::new(&[0; 4]);
    assert_eq!(nexts(game(), (1, 3, 1)), [(2, 3, 1), (1, 2, 1), (1, 3, 2)]);
    assert_eq!(nexts(game(), (1, 3, 2)), []);
    assert_eq!(nexts(game(), (0, 0, 0)), []);
    assert_eq!(kind(game().value_at((3, 2, 0))), ErrorKind::Edge);
    assert_eq!(game().value_at((0, 4, 1)).unwrap(), Outcome::Win);
}

#[test]
fn an_empty_range_has_no_position() {
    game! {
        struct Row(len: usize);
        state: i in 0..len;
        moves: try i + 1;
    }
    assert_eq!(kind(Row::new(0).value_at(0)), ErrorKind::Edge);
}

#[test]
fn a_range_is_tested_on_the_exact_result() {
    game! {
        struct Tried;
        state: n: u8 in 0..=255;
        moves: try n + 100;
    }
    game! {
        struct Plain;
        state: n: u8 in 0..=255;
        moves: n + 100;
    }
    game! {
        struct Huge;
        state: n: u64 in 1..=u64::MAX;
        moves: try n * 1_000_000;
    }
    assert_eq!(
        losses(&Tried::new(), [55, 56, 155, 156, 255]),
        [55, 156, 255]
    );
    assert_eq!(kind(Plain::new().value_at(200)), ErrorKind::Edge);
    assert_eq!(Huge::new().value_at(1).unwrap(), Outcome::Win);
}

#[test]
fn a_range_of_another_variable_is_tested_before_an_overflow() {
    game! {
        state: (score: u8, turn in 0..=1);
        moves: try (score + 200, turn + 1);
    }
    assert_eq!(Game::new().value_at((0, 0)).unwrap(), Outcome::Win);
    assert_eq!(kind(Game::new().value_at((100, 0))), ErrorKind::Arithmetic);
}

#[test]
fn a_signed_variable_has_no_edge_at_zero() {
    game! {
        struct Overshoot;
        state: n: i32;
        moves: for k in [2, 5] => n - k;
        terminal: n <= 0 => n;
        goal: margin;
    }
    game! {
        struct Bottomless;
        state: n: i8;
        moves: try n - 50;
    }
    assert_eq!(values(&Overshoot::new(), -1..5), [-1, 0, 4, 3, 2, 1]);
    assert_eq!(kind(Bottomless::new().value_at(0)), ErrorKind::Arithmetic);
}

#[test]
fn a_whole_position_from_a_function_meets_the_edges() {
    fn step(i: usize, j: usize) -> (usize, usize) {
        (j, i + j)
    }
    game! {
        state: (i, j in 0..10);
        moves: try step(i, j);
    }
    assert_eq!(Game::new().solver().line((1, 1)).unwrap().len(), 4);
}

#[test]
fn a_range_may_be_a_value_or_of_another_type() {
    game! {
        struct Given(span: std::ops::Range<usize>);
        state: n in span.clone();
        moves: try n - 1;
    }
    game! {
        struct Letters;
        state: letter: char in 'a'..='e';
        moves: try (letter as u8 + 1) as char;
    }
    assert_eq!(losses(&Given::new(3..8), 3..8), [3, 5, 7]);
    assert_eq!(losses(&Letters::new(), 'a'..='e'), ['a', 'c', 'e']);
}

#[test]
fn the_largest_values_of_a_type_are_positions() {
    game! {
        struct Top;
        state: n: u64 in u64::MAX - 9..=u64::MAX;
        moves: try n + 1;
        gain: 1;
    }
    game! {
        struct Bottom;
        state: n: i64 in i64::MIN..=i64::MIN + 9;
        moves: try n - 1;
        gain: 1;
    }
    assert_eq!(values(&Top::new(), u64::MAX - 3..=u64::MAX), [1, 0, 1, 0]);
    assert_eq!(
        values(&Bottom::new(), i64::MIN..=i64::MIN + 3),
        [0, 1, 0, 1]
    );
}
