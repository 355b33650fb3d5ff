//! Kayles at a huge heap, by the period 12 from heap 71 that Guy and Smith found.

use gamedp::{Nimber, Target, game};

game! {
    struct Kayles;
    state: n: u64;
    moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
}

const HUGE: u64 = 1_000_000_000_000_000_000;

#[test]
fn the_period_needs_just_the_heaps_of_the_theorem() {
    let mut solver = Kayles::new().solver();
    assert_eq!(solver.period(166).unwrap(), None);
    let period = solver.period(167).unwrap().unwrap();
    assert_eq!((period.preperiod, period.period), (71, 12));
}

#[test]
fn a_huge_heap_has_its_value_and_its_moves() {
    assert_eq!(Kayles::new().value_at(HUGE).unwrap(), Nimber(1));
    let mut solver = Kayles::new().solver();
    let (heap, winning) = solver.sum_of([HUGE, 5]).unwrap().winning_move().unwrap();
    assert_eq!((heap, winning.to_string().as_str()), (0, "bowl k=2 a=3"));
    assert_eq!(
        solver.move_to(HUGE, 4).unwrap(),
        Some(Target::Split(vec![3, HUGE - 5]))
    );
    assert_eq!(solver.move_to(HUGE, 1).unwrap(), None);
    assert_eq!(solver.move_to(HUGE, 99).unwrap(), None);
}
