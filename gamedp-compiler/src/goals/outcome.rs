//! `outcome`: whether the player to move wins, loses or draws.

use super::{Definition, Ending, Turn};

pub static OUTCOME: Definition = Definition {
    name: "outcome",
    implied_as: Some("there is no `gain`"),
    goal_type: "OutcomeGoal",
    value_type: "Outcome",
    ending: Ending::Outcome,
    default_ending: "lose",
    default_score: -1,
    turn: Turn::Not,
    allows_split: false,
    allows_again: true,
    allows_end: true,
    allows_forever: true,
    exits_early: true,
    prunes: true,
    operator: "best",
    summary: "maximum",
};
