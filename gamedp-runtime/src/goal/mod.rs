//! What the players want. Each goal is a type, in a file that holds everything about it.
//!
//! To add a goal, implement [`Goal`] in a new file and list it here.

pub mod fold;
mod grundy;
mod margin;
pub mod notation;
mod outcome;
mod recurrence;
mod totals;
mod worth;

pub use crate::base::value::{Gain, NO_GAIN, Value};
pub use grundy::GrundyGoal;
pub use margin::{COMMON_SCORE, MarginGoal};
pub use notation::Notation;
pub use outcome::OutcomeGoal;
pub use recurrence::Goal;
pub use totals::TotalsGoal;
pub use worth::{Step, Worth, minus, plus, split_worth};
