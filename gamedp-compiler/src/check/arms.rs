//! `cfg` on the arms of a `match` in a position or a score.
//!
//! The arithmetic there is exact, so the expansion writes the `match` anew from its patterns and
//! bodies, and an arm that should be absent would be kept.

use super::model::Model;
use crate::goals::Ending;
use crate::report::Errors;
use crate::shape::{bare, is_arithmetic, tail};
use crate::syntax::conditional::refuse_on_arms;
use crate::syntax::tree::{Part, Target};
use syn::{Expr, Result};

/// Refuses the first such `cfg` among the positions, and the first among the scores.
pub fn refuse_cfg(model: &Model, errors: &mut Errors) {
    let mut positions: Vec<&Expr> = Vec::new();
    let mut scores: Vec<&Expr> = Vec::new();
    for rule in &model.moves {
        for target in rule.target.descendants() {
            match target {
                Target::Next(position) | Target::Again(_, position) => positions.push(position),
                Target::End(_, value) => scores.push(value),
                Target::Split(_, parts) => {
                    positions.extend(parts.iter().filter_map(|part| match part {
                        Part::One(position) => Some(position),
                        Part::Many(_) => None,
                    }))
                }
                _ => {}
            }
        }
        scores.extend(&rule.gain);
    }
    let endings = model.terminals.iter().chain(&model.stuck);
    scores.extend(endings.flat_map(|ending| &ending.value));

    let mut refuse = |values: Vec<&Expr>, has_parts: bool| {
        if let Err(error) = values
            .into_iter()
            .try_for_each(|value| search(value, has_parts))
        {
            errors.push(error);
        }
    };
    refuse(positions, model.variables.len() > 1);
    // An outcome has no arithmetic, and is copied whole.
    if model.goal.scores() {
        refuse(scores, model.goal.ending == Ending::Pair);
    }
}

/// Searches as deep as exact arithmetic reaches. With `has_parts`, that includes the parts of a
/// tuple.
fn search(expr: &Expr, has_parts: bool) -> Result<()> {
    match bare(expr) {
        Expr::Match(choice) => {
            refuse_on_arms(&choice.arms)?;
            choice
                .arms
                .iter()
                .try_for_each(|arm| search(&arm.body, has_parts))
        }
        Expr::If(branch) => {
            let no = branch.else_branch.as_ref().map(|(_, no)| &**no);
            let mut sides = tail(&branch.then_branch).into_iter().chain(no);
            sides.try_for_each(|side| search(side, has_parts))
        }
        Expr::Tuple(tuple) if has_parts => {
            tuple.elems.iter().try_for_each(|part| search(part, false))
        }
        Expr::Binary(binary) if is_arithmetic(expr) => {
            search(&binary.left, false)?;
            search(&binary.right, false)
        }
        Expr::Unary(unary) if is_arithmetic(expr) => search(&unary.expr, false),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    const MATCH: &str = "match n { #[cfg(any())] 3 => 0, _ => 1 }";

    /// The expansion of `rules`, with `choice` in the place of the `@`.
    fn expand(rules: &str, choice: &str) -> String {
        let rules = rules.replace('@', choice).parse().unwrap();
        crate::expand(&quote::quote!(gamedp), rules, crate::Options::default()).to_string()
    }

    #[test]
    fn a_cfg_that_would_be_lost_is_refused() {
        let indirect = MATCH.replace("cfg(any())", "cfg_attr(all(), cfg(any()))");
        let harmless = MATCH.replace("cfg(any())", "cfg_attr(all(), allow(unused))");
        for rules in [
            "state: n; moves: if n > 1 => @;",
            "state: n; moves: try n - @;",
            "state: n; moves: if n > 1 => again(@);",
            "state: n; moves: if n > 1 => split(@, 0);",
            "state: n; moves: if n > 1 => { let _m = n; try @ };",
            "state: (n, m); moves: try (@, m - 1);",
            "state: n; moves: try n - 1, try n - 2; gain: @;",
            "state: n; moves: try n - 1; gain: (0, -@); goal: totals;",
            "state: n; moves: try n - 1, end(@); gain: 1;",
            "state: n; moves: try n - 1; gain: 1; terminal: n < 5 => if n > 0 { @ } else { 0 };",
        ] {
            for choice in [MATCH, &indirect] {
                let code = expand(rules, choice);
                assert!(code.contains("cannot have a `cfg`"), "{rules} gives {code}");
                assert_eq!(code.matches("compile_error").count(), 1, "{code}");
            }
            assert!(
                !expand(rules, &harmless).contains("compile_error"),
                "{rules}"
            );
        }
    }

    #[test]
    fn a_cfg_elsewhere_reaches_rustc() {
        for rules in [
            "state: n; moves: take let k = @ => try n - k;",
            "state: n; moves: try n - f(@);",
            "state: n; moves: if n > 1 => { let _m = n; @ };",
            "state: n; moves: try n - 1; terminal: n < 5 => match n { #[cfg(any())] 3 => win, _ \
             => lose };",
        ] {
            let code = expand(rules, MATCH);
            assert!(!code.contains("compile_error"), "{rules} gives {code}");
            assert!(code.contains("cfg (any ())"), "{rules} gives {code}");
        }
    }
}
