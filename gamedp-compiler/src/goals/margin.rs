//! `margin`: the mover's score less the opponent's.

use super::{Definition, Ending, Turn};

pub static MARGIN: Definition = Definition {
    name: "margin",
    implied_as: Some("there is a `gain`"),
    goal_type: "MarginGoal",
    value_type: "i64",
    ending: Ending::Score,
    default_ending: "0",
    default_score: 0,
    turn: Turn::Negate,
    allows_split: false,
    allows_again: true,
    allows_end: true,
    allows_forever: false,
    exits_early: false,
    prunes: true,
    operator: "max",
    summary: "maximum",
};
