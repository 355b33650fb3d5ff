//! One file has a game for each method, so that all the pieces of the support meet.

use gamedp::*;

game! {
    struct Ends(xs: &[i32]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => xs[i], right => xs[j];
    terminal: i == j => xs[i];
    goal: totals;
}

game! {
    struct Squares;
    state: n;
    moves: for k in 1.. while k * k <= n => n - k * k;
}

game! {
    struct Kayles;
    state: n;
    moves: for k in 1..=2 if k <= n for left in 0..=n - k => split(left, n - k - left);
}

game! {
    struct Range;
    state: n;
    moves: for k in 2..=50 => try n - k;
    goal: grundy;
}

game! {
    struct Ring;
    state: n: u8;
    moves: if n > 0 => n - 1, if n > 2 => n;
    terminal: forever => draw;
}

game! {
    struct Pick(xs: &[i64]);
    state: left: Vec<usize>;
    moves: for at in 0..left.len() => { let mut next = left.clone(); next.remove(at); next };
    gain: xs[left[at]];
}

#[test]
fn each_has_its_answer() -> Result<(), Error> {
    let totals: Totals = Ends::new(&[10, 80, 90, 30]).value_at((0, 3))?;
    assert_eq!((totals.mover, totals.opponent), (110, 100));
    assert_eq!(Squares::new().value_at(34)?, Outcome::Lose);
    assert_eq!(Kayles::new().value_at(27)?, Nimber(8));
    assert_eq!(Range::new().value_at(10_000)?, Nimber(10_000 % 52 / 2));
    assert_eq!(Ring::new().value_at(3)?, Outcome::Win);
    assert_eq!(Ring::new().value_at(4)?, Outcome::Draw);
    assert_eq!(Pick::new(&[1, 9, 4, 6]).value_at(vec![0, 1, 2, 3])?, 6);
    assert_eq!(Kayles::new().solver().sum_of([3, 3])?.value(), Nimber(0));
    Ok(())
}

#[test]
fn a_question_past_the_end_of_the_game_is_an_error() {
    assert!(Ends::new(&[1, 2, 3]).value_at((2, 1)).is_err());
}
