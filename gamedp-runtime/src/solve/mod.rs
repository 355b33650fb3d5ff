//! The questions that users ask.

mod best_play;
pub mod listing;
pub mod question;
pub mod solver;
