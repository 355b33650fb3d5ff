//! Rules whose spelling misleads. Each must get the right value, and its honest twin must keep its plan.

mod casts;
mod copies;
mod guards;
mod lookalikes;
mod names;
mod patterns;
mod sizes;

use gamedp::Rules;

/// The chosen plan agrees with the plain search at each of `states`, alone and in one solver.
#[track_caller]
fn agree<G: Rules>(game: impl Fn() -> G, states: impl IntoIterator<Item = G::State>) {
    let mut plain = game().solver().memoized();
    let mut reused = game().solver();
    for state in states {
        let expected = plain.value_at(state.clone()).unwrap();
        assert_eq!(game().value_at(state.clone()), Ok(expected), "at {state:?}");
        assert_eq!(reused.value_at(state.clone()), Ok(expected), "at {state:?}");
    }
}

#[track_caller]
fn assert_plan(game: impl Rules, words: &[&str]) {
    let plan = game.plan().to_string();
    assert!(words.iter().all(|word| plan.contains(word)), "{plan}");
}
