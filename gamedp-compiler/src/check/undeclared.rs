//! Names that the rules use and the game does not declare. Each is an item or a mistake, and only
//! rustc knows which.

use super::mentions::{Mentions, loop_names};
use super::model::Model;
use super::types::Int;
use super::walk::Walk;
use crate::report::{Errors, nearest};
use crate::shape::{bare, bound_names, name, sum, word};
use proc_macro2::Ident;
use syn::Expr;
use syn::visit::Visit;

const WORDS: [&str; 5] = ["win", "lose", "draw", "stuck", "forever"];

/// Sets [`Model::suggestions`], and refuses a type that stands where a state variable should.
pub fn diagnose(model: &mut Model, errors: &mut Errors) {
    let mentions = of_rules(model);
    let locals = model
        .locals
        .iter()
        .flat_map(|local| bound_names(&local.pattern));
    let variables = || model.variables.iter().map(|variable| variable.name.clone());
    let declared: Vec<Ident> = model
        .fields
        .iter()
        .map(|field| field.name.clone())
        .chain(variables())
        .chain(locals)
        .collect();

    let is_declared = |name: &str| declared.iter().any(|known| word(known) == name);
    let mut undeclared = mentions
        .values
        .iter()
        .filter(|name| !is_declared(&word(name)))
        .peekable();
    if undeclared.peek().is_none() {
        return;
    }

    if let Some(name) = borrowed(model).filter(|name| !is_declared(&word(name))) {
        let fix = "name the moves, and give each its own gain, as in `take => k, _ => 0`";
        errors.on(
            &name,
            format!("`{name}` belongs to one move, but this gain also covers another; {fix}"),
        );
    }

    let mut suggestions = Vec::new();
    let mut lowercase = false;

    for unknown in undeclared {
        let near = nearest(&word(unknown), WORDS)
            .filter(|near| !mentions.free.contains(*near) && !is_declared(near));
        let is_lowercase = word(unknown).starts_with(char::is_lowercase);
        suggestions.extend(
            near.filter(|_| is_lowercase)
                .map(|near| Ident::new(near, unknown.span())),
        );
        lowercase |= is_lowercase;
    }

    if lowercase {
        let is_type = |name: &Ident| Int::named(&word(name)).is_some() || name == "bool";
        if let Some(ty) =
            variables().find(|name| is_type(name) && !mentions.free.contains(&word(name)))
        {
            errors.on(
                &ty,
                format!("a state variable is a name, then its type, as in `n: {ty}`"),
            );
        }
        suggestions.extend(variables());
    }
    model.suggestions = suggestions;
}

/// A `for` variable of one move that the gain of another computes with.
fn borrowed(model: &Model) -> Option<Ident> {
    let all: Vec<String> = model
        .moves
        .iter()
        .flat_map(|rule| loop_names(&rule.qualifiers))
        .map(|name| word(&name))
        .collect();
    model.moves.iter().find_map(|rule| {
        let mut mentions = Mentions::default();
        mentions.rule(rule);
        let is_borrowed =
            |name: &&Ident| all.contains(&word(name)) && mentions.free.contains(&word(name));
        operands(rule.gain.as_ref()?)
            .into_iter()
            .find(is_borrowed)
            .cloned()
    })
}

/// The names in `expr` that cannot be functions.
fn operands(expr: &Expr) -> Vec<&Ident> {
    match bare(expr) {
        Expr::Binary(binary) => [operands(&binary.left), operands(&binary.right)].concat(),
        Expr::Unary(unary) => operands(&unary.expr),
        Expr::Index(index) => operands(&index.index),
        Expr::Range(range) => range
            .start
            .iter()
            .chain(&range.end)
            .flat_map(|end| operands(end))
            .collect(),
        Expr::Call(call) if sum(expr).is_some() => operands(&call.args[0]),
        expr => name(expr).into_iter().collect(),
    }
}

fn of_rules(model: &Model) -> Mentions {
    let mut mentions = Mentions::default();
    model
        .position_expressions()
        .for_each(|expr| mentions.visit_expr(expr));
    model.moves.iter().for_each(|rule| mentions.rule(rule));
    mentions
}
