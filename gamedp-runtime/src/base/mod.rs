//! What every layer uses: errors, values, limits, and the machine.

#[cfg(feature = "embed")]
pub mod commands;
pub mod cpu;
pub mod error;
pub mod fault;
pub mod limits;
pub mod moves;
pub mod outline;
pub mod pages;
pub mod period;
pub mod player;
pub mod threads;
pub mod value;
pub mod weigh;
