//! Where solved positions are kept.

pub(crate) mod budget;
pub(crate) mod dense;
pub(crate) mod graph;
pub mod hash;
pub mod key_check;
pub(crate) mod links;
pub mod marks;
pub mod memo;
