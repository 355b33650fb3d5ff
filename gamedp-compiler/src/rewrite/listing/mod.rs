pub mod region;
pub mod turns;
