//! A mask may have bits above those that the moves change.

gamedp::game! {
    struct Pick(n: usize);
    state: used: u8;
    moves: pick for k in 0..n if used & 1 << k == 0 => used | 1 << k;
    gain: k + 1;
}

#[test]
fn a_high_bit() {
    assert_eq!(Pick::new(1).value_at(64).unwrap(), 1);
}
