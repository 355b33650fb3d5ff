//! The goals: what the value of a position means, and which rules go with it.
//!
//! Each goal is one [`Definition`] in a file of its own, and the rest of the compiler asks it
//! questions. Only a fast path names goals, to say which it serves, so a new goal gets none by
//! accident. To add a goal, write its file and list it in [`Goal`].

mod definition;
mod grundy;
mod margin;
mod outcome;
mod totals;

pub use definition::{Definition, Ending, Turn};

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
