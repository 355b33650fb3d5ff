// The distance to the end of a game with cycles, and the refusal of any other.
gamedp::game! {
    struct Maze(next: &[Vec<usize>]);
    state: at;
    moves: for &to in &next[at] => if to == 9 { end(win) } else { to };
    terminal: forever => draw;
}

gamedp::game! {
    struct Finite;
    state: n: u128;
    moves: try n - 1;
}

#[test]
fn the_winner_hurries_and_the_loser_delays() {
    let next = [
        vec![],
        vec![0],
        vec![1],
        vec![2, 3],
        vec![1, 3],
        vec![5],
        vec![4, 9],
        vec![4, 2],
    ];
    let mut solver = Maze::new(&next).solver();
    let distances: Vec<_> = (0..8).map(|at| solver.distance_at(at).unwrap()).collect();
    assert_eq!(
        distances,
        [
            Some(0),
            Some(1),
            Some(2),
            Some(3),
            Some(4),
            None,
            Some(1),
            Some(3)
        ]
    );

    let error = Finite::new().solver().distance_at(3).unwrap_err();
    assert!(error.to_string().contains("forever => draw"));
}
