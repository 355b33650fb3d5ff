//! The target and the gain of a move as written.

use super::option::Method;
use super::position::{Component, component_code, named, numbers, typed};
use super::snippets::guarded;
use super::worth::Fold;
use super::writer::Writer;
use crate::check::types::Int;
use crate::print::expressions::{joined, operand, ours, path};
use crate::print::formula::Scope;
use crate::print::printer::Sink;
use crate::print::style::{Moves, Score, Then, Values, Within};
use crate::print::tokens::tuple;
use crate::shape::word;
use crate::syntax::tree::Part;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, parse_quote};

/// Where a move leads.
#[derive(Default)]
struct Arrival {
    /// What takes it apart, if it is not written as a tuple.
    before: TokenStream,
    /// What has to hold under `try`.
    edges: Vec<Expr>,
    components: Vec<Component>,
    /// The whole, where nothing needs its parts.
    whole: Option<Expr>,
}

impl Moves for Writer<'_, '_> {
    /// It has the name only if the code does not tell, and the marks that tie it to its rule.
    fn labelled(&self, rule: usize, code: TokenStream) -> TokenStream {
        if code.is_empty() {
            return code;
        }
        let is_needed =
            self.model.moves.len() > 1 && (self.fold != Fold::Named || self.is_noting());
        let name = self.model.moves[rule].name.as_ref().filter(|_| is_needed);
        let name = name.and_then(|name| self.printer.remark(&word(name)));
        let (start, end) = (self.mark(&format!("rule{rule}")), self.mark(""));
        quote!(#start #name #code #end)
    }

    fn around(&self, target: TokenStream, Within { rule, .. }: Within) -> TokenStream {
        let gain = (self.hides_gain(rule) && !self.is_noting()).then(|| {
            let gain = self.value(
                self.model.moves[rule].gain.as_ref(),
                &self.kinds(Some(rule)),
            );
            let gain = self.value_code(&gain);
            quote!(let __gd_gain = #gain;)
        });
        quote!(#gain #target)
    }

    fn arrive(
        &self,
        next: &Expr,
        again: bool,
        within: Within,
        scope: &Scope<'_, '_>,
        weigh: &dyn Fn(Expr) -> TokenStream,
    ) -> TokenStream {
        let arrival = self.arrival(next, "next", within, scope, !again);
        let body = self
            .visited(&arrival)
            .unwrap_or_else(|| weigh(self.value_at(&arrival)));
        let (before, body) = (&arrival.before, guarded(joined(arrival.edges, "&&"), body));
        quote!(#before #body)
    }

    fn split(&self, parts: &[Part], within: Within, scope: &Scope<'_, '_>) -> TokenStream {
        let (mut before, mut edges, mut visits, mut values) =
            (quote!(), Vec::new(), quote!(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::One(part) => {
                    let arrival = self.arrival(
                        part,
                        &("other_".repeat(index) + "part"),
                        within,
                        scope,
                        false,
                    );
                    visits.extend(self.visited(&arrival));
                    values.push((self.value_at(&arrival), false));
                    before.extend(arrival.before);
                    edges.extend(arrival.edges);
                }
                Part::Many(list) => {
                    let (item, list) = (ours("part"), self.code(list));
                    // Only a range surely yields positions, and not references to them.
                    let (items, copy): (Expr, Expr) = match &list {
                        Expr::Range(_) => (operand(&list), path(&item)),
                        list => (
                            parse_quote!(IntoIterator::into_iter(#list)),
                            parse_quote!(#item.clone()),
                        ),
                    };
                    let items = match &list {
                        Expr::Call(_) | Expr::MethodCall(_) => parse_quote!(#list.into_iter()),
                        _ => items,
                    };
                    let arrival = self.arrival(&copy, "part", within, scope, false);
                    let each = |value: Expr| match arrival.before.is_empty() {
                        true => quote!(|#item| #value),
                        false => {
                            let before = &arrival.before;
                            quote!(|#item| { #before #value })
                        }
                    };
                    let inside = joined(arrival.edges.clone(), "&&").map(each);
                    edges
                        .extend(inside.map(|inside| -> Expr { parse_quote!(#items.all(#inside)) }));
                    let (first, visit) = (&arrival.before, self.visited(&arrival));
                    visits.extend(quote!(for #item in #list { #first #visit }));
                    let value = each(self.value_at(&arrival));
                    values.push((parse_quote!(#items.map(#value)), true));
                }
            }
        }

        let gain = Score::Written(self.model.moves[within.rule].gain.as_ref());
        let body = match self.is_noting() {
            true => visits,
            false => self.weigh(gain, Then::Again(self.of_lists(values)), scope),
        };
        let body = guarded(joined(edges, "&&"), body);
        quote!(#before #body)
    }
}

impl Writer<'_, '_> {
    /// The position `expr`, whose parts get names that start with `stem` if they need any. The turn `passes` or stays.
    fn arrival(
        &self,
        expr: &Expr,
        stem: &str,
        within: Within,
        scope: &Scope<'_, '_>,
        passes: bool,
    ) -> Arrival {
        let (kinds, is_tried) = (&self.target_kinds(within.rule), within.tried);
        let variables = self.model.written_variables();
        let has_edges = is_tried && variables.iter().any(|it| it.range.is_some());
        let mut arrival = Arrival::default();
        arrival.components = match self.printer.parts(expr) {
            Some(parts) => {
                let pairs = variables.iter().zip(parts);
                pairs
                    .map(|(variable, part)| self.component(variable, part, kinds, is_tried))
                    .collect()
            }
            None if self.region().is_none() && self.model.turn().is_none() && !has_edges => {
                arrival.whole = Some(self.owned(expr, kinds));
                return arrival;
            }
            None => {
                let names: Vec<Ident> = variables
                    .iter()
                    .map(|it| ours(&format!("{stem}_{}", word(&it.name))))
                    .collect();
                let whole = self.owned(expr, kinds);
                arrival.before = quote!(let (#(#names),*) = #whole;);
                variables
                    .iter()
                    .zip(&names)
                    .map(|(it, name)| named(it, name))
                    .collect()
            }
        };
        if is_tried {
            arrival.edges = self.edges(&arrival.components, Some(&scope.ensured));
        }
        if let Some(turn) = self.model.turn() {
            let name = self.turn();
            let code = if passes {
                parse_quote!(!#name)
            } else {
                path(&name)
            };
            arrival
                .components
                .push(typed(&self.model.variables[turn], code));
        }
        arrival
    }

    /// The expression for the value of a target.
    fn value_at(&self, arrival: &Arrival) -> Expr {
        if let Some(region) = self.region() {
            return self.read(region, &numbers(&arrival.components));
        }
        let parts = self.model.variables.iter().zip(&arrival.components);
        let position = match &arrival.whole {
            Some(whole) => whole.to_token_stream(),
            None => tuple(parts.map(|(variable, part)| component_code(variable, part))),
        };
        match self.method {
            Method::Retrograde => parse_quote!(__gd_value_of(#position)),
            _ => self.recursive_call(&position),
        }
    }

    /// What is done with a target in place of weighing it, if anything is.
    fn visited(&self, arrival: &Arrival) -> Option<TokenStream> {
        let (region, position) = (self.region()?, numbers(&arrival.components));
        Some(match self.printer.sink.get() {
            Sink::Marks => {
                let cell = self.cell(region, &ours("reached"), &position);
                quote!(#cell = true;)
            }
            Sink::Takes => {
                let heap = numbers(&self.own_position()).remove(0);
                let take = heap.plus(-1, &position[0]).code(Int::USIZE);
                quote!(__gd_takes.push(#take);)
            }
            _ => return None,
        })
    }
}
