//! Where solved positions are kept.

pub mod hash;
pub mod marks;
pub mod memo;
pub mod rows;
pub mod witness;
