//! The four goals, their defaults and their value types.

use crate::{kind, losses, values};
use gamedp::{ErrorKind, Nimber, Outcome, Totals, game, mex};

#[test]
fn an_outcome_is_the_best_of_the_negated_next_values() {
    game! {
        struct Choice(ends: &[Outcome]);
        state: at;
        moves: for to in 0..ends.len() => to;
        terminal: at < ends.len() => ends[at];
    }
    use Outcome::{Draw, Lose, Win};
    for (ends, value) in [
        (&[][..], Lose),
        (&[Win], Lose),
        (&[Win, Draw], Draw),
        (&[Draw, Lose, Win], Win),
    ] {
        assert_eq!(Choice::new(ends).value_at(9).unwrap(), value);
    }
}

#[test]
fn an_omitted_value_and_a_stuck_position_are_worth_the_same() {
    macro_rules! ends {
        ($goal:ident) => {{
            game! {
                state: n;
                moves: try n - 1;
                terminal: n == 5;
                goal: $goal;
            }
            values(&Game::new(), [0, 5])
        }};
    }
    assert_eq!(ends!(outcome), [Outcome::Lose; 2]);
    assert_eq!(ends!(margin), [0; 2]);
    assert_eq!(
        ends!(totals),
        [Totals {
            mover: 0,
            opponent: 0
        }; 2]
    );
    assert_eq!(ends!(grundy), [Nimber(0); 2]);
}

#[test]
fn a_margin_may_be_forced_below_zero() {
    game! {
        state: n;
        moves: for k in 1..=2 => try n - k;
        gain: -10 * k;
    }
    assert_eq!(values(&Game::new(), 0..5), [0, -10, 0, -10, 0]);
}

#[test]
fn a_tie_under_totals_goes_against_the_opponent() {
    game! {
        struct Offers(offers: &[(i32, i32)]);
        state: n;
        moves: offer for at in 0..offers.len() => try n - 1;
        gain: offers[at];
        goal: totals;
    }
    let mut solver = Offers::new(&[(4, -9), (5, 7), (5, 6), (5, 6), (5, 8)]).solver();
    assert_eq!(
        solver.value_at(1).unwrap(),
        Totals {
            mover: 5,
            opponent: 6
        }
    );
    assert_eq!(
        solver.value_at(2).unwrap(),
        Totals {
            mover: 11,
            opponent: 11
        }
    );
    let best = solver.best_move(1).unwrap().unwrap();
    assert_eq!((best.arg("at"), best.gain()), (Some(2), 5));
    assert_eq!(
        [0, 1].map(|n| solver.outcome_at(n).unwrap()),
        [Outcome::Draw, Outcome::Lose]
    );
}

#[test]
fn a_terminal_total_is_a_pair_or_the_movers_part() {
    game! {
        state: n;
        moves: n - 2;
        terminal: n == 0 => 7, n == 1 => (1, 2);
        goal: totals;
    }
    let expected =
        [(7, 0), (1, 2), (0, 7), (2, 1)].map(|(mover, opponent)| Totals { mover, opponent });
    assert_eq!(values(&Game::new(), 0..4), expected);
}

#[test]
fn totals_overflow_is_an_error_but_their_difference_is_not() {
    game! {
        state: n;
        moves: try again(n - 1);
        gain: (i64::MAX, i64::MIN);
        goal: totals;
    }
    assert_eq!(Game::new().solver().outcome_at(1).unwrap(), Outcome::Win);
    assert_eq!(kind(Game::new().value_at(2)), ErrorKind::Arithmetic);
}

#[test]
fn grundy_values_may_be_large() {
    game! {
        state: n;
        moves: for left in 0..n => left;
        terminal: n == 0 => 0, n == 999 => lose;
        goal: grundy;
    }
    assert_eq!(
        values(&Game::new(), [63, 64, 65, 256, 300]),
        [63, 64, 65, 256, 300].map(Nimber)
    );
    assert_eq!(Game::new().value_at(999).unwrap(), Nimber(0));
}

#[test]
fn stuck_applies_last_wherever_it_is_written() {
    game! {
        struct Misere;
        state: n;
        moves: for k in 1..=3 => try n - k;
        terminal: stuck => win;
    }
    game! {
        struct Penalty;
        state: n;
        let left = 10 * n;
        moves: try n - 3;
        terminal: stuck => left, n == 1 => -1;
        goal: margin;
    }
    assert_eq!(losses(&Misere::new(), 0..12), [1, 5, 9]);
    assert_eq!(values(&Penalty::new(), 0..6), [0, -1, 20, 0, 1, -20]);
}

#[test]
fn value_types() {
    assert!(Outcome::Lose < Outcome::Draw && Outcome::Draw < Outcome::Win);
    assert_eq!((Nimber(5) ^ Nimber(3)).to_string(), "*6");
    assert_eq!(mex([]), 0);
    assert_eq!(mex([3, 0, 0, u32::MAX, 1]), 2);
    assert_eq!(mex((0..1000).rev()), 1000);
    assert_eq!(mex((0..1000).filter(|&value| value != 640)), 640);
}
