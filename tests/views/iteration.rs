//! Value iteration and policy iteration, on games whose graphs are random.

use crate::games::*;
use fastrand::Rng;
use gamedp::{ErrorKind, Outcome, Round, Rules, Solver, game};

/// How a move goes on, its two targets, and two scores.
type Arc = (u8, usize, usize, i64, i64);

/// With `cycles`, a move may go anywhere; otherwise only down.
fn graph(seed: u64, cycles: bool, scale: i64) -> Vec<Vec<Arc>> {
    let mut rng = Rng::with_seed(seed);
    let size = rng.usize(1..40);
    let mut node = |n: usize| -> Vec<Arc> {
        let (top, count) = (if cycles { size } else { n }, rng.usize(..5));
        let arc = |_| {
            (
                rng.u8(..9),
                rng.usize(top.saturating_sub(6)..top),
                rng.usize(..top),
                rng.i64(-scale..=scale),
                rng.i64(-scale..=scale),
            )
        };
        (0..count.min(top)).map(arc).collect()
    };
    (0..size).map(&mut node).collect()
}

game! {
    struct Outcomes(arcs: &[Vec<Arc>]);
    state: n;
    moves: for &(way, to, _, score, _) in &arcs[n] => match way {
        0 => again(to),
        1 => end(if score > 0 { win } else if score < 0 { lose } else { draw }),
        _ => to,
    };
    terminal: n % 11 == 3 => draw, stuck => if n % 2 == 0 { lose } else { win };
}

game! {
    struct Endless(arcs: &[Vec<Arc>]);
    state: n;
    moves: for &(way, _, to, score, _) in &arcs[n] => match way {
        0 => again(to),
        1 if score < 0 => end(lose),
        _ => to,
    };
    terminal: forever => draw;
}

game! {
    struct Margins(arcs: &[Vec<Arc>]);
    state: n;
    moves: for &(way, to, _, score, other) in &arcs[n] => match way { 0 => again(to), 1 => end(other), _ => to };
    gain: score;
    terminal: stuck => n;
}

game! {
    struct Both(arcs: &[Vec<Arc>]);
    state: n;
    moves: for &(way, to, _, score, other) in &arcs[n] => match way { 0 => again(to), 1 => end((1, 2)), _ => to };
    gain: (score, other);
    goal: totals;
}

game! {
    struct Sums(arcs: &[Vec<Arc>]);
    state: n;
    moves: for &(way, to, other, _, _) in &arcs[n] => match way { 0 => split(), 1..4 => split(to, other), _ => to };
}

fn both_methods<G: Rules>(
    solver: &mut Solver<G>,
    root: &G::State,
    discount: Option<f64>,
) -> [Vec<Round<G>>; 2] {
    [
        solver.value_iteration(root.clone(), discount),
        solver.policy_iteration(root.clone(), discount),
    ]
    .map(|rounds| rounds.unwrap().collect())
}

fn converges<G: Rules<State = usize>>(game: G, root: usize, seed: u64) {
    let mut solver = game.solver();
    for rounds in both_methods(&mut solver, &root, None) {
        let last = rounds.last().unwrap();
        assert!(
            last.changed().count() == 0 && rounds.len() <= last.positions().len() + 2,
            "seed {seed}"
        );
        for state in last.positions() {
            assert_eq!(
                last.value(state),
                solver.value_at(*state).ok(),
                "seed {seed} at {state}"
            );
            let played = last
                .policy(state)
                .map(|index| solver.moves(*state).unwrap().remove(index));
            assert_eq!(
                played,
                solver.best_move(*state).unwrap(),
                "seed {seed} at {state}"
            );
        }
        for (before, after) in rounds.iter().zip(&rounds[1..]) {
            let differs = |state: &&usize| {
                (before.value(state), before.policy(state))
                    != (after.value(state), after.policy(state))
            };
            assert!(
                after
                    .positions()
                    .iter()
                    .filter(differs)
                    .all(|state| after.changed().any(|own| own == state))
            );
            assert_eq!(after.number(), before.number() + 1);
        }
    }
}

#[test]
fn both_end_at_the_solvers_values_and_moves() {
    for seed in 0..150 {
        let arcs = graph(seed, false, if seed % 2 == 0 { 2 } else { 1 << 56 });
        converges(Outcomes::new(&arcs), arcs.len() - 1, seed);
        converges(Margins::new(&arcs), arcs.len() - 1, seed);
        converges(Both::new(&arcs), arcs.len() - 1, seed);
        converges(Sums::new(&arcs), arcs.len() - 1, seed);
    }
}

#[test]
fn with_cycles_too() {
    for seed in 0..400 {
        converges(Endless::new(&graph(seed, true, 1)), 0, seed);
    }
}

#[test]
fn a_discount_scales_each_next_value() {
    for seed in 0..60 {
        let (arcs, mut values) = (graph(seed, false, 9), Vec::<f64>::new());
        for (n, own) in arcs.iter().enumerate() {
            let next = |&(way, to, _, _, other): &Arc| {
                [0.5 * values[to], other as f64]
                    .get(way as usize)
                    .copied()
                    .unwrap_or(-0.5 * values[to])
            };
            values.push(
                own.iter()
                    .map(|arc| arc.3 as f64 + next(arc))
                    .reduce(f64::max)
                    .unwrap_or(n as f64),
            );
        }
        for rounds in both_methods(
            &mut Margins::new(&arcs).solver(),
            &(arcs.len() - 1),
            Some(0.5),
        ) {
            let last = rounds.last().unwrap();
            last.positions().iter().for_each(|&n| {
                assert_eq!((last.estimate(&n), last.value(&n)), (Some(values[n]), None))
            });
        }
    }
}

#[test]
fn a_discount_keeps_the_sign_of_an_outcome() {
    for seed in 0..100 {
        let arcs = graph(seed, true, 1);
        let mut solver = Endless::new(&arcs).solver();
        for rounds in both_methods(&mut solver, &0, Some(0.9)) {
            let last = rounds.last().unwrap();
            for n in last.positions() {
                let sign = last.estimate(n).unwrap().partial_cmp(&0.0).unwrap();
                assert_eq!(
                    sign,
                    solver.value_at(*n).unwrap().cmp(&Outcome::Draw),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn a_discount_that_means_nothing_is_refused() {
    for discount in [-0.1, 1.5, f64::NAN] {
        assert_eq!(
            Takes::new()
                .solver()
                .value_iteration(5, Some(discount))
                .unwrap_err()
                .kind(),
            ErrorKind::Unsupported
        );
    }
    assert_eq!(
        Kayles::new()
            .solver()
            .policy_iteration(5, Some(0.5))
            .unwrap_err()
            .kind(),
        ErrorKind::Unsupported
    );
}
