//! Play stays near a goal that is far from 0.

gamedp::game! {
    struct Climb(goal: usize);
    state: n;
    moves: add for k in 1..=300 if n + k <= goal => n + k;
}

#[test]
fn near_the_goal() {
    let goal = 1_000_000_000_000;
    assert_eq!(
        Climb::new(goal).value_at(goal - 903).unwrap(),
        gamedp::Outcome::Lose
    );
}
