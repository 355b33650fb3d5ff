//! The goals: what the value of a position means, and which rules go with it.
//!
//! Each goal is one [`Definition`] in a file of its own, and the rest of the compiler asks it
//! questions. Only a fast path names goals, to say which it serves, so a new goal gets none by
//! accident. To add a goal, write its file and list it in [`Goal`].

mod grundy;
mod margin;
mod outcome;
mod totals;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Outcome,
    Margin,
    Totals,
    Grundy,
}

impl Goal {
    pub const ALL: [Self; 4] = [Self::Outcome, Self::Margin, Self::Totals, Self::Grundy];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|goal| goal.name == name)
    }

    /// The goal of rules that name none.
    pub fn implied(has_gain: bool, has_split: bool) -> Self {
        match (has_gain, has_split) {
            (true, _) => Self::Margin,
            (false, true) => Self::Grundy,
            (false, false) => Self::Outcome,
        }
    }

    /// The goals that pass `test`, for a message: "`margin` or `totals`" with the word "or".
    pub fn list(conjunction: &str, test: impl Fn(Self) -> bool) -> String {
        let goals = Self::ALL.into_iter().filter(|&goal| test(goal));
        let names: Vec<String> = goals.map(|goal| format!("`{}`", goal.name)).collect();
        match names.split_last() {
            Some((last, others)) if !others.is_empty() => {
                format!("{} {conjunction} {last}", others.join(", "))
            }
            _ => names.concat(),
        }
    }

    /// Whether a move may have a `gain`.
    pub fn scores(self) -> bool {
        matches!(self.ending, Ending::Score | Ending::Pair)
    }
}

impl std::ops::Deref for Goal {
    type Target = Definition;

    fn deref(&self) -> &'static Definition {
        match self {
            Self::Outcome => &outcome::OUTCOME,
            Self::Margin => &margin::MARGIN,
            Self::Totals => &totals::TOTALS,
            Self::Grundy => &grundy::GRUNDY,
        }
    }
}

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
