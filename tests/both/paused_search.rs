// Retrograde analysis lists no deeper than its answer needs, and what it leaves does not harm the next question.
use gamedp::{Outcome, Target};

gamedp::game! {
    // The hunter, twice as fast, has to step on the hare. The road has no end.
    struct Hunt;
    players: hunter, hare;
    state: gap: i64;
    moves:
        run if hunter for step in [-2, -1, 1, 2] => gap - step,
        hop if hare for step in [-1, 1] if gap + step != 0 => gap + step;
    terminal: gap == 0 => lose, forever => draw;
}

#[test]
fn a_win_is_found_among_endless_positions() {
    let at = (30, gamedp::Player::First);
    let mut solver = Hunt::new().solver();
    assert_eq!(solver.value_at(at).unwrap(), Outcome::Win);
    // Each round of two moves gains one step, until two are left.
    assert_eq!(solver.distance_at(at).unwrap(), Some(57));
    assert_eq!(solver.line(at).unwrap().len(), 57);
    let best = solver.best_moves(at).unwrap();
    assert_eq!(best.len(), 1);
    assert_eq!(best[0].arg("step"), Some(2));
    // These go on with the search.
    let moves = solver.moves(at).unwrap();
    assert!(moves.iter().all(|it| it.value() == Outcome::Win));
    let far = (500, gamedp::Player::First);
    assert_eq!(solver.distance_at(far).unwrap(), Some(997));
}

const EXIT: usize = 99;

gamedp::game! {
    struct Maze(next: &[Vec<usize>]);
    state: at;
    moves: for &to in &next[at] => if to == EXIT { end(win) } else { to };
    terminal: forever => draw;
}

#[test]
fn a_fault_that_only_an_earlier_question_reaches_is_no_error() {
    // There is no room 9, which lies three moves behind 0.
    let next = [vec![2, 1], vec![], vec![3], vec![9], vec![5], vec![4]];
    let mut solver = Maze::new(&next).solver();
    let best = solver.best_move(0).unwrap().unwrap();
    assert!(matches!(best.target(), Target::Next(1)));
    assert_eq!(solver.value_at(4).unwrap(), Outcome::Draw);
    assert!(solver.value_at(2).is_err());
    assert_eq!(solver.distance_at(0).unwrap(), Some(1));
}

#[test]
fn a_slower_win_is_no_best_move_where_the_search_has_to_start_again() {
    // Room 1 wins at once, or in three moves by way of 4. Only to solve 4 does the search from 0 get to the missing room 9.
    let next = [
        vec![1, 2, 3],
        vec![EXIT, 4, EXIT],
        vec![6],
        vec![],
        vec![5],
        vec![3],
        vec![9],
    ];
    let mut solver = Maze::new(&next).solver();
    assert_eq!(solver.value_at(0).unwrap(), Outcome::Win);
    let best = solver.best_moves(1).unwrap();
    let targets: Vec<_> = best.iter().map(|it| it.target().clone()).collect();
    assert_eq!(targets, [Target::End, Target::End]);
}
