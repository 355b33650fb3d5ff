//! What the `gamedp` program does. The benchmarks and the random games call it too, and it is no
//! API for anyone else.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod api;
mod bare;
mod edits;
mod expand;
mod inline;
mod methods;
mod names;
mod reading;
mod run;
mod scan;
mod source;
mod tokens;

pub use bare::as_rust;
pub use expand::{Expanded, Expander, plans};
pub use gamedp_compiler::Economy;
pub use inline::{Inlined, inline};
pub use reading::{derivation, textbook};
pub use run::program;
pub use source::{Source, error, is_standard};
