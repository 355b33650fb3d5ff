//! Pairing the moves with their gains, and checking that their loops end.

use super::model::Move;
use crate::report::{Errors, nearest};
use crate::shape::{loop_range, name, word};
use crate::show::show;
use crate::syntax::tree::{Arm, Clause, Qualifier};
use syn::Expr;

/// Gives each move its arm of the `gain` clause.
pub(super) fn gains(moves: &mut [Move], clause: Clause<Vec<Arm>>, errors: &mut Errors) {
    let names: Vec<String> = moves
        .iter()
        .filter_map(|rule| rule.name.as_ref().map(word))
        .collect();
    let count = clause.body.len();
    let before = errors.0.len();

    for Arm { left, right } in clause.body {
        let wanted = name(&left).map(word);
        let (value, wanted) = match (right, wanted) {
            (None, _) if count == 1 => (left.clone(), None),
            (Some(value), _) if matches!(left, Expr::Infer(_)) => (value, None),
            (Some(value), Some(wanted)) if names.contains(&wanted) => (value, Some(wanted)),
            (Some(_), Some(wanted)) => {
                let hint = match nearest(&wanted, names.iter().map(String::as_str)) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if names.is_empty() => format!("name one, as in `moves: {wanted} => ...`"),
                    None => format!("the moves are `{}`", names.join("`, `")),
                };
                errors.on(&left, format!("there is no move `{wanted}`; {hint}"));
                continue;
            }
            (None, _) => {
                return errors.on(
                    &left,
                    "with several gains, each is `move_name => gain`; a pair for `totals` goes in \
                     parentheses",
                );
            }
            (Some(_), None) => {
                errors.on(
                    &left,
                    "expected a move's name or `_`; to choose by a condition, write \
                     `if cond { a } else { b }`",
                );
                continue;
            }
        };
        let covers = |rule: &&mut Move| {
            rule.gain.is_none() && (wanted.is_none() || rule.name.as_ref().map(word) == wanted)
        };
        let covered = moves
            .iter_mut()
            .filter(covers)
            .map(|rule| rule.gain = Some(value.clone()))
            .count();
        if let (0, Some(wanted)) = (covered, &wanted) {
            errors.on(
                &left,
                format!("the move `{wanted}` already has a gain from an earlier arm; remove one"),
            );
        }
    }

    // An arm with a mistake may have been meant for any of the moves that are left.
    if errors.0.len() == before {
        for rule in moves.iter().filter(|rule| rule.gain.is_none()) {
            no_gain(rule, errors);
        }
    }
}

fn no_gain(rule: &Move, errors: &mut Errors) {
    if let Some(name) = &rule.name {
        let fix = format!("add `{name} => ...` or `_ => 0` to `gain`");
        errors.on(name, format!("the move `{name}` has no gain; {fix}"));
    } else {
        let fix = "add `_ => 0` to `gain`, or name the move and give it an arm";
        errors.on(&rule.written, format!("this move has no gain; {fix}"));
    }
}

/// Each `while` needs a `for` to end, and each open range a `while`.
pub(super) fn loops(rule: &Move, errors: &mut Errors) {
    for (index, qualifier) in rule.qualifiers.iter().enumerate() {
        let is_for = |qualifier: &Qualifier| matches!(qualifier, Qualifier::For(_));
        match qualifier {
            Qualifier::While(span, _) if !rule.qualifiers[..index].iter().any(is_for) => {
                errors.at(
                    *span,
                    "`while` ends the `for` before it, and there is none; use `if` to guard the \
                     move",
                );
            }
            Qualifier::For(binding)
                if loop_range(&binding.value).is_some_and(|(range, _)| range.end.is_none()) =>
            {
                let mut following = rule.qualifiers[index + 1..]
                    .iter()
                    .take_while(|qualifier| !is_for(qualifier));
                if !following.any(|qualifier| matches!(qualifier, Qualifier::While(..))) {
                    let text = format!(
                        "this range never ends; give it an end, or follow it with \
                         `while {} <= ...`",
                        show(&binding.pattern)
                    );
                    errors.on(&binding.value, text);
                }
            }
            _ => {}
        }
    }
}
