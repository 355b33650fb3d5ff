//! The target and the gain of a move as written.

use super::exact::Context;
use super::option::{Method, Visit};
use super::values::{Then, Value};
use super::worth::Worth;
use super::writer::Writer;
use crate::analyze::kinds::{Kind, Kinds, binders};
use crate::check::mentions::mentions;
use crate::check::model::Variable;
use crate::check::types::Shape;
use crate::print::expressions::{binary, guarded, joined, operand, ours, path, with_results};
use crate::print::sum::{Sum, Term, Ty};
use crate::print::tokens::tuple;
use crate::shape::results_of;
use crate::shape::{bare, diverges, is_arithmetic, name, word};
use crate::syntax::tree::{Part, Target};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, parse_quote};

/// The value that a position gives one variable.
#[derive(Clone)]
pub(super) enum Component {
    /// An integer or a `bool`.
    Number(Sum),
    Other(Expr),
}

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

impl Writer<'_, '_> {
    /// Whether a name in the target of `rule` hides one that its gain uses, so that the gain has to run first.
    fn hides_gain(&self, rule: usize) -> bool {
        let rule = &self.model.moves[rule];
        let used = rule.gain.as_ref().map(mentions).unwrap_or_default();
        binders(&rule.target)
            .iter()
            .any(|name| used.contains(&word(name)))
    }

    /// The statements of a move after its qualifiers.
    pub(super) fn written_move(&self, rule: usize) -> TokenStream {
        let gain = (self.hides_gain(rule) && self.visit.get().is_none()).then(|| {
            let gain = self.value(
                self.model.moves[rule].gain.as_ref(),
                &self.kinds(Some(rule)),
            );
            let gain = self.value_code(&gain);
            quote!(let __gd_gain = #gain;)
        });
        let target = self.printer.targets(rule);
        quote!(#gain #target)
    }

    /// The statements for a `target` of `rule` that is not made of others.
    pub fn arrive(&self, target: &Target, rule: usize, is_tried: bool) -> TokenStream {
        let written = &self.model.moves[rule];
        let kinds = &self.kinds(Some(rule)).inside(&written.target);
        let gain = match self.hides_gain(rule) {
            _ if !self.model.goal.scores() => Default::default(),
            true => self.scores(Value::Plain(path(&ours("gain")))),
            false => self.scores(self.value(written.gain.as_ref(), kinds)),
        };
        let add = |then: Then| {
            let (before, value) = self.yields(&gain, then);
            let add = self.add(&self.gatherer(), Some(rule), &value);
            quote!(#before #add)
        };

        match target {
            Target::Next(next) if diverges(next) => quote!(#next;),
            Target::End(..) if self.visit.get().is_some() => quote!(),
            Target::End(_, value) => add(Then::End(self.value(Some(value), kinds))),
            Target::Next(next) | Target::Again(_, next) => {
                let passes = matches!(target, Target::Next(_));
                let arrival = self.arrival(next, "next", kinds, is_tried, passes);
                let body = self
                    .visited(&arrival)
                    .unwrap_or_else(|| add(Then::position(self.value_at(&arrival), !passes)));
                let (before, body) = (&arrival.before, guarded(joined(arrival.edges, "&&"), body));
                quote!(#before #body)
            }
            Target::Split(_, parts) => {
                self.split(parts, kinds, is_tried, &|value| add(Then::Again(value)))
            }
            _ => unreachable!("the printer takes the other targets apart"),
        }
    }

    /// A `split` or a `worst`. `add` is given the value of all its parts.
    fn split(
        &self,
        parts: &[Part],
        kinds: &Kinds,
        is_tried: bool,
        add: &dyn Fn(Expr) -> TokenStream,
    ) -> TokenStream {
        let (mut before, mut edges, mut visits, mut values) =
            (quote!(), Vec::new(), quote!(), Vec::new());
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::One(part) => {
                    let arrival = self.arrival(
                        part,
                        &("other_".repeat(index) + "part"),
                        kinds,
                        is_tried,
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
                    let arrival = self.arrival(&copy, "part", kinds, is_tried, false);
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

        let value: Expr = match self.worst() {
            Some(worst) if values.is_empty() || values.iter().any(|it| it.1) => {
                let each = values.iter().map(|(it, is_many)| {
                    if *is_many {
                        quote!(#it.#worst())
                    } else {
                        quote!(Some(#it))
                    }
                });
                match &values[..] {
                    [(only, _)] => parse_quote!(#only.#worst().unwrap()),
                    _ => parse_quote!([#(#each),*].into_iter().flatten().#worst().unwrap()),
                }
            }
            _ => {
                let xor = |(value, is_many): (Expr, bool)| match is_many {
                    true => {
                        parse_quote!(#value.fold(0, |__gd_all, __gd_value| __gd_all ^ __gd_value))
                    }
                    false => value,
                };
                self.of_parts(values.into_iter().map(xor))
                    .unwrap_or_else(|| parse_quote!(0))
            }
        };
        let body = guarded(
            joined(edges, "&&"),
            if self.visit.get().is_some() {
                visits
            } else {
                add(value)
            },
        );
        quote!(#before #body)
    }

    /// The position `expr`, whose parts get names that start with `stem` if they need any. The turn `passes` or stays.
    fn arrival(
        &self,
        expr: &Expr,
        stem: &str,
        kinds: &Kinds,
        is_tried: bool,
        passes: bool,
    ) -> Arrival {
        let variables = self.model.written_variables();
        let has_edges = is_tried && variables.iter().any(|it| it.range.is_some());
        let mut arrival = Arrival::default();
        arrival.components = match bare(expr) {
            expr if variables.len() == 1 => {
                vec![self.component(&variables[0], expr, kinds, is_tried)]
            }
            Expr::Tuple(parts) if parts.elems.len() == variables.len() => {
                let pairs = variables.iter().zip(&parts.elems);
                pairs
                    .map(|(variable, part)| self.component(variable, part, kinds, is_tried))
                    .collect()
            }
            expr if self.region().is_none() && self.model.turn().is_none() && !has_edges => {
                arrival.whole = Some(self.owned(expr, kinds));
                return arrival;
            }
            expr => {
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
            arrival.edges = self.edges(&arrival.components, true);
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

    /// `expr`, with a copy of each name in it that the rules may see by reference.
    pub(super) fn owned(&self, expr: &Expr, kinds: &Kinds) -> Expr {
        let copied = with_results(expr, |result| match (result, name(result)) {
            (Expr::Tuple(parts), _) => {
                let mut parts = parts.clone();
                parts
                    .elems
                    .iter_mut()
                    .for_each(|it| *it = self.owned(it, kinds));
                Expr::Tuple(parts)
            }
            (_, Some(name)) if *name != "None" && !self.is_copy_named(name, kinds) => {
                parse_quote!(#name.clone())
            }
            _ => result.clone(),
        });
        self.code(&copied)
    }

    fn is_copy_named(&self, name: &Ident, kinds: &Kinds) -> bool {
        let fields = self.model.fields.iter().map(|it| (&it.name, &it.ty));
        let mut declared = fields.chain(self.model.variables.iter().map(|it| (&it.name, &it.ty)));
        matches!(
            kinds.of(&path(name)),
            Kind::Int(_) | Kind::Literal | Kind::Natural
        ) || !self.printer.names.is_rebound(name)
            && declared.any(|it| it.0 == name && self.is_copy(it.1))
    }

    fn component(
        &self,
        variable: &Variable,
        expr: &Expr,
        kinds: &Kinds,
        is_tried: bool,
    ) -> Component {
        match variable.shape {
            Shape::Int(int)
                if results_of(expr)
                    .iter()
                    .any(|it| is_arithmetic(it) || crate::shape::literal(it).is_some()) =>
            {
                // A choice that `try` has yet to test may be below zero.
                let is_choice = is_tried && !is_arithmetic(expr) && results_of(expr).len() > 1;
                let wanted = if is_choice && int.bits <= 64 {
                    crate::check::types::Int::I64
                } else {
                    int
                };
                Component::Number(self.exact(expr, Context::of(kinds), wanted))
            }
            Shape::Int(int) if name(expr).is_some() => {
                let term = self.term(expr, Context::of(kinds));
                Component::Number(Sum::of(Term {
                    ty: Ty::Int(int),
                    ..term
                }))
            }
            Shape::Bool if kinds.of(expr) == Kind::Data(crate::check::types::Layout::Bool) => {
                typed(variable, self.code(expr))
            }
            _ if self.is_copy(&variable.ty) && kinds.of(expr) == Kind::Unknown => {
                typed(variable, self.code(expr))
            }
            _ => typed(variable, self.owned(expr, kinds)),
        }
    }

    /// The position that the state's names stand for.
    pub(super) fn own_position(&self) -> Vec<Component> {
        self.model
            .variables
            .iter()
            .map(|it| named(it, &it.name))
            .collect()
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
        Some(match self.visit.get()? {
            Visit::Mark => {
                let cell = self.cell(region, &ours("reached"), &position);
                quote!(#cell = true;)
            }
            Visit::Take => {
                let heap = numbers(&self.own_position()).remove(0);
                let take = heap
                    .plus(-1, &position[0])
                    .code(crate::check::types::Int::USIZE);
                quote!(__gd_takes.push(#take);)
            }
        })
    }

    /// With a common score, turns a score for the mover into one for all, or back.
    pub(super) fn signed(&self, score: &Sum) -> Sum {
        let int = crate::check::types::Int::I64;
        match self.model.minimises() {
            Some([true]) => score.times(-1),
            Some([_, _]) if score.as_constant() != Some(0) && self.worth == Worth::Score => {
                Sum::of(Term::new(
                    binary(path(&ours("sign")), "*", score.code(int)),
                    int,
                ))
            }
            _ => score.clone(),
        }
    }
}

/// The component for `code`, which has the type of `variable`.
fn typed(variable: &Variable, code: Expr) -> Component {
    let ty = match (&variable.shape, &code) {
        (Shape::Int(int), _) => Ty::Int(*int),
        (Shape::Bool, _) => Ty::Flag,
        _ => return Component::Other(code),
    };
    match crate::show::show(&code).parse::<bool>() {
        Ok(flag) => Component::Number(Sum::constant(flag.into())),
        Err(_) => Component::Number(Sum::of(Term {
            code,
            ty,
            is_typed: false,
        })),
    }
}

pub(super) fn named(variable: &Variable, name: &Ident) -> Component {
    match typed(variable, path(name)) {
        Component::Number(mut sum) => {
            sum.terms.iter_mut().for_each(|it| it.1.is_typed = true);
            Component::Number(sum)
        }
        other => other,
    }
}

pub(super) fn component_code(variable: &Variable, component: &Component) -> Expr {
    match (component, &variable.shape) {
        (Component::Other(code), _) => code.clone(),
        (Component::Number(value), Shape::Int(int)) => value.code(*int),
        (Component::Number(flag), _) => match flag.as_constant().map(|it| it > 0) {
            Some(flag) => parse_quote!(#flag),
            None => flag.shifted(-1).at_least_zero(),
        },
    }
}

/// The components of a position in a table, which are all numbers.
pub(super) fn numbers(position: &[Component]) -> Vec<Sum> {
    let number = |component: &Component| match component {
        Component::Number(value) => value.clone(),
        Component::Other(_) => Sum::default(),
    };
    position.iter().map(number).collect()
}
