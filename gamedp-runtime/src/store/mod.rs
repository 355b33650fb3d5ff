//! Where solved positions are kept.

pub mod hash;
pub mod key_check;
pub mod marks;
pub mod memo;
pub mod rows;
