//! Games with `players` on the fast paths, against recurrences in the players' own terms.

use crate::agree::{assert_uses, in_any_order};
use crate::brute::recurrence;
use gamedp::__private::Path;
use gamedp::Player::{self, First, Second};
use gamedp::game;

fn numbers(len: usize, scale: i64) -> Vec<i64> {
    let mut rng = fastrand::Rng::with_seed(len as u64);
    (0..len).map(|_| rng.i64(-scale..=scale)).collect()
}

/// The best of `scores` for the first player, who wants the score high, or for the second.
fn best(mover: Player, scores: impl Iterator<Item = i64>) -> i64 {
    if mover == First {
        scores.max()
    } else {
        scores.min()
    }
    .unwrap_or(0)
}

#[test]
fn a_common_score_in_vector_code() {
    game! {
        struct Ends(xs: &[i64]);
        players: max alice, min bob;
        state: (i in 0..=xs.len(), j in i..=xs.len());
        moves: left => (i + 1, j), right => if bob && xs[i] > 0 { again((i, j - 1)) } else { (i, j - 1) };
        gain: left => xs[i], right => xs[j - 1];
        terminal: i == j => i;
    }
    for scale in [9, 1 << 27, 1 << 45] {
        let xs = numbers(120, scale);
        let brute = recurrence(|(i, j, mover): (usize, usize, Player), value| {
            if i == j {
                return i as i64;
            }
            let next = if mover == Second && xs[i] > 0 {
                mover
            } else {
                !mover
            };
            let scores = [
                xs[i] + value((i + 1, j, !mover)),
                xs[j - 1] + value((i, j - 1, next)),
            ];
            best(mover, scores.into_iter())
        });
        let states =
            [(7, 7), (3, 9), (20, 90), (0, 120)].map(|(i, j)| [(i, j, First), (i, j, Second)]);
        in_any_order(|| Ends::new(&xs), states.concat(), brute, &[Path::Table]);
    }
}

#[test]
fn a_common_score_in_a_sliding_window() {
    game! {
        struct Front(xs: &[i64], most: usize);
        players: max alice, min bob;
        state: i in 0..=xs.len();
        moves: take for k in 1..=most => try i + k;
        gain: sum(xs[i..i + k]) - 3;
    }
    let xs = numbers(400, 1000);
    let brute = recurrence(|(i, mover): (usize, Player), value| {
        let score = |j: usize| xs[i..j].iter().sum::<i64>() - 3 + value((j, !mover));
        best(mover, (i + 1..=400.min(i + 60)).rev().map(score))
    });
    assert_uses(&Front::new(&xs, 60), "sliding window");
    let states = (0..=400)
        .rev()
        .step_by(50)
        .flat_map(|i| [(i, First), (i, Second)]);
    in_any_order(|| Front::new(&xs, 60), states, brute, &[Path::Window]);
}

#[test]
fn a_common_score_in_the_pruned_search() {
    game! {
        struct Tour(costs: &[i64]);
        players: max alice, min bob;
        state: (at, left: u128);
        moves: for to in 0..9 if left >> to & 1 == 1 => (to, left ^ (1 << to));
        gain: costs[9 * at + to];
    }
    let costs = numbers(81, 50);
    let mut brute = recurrence(|(at, left, mover): (usize, u128, Player), value| {
        let open = (0..9).filter(|to| left >> to & 1 == 1);
        best(
            mover,
            open.map(|to| costs[9 * at + to] + value((to, left ^ 1 << to, !mover))),
        )
    });
    let mut solver = Tour::new(&costs).solver().__pruned();
    for state in [(0, 511, First), (3, 511, Second), (8, 255, Second)] {
        assert_eq!(solver.value_at(state), Ok(brute(&state)));
    }
    assert!(solver.__took(Path::Pruned));
}

#[test]
fn the_worst_of_two_intervals_in_vector_code() {
    game! {
        struct Low(costs: &[i64]);
        players: min guesser;
        state: (lo, hi);
        moves: guess for g in lo..hi => worst((lo, g), (g + 1, hi));
        gain: costs[g];
        terminal: hi - lo <= 1 => 2;
    }
    game! {
        struct High(costs: &[i64]);
        players: max guesser;
        state: (lo, hi);
        moves: guess for g in lo..hi => worst((lo, g), (g + 1, hi));
        gain: -costs[g];
        terminal: hi - lo <= 1 => -2;
    }
    for scale in [9, 1 << 27, 1 << 45] {
        let costs = numbers(90, scale);
        let mut brute = recurrence(|(lo, hi): (usize, usize), value| {
            let cost = |g: usize| costs[g] + i64::max(value((lo, g)), value((g + 1, hi)));
            if hi - lo <= 1 {
                2
            } else {
                (lo..hi).map(cost).min().unwrap()
            }
        });
        let states = [(4, 4), (2, 9), (30, 70), (0, 90)];
        in_any_order(|| Low::new(&costs), states, &mut brute, &[Path::Table]);
        in_any_order(
            || High::new(&costs),
            states,
            |at| -brute(at),
            &[Path::Table],
        );
    }
}

#[test]
fn the_worst_of_a_cell_in_the_same_row() {
    game! {
        struct Eggs;
        players: min tester;
        state: (eggs, floors);
        moves: drop for x in 1..=floors => worst((eggs - 1, x - 1), (eggs, floors - x));
        gain: 1;
        terminal: floors == 0 => 0, eggs == 1 => floors;
    }
    // So many drops tell apart as many floors as there are ways to break 1 to `eggs` eggs in them.
    let brute = |&(eggs, floors): &(usize, usize)| {
        let mut covered = vec![0; eggs + 1];
        let mut drops = 0;
        while covered[eggs] < floors {
            (1..=eggs)
                .rev()
                .for_each(|left| covered[left] += covered[left - 1] + 1);
            drops += 1;
        }
        drops
    };
    let states = [(1, 2), (2, 6), (3, 14), (2, 100), (4, 200)];
    in_any_order(Eggs::new, states, brute, &[]);
}

#[test]
fn named_players_get_the_plan_of_a_turn_kept_by_hand() {
    game! {
        struct Named(xs: &[i64]);
        players: alice, bob;
        state: i in 0..=xs.len();
        moves: one => try i + 1, two if bob => try i + 2;
        gain: xs[i];
    }
    game! {
        struct ByHand(xs: &[i64]);
        state: (i in 0..=xs.len(), bob: bool);
        moves: one => try (i + 1, !bob), two if bob => try (i + 2, !bob);
        gain: xs[i];
    }
    let by_hand = ByHand::new(&[]).plan().to_string();
    assert_eq!(
        Named::new(&[]).plan().to_string(),
        by_hand.replace("bob", "turn")
    );
}
