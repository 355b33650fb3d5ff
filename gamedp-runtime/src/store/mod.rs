//! The table of a search: what it knows of each position, by key. An expanded file embeds these files.

pub mod allowance;
mod array;
pub mod dense;
pub mod hashed;
pub mod keyed;
mod lattice;
pub mod memo;
pub mod mixer;
pub mod packed;
mod slots;
