//! Which parts of the library standalone code has.

use crate::source::Mistake;
use std::ops::Range;

pub use gamedp_runtime::__private::embed::ITEMS;

/// The items that `expand` cannot write out, and that `use gamedp::*` also brings in.
const LIBRARY_ITEMS: [&str; 11] = [
    "Engine",
    "ErrorKind",
    "Explanation",
    "Graph",
    "Plan",
    "Progress",
    "Round",
    "Rounds",
    "Rules",
    "Table",
    "cli",
];

/// The methods of a game or a solver that `expand` can write out, and that return a `Result`.
pub const QUESTIONS: [&str; 16] = [
    "best_move",
    "best_moves",
    "distance_at",
    "grundy_at",
    "line",
    "lost",
    "move_to",
    "moves",
    "outcome_at",
    "pattern",
    "period",
    "start",
    "sum_of",
    "value",
    "value_at",
    "values",
];

/// The methods of the library's solver that return it.
pub const SETTINGS: [&str; 5] = [
    "memoized",
    "memory_limit",
    "on_progress",
    "position_limit",
    "threads",
];

/// The other methods that only the library's solver has.
const LIBRARY_QUESTIONS: [&str; 9] = [
    "engine",
    "explain",
    "graph",
    "guess",
    "misere_sum_of",
    "policy_iteration",
    "solve_once",
    "table",
    "value_iteration",
];

/// A type of the library whose methods matter here.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Game,
    Solver,
    /// The `Result` of a question.
    Answer,
    Error,
}

pub fn is_item(name: &str) -> bool {
    ITEMS.contains(&name) || LIBRARY_ITEMS.contains(&name)
}

pub fn is_macro(name: &str) -> bool {
    name == "game" || name == "cli"
}

/// The type that has this method in the library, and lacks it in standalone code.
pub fn library_method(name: &str) -> Option<Kind> {
    match name {
        "plan" => Some(Kind::Game),
        "kind" => Some(Kind::Error),
        _ if SETTINGS.contains(&name) || LIBRARY_QUESTIONS.contains(&name) => Some(Kind::Solver),
        _ => None,
    }
}

pub fn missing_item(name: &str, at: Range<usize>) -> Mistake {
    let text = if name == "cli" {
        "`cli!` needs the library, and cannot be expanded\n\
         write a `main` that reads the input and asks the game"
            .to_owned()
    } else {
        format!(
            "`gamedp::{name}` is not available in standalone code\n\
             it has `Outcome`, `Nimber`, `Totals`, `Player`, `Target`, `Move`, `Sum`, `Solver`, \
             `Period`, `Pattern`, `Error` and `mex`"
        )
    };
    Mistake::new(at, text)
}

pub fn missing_method(name: &str, at: Range<usize>) -> Mistake {
    let help = match name {
        "memoized" => "write `plan: memoized;` in the rules",
        "plan" => "`gamedp plan FILE` prints the plan",
        "kind" => "an error can be printed and compared",
        "solve_once" => "use `value_at`",
        _ => {
            "a solver has `game`, `value_at`, `outcome_at`, `moves`, `best_move`, `best_moves`, \
             `line`, `sum_of`, `distance_at`, `values`, `lost`, `period`, `pattern`, \
             `grundy_at` and `move_to`"
        }
    };
    let text = format!("the method `{name}` is not available in standalone code\n{help}");
    Mistake::new(at, text)
}
