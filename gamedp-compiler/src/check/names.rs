//! Whether the spelling of a name says which binding it means.
//!
//! Inside `macro_rules!`, the macro's own `k` and its caller's `k` are two variables. The later
//! stages go by spelling, so they may use a game only if no spelling has two such bindings.

use super::mentions::Mentions;
use super::model::Model;
use super::walk::Walk;
use crate::shape::{bound_names, word};
use proc_macro2::{Ident, Span};
use std::collections::BTreeSet;
use syn::visit::Visit;

/// The spellings that are bound twice on one way through the rules, by tokens that hygiene may keep
/// apart.
pub fn ambiguous(model: &Model) -> BTreeSet<String> {
    let mut shared = Mentions::default();
    model
        .position_expressions()
        .for_each(|expr| shared.visit_expr(expr));
    let mut binders = shared.binders;
    binders.extend(model.fields.iter().map(|field| field.name.clone()));
    binders.extend(model.variables.iter().map(|variable| variable.name.clone()));
    binders.extend(
        model
            .locals
            .iter()
            .flat_map(|local| bound_names(&local.pattern)),
    );

    let mut ambiguous = clashes(&binders, &binders);
    for rule in &model.moves {
        let mut mentions = Mentions::default();
        mentions.rule(rule);
        ambiguous.extend(clashes(&mentions.binders, &binders));
        ambiguous.extend(clashes(&mentions.binders, &mentions.binders));
    }
    ambiguous
}

fn clashes(names: &[Ident], others: &[Ident]) -> BTreeSet<String> {
    let clash = |name: &Ident, other: &Ident| {
        !std::ptr::eq(name, other)
            && word(name) == word(other)
            && !same_hygiene(name.span(), other.span())
    };
    names
        .iter()
        .filter(|name| others.iter().any(|other| clash(name, other)))
        .map(word)
        .collect()
}

/// Stable Rust shows the hygiene of a span only in its `Debug` text. If that text ever fails to
/// tell two kinds of hygiene apart, no two spans count as the same.
fn same_hygiene(a: Span, b: Span) -> bool {
    let look_alike =
        |a: Span, b: Span| format!("{:?}", a.resolved_at(b)) == format!("{:?}", a.resolved_at(a));
    // Tokens that were read from text have no hygiene.
    !proc_macro::is_available()
        || (look_alike(a, b) && !look_alike(Span::call_site(), Span::mixed_site()))
}
