//! What the `gamedp` program does. The benchmarks and the random games call it too, and it is no
//! API for anyone else.

#![doc(hidden)]
#![forbid(unsafe_code)]

mod api;
mod edits;
mod expand;
mod inline;
mod methods;
mod names;
mod scan;
mod source;
mod tokens;

pub use expand::{Expanded, Expander, plans};
pub use gamedp_compiler::Economy;
pub use inline::{Inlined, inline};
pub use source::{Source, error, is_standard};
