//! The questions that users ask.

pub mod listing;
pub mod solver;
