//! The calls in the rules: which are the user's code, and where those may run.

use crate::analyze::beliefs::{Belief, Claim};
use crate::check::types::Int;
use crate::shape::word;
use syn::Expr;

/// What decides whether the rules run a piece of code, at a position where the game is not over.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guarded {
    Never,
    ByInputs,
    ByPosition,
}

/// Code that the analysis does not read, at the place where the rules run it.
pub struct Hazard {
    /// The beliefs that make it harmless, or its first part that is not.
    pub harm: Result<Vec<Belief>, String>,
    pub guarded: Guarded,
    /// Whether it mentions a variable of the position, and whether it mentions any variable at all.
    pub on_position: bool,
    pub closed: bool,
    /// The text of the part that generated code can report the running of, if it has to be awaited
    /// and can be.
    pub awaited: Option<String>,
    /// Whether it may run ahead of its guards, given its variables.
    pub movable: bool,
    /// The index of its move, and whether it is in the target or the gain.
    pub rule: Option<usize>,
    pub is_in_target: bool,
}

/// What the hazards of a game allow.
#[derive(Default)]
pub struct Calls {
    /// A call that must not be made at a position that play does not reach.
    pub forbidden: Option<String>,
    /// Calls that are the same everywhere, but that only some positions make. Once play has made
    /// them, any may.
    pub awaited: Vec<String>,
    /// Whether there are calls that only the terminal entries protect.
    pub after_terminals: bool,
    /// The moves, by index, that call the user's code, or whose target or gain is not confirmed to be harmless.
    pub unsure_moves: Vec<usize>,
    /// Whether any code is not even spelled as harmless code is, and the beliefs that would make the rest so.
    pub has_harm: bool,
    pub premises: Vec<Belief>,
}

impl Calls {
    /// Whether the rules call none of the user's code.
    pub fn are_none(&self) -> bool {
        self.forbidden.is_none() && !self.after_terminals && self.awaited.is_empty()
    }

    /// Sorts the hazards of a game, and adds the beliefs that the result rests on.
    pub fn of(hazards: Vec<Hazard>, eager: bool, beliefs: &mut Vec<Belief>) -> Self {
        let mut calls = Self::default();
        for hazard in hazards {
            let varies = hazard.on_position || hazard.guarded == Guarded::ByPosition;
            let hoisted = hazard.closed && hazard.guarded != Guarded::Never;
            let is_confirmed = hoisted || (varies && !eager);
            let is_sure = (hazard.harm.as_ref())
                .is_ok_and(|premises| is_confirmed || premises.is_empty() || !hazard.is_in_target);
            calls.has_harm |= hazard.harm.is_err();
            calls.premises.extend(hazard.harm.iter().flatten().cloned());
            calls.unsure_moves.extend(hazard.rule.filter(|_| !is_sure));

            match (hazard.harm, hazard.awaited) {
                (Ok(premises), _) if is_confirmed => beliefs.extend(premises),
                (Ok(premises), _) => calls.after_terminals |= !premises.is_empty(),
                (Err(_), _) if !varies => calls.after_terminals = true,
                (Err(_), Some(call)) => calls
                    .awaited
                    .extend((!calls.awaited.contains(&call)).then_some(call)),
                (Err(call), None) => calls.forbidden = calls.forbidden.or(Some(call)),
            }
        }
        calls
    }
}

/// The function that `callee` is spelled like, among `min`, `max` and an integer type's `from`: its
/// type if the path has one, its name, and what rustc has to confirm.
pub fn standard_function(callee: &Expr) -> Option<(Option<Int>, String, Claim)> {
    let Expr::Path(path) = callee else {
        return None;
    };

    let words: Vec<String> = path
        .path
        .segments
        .iter()
        .map(|segment| word(&segment.ident))
        .collect();
    let (function, prefix) = words.split_last()?;
    let int = prefix.last().and_then(|ty| Int::named(ty));
    let (start, end) = match (prefix.last().map(String::as_str), function.as_str()) {
        (None | Some("cmp"), "min" | "max") => (format!("core::cmp::{function}<"), String::new()),
        (Some(owner), "min" | "max") if owner == "Ord" || int.is_some() => {
            ("<".to_owned(), format!(" as core::cmp::Ord>::{function}"))
        }
        (Some(ty), "from") if int.is_some() => {
            (format!("<{ty} as core::convert::From<"), String::new())
        }
        (None, "Some") => ("core::option::Option<".to_owned(), String::new()),
        _ => return None,
    };
    Some((int, function.clone(), Claim::Function(start, end)))
}
