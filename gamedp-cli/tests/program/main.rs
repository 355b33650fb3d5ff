//! The `gamedp` program, from a file to a running solver.

mod files;
mod games;
mod included;
mod manual;
mod mistakes;
mod run;
