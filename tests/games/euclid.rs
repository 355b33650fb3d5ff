//! Subtract a positive multiple of the smaller number from the larger; making a zero wins.
//! No published answers; all come from an independent brute force.

use gamedp::{Outcome, game};

game! {
    struct Euclid;
    state: (a: u64, b: u64);
    let (lo, hi) = (a.min(b), a.max(b));
    let most = hi / lo;
    moves: subtract for k in 1..=most => (lo, hi - k * lo);
    terminal: lo == 0 => lose;
}

#[test]
fn answers() {
    assert_eq!(Euclid::new().value_at((34, 12)).unwrap(), Outcome::Win); // brute force
    assert_eq!(Euclid::new().value_at((15, 24)).unwrap(), Outcome::Lose); // brute force
    assert_eq!(Euclid::new().value_at((7, 7)).unwrap(), Outcome::Win); // brute force
    assert_eq!(
        Euclid::new()
            .value_at((1_134_903_170, 1_836_311_903))
            .unwrap(),
        Outcome::Lose
    ); // brute force
}
