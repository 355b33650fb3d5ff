//! The expansion under strict lints, in edition 2024, with the dependency renamed.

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

pub use compiler::{Nimber, Outcome, Rules, game};

#[path = "../cases/mod.rs"]
pub mod cases;
