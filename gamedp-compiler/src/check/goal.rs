//! The goal, and the rules that go or do not go with it.

use super::model::{Model, Terminal};
use crate::goals::Goal;
use crate::report::{Errors, nearest};
use crate::shape::{bare, literal, name, results, word};
use crate::syntax::tree::{Arm, Clause, Target};
use proc_macro2::{Ident, Span};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, parse_quote_spanned};

/// The goal that the rules name or imply.
pub fn choose(
    model: &mut Model,
    named: Option<&Ident>,
    scored: bool,
    errors: &mut Errors,
) -> Option<Goal> {
    let Some(named) = named else {
        let splits = model.moves.iter().any(|rule| rule.target.has_split());
        return Some(if scored {
            Goal::Margin
        } else if splits {
            Goal::Grundy
        } else {
            Goal::Outcome
        });
    };
    let goal = Goal::named(&named.to_string());
    if goal.is_none() {
        let hint = match nearest(&word(named), Goal::ALL.map(|goal| goal.name)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => "the goals are `outcome`, `margin`, `totals` and `grundy`".to_owned(),
        };
        errors.on(named, format!("there is no goal `{named}`; {hint}"));
    }
    goal
}

/// Sorts the entries of `terminal` into ordinary ones, `stuck` and `forever`.
pub fn terminals(model: &mut Model, clause: Option<Clause<Vec<Arm>>>, errors: &mut Errors) {
    for Arm { left, right } in clause.into_iter().flat_map(|clause| clause.body) {
        match name(&left).map(|name| (name.to_string(), name.span())) {
            Some((word, span)) if word == "forever" => {
                if model.forever.replace(span).is_some() {
                    errors.at(span, "`forever` appears twice; keep one");
                } else if right
                    .as_ref()
                    .and_then(name)
                    .is_none_or(|value| value != "draw")
                {
                    errors.on(
                        right.as_ref().unwrap_or(&left),
                        "endless play can only be a draw; write `forever => draw`",
                    );
                }
            }
            Some((word, span)) if word == "stuck" => {
                if model
                    .stuck
                    .replace(Terminal {
                        needs: Vec::new(),
                        cond: left,
                        value: right,
                    })
                    .is_some()
                {
                    errors.at(span, "`stuck` appears twice; keep one");
                }
            }
            _ => model.terminals.push(Terminal {
                needs: Vec::new(),
                cond: left,
                value: right,
            }),
        }
    }
}

/// Refuses the rules that the goal has no meaning for, and spells out `win`, `lose` and `draw`.
pub fn combine(
    model: &mut Model,
    gain: Option<Span>,
    named: bool,
    names: &[String],
    errors: &mut Errors,
) {
    let goal = model.goal;
    let why = match goal {
        _ if named => format!("the goal is `{}`", goal.name),
        Goal::Outcome => "the goal is `outcome`, as there is no `gain`".to_owned(),
        Goal::Grundy => "the goal is `grundy`, as there is a `split`".to_owned(),
        _ => "the goal is `margin`, as there is a `gain`".to_owned(),
    };
    if let Some(span) = gain.filter(|_| !goal.scores()) {
        errors.at(
            span,
            format!("`gain` needs the goal `margin` or `totals`, but {why}; change the goal or drop the gain"),
        );
    }
    if let Some(span) = model.forever.filter(|_| goal != Goal::Outcome) {
        let fix = "count the moves in the state and end the game after enough of them";
        errors.at(
            span,
            format!("`forever` needs the goal `outcome`, but {why}; {fix}"),
        );
    }
    let mut values: Vec<&mut Expr> = Vec::new();
    for rule in &mut model.moves {
        for leaf in rule.target.leaves() {
            match leaf {
                Target::Split(span, _) if goal != Goal::Grundy => {
                    errors.at(*span, format!("`split` needs the goal `grundy`, but {why}; scores and outcomes do not add up, so keep every part in the state"));
                }
                Target::Again(span, _) if goal == Goal::Grundy => {
                    errors.at(
                        *span,
                        format!("`again` has no Grundy value, and {why}; use the goal `outcome`"),
                    );
                }
                Target::End(span, _) if goal == Goal::Grundy => {
                    let fix = "write `split()` for a move that leaves nothing";
                    errors.at(
                        *span,
                        format!("`end` has no Grundy value, and {why}; {fix}"),
                    );
                }
                Target::End(_, value) => values.push(value),
                _ => {}
            }
        }
        if let Some(mut gain) = rule
            .gain
            .clone()
            .filter(|_| goal == Goal::Margin && errors.is_empty())
        {
            for pair in results(&mut gain)
                .into_iter()
                .filter(|result| matches!(result, Expr::Tuple(_)))
                .take(1)
            {
                errors.on(pair, "a gain for both players needs `goal: totals;`");
            }
        }
    }
    for terminal in model.terminals.iter_mut().chain(&mut model.stuck) {
        if goal != Goal::Grundy {
            values.extend(&mut terminal.value);
        } else if let Some(value) = terminal.value.take()
            && name(&value).is_none_or(|name| name != "lose")
            && literal(&value).is_none_or(|(zero, _)| zero != 0)
        {
            let fix = "Grundy values do not add up in misère play, which needs the goal `outcome` and no `split`";
            errors.on(
                value,
                format!("a terminal value must be `lose` or `0` when {why}; {fix}"),
            );
        }
    }
    for value in values {
        check_value(value, goal, &why, names, errors);
    }
}

fn outcome(expr: &Expr) -> Option<Expr> {
    let Expr::Path(_) = expr else { return None };
    let name = name(expr)?;
    let variant = [("win", "Win"), ("lose", "Lose"), ("draw", "Draw")]
        .into_iter()
        .find(|(word, _)| name == word)?
        .1;
    let (variant, span) = (Ident::new(variant, name.span()), name.span());
    Some(parse_quote_spanned!(span=> __gd::Outcome::#variant))
}

fn check_value(value: &mut Expr, goal: Goal, why: &str, names: &[String], errors: &mut Errors) {
    let is_variable = |expr: &Expr| name(expr).is_some_and(|name| names.contains(&word(name)));
    for result in results(value) {
        match (goal, outcome(result)) {
            (Goal::Outcome, Some(spelled)) => *result = spelled,
            (Goal::Outcome, None)
                if matches!(
                    result,
                    Expr::Lit(syn::ExprLit {
                        lit: syn::Lit::Bool(_),
                        ..
                    })
                ) =>
            {
                return errors.on(
                    result,
                    "expected `win`, `lose` or `draw`; a result is not a `bool`",
                );
            }
            (Goal::Outcome, None)
                if matches!(bare(result), Expr::Lit(_) | Expr::Tuple(_))
                    || crate::shape::is_arithmetic(result) =>
            {
                return errors.on(
                    result,
                    format!("expected `win`, `lose` or `draw`, because {why}; for a score, write `goal: margin;`"),
                );
            }
            (Goal::Totals, _) if matches!(result, Expr::Tuple(pair) if pair.elems.len() != 2) => {
                return errors.on(
                    result,
                    "a value for both players is a pair, `(mover, opponent)`",
                );
            }
            (_, Some(_)) if !is_variable(result) => {
                return errors.on(
                    result,
                    format!("expected a score, because {why}; `win`, `lose` and `draw` need the goal `outcome`"),
                );
            }
            (Goal::Margin, _) if matches!(result, Expr::Tuple(_)) => {
                return errors.on(result, "a value for both players needs `goal: totals;`");
            }
            _ => {}
        }
    }
    if goal == Goal::Outcome {
        Outcomes(names).visit_expr_mut(value);
    }
}

/// Spells out the three words deeper inside a value, except where the game has a variable of that name.
struct Outcomes<'a>(&'a [String]);

impl VisitMut for Outcomes<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match (outcome(expr), expr) {
            (Some(spelled), expr)
                if name(expr).is_some_and(|name| !self.0.contains(&word(name))) =>
            {
                *expr = spelled
            }
            (_, Expr::Call(call)) => call
                .args
                .iter_mut()
                .for_each(|arg| self.visit_expr_mut(arg)),
            (_, expr) => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
