//! The goal, and the rules that go or do not go with it.

use super::model::{Model, Move, Terminal};
use super::outcomes;
use crate::goals::{Ending, Goal};
use crate::report::{Errors, nearest};
use crate::shape::{bare, is_arithmetic, literal, name, results, word};
use crate::syntax::tree::{Arm, Clause, Target};
use proc_macro2::{Ident, Span};
use syn::{Expr, Lit};

/// The goal that the rules name or imply.
pub fn choose(
    model: &Model,
    named: Option<&Ident>,
    has_gain: bool,
    errors: &mut Errors,
) -> Option<Goal> {
    if model.minimises().is_some() {
        if let Some(named) = named {
            let text = "with `max` or `min` the value is the common score, so there is no goal to choose; \
                remove this clause, or the `max` and `min`";
            errors.on(named, text);
            return None;
        }
        return Some(Goal::Margin);
    }
    let Some(named) = named else {
        return Some(Goal::implied(has_gain, model.has_split()));
    };

    let goal = Goal::named(&named.to_string());
    if goal.is_none() {
        let hint = match nearest(&word(named), Goal::ALL.map(|goal| goal.name)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the goals are {}", Goal::list("and", |_| true)),
        };
        errors.on(named, format!("there is no goal `{named}`; {hint}"));
    }
    if model.players.is_some() && goal.is_some_and(|goal| goal.allows_split) {
        let fix = "use the goal `outcome`, or drop `players`";
        errors.on(named, format!("Grundy values need equal players; {fix}"));
        return None;
    }
    goal
}

/// Sorts the entries of `terminal` into ordinary ones, `stuck` and `forever`.
pub fn terminals(model: &mut Model, clause: Option<Clause<Vec<Arm>>>, errors: &mut Errors) {
    for Arm { left, right } in clause.into_iter().flat_map(|clause| clause.body) {
        let keyword = name(&left).cloned();
        let entry = Terminal {
            needs: Vec::new(),
            cond: left,
            value: right,
        };
        match keyword {
            Some(keyword) if keyword == "forever" => {
                let is_draw = entry
                    .value
                    .as_ref()
                    .and_then(name)
                    .is_some_and(|value| value == "draw");
                if model.forever.replace(keyword.span()).is_some() {
                    errors.at(keyword.span(), "`forever` appears twice; keep one");
                } else if !is_draw {
                    let text = "endless play can only be a draw; write `forever => draw`";
                    errors.on(entry.value.as_ref().unwrap_or(&entry.cond), text);
                }
            }
            Some(keyword) if keyword == "stuck" => {
                if model.stuck.replace(entry).is_some() {
                    errors.at(keyword.span(), "`stuck` appears twice; keep one");
                }
            }
            _ => model.terminals.push(entry),
        }
    }
}

/// Refuses the rules that the goal has no meaning for, and spells out `win`, `lose` and `draw`.
pub fn enforce(
    model: &mut Model,
    gain: Option<Span>,
    is_named: bool,
    variables: &[String],
    errors: &mut Errors,
) {
    let goal = model.goal;
    let is_common = model.minimises().is_some();
    let why = match goal.implied_as.filter(|_| !is_named) {
        _ if is_common => "the players have a common score".to_owned(),
        Some(reason) => format!("the goal is `{}`, as {reason}", goal.name),
        None => format!("the goal is `{}`", goal.name),
    };
    let mut check = Check {
        goal,
        is_common,
        why,
        variables,
        errors,
    };

    if let Some(span) = gain {
        check.require(
            span,
            "gain",
            Goal::scores,
            "change the goal or drop the gain",
        );
    }
    if let Some(span) = model.forever {
        let fix = "count the moves in the state and end the game after enough of them";
        check.require(span, "forever", |goal| goal.allows_forever, fix);
    }

    let mut values: Vec<&mut Expr> = Vec::new();
    for Move { target, gain, .. } in &mut model.moves {
        values.extend(
            target
                .leaves()
                .into_iter()
                .filter_map(|leaf| check.leaf(leaf)),
        );
        if let Some(gain) = gain {
            check.gain(gain);
        }
    }

    for terminal in model.terminals.iter_mut().chain(&mut model.stuck) {
        if goal.ending != Ending::Fixed {
            values.extend(&mut terminal.value);
        } else if let Some(value) = terminal.value.take() {
            check.fixed_ending(&value);
        }
    }

    for value in values {
        check.ending(value);
    }
}

struct Check<'a> {
    goal: Goal,
    /// Whether the goal stands for a common score.
    is_common: bool,
    /// Which goal it is and how it was chosen, as a clause of a message.
    why: String,
    variables: &'a [String],
    errors: &'a mut Errors,
}

impl Check<'_> {
    /// Refuses `keyword` unless the goal `allows` it.
    fn require(&mut self, span: Span, keyword: &str, allows: fn(Goal) -> bool, fix: &str) {
        if !allows(self.goal) {
            let goals = Goal::list("or", allows);
            let why = &self.why;
            self.errors.at(
                span,
                format!("`{keyword}` needs the goal {goals}, but {why}; {fix}"),
            );
        }
    }

    /// Checks one branch of a target. Returns its value, if it ends the game.
    fn leaf<'t>(&mut self, leaf: &'t mut Target) -> Option<&'t mut Expr> {
        let why = &self.why;
        match leaf {
            Target::Split(span, _) if !self.is_common => {
                let fix = "scores and outcomes do not add up, so keep every part in the state";
                self.require(*span, "split", |goal| goal.allows_split, fix);
            }
            Target::Again(span, _) if !self.goal.allows_again => {
                let fix = "use the goal `outcome`";
                self.errors.at(
                    *span,
                    format!("`again` has no Grundy value, and {why}; {fix}"),
                );
            }
            Target::End(span, _) if !self.goal.allows_end => {
                let fix = "write `split()` for a move that leaves nothing";
                self.errors.at(
                    *span,
                    format!("`end` has no Grundy value, and {why}; {fix}"),
                );
            }
            Target::End(_, value) => return Some(value),
            _ => {}
        }
        None
    }

    /// One gain may cover several moves, so it is reported only as the first error.
    fn gain(&mut self, gain: &mut Expr) {
        let pair = results(gain)
            .into_iter()
            .find(|result| matches!(result, Expr::Tuple(_)));
        if let Some(pair) = pair
            && self.goal.ending == Ending::Score
            && self.errors.is_empty()
        {
            let text = if self.is_common {
                "a common score gains one integer, not a pair"
            } else {
                "a gain for both players needs `goal: totals;`"
            };
            self.errors.on(pair, text);
        }
    }

    fn fixed_ending(&mut self, value: &Expr) {
        let is_lose = name(value).is_some_and(|name| name == "lose");
        let is_zero = matches!(literal(value), Some((0, _)));
        if !is_lose && !is_zero {
            let why = &self.why;
            let fix = "Grundy values do not add up in misère play, which needs the goal `outcome` \
                and no `split`";
            self.errors.on(
                value,
                format!("a terminal value must be `lose` or `0` when {why}; {fix}"),
            );
        }
    }

    /// Checks a terminal value or the value of `end`.
    fn ending(&mut self, value: &mut Expr) {
        let takes_words = self.goal.ending == Ending::Outcome;
        for result in results(value) {
            if let Some(spelled) = outcomes::spell(result).filter(|_| takes_words) {
                *result = spelled;
            } else if let Some(text) = self.wrong_form(result) {
                return self.errors.on(result, text);
            }
        }

        if takes_words {
            outcomes::spell_within(value, self.variables);
        }
    }

    /// The message for a result that plainly is not of the form that the goal takes.
    fn wrong_form(&self, result: &Expr) -> Option<String> {
        let why = &self.why;
        let is_variable = name(result).is_some_and(|name| self.variables.contains(&word(name)));
        let is_score =
            matches!(bare(result), Expr::Lit(_) | Expr::Tuple(_)) || is_arithmetic(result);

        Some(match (self.goal.ending, result) {
            (Ending::Outcome, Expr::Lit(literal)) if matches!(literal.lit, Lit::Bool(_)) => {
                "expected `win`, `lose` or `draw`; a result is not a `bool`".to_owned()
            }
            (Ending::Outcome, _) if is_score => {
                format!(
                    "expected `win`, `lose` or `draw`, because {why}; for a score, write \
                     `goal: margin;`"
                )
            }
            (Ending::Pair, Expr::Tuple(pair)) if pair.elems.len() != 2 => {
                "a value for both players is a pair, `(mover, opponent)`".to_owned()
            }
            (Ending::Score, Expr::Tuple(_)) if self.is_common => {
                "a common score is one integer, not a pair".to_owned()
            }
            (Ending::Score, Expr::Tuple(_)) => {
                "a value for both players needs `goal: totals;`".to_owned()
            }
            _ if outcomes::spell(result).is_some() && !is_variable => {
                format!(
                    "expected a score, because {why}; `win`, `lose` and `draw` need the goal \
                     `outcome`"
                )
            }
            _ => return None,
        })
    }
}
