//! `filter`, `take_while` and `sum` of the standard library mean what the rules' own words do, and nothing else is taken for them.

use gamedp::{Outcome, game};

game! {
    struct Filtered(takes: &[u64]);
    state: n: u64;
    moves: for &k in takes.iter().filter(|&&k| k <= n) => n - k;
}

game! {
    struct Squares;
    state: n;
    moves: for k in (1..).take_while(|&k| k * k <= n).filter(|&k| k != 2) => n - k * k;
}

game! {
    struct Front(piles: &[i64]);
    state: i;
    moves: for k in 1..=piles.len() - i => i + k;
    gain: piles[i..i + k].iter().sum::<i64>() - 1;
}

game! {
    /// The loop's `piles` hides the input.
    struct Hidden(piles: &[i64]);
    state: n;
    moves: if n > 0 for piles in [[1_i64, 2, 4]] => n - 1;
    gain: piles[..n].iter().sum::<i64>();
}

#[test]
fn a_filter_leaves_a_game_its_period() {
    assert_eq!(
        Filtered::new(&[1, 3, 4]).value_at(7_000_000_000_000_000_002),
        Ok(Outcome::Lose)
    );
}

#[test]
fn the_guards_keep_their_order() {
    let mut lost: Vec<usize> = Vec::new();
    for n in 0..500 {
        if !(1..30).any(|k| k != 2 && k * k <= n && lost.contains(&(n - k * k))) {
            lost.push(n);
        }
    }
    assert_eq!(Squares::new().solver().lost(0..500), Ok(lost));
}

#[test]
fn a_sum_is_of_the_slice_in_scope() {
    let piles: Vec<i64> = (0..200_000).map(|i| i * i % 19 - 9).collect();
    // The best over all ends of the total up to the end, less the value there.
    let (mut total, mut value) = (piles.iter().sum::<i64>(), 0);
    let mut best = total;
    for pile in piles.iter().rev() {
        total -= pile;
        value = best - total - 1;
        best = best.max(total - value);
    }
    assert_eq!(Front::new(&piles).value_at(0), Ok(value));
    assert_eq!(Hidden::new(&[100; 3]).value_at(3), Ok(5));
}
