//! An input that shares a guard with a take may be 0.

gamedp::game! {
    struct Keep(takes: &[usize], keep: usize);
    state: n;
    moves: take for &k in takes if n >= k + keep => n - k;
    terminal: n == 1 => lose, stuck => win;
}

#[test]
fn keep_none() {
    // 0 is stuck and won, so 3 is lost and 6 is won.
    assert_eq!(
        Keep::new(&[3], 0).value_at(6).unwrap(),
        gamedp::Outcome::Win
    );
}
