//! What the loops of a table call: its shape, its cells, and what the rewrites add.
//!
//! An expanded file embeds this source, but for `shared` and `tiles`. No value rests on it being the right
//! shape: a cell is empty until the rules have given it a value from cells that have one.

mod best_window;
mod cell;
mod cells;
mod growth;
mod lane;
mod mex_tree;
mod mex_window;
mod monitor;
mod region;
mod room;
mod row_moves;
mod run;
mod running;
mod shape;
mod shared;
mod sieve;
mod sweep;
mod tiles;
mod windows;

pub use best_window::BestWindow;
pub use cell::Stored;
pub(crate) use cell::cell_bytes;
pub use cells::{Cells, Grid, Row, Table};
pub(crate) use growth::{Planner, Request, Work};
pub use lane::Lane;
pub use mex_window::MexWindow;
pub use monitor::Monitor;
pub(crate) use monitor::POLL_EVERY;
pub use region::{Coordinates, Layout, Region, Side};
pub(crate) use region::{FAR, Unfit, padded};
pub use room::Scratch;
pub use row_moves::RowMoves;
pub use run::{Run, largest, turns, wins};
pub use running::{Running, WIDEST_WINDOW};
pub(crate) use shape::Shape;
pub use shared::{NotShared, Shared};
pub use sieve::Takes;
pub use sweep::{LONGEST_RUN, PassScratch, Passes, Sweep};
pub use tiles::Lean;
pub use windows::{Line, Windows, recover};
