//! The pruned search, for `outcome` and `margin`.

mod listed;
mod null_window;
mod order;
pub mod question;
pub mod quiet;
