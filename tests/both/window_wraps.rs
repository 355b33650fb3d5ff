//! A position plus its value passes `i64`, although every score fits.

gamedp::game! {
    struct Hop(open: &[bool], reach: usize);
    players: min frog;
    state: i;
    moves: hop for j in i + 1..=i + reach if j <= open.len() => j;
    gain: j - i;
    terminal: i == open.len() => 0, !open[i] => i64::MAX - 100;
}

#[test]
fn a_far_wall() {
    let mut open = vec![true; 200];
    open[150] = false;
    assert_eq!(Hop::new(&open, 3).value_at(0).unwrap(), 200);
}
