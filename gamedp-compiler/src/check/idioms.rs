//! Rust's own words for a guard and for `sum`, read as those, so that the analysis sees through them.
//!
//! ```text
//! for &k in takes.iter().filter(|&&k| k <= n)    ->   for &k in takes.iter() if k <= n
//! for k in (1..).take_while(|&k| k * k <= n)     ->   for k in 1.. while k * k <= n
//! piles[i..j].iter().sum::<i64>()                ->   sum(piles[i..j])
//! ```
//!
//! A macro sees no types, so the receiver has to be a range, or an input whose type is spelled as a slice.

use super::mentions::mentions;
use super::model::Model;
use super::types::{Int, Layout};
use crate::shape::{bare, bound_names, name, word};
use crate::show::{show, words};
use crate::syntax::tree::{Binding, Qualifier};
use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprMethodCall, Pat, parse_quote_spanned};

/// The inputs that are slices, each with the layout of its items. No other binding has the name of one.
struct Slices(Vec<(Ident, Layout)>);

/// `names` has each name that the game binds, as often as it does.
pub(super) fn read(model: &mut Model, names: &[String]) {
    let is_only = |name: &Ident| names.iter().filter(|it| **it == word(name)).count() == 1;
    let fields = model.fields.iter().filter(|field| is_only(&field.name));
    let mut slices = Slices(
        fields
            .filter_map(|it| Some((it.name.clone(), Layout::of(&it.ty)?.item()?)))
            .collect(),
    );

    for rule in &mut model.moves {
        let qualifiers = std::mem::take(&mut rule.qualifiers).into_iter();
        rule.qualifiers = qualifiers.flat_map(|it| slices.unchained(it)).collect();
        rule.gain
            .iter_mut()
            .for_each(|gain| slices.visit_expr_mut(gain));
    }
    let endings = model.terminals.iter_mut().chain(&mut model.stuck);
    endings
        .flat_map(|it| &mut it.value)
        .for_each(|value| slices.visit_expr_mut(value));
}

/// `expr` as a call of a method with this name.
fn call<'e>(expr: &'e Expr, names: &[&str]) -> Option<&'e ExprMethodCall> {
    match bare(expr) {
        Expr::MethodCall(call) if names.iter().any(|name| call.method == name) => Some(call),
        _ => None,
    }
}

impl Slices {
    fn items(&self, slice: &Expr) -> Option<&Layout> {
        let slice = name(slice)?;
        self.0.iter().find(|it| it.0 == *slice).map(|it| &it.1)
    }

    /// Whether `expr` is surely an iterator of the standard library.
    fn is_standard(&self, expr: &Expr) -> bool {
        match call(expr, &["iter", "copied", "rev", "filter", "take_while"]) {
            Some(call) if call.method == "iter" => self.items(&call.receiver).is_some(),
            Some(call) => self.is_standard(&call.receiver),
            None => matches!(bare(expr), Expr::Range(_)),
        }
    }

    /// The qualifier, or the loop and the guards that it stands for.
    fn unchained(&self, qualifier: Qualifier) -> Vec<Qualifier> {
        let Qualifier::For(binding) = &qualifier else {
            return vec![qualifier];
        };
        let chained = call(&binding.value, &["filter", "take_while"])
            .filter(|_| self.is_standard(&binding.value));
        let Some((call, test)) =
            chained.and_then(|call| Some((call, test_of(call, &binding.pattern)?)))
        else {
            return vec![qualifier];
        };
        let value = bare(&call.receiver).clone();
        let mut qualifiers = self.unchained(Qualifier::For(Binding {
            value,
            ..binding.clone()
        }));
        qualifiers.push(match call.method == "filter" {
            true => Qualifier::If(test),
            false => Qualifier::While(call.method.span(), test),
        });
        qualifiers
    }
}

/// The body of the closure that `call` has, if it binds an item just as `pattern` does, and means the same outside it.
fn test_of(call: &ExprMethodCall, pattern: &Pat) -> Option<Expr> {
    let Some(Expr::Closure(closure)) = call.args.first().filter(|_| call.args.len() == 1) else {
        return None;
    };
    let Some(Pat::Reference(item)) = closure.inputs.first().filter(|_| closure.inputs.len() == 1)
    else {
        return None;
    };
    let body = show(&closure.body);
    let is_local = !words(&body).any(|word| word == "return")
        && !body.contains(['?', '{'])
        && closure.capture.is_none();
    let is_used = bound_names(pattern)
        .iter()
        .any(|it| mentions(&closure.body).contains(&word(it)));
    (is_local && is_used && show(&item.pat) == show(pattern)).then(|| (*closure.body).clone())
}

impl VisitMut for Slices {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let total = call(expr, &["sum"]).filter(|it| {
            it.turbofish
                .as_ref()
                .is_some_and(|ty| show(&ty.args) == "i64")
        });
        if let Some(total) = total
            && let Some(items) = call(&total.receiver, &["iter"])
            && let Expr::Index(part) = bare(&items.receiver)
            && matches!(bare(&part.index), Expr::Range(_))
            && self.items(&part.expr) == Int::named("i64").map(Layout::Int).as_ref()
        {
            *expr = parse_quote_spanned!(total.method.span()=> sum(#part));
        // Elsewhere a name may be bound anew, and `sum` is the user's.
        } else if matches!(
            expr,
            Expr::Binary(_) | Expr::Unary(_) | Expr::Paren(_) | Expr::Tuple(_)
        ) {
            visit_mut::visit_expr_mut(self, expr);
        }
    }
}
