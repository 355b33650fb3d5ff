//! A move that crosses a declared edge is an error.

gamedp::game! {
    struct Race(n: usize);
    state: x in 0..=n;
    moves: add for k in 1..=3 => x + k;
    terminal: x >= n => win;
}

#[test]
fn crossing() {
    let answer = std::panic::catch_unwind(|| Race::new(1).value_at(0).ok());
    assert_eq!(answer.unwrap_or(None), None);
}
