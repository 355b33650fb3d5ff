//! The arcs of a list need not all rise.

gamedp::game! {
    struct Dag(n: usize, arcs: &[(usize, usize)]);
    state: v in 0..n;
    moves: go for &(from, to) in arcs if from == v => to;
    goal: grundy;
}

#[test]
fn an_arc_that_falls() {
    assert_eq!(
        Dag::new(3, &[(0, 2), (2, 1)]).value_at(2).unwrap(),
        gamedp::Nimber(1)
    );
}
