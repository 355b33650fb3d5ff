//! Why a game has no table.

use crate::analyze::geometry::{Unbounded, Unordered};
use crate::analyze::{Unreadable, beliefs};
use crate::check::model::Model;
use crate::shape::word;
use crate::show::show;

/// The most state variables that a table is built for. The prover's work grows quickly with
/// their number, and play seldom reaches much of so large a box.
pub const MOST_VARIABLES: usize = 8;

pub enum NoTable {
    Unreadable(Unreadable),
    /// The rules say `plan: memoized`.
    Declined,
    Cycles,
    Key,
    /// The variable with this index is not a small integer or a `bool`.
    Type(usize),
    TooManyVariables,
    /// The prover has used its budget.
    TooLarge,
    Unordered(Unordered),
    /// It would make this call at positions that play may not reach.
    Call(String),
    Unbounded(Unbounded),
}

impl NoTable {
    /// The cause, and what would change it.
    pub fn explain(&self, model: &Model) -> String {
        match self {
            Self::Unreadable(why) => why.explain(),
            Self::Declined => "the rules ask for it with `plan`".to_owned(),
            Self::Cycles => "`forever` allows cycles, so the positions have no order".to_owned(),
            Self::Key => "`key` merges positions, which a table in order cannot; a state without \
                         the spare variables needs no key"
                .to_owned(),
            Self::Type(index) => format!(
                "`{}: {}` is not spelled as `bool` or an integer type of at most 64 bits, which a \
             table needs",
                word(&model.variables[*index].name),
                show(&model.variables[*index].ty),
            ),
            Self::TooManyVariables => format!("a table has at most {MOST_VARIABLES} variables"),
            Self::TooLarge => "the rules are too large to analyse in full".to_owned(),
            Self::Unordered(why) => unordered(model, why),
            Self::Call(call) => beliefs::unreachable_call(call),
            Self::Unbounded(Unbounded { variable, above }) => {
                let name = word(&model.variables[*variable].name);
                let side = if *above { "above" } else { "below" };
                format!(
                    "nothing bounds `{name}` from {side}, so a table has no size; declare a range, \
                 as in `{name} in 0..=100`"
                )
            }
        }
    }
}

impl Unordered {
    /// Whether the target that hides the order is made with bit operators.
    pub fn is_of_mask(&self) -> bool {
        let has = |op: &&str| self.culprit.as_ref().is_some_and(|code| code.contains(op));
        [" | ", " & ", " ^ ", " << "].iter().any(has)
    }
}

fn unordered(model: &Model, why: &Unordered) -> String {
    if let Some(code) = &why.culprit {
        if why.is_of_mask() {
            return unordered_mask(model, code);
        }
        return format!(
            "no fill order can be derived, because `{code}` hides where its move leads; write \
             the target as arithmetic on the state"
        );
    }

    let target = why.rule.map(|rule| show(&model.moves[rule].written));
    format!(
        "no fill order can be derived, because no sum of the variables falls on every move, `{}` \
         included; add a variable that counts down, or a guard that rules out standing still",
        target.unwrap_or_default()
    )
}

/// `code` is a target that is made with bit operators.
fn unordered_mask(model: &Model, code: &str) -> String {
    let needs = "every move sets single bits of it, or every move clears them";
    let has_range = model.variables.iter().any(|it| it.range.is_some());

    if model.goal.exits_early && !has_range && model.forced.is_none() {
        format!(
            "`{code}` is a mask, and a search that stops at the first winning move looks at few \
             masks; `plan: bottom_up` orders one if {needs}"
        )
    } else {
        format!(
            "no fill order can be derived from `{code}`, because a mask orders a table only if \
             {needs}"
        )
    }
}
