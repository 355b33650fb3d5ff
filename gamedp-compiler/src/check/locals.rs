//! When each `let` below `state` is computed: just before the first rule that mentions it.

use super::mentions::{Mentions, mentions};
use super::model::Model;
use super::walk::Walk;
use crate::report::Errors;
use crate::shape::{bound_names, word};
use crate::syntax::tree::Binding;
use std::collections::BTreeSet;
use syn::Expr;
use syn::visit::Visit;

type Names = BTreeSet<String>;

/// Fills in every `needs`.
pub fn schedule(model: &mut Model, errors: &mut Errors) {
    let ambiguous = &model.ambiguous;
    let of_expr = |expr: &Expr| uses(ambiguous, |mentions| mentions.visit_expr(expr));
    let binds = |local: &Binding| bound_names(&local.pattern).iter().map(word).collect();
    let locals: Vec<(Names, Names)> = model
        .locals
        .iter()
        .map(|local| (binds(local), of_expr(&local.value)))
        .collect();

    let mut order = Order {
        locals: &locals,
        done: vec![false; locals.len()],
    };
    for terminal in &mut model.terminals {
        terminal.needs = order.needs(
            &[&terminal.cond]
                .into_iter()
                .chain(&terminal.value)
                .flat_map(of_expr)
                .collect(),
        );
    }
    for rule in &mut model.moves {
        rule.needs = order.needs(&uses(ambiguous, |mentions| mentions.rule(rule)));
    }
    if let Some(stuck) = &mut model.stuck {
        stuck.needs = order.needs(&stuck.value.as_ref().map(of_expr).unwrap_or_default());
    }
    // The first player's name is no `let` of the user's.
    model.unused = (usize::from(model.players.is_some())..locals.len())
        .filter(|&index| !order.done[index])
        .collect();
    if let Some(key) = &mut model.key {
        key.needs = Order {
            locals: &locals,
            done: vec![false; locals.len()],
        }
        .needs(&of_expr(&key.value));
    }
    out_of_scope(model, &locals, errors);
}

/// The names that the code which `visit` shows may take from outside. A binding of an ambiguous
/// name hides nothing.
fn uses(ambiguous: &Names, visit: impl FnOnce(&mut Mentions)) -> Names {
    let mut mentions = Mentions::default();
    visit(&mut mentions);
    mentions.free.extend(
        mentions
            .binders
            .iter()
            .map(word)
            .filter(|name| ambiguous.contains(name)),
    );
    mentions.free
}

struct Order<'a> {
    /// What each `let` binds, and what it mentions.
    locals: &'a [(Names, Names)],
    done: Vec<bool>,
}

impl Order<'_> {
    fn needs(&mut self, names: &Names) -> Vec<usize> {
        let mut wanted = vec![false; self.locals.len()];
        let binder = |name: &String, before: usize| {
            self.locals[..before]
                .iter()
                .rposition(|local| local.0.contains(name))
        };
        names
            .iter()
            .filter_map(|name| binder(name, self.locals.len()))
            .for_each(|index| wanted[index] = true);

        for index in (0..self.locals.len()).rev() {
            if !wanted[index] || self.done[index] {
                continue;
            }
            let (binds, mentions) = &self.locals[index];
            mentions
                .iter()
                .filter_map(|name| binder(name, index))
                .for_each(|earlier| wanted[earlier] = true);
            // An earlier `let` that uses a name which this one shadows has to come first, or it
            // would see this one.
            for (earlier, local) in self.locals[..index].iter().enumerate() {
                wanted[earlier] |= !binds.is_disjoint(&local.0) || !binds.is_disjoint(&local.1);
            }
        }

        (0..wanted.len())
            .filter(|&index| wanted[index] && !std::mem::replace(&mut self.done[index], true))
            .collect()
    }
}

/// `start` and the ranges are evaluated before there is a position.
fn out_of_scope(model: &Model, locals: &[(Names, Names)], errors: &mut Errors) {
    let is_field = |name: &String| model.fields.iter().any(|field| word(&field.name) == *name);
    let ranges = model
        .variables
        .iter()
        .enumerate()
        .filter_map(|(index, variable)| Some((variable.range.as_ref()?, index)));

    for (expr, known) in ranges.chain(model.start.iter().map(|start| (start, 0))) {
        let is_variable = |name: &String, variables: &[super::model::Variable]| {
            variables.iter().any(|v| word(&v.name) == *name)
        };

        for name in mentions(expr)
            .iter()
            .filter(|name| !is_field(name) && !is_variable(name, &model.variables[..known]))
        {
            if model
                .players
                .as_ref()
                .is_some_and(|players| players.has(name))
            {
                errors.on(expr, format!("`{name}` has no value here; the turn belongs to a position, and the first player starts"));
            } else if is_variable(name, &model.variables) {
                errors.on(
                    expr,
                    format!(
                        "`{name}` has no value yet; only inputs, `let`s above `state` and, in a \
                         range, earlier variables do"
                    ),
                );
            } else if locals.iter().any(|local| local.0.contains(name)) {
                errors.on(
                    expr,
                    format!(
                        "`{name}` is computed for each position; to use it here, move its `let` \
                         above `state`"
                    ),
                );
            }
        }
    }
}
