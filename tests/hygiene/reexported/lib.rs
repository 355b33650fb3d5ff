//! The expansion under strict lints, in edition 2021, in a crate that does not depend on `gamedp` itself.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, clippy::pedantic, rust_2018_idioms)]
#![deny(
    trivial_casts,
    trivial_numeric_casts,
    unreachable_pub,
    unused_lifetimes,
    unused_qualifications,
    unused_results
)]

pub use hygiene_renamed::{Nimber, Outcome, Rules, game};

#[path = "../cases/mod.rs"]
pub mod cases;

game! {
    /// `gen` is a keyword only in later editions.
    pub struct Generations;
    state: gen;
    moves: try gen - 1;
}

#[test]
fn a_later_keyword_is_a_name() {
    assert_eq!(Generations::new().value_at(3).unwrap(), Outcome::Win);
}
