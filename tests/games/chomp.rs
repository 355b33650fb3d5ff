//! Bite a rectangle's corner off a chocolate bar; whoever must eat the last, poisoned square loses.
//! No published answers; all come from an independent brute force.

use gamedp::{Outcome, game};

game! {
    struct Chomp(rows: usize, cols: usize);
    state: bar: Vec<usize>;
    start: vec![cols; rows];
    moves: bite for r in 0..bar.len() for c in 0..bar[r] if r + c > 0 => bitten(bar, r, c);
}

fn bitten(bar: &[usize], r: usize, c: usize) -> Vec<usize> {
    bar.iter()
        .enumerate()
        .map(|(i, &len)| if i >= r { len.min(c) } else { len })
        .collect()
}

fn opening(rows: usize, cols: usize) -> String {
    let mut solver = Chomp::new(rows, cols).solver();
    let start = solver.game().start().unwrap();
    solver.best_move(start).unwrap().unwrap().to_string()
}

#[test]
fn answers() {
    assert_eq!(Chomp::new(1, 1).value().unwrap(), Outcome::Lose); // brute force
    assert_eq!(Chomp::new(4, 5).value().unwrap(), Outcome::Win); // brute force
    assert_eq!(
        Chomp::new(2, 4).value_at(vec![4, 3]).unwrap(),
        Outcome::Lose
    ); // brute force
    assert_eq!(opening(3, 3), "bite r=1 c=1"); // brute force
    assert_eq!(opening(3, 5), "bite r=2 c=3"); // brute force
}
