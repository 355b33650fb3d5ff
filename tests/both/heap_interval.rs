//! Takes from `a` to `b` give a heap the value `n % (a + b) / a`, however far apart they are.

use gamedp::{Nimber, game};

game! {
    struct Between(a: u64, b: u64);
    state: n: u64;
    moves: take for k in a..=b => try n - k;
    goal: grundy;
}

#[test]
fn the_closed_form_answers_every_heap() {
    for &(a, b) in &[(1, 3), (2, 40), (7, 7), (1000, 2_000_000_000)] {
        let mut solver = Between::new(a, b).solver();
        for n in (0..200).chain(1_000_000_000_000..1_000_000_000_020) {
            assert_eq!(
                solver.grundy_at(n).unwrap(),
                n % (a + b) / a,
                "{} {} {}",
                a,
                b,
                n
            );
        }
        assert_eq!(solver.period(1000).unwrap().unwrap().period as u64, a + b);
    }
}

#[test]
fn the_winning_move_is_found_in_a_loop_too_long_to_run() {
    let mut solver = Between::new(1, 3_999_999_999).solver();
    let best = solver.best_move(1_000_003_000_000_000).unwrap().unwrap();
    assert_eq!(
        (best.arg("k"), best.value()),
        (Some(3_000_000_000), Nimber(0))
    );
}
