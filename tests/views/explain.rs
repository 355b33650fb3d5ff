//! `.explain`.

use crate::games::*;
use gamedp::{ErrorKind, Rules, game};

#[track_caller]
fn says<G: Rules>(game: G, state: G::State, parts: &[&str]) {
    let text = game.solver().explain(state).unwrap().to_string();
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[test]
fn a_margin_in_full() {
    let text = "\
V(i, j) = piles[i]  if i == j
V(i, j) = max of
  left:   piles[i] - V(i + 1, j)
  right:  piles[j] - V(i, j - 1)

At (i, j) = (0, 1), where > marks the best move:
  move   guard  target  gain  next  yields
  left   -      (1, 1)    -2     7      -9
> right  -      (0, 0)     7    -2       9
V(0, 1) = max(-2 - 7, 7 - (-2)) = 9";
    assert_eq!(
        Stones::new(&[-2, 7])
            .solver()
            .explain((0, 1))
            .unwrap()
            .to_string(),
        text
    );
}

#[test]
fn an_ending_names_its_entry() {
    game! {
        state: n;
        moves: if n > 5 => n - 1;
        terminal: n == 9 => draw, n % 2 == 1 => if n > 10 { win } else { lose }, stuck => win;
    }
    says(
        Game::new(),
        9,
        &["V(9) = draw, by the terminal entry `n == 9 => draw`"],
    );
    says(
        Game::new(),
        11,
        &["V(11) = win, by the terminal entry `n % 2 == 1 => if n > 10 { win } else { lose }`"],
    );
    says(
        Game::new(),
        4,
        &[
            "`if n > 5` does not hold",
            "V(4) = win, by the terminal entry `stuck => win`",
        ],
    );
    says(Takes::new(), 0, &["V(0) = lose: there is no move"]);
}

#[test]
fn a_dropped_move_says_why() {
    game! {
        state: i in 0..=9;
        moves: step for k in 1..=1_000_000_000_000_000_000 => try i + k, back if i == 20 => i;
        plan: memoized;
    }
    says(
        Game::new(),
        8,
        &[
            "step k=2  -",
            "dropped by `try`: `i` = 10 is outside its range `0..=9`",
            "other tries of `step`",
        ],
    );
    says(
        Kayles::new(),
        3,
        &["bowl k=2 a=2", "`n` = -1 is below zero", "> bowl k=1 a=1"],
    );
}

#[test]
fn each_goal_has_its_operator() {
    game! {
        state: (n, rich: bool);
        moves: take => try (n - 1, !rich), keep if rich => again((n, false)), quit => end((1, 2));
        gain: take => 4, _ => (0, 1);
        goal: totals;
    }
    says(
        Game::new(),
        (1, true),
        &[
            "4 + swap V(n - 1, !rich)",
            "max(4 + swap(1, 3), (0, 1) + (7, 1), (0, 1) + (1, 2))",
        ],
    );
    says(
        Takes::new(),
        4,
        &[
            "not V(n - k)",
            "V(4) = any(not win, not win, not lose) = win",
            "> take k=4",
        ],
    );
    says(
        Kayles::new(),
        2,
        &[
            "V(a) ^ V(n - k - a)",
            "V(2) = mex(*0 ^ *1, *1 ^ *0, *0 ^ *0) = *2",
        ],
    );
    says(
        Ring::new(),
        1,
        &["V(1) = any(not draw) = draw: neither player can force a win"],
    );
}

#[test]
fn many_moves_are_cut_but_the_best_one_is_shown() {
    game! {
        state: n;
        moves: take for k in 1..=n => n - k;
        goal: grundy;
    }
    says(
        Game::new(),
        500,
        &[
            "> take k=500",
            "(cut: only the first 100 moves",
            "...) = *500",
        ],
    );
    says(
        Kayles::new(),
        usize::MAX / 4,
        &["(cut: only the first 100 moves"],
    );
}

#[test]
fn a_fault_is_an_error() {
    assert_eq!(
        Stones::new(&[1])
            .solver()
            .explain((0, 3))
            .unwrap_err()
            .kind(),
        ErrorKind::Index
    );
}
