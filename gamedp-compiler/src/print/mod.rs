//! The one printer: a [`Program`](crate::program::Program) as Rust.
//!
//! The macro and `gamedp expand` print the same statements. `emit` and `plain` each put their own
//! items around them.
//!
//! Generated names start with `__gd`, because macro hygiene does not keep a local apart from a user's
//! constant, and `__gd::` leads to the runtime. `plain` shortens both.

pub mod attributes;
mod checked;
pub mod description;
mod exact;
mod expressions;
mod formula;
mod items;
mod keys;
mod lanes;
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
mod sum;
mod table;
#[cfg(feature = "plain")]
pub mod textbook;
pub mod tokens;

pub use printer::{Options, Printer, Sink};
pub use scope::view;
