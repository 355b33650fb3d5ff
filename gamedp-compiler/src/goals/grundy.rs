//! `grundy`: the Sprague-Grundy value, which adds up over independent parts.

use super::{Definition, Ending, Turn};

pub static GRUNDY: Definition = Definition {
    name: "grundy",
    implied_as: Some("there is a `split`"),
    goal_type: "GrundyGoal",
    value_type: "Nimber",
    ending: Ending::Fixed,
    default_ending: "*0",
    default_score: 0,
    turn: Turn::Keep,
    allows_split: true,
    allows_again: false,
    allows_end: false,
    allows_forever: false,
    exits_early: false,
    prunes: false,
    operator: "mex",
    summary: "set of values",
};
