//! Games that the random tester found, cut down.

use gamedp::{ErrorKind, Nimber, game};

#[test]
fn a_shortened_loop_still_divides_by_zero() {
    game! {
        struct Remainder(by: usize, wanted: usize);
        state: n;
        moves: for k in 1..=n if k % by == wanted => n - k;
        goal: grundy;
    }
    assert_eq!(Remainder::new(0, 57).value_at(17).map_err(|error| error.kind()), Err(ErrorKind::Arithmetic));
    assert_eq!(Remainder::new(100, 57).value_at(17), Ok(Nimber(0)));
    assert_eq!(Remainder::new(100, 57).value_at(57), Ok(Nimber(1)));
}
