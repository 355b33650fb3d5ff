//! The bottom-up engine: a table over a grid of positions, filled in an order that the macro
//! proved.

mod cell;
mod crossing;
mod fill;
mod kernel;
mod lattice;
mod lines;
pub mod passes;
mod rays;
mod region;
mod scalar;
mod scout;
mod small;
mod stencil;
mod table;
mod terms;
mod tile;

pub use kernel::{Inside, Kernel, Scalar};
pub use lattice::{HalfSpace, Lattice, WindowLine};
pub use rays::{Flags, NimberSets, Rayed, Rays};
pub(super) use scout::{Lost, Outlook, Scout};
pub use stencil::Vector;
pub use table::Sweep;
pub(super) use table::{FillGaveUp, NoTable, SMALL_FILL};
pub use terms::{Stencil, Term};
