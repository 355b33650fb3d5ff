//! The pieces of the brute forces.

use gamedp::{Nimber, Outcome, Totals};
use std::collections::HashMap;
use std::hash::Hash;

/// The function that `rule` defines, where `rule` recurses through its second argument.
pub fn recurrence<S: Copy + Eq + Hash, V: Copy>(
    rule: impl Fn(S, &mut dyn FnMut(S) -> V) -> V,
) -> impl FnMut(&S) -> V {
    fn solve<S: Copy + Eq + Hash, V: Copy>(
        rule: &impl Fn(S, &mut dyn FnMut(S) -> V) -> V,
        known: &mut HashMap<S, V>,
        state: S,
    ) -> V {
        if let Some(&value) = known.get(&state) {
            return value;
        }
        let value = rule(state, &mut |next| solve(rule, known, next));
        known.insert(state, value);
        value
    }
    let mut known = HashMap::new();
    move |&state| solve(&rule, &mut known, state)
}

pub fn least_absent(values: impl IntoIterator<Item = u32>) -> u32 {
    let values: Vec<u32> = values.into_iter().collect();
    (0..=u32::MAX)
        .find(|value| !values.contains(value))
        .unwrap()
}

pub fn win_if(wins: bool) -> Outcome {
    if wins { Outcome::Win } else { Outcome::Lose }
}

/// The best of some `(mover, opponent)` pairs.
pub fn best_totals(options: impl IntoIterator<Item = (i64, i64)>) -> Totals {
    let best = options
        .into_iter()
        .max_by_key(|&(mover, opponent)| (mover, -opponent));
    let (mover, opponent) = best.unwrap_or((0, 0));
    Totals { mover, opponent }
}

/// The value of the interval `0..=n - 1`; `join` gets `i`, `j` and the values without `i` and without `j`.
pub fn whole_row<V: Copy>(
    n: usize,
    single: impl Fn(usize) -> V,
    join: impl Fn(usize, usize, V, V) -> V,
) -> V {
    let mut values: Vec<V> = (0..n).map(single).collect();
    for width in 1..n {
        for i in 0..n - width {
            values[i] = join(i, i + width, values[i + 1], values[i]);
        }
    }
    values[0]
}

/// The best of some margins.
pub fn best_margin(options: impl IntoIterator<Item = i64>) -> i64 {
    options.into_iter().max().unwrap_or(0)
}

/// The mover's result, from the opponent's after each move.
pub fn best_outcome(replies: impl IntoIterator<Item = Outcome>) -> Outcome {
    let reverse = |reply| match reply {
        Outcome::Win => Outcome::Lose,
        Outcome::Draw => Outcome::Draw,
        Outcome::Lose => Outcome::Win,
    };
    replies
        .into_iter()
        .map(reverse)
        .max()
        .unwrap_or(Outcome::Lose)
}

pub fn nimber(options: impl IntoIterator<Item = Nimber>) -> Nimber {
    Nimber(least_absent(options.into_iter().map(|option| option.0)))
}
