//! A sliding window sees a `u64` past 2^63.

gamedp::game! {
    struct Hashes(a: &[u64]);
    state: i;
    moves: jump for j in i + 1..=a.len() => j;
    gain: a[j - 1] % 7;
}

#[test]
fn remainder() {
    assert_eq!(
        Hashes::new(&[u64::MAX]).value_at(0).unwrap(),
        (u64::MAX % 7) as i64
    );
}
