//! A score past `i64` is an error.

gamedp::game! {
    struct Hoard(each: i64);
    state: n;
    moves: take if n > 0 => again(n - 1);
    gain: each;
}

#[test]
fn an_error_and_no_value() {
    assert_eq!(
        Hoard::new(i64::MAX / 2).value_at(2).ok(),
        Some(i64::MAX - 1)
    );
    assert_eq!(Hoard::new(i64::MAX / 2).value_at(3).ok(), None);
}
