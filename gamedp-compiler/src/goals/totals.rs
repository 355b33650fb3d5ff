//! `totals`: both players' scores, the mover's first.

use super::{Definition, Ending, Turn};

pub static TOTALS: Definition = Definition {
    name: "totals",
    implied_as: None,
    goal_type: "TotalsGoal",
    value_type: "Totals",
    ending: Ending::Pair,
    default_ending: "(0, 0)",
    default_score: 0,
    turn: Turn::Swap,
    allows_split: false,
    allows_again: true,
    allows_end: true,
    allows_forever: false,
    exits_early: false,
    prunes: false,
    operator: "best",
    summary: "maximum",
};
