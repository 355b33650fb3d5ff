//! Games inside functions and macros, and private games that are only partly used.

use crate::Outcome;

/// The value of a heap, from a game that only this function sees.
#[must_use]
pub fn local(heap: usize) -> Option<Outcome> {
    const MOST: usize = 3;
    fn allowed(take: usize) -> bool {
        take != 2
    }
    crate::game! {
        state: n;
        moves: for k in 1..=MOST if allowed(k) => try n - k;
    }
    Game::new().value_at(heap).ok()
}

macro_rules! subtraction {
    ($(#[$meta:meta])* $vis:vis $name:ident, $ty:ty, $take:expr) => {
        crate::game! {
            $(#[$meta])*
            $vis struct $name;
            state: n: $ty;
            moves: try n - $take;
        }
    };
}
subtraction!(#[derive(Debug)] pub Exported, u8, 1 + 1);
subtraction!(pub(crate) Internal, u64, 1);

/// The value of a heap, from a game that a macro wrote.
#[must_use]
pub fn internal(heap: u64) -> Option<Outcome> {
    Internal::new().value_at(heap).ok()
}

/// Games inside a function that a macro wrote.
pub mod nested {
    macro_rules! solver {
        ($name:ident, $($rules:tt)*) => {
            /// The value of a heap.
            #[must_use]
            pub fn $name(heap: usize) -> Option<crate::Nimber> {
                crate::game! { struct Inner; $($rules)* }
                Inner::new().value_at(heap).ok()
            }
        };
    }
    solver!(nim, state: n; moves: for to in 0..n => to; goal: grundy;);
}

#[test]
fn games_work_wherever_they_stand() {
    assert_eq!(local(4), Some(Outcome::Lose));
    assert_eq!(Exported::new().value_at(3).unwrap(), Outcome::Win);
    assert_eq!(internal(2), Some(Outcome::Lose));
    assert_eq!(nested::nim(5), Some(crate::Nimber(5)));
}
