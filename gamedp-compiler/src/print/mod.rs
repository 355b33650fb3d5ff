//! The one printer: a [`Program`](crate::program::Program) as Rust.
//!
//! The macro, `gamedp expand` and the listings of `gamedp derive` print the same statements. `style` has the pieces that
//! a listing spells otherwise, and `emit` and `plain` each put their own items around them.
//!
//! Generated names start with `__gd`, because macro hygiene does not keep a local apart from a user's
//! constant, and `__gd::` leads to the runtime. `plain` shortens both.

pub mod attributes;
mod checked;
mod delivery;
pub mod description;
mod ends;
mod exact;
mod expressions;
mod formula;
mod items;
mod keys;
mod lanes;
mod leaves;
mod loops;
mod magnitudes;
mod moves;
mod passes;
mod position;
mod printer;
mod probes;
mod rule_names;
mod scan;
mod scope;
mod statements;
mod style;
mod sum;
mod table;
#[cfg(feature = "plain")]
pub mod textbook;
pub mod tokens;
mod values;
mod windows;

pub use printer::{Options, Printer, Sink};
pub use scope::view;
