//! Explanations, tables, graphs and iteration.

mod explain;
mod formats;
mod games;
mod iteration;
mod players;
mod tables;
