//! The questions that users ask.

pub mod answered;
mod best_play;
pub mod listing;
mod misere;
pub mod question;
mod sequences;
pub mod solver;
mod sums;
