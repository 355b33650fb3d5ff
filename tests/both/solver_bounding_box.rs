//! The box around two thin questions has 10^10 cells.

gamedp::game! {
    struct Two;
    state: (a, b);
    moves: x for k in 1..=3 if k <= a => (a - k, b), y for k in 1..=2 if k <= b => (a, b - k);
    goal: grundy;
}

#[test]
fn two_thin_questions() {
    let mut solver = Two::new().solver();
    assert_eq!(solver.value_at((100_000, 2)).unwrap(), gamedp::Nimber(2));
    assert_eq!(solver.value_at((2, 100_000)).unwrap(), gamedp::Nimber(3));
}
