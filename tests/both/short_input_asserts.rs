//! The start is over at once if there are fewer than three piles.

gamedp::game! {
    struct Ends(a: &[i64]);
    state: (i, j);
    start: (0, a.len());
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => a[i], right => a[j - 1];
    terminal: j - i < 3;
}

#[test]
fn one_pile() {
    assert_eq!(Ends::new(&[5]).value().unwrap(), 0);
}
