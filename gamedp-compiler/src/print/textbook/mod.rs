//! The printer's option for a reader: the program as one function `solve`, in Rust's own types and arithmetic.
//!
//! The printer walks the same statements. This module has those that are spelled otherwise with no runtime to call, and
//! the function around them. It leaves out each check of the program, so a table comes only with a `Region`, which
//! says what makes them needless.

mod axes;
mod cells;
mod edges;
mod exact;

mod formulas;
mod helpers;

mod loops;
mod moves;
mod option;
mod passes;
mod recurrence;
mod search;
mod shortcuts;
mod signature;

mod table;

mod values;
mod ways;
mod worth;
mod writer;

pub use option::{Method, Textbook};
pub use writer::Writer;
