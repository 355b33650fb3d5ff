//! What the compiler has to know of a goal.

/// Everything that the compiler knows of a goal. Its fields are read through [`Goal`], as in
/// `model.goal.allows_split`.
pub struct Definition {
    /// The word after `goal:`.
    pub name: &'static str,
    /// Why [`Goal::implied`] chooses it, to follow "as". `None` if it has to be named.
    pub implied_as: Option<&'static str>,
    /// The type that implements the runtime's `Goal`, in its `__private`.
    pub goal_type: &'static str,
    /// The type of a value, in the runtime's `__private`.
    pub value_type: &'static str,
    pub ending: Ending,
    /// The value of an ending that the rules give none, as people write it.
    pub default_ending: &'static str,
    /// The same for the analysis, which counts `lose`, `draw` and `win` as -1, 0 and 1.
    pub default_score: i128,
    pub turn: Turn,
    pub allows_split: bool,
    pub allows_again: bool,
    pub allows_end: bool,
    pub allows_forever: bool,
    /// Whether one move can settle a position, so that a search skips the others.
    pub exits_early: bool,
    /// Whether one player's gain is the other's loss, so that a search can prune.
    pub prunes: bool,
    /// What combines the moves in the recurrence.
    #[cfg_attr(not(feature = "plain"), expect(dead_code))]
    pub operator: &'static str,
    /// What a position needs to know of its moves' values, in words.
    pub summary: &'static str,
}

/// What the rules write as a terminal value or after `end`. A gain has the same form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// `win`, `lose` or `draw`.
    Outcome,
    /// One integer.
    Score,
    /// `(mover, opponent)`, or one integer for the mover.
    Pair,
    /// Nothing but the default.
    Fixed,
}

/// The rule for changing turns: what a position's value is worth to the player who moved there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A win is a loss, and a loss a win.
    Not,
    Negate,
    /// The two totals change places.
    Swap,
    /// Both players see the same value.
    Keep,
}

impl Turn {
    /// What a move yields, in symbols, from its gain and the value of its target.
    pub fn formula(self, gain: Option<&str>, value: &str) -> String {
        let seen = match self {
            Self::Not => format!("not {value}"),
            Self::Negate => format!("-{value}"),
            Self::Swap => format!("swap {value}"),
            Self::Keep => value.to_owned(),
        };
        match gain {
            Some(gain) if self == Self::Negate => format!("{gain} - {value}"),
            Some(gain) => format!("{gain} + {seen}"),
            None => seen,
        }
    }
}
