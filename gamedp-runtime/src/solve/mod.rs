//! The questions that users ask.

pub mod answered;
mod best_play;
pub mod listing;
pub mod question;
mod sequences;
pub mod solver;
