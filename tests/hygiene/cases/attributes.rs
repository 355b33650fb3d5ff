//! Attributes on the header.

use crate::game;

game! {
    /// Derives see every field, the running totals included.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[cfg_attr(test, derive(Default), allow(non_snake_case))]
    #[cfg_attr(not(test), allow(non_snake_case))]
    #[must_use]
    #[non_exhaustive]
    pub struct Derived(
        /// The row.
        piles: &[i32],
    );
    state: I in 0..=piles.len();
    start: 0;
    moves: for k in 1..=2 => try I + k;
    gain: sum(piles[I..I + k]);
}

game! {
    #[cfg(any())]
    pub struct Either(absent: NoSuchType);
    state: n;
    moves: no_such_function(n);
}

game! {
    #[cfg_attr(not(any()), cfg(any()))]
    pub struct Either;
    state: n;
    moves: no_such_function(n);
}

game! {
    /// The one of three that is compiled.
    #[cfg(not(any()))]
    #[allow(clippy::cast_possible_truncation, reason = "the rules are linted like other code")]
    #[expect(unused_variables)]
    pub struct Either;
    state: n: u8;
    let spare = n;
    moves: if n > 0 => (u64::from(n) / 2) as u8;
}

game! {
    /// The generated methods count as uses, and the lint level covers them.
    #[deprecated]
    #[allow(deprecated)]
    pub struct Old;
    state: n;
    moves: try n - 1;
}

macro_rules! conditional {
    ($vis:vis, $never:meta) => {
        game! {
            /// Only the inputs that are compiled are parameters.
            $vis struct Conditional<'a, 'b: 'a>(
                #[cfg($never)] absent: NoSuchType,
                #[cfg_attr(not(any()), doc = "The moves.", cfg(not(any())))] words: &'b [&'b str],
                stop: &'a str,
            );
            state: text: &'b str;
            moves: if text != stop for word in words if let Some(rest) = text.strip_prefix(word) => rest;
        }
    };
}
conditional!(pub, any());

#[test]
fn attributes_carry_over() {
    let game = Derived::new(&[1, 2]);
    assert_eq!(game.clone(), game);
    assert_ne!(Derived::default(), game);
    assert_eq!(game.value().unwrap(), 3);
    assert_eq!(Either::new().value_at(2).unwrap(), crate::Outcome::Lose);
}
