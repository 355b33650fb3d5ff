//! Variables with few values, such as the turn.

use crate::agree::{assert_uses, fails_like_the_search, in_any_order, up_to};
use crate::brute::{best_margin, best_outcome, nimber, recurrence};
use crate::scores::row;
use gamedp::__private::Path;
use gamedp::{ErrorKind, game};

#[test]
fn a_turn_flag_on_one_heap() {
    game! {
        struct Partisan(xs: &[i64]);
        state: (n, first: bool);
        moves:
            mine for k in [1, 4] if first && k <= n => (n - k, false),
            theirs for k in [2, 3, 200] if !first && k <= n => (n - k, true);
        gain: xs[n - k];
    }

    for xs in [9, 20_000, 1 << 30].map(|scale| row(2400, -scale..=scale)) {
        let mut values: Vec<[i64; 2]> = Vec::new();
        for n in 0..=2400_usize {
            let best = |takes: &[usize], next: usize| {
                let targets = takes.iter().filter_map(|&k| n.checked_sub(k));
                best_margin(targets.map(|m| xs[m] - values[m][next]))
            };
            values.push([best(&[2, 3, 200], 1), best(&[1, 4], 0)]);
        }
        let states = (0..=2400)
            .step_by(300)
            .flat_map(|n| [(n, false), (n, true)]);
        let brute = |&(n, first): &(usize, bool)| values[n][usize::from(first)];
        in_any_order(|| Partisan::new(&xs), states, brute, &[Path::Table]);
    }
}

#[test]
fn a_question_may_lie_outside_the_few_values() {
    game! {
        struct NoRepeat;
        state: (n, last);
        moves: take for k in 1..=4 if k != last && k <= n => (n - k, k);
        goal: grundy;
    }
    game! {
        struct Numbered;
        state: (n, turn);
        moves: take for k in 1..=3 if k + turn <= n => (n - k, 1 - turn);
    }

    let states = || {
        (0..=900)
            .step_by(100)
            .flat_map(|n| [0, 77, 5, 4, 1].map(|last| (n, last)))
    };
    let brute = recurrence(|(n, last): (usize, usize), value| {
        nimber(
            (1..=n.min(4))
                .filter(|&k| k != last)
                .map(|k| value((n - k, k))),
        )
    });
    assert_uses(&NoRepeat::new(), "small variable");
    in_any_order(NoRepeat::new, states(), brute, &[Path::Table]);

    let kinds = fails_like_the_search(Numbered::new, states());
    assert!(kinds.contains(&None) && kinds.contains(&Some(ErrorKind::Edge)));
}

#[test]
fn a_pass_moves_between_the_small_variables_alone() {
    game! {
        struct Passing(xs: &[i64]);
        state: (n, passes: i8 in -1..=2, first: bool);
        moves:
            take for k in 1..=2 if k <= n && (first || k == 1) => (n - k, passes, !first),
            pass => try (n, passes - 1, !first);
        gain: take => xs[n - k], pass => passes;
    }

    let xs = row(400, -5000..=5000);
    let brute = recurrence(|(n, passes, first): (usize, i8, bool), value| {
        let pass = (passes >= 0).then(|| i64::from(passes) - value((n, passes - 1, !first)));
        let takes = 1..=n.min(1 + usize::from(first));
        best_margin(
            takes
                .map(|k| xs[n - k] - value((n - k, passes, !first)))
                .chain(pass),
        )
    });
    let states = (0..=20).map(|at| (at * 20, at as i8 % 4 - 1, at % 3 == 0));
    in_any_order(
        || Passing::new(&xs),
        states.chain([(400, 2, true)]),
        brute,
        &[Path::Table],
    );
}

#[test]
fn a_turn_flag_beside_windows_and_rays() {
    game! {
        struct Rooks(reach: usize);
        state: (left: bool, a, b);
        moves:
            slide for k in 1..=a.min(reach) if left => (false, a - k, b),
            ray for k in 1..=b if !left => (true, a, b - k),
            step if a > 0 && b > 1 => (!left, a - 1, b - 2);
    }

    for reach in [1, 6, 100] {
        let brute = recurrence(|(left, a, b): (bool, usize, usize), value| {
            let slides = (1..=a.min(reach))
                .filter(|_| left)
                .map(|k| (false, a - k, b));
            let rays = (0..b).filter(|_| !left).map(|b| (true, a, b));
            let step = (a > 0 && b > 1).then(|| (!left, a - 1, b - 2));
            best_outcome(slides.chain(rays).chain(step).map(value))
        });
        let states = up_to((45, 35))
            .into_iter()
            .flat_map(|(a, b)| [(true, a, b), (false, a, b)]);
        in_any_order(|| Rooks::new(reach), states, brute, &[Path::Table]);
    }
}
