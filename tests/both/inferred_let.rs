//! A `let` gets its type from a guard that a sliding window has no need of.

gamedp::game! {
    struct Far;
    state: n: i64;
    let most = { let wide = 27 << 52; wide >> 52 };
    moves: take for k in 1..=most if k <= n => n - k;
    gain: k;
}

#[test]
fn it_is_as_wide_as_the_heap() {
    let mut lead = vec![0; 5001];
    for n in 1..=5000 {
        lead[n] = (1..=n.min(27))
            .map(|k| k as i64 - lead[n - k])
            .max()
            .unwrap();
    }
    assert_eq!(Far::new().value_at(4999), Ok(lead[4999]));
}
