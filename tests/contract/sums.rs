//! `sum(xs[a..b])`.

use crate::{gains, kind, losses};
use gamedp::{ErrorKind, game};

#[test]
fn every_range_form() {
    game! {
        struct Forms(xs: &[i32]);
        state: (a, b);
        moves: open => end(0), closed => end(0), from => end(0), to => end(0), through => end(0), all => end(0);
        gain:
            open => sum(xs[a..b]), closed => sum(xs[a..=b]), from => sum(xs[a..]),
            to => sum(xs[..b]), through => sum(xs[..=b]), all => sum(xs[..]);
    }
    let xs = [1, -20, 300, 4000];
    assert_eq!(
        gains(Forms::new(&xs), (1, 2)),
        [-20, 280, 4280, -19, 281, 4281]
    );
    assert_eq!(gains(Forms::new(&xs), (0, 0)), [0, 1, 4281, 0, 1, 4281]);
    for outside in [(2, 1), (0, 4), (5, 5), (0, usize::MAX)] {
        assert_eq!(kind(Forms::new(&xs).value_at(outside)), ErrorKind::Index);
    }
}

#[test]
fn any_integer_sequence_sums_to_an_i64() {
    type Pile = u16;
    game! {
        struct Kinds(bytes: &[u8], array: [i32; 2], owned: Vec<usize>, aliased: &Vec<Pile>);
        let doubled: Vec<u64> = bytes.iter().map(|&byte| 2 * u64::from(byte)).collect();
        state: n;
        let parts: [i64; 5] = [sum(bytes[n..]), sum(array[n..]), sum(owned[n..]), sum(aliased[n..]), sum(doubled[n..])];
        moves: for part in parts => end(0);
        gain: part;
    }
    let aliased = vec![60_000; 2];
    let game = Kinds::new(&[255, 255], [i32::MIN; 2], vec![1, 2], &aliased);
    assert_eq!(gains(game, 0), [510, -(1 << 32), 3, 120_000, 1020]);
}

#[test]
fn only_the_sum_asked_for_must_fit() {
    game! {
        struct Total(xs: &[i64]);
        state: (a, b);
        moves: end(sum(xs[a..b]));
        goal: margin;
    }
    let game = Total::new(&[i64::MAX, i64::MAX, -i64::MAX, 5]);
    assert_eq!(game.value_at((1, 4)).unwrap(), 5);
    assert_eq!(game.value_at((0, 3)).unwrap(), i64::MAX);
    assert_eq!(kind(game.value_at((0, 2))), ErrorKind::Arithmetic);
}

#[test]
fn a_sum_may_stand_in_any_rule() {
    game! {
        struct Budget(xs: &[u8]);
        state: n: i64 in 0..=sum(xs[..]);
        start: sum(xs[1..]);
        moves: for k in 1..=sum(xs[..2]) if k != sum(xs[1..2]) => try n - k;
        terminal: n == sum(xs[2..]);
    }
    let game = Budget::new(&[1, 2, 5]);
    assert_eq!(game.start().unwrap(), 7);
    assert_eq!(losses(&game, 0..=8), [0, 2, 4, 5]);
}

#[test]
fn a_shadowed_input_is_not_the_one_summed() {
    game! {
        struct Shadow(xs: &[i32]);
        state: n;
        moves: whole => end(0), tail let xs = &xs[1..] => end(0);
        gain: sum(xs[n..2]);
    }
    assert_eq!(gains(Shadow::new(&[1, 20, 300]), 0), [21, 320]);
}

#[test]
fn a_long_row_is_not_added_up_for_every_move() {
    game! {
        struct Rest(xs: &[u8]);
        state: i in 0..=xs.len();
        moves: try i + 1;
        gain: sum(xs[i..]);
    }
    // Adding up each suffix afresh would take 2 * 10^10 steps.
    assert_eq!(Rest::new(&vec![1; 200_000]).value_at(0).unwrap(), 100_000);
}
