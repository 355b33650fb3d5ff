//! The description of a one-heap game.

use super::formula::Scope;
use super::printer::Printer;
use super::tokens::{local, number, primitive};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::heap::{Effect, Heap, MovePath, Op, Pieces};
use crate::analyze::symbols::{Def, Symbols};
use crate::analyze::trace::Names;
use crate::plan::heap::Values;
use crate::program::Loop;
use crate::shape::{bound_names, diverges};
use crate::syntax::tree::Binding;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

#[derive(Clone)]
struct Writer<'e, 'a> {
    printer: &'e Printer<'a>,
    scope: Scope<'e, 'a>,
    symbols: &'e Symbols,
    heap: Sym,
    /// The loops that stay symbols.
    free: &'e [(Sym, usize)],
    /// -1 where play counts up.
    sign: i128,
}

impl Printer<'_> {
    /// The statements that report every way to `__gd_description`.
    pub fn description(&self, heap: &Heap, symbols: &Symbols, counts_down: bool) -> TokenStream {
        let mut scope = Scope::declared(self, symbols);
        for index in (0..symbols.variables).filter(|&index| index != heap.variable.0) {
            let variable = self.variable(index);
            let number = quote!(__gd::arith::Probe(&#variable).number()?);
            scope.give(Sym(index), number);
        }

        let writer = |free| Writer {
            printer: self,
            scope: scope.clone(),
            symbols,
            heap: heap.variable,
            free,
            sign: if counts_down { 1 } else { -1 },
        };
        let positions = writer(&[]).test(&heap.positions);
        let ways = heap.ways.chunk_by(|a, b| a.free == b.free);
        let ways = in_turn(
            ways.flat_map(|ways| writer(&ways[0].free).branches(ways, 0))
                .collect(),
        );

        quote! {
            let __gd_domain = __gd_description.positions(&#positions)?;
            #ways
            __gd::Ok(())
        }
    }
}

/// The runtime's table of such values.
pub fn sequence(values: Values) -> TokenStream {
    match values {
        Values::Outcomes => quote!(__gd::heap::Outcomes),
        Values::Nimbers => quote!(__gd::heap::Nimbers),
    }
}

/// Each of `branches` in a block, so that it hides no name from the next.
fn in_turn(mut branches: Vec<TokenStream>) -> TokenStream {
    let last = branches.pop();
    quote!(#({ #branches })* #last)
}

impl Writer<'_, '_> {
    /// `value`, as the runtime's `Line`.
    fn line(&self, value: &Affine) -> TokenStream {
        let slot = |index: usize| self.free.get(index).map_or(0, |free| value.factor(free.0));
        let factors =
            [value.factor(self.heap) * self.sign, slot(0), slot(1)].map(Literal::i128_unsuffixed);
        let rest = self
            .free
            .iter()
            .fold(value.without(self.heap), |rest, free| rest.without(free.0));
        let rest = match rest.as_constant() {
            Some(constant) => Literal::i128_unsuffixed(constant).into_token_stream(),
            None => self.scope.affine(&rest),
        };
        quote!([#(#factors,)* #rest])
    }

    fn test(&self, cond: &Cond) -> TokenStream {
        let list = |parts: &[Cond]| {
            parts
                .iter()
                .map(|part| self.test(part))
                .collect::<Vec<TokenStream>>()
        };
        let (kind, inner) = match cond {
            Cond::Holds(row) => {
                let line = self.line(row);
                return quote!(__gd::heap::When::Holds(#line));
            }
            Cond::All(parts) => (quote!(All), list(parts)),
            Cond::Any(parts) => (quote!(Any), list(parts)),
        };
        quote!(__gd::heap::When::#kind(&[#(#inner),*]))
    }

    fn effect(&self, effect: &Effect) -> TokenStream {
        let value = |value| self.scope.affine(value);
        let heap = |heap: &Affine| self.line(&(heap * self.sign));

        let (kind, parts) = match effect {
            Effect::Over(ending) => (quote!(Over), vec![value(ending)]),
            Effect::Stuck(ending) => (quote!(Stuck), vec![value(ending)]),
            Effect::End(ending) => (quote!(End), vec![value(ending)]),
            Effect::Next(next) => (quote!(Next), vec![heap(next)]),
            Effect::Again(next) => (quote!(Again), vec![heap(next)]),
            Effect::Split(left, right) => (quote!(Split), vec![heap(left), heap(right)]),
            Effect::Varies(why, stuck) => (quote!(Varies), vec![quote!(#why), quote!(#stuck)]),
        };
        quote!(__gd::heap::Effect::#kind(#(#parts),*))
    }

    /// Ways that share their steps before `index`, from there on, with `__gd_domain` as the points
    /// that get there. The arms of a `match` share all the tests of the arms before, so writing
    /// them apart would take quadratic code.
    fn ways(&self, ways: &[MovePath], index: usize) -> TokenStream {
        in_turn(self.branches(ways, index))
    }

    /// The code of each group of `ways` that share the step `index`.
    fn branches(&self, ways: &[MovePath], index: usize) -> Vec<TokenStream> {
        let same = |a: &MovePath, b: &MovePath| {
            a.ops
                .get(index)
                .zip(b.ops.get(index))
                .is_some_and(|(a, b)| a.is_same(b))
        };
        let groups = ways.chunk_by(same);
        groups.map(|ways| self.clone().step(ways, index)).collect()
    }

    /// Whether the steps of `ways` from `index` on, and their cases, have no symbol but the heap and the loops' variables.
    fn is_constant(&self, ways: &[MovePath], index: usize) -> bool {
        let is_own = |sym: Sym| sym == self.heap || self.free.iter().any(|it| it.0 == sym);
        let is_fixed = |values: Vec<&Affine>| values.iter().all(|it| it.syms().all(is_own));
        let is_test =
            |op: &Op| matches!(op, Op::Keep(cond) | Op::Fault(cond) if is_fixed(cond.rows()));
        ways.iter().all(|way| {
            let mut cases = way.cases.iter();
            way.ops.iter().skip(index).all(is_test)
                && cases.all(|(cond, effect)| is_fixed(cond.rows()) && is_fixed(effect.values()))
        })
    }

    /// The same for ways that share the step `index` too.
    fn step(mut self, ways: &[MovePath], index: usize) -> TokenStream {
        let printer = self.printer;
        let way = &ways[0];
        let Some(op) = way.ops.get(index) else {
            let rule = number(way.rule.unwrap_or(0));
            let cases = way.cases.iter().map(|(cond, effect)| {
                let test = self.test(cond);
                let effect = self.effect(effect);
                quote!(__gd_description.add(#rule, &__gd_domain, &#test, #effect)?;)
            });
            return cases.collect();
        };

        // What follows a guard may fail or cost time where that never holds, unless it is all constants.
        let is_constant = self.is_constant(ways, index + 1);
        let keep = |test: TokenStream, rest: TokenStream| {
            let rest = if is_constant {
                rest
            } else {
                quote!(if !__gd_domain.is_empty() { #rest })
            };
            quote! {
                let __gd_domain = __gd_description.keep(&__gd_domain, &#test)?;
                #rest
            }
        };

        match op {
            Op::Repeat {
                binding,
                qualifier,
                open,
                names,
                ..
            } => {
                // The description needs every value, so none is clamped away or skipped.
                let known = way
                    .rule
                    .and_then(|rule| printer.plan.facts.clamp(rule, *qualifier));
                let (head, item) = printer.loop_head(
                    &Loop {
                        rule: 0,
                        qualifier: *qualifier,
                        binding: Binding::clone(binding),
                        ty: known.and_then(|known| known.ty),
                        is_open: *open || known.is_some_and(|known| known.open),
                        is_integer: false,
                        heap_slot: None,
                        bounds: None,
                        filter: None,
                        trusts_filter: false,
                        body: Vec::new(),
                    },
                    &mut self.scope.clone(),
                );

                let ends = way.ops[index + 1..]
                    .iter()
                    .take_while(|op| !matches!(op, Op::Repeat { .. }))
                    .any(|op| matches!(op, Op::While(_)));
                let running =
                    ends.then(|| quote!(let mut __gd_running = __gd::Clone::clone(&__gd_domain);));
                let zone =
                    ends.then(|| quote!(let __gd_domain = __gd::Clone::clone(&__gd_running);));

                let typed = self.typed(binding, names);
                let rest = self.ways(ways, index + 1);
                quote!(#running #head { #item #typed __gd_description.turn()?; #zone #rest })
            }
            Op::Bind(binding, names) => {
                let typed = self.typed(binding, names);
                let binding = printer.binding(binding);
                let rest = self.ways(ways, index + 1);
                quote!(#binding #typed #rest)
            }
            Op::Unused(code) if diverges(code) => self.ways(ways, index + 1),
            Op::Unused(code) => {
                let code = printer.checked(code);
                let rest = self.ways(ways, index + 1);
                quote!(if false { let _ = &(#code); __gd::belief::never() } #rest)
            }
            Op::Eval(sym, path) => {
                let name = local("code", sym.0);
                let value = self.scope.affine(&Affine::of(*sym));
                let value = if *path == Cond::TRUE {
                    value
                } else {
                    let path = self.test(path);
                    quote! {
                        if __gd_description.keep(&__gd_domain, &#path)?.is_empty() { 0 } else { #value }
                    }
                };

                self.scope.give(*sym, &name);
                let rest = self.ways(ways, index + 1);
                let touch = printer.touch([&name]);
                quote!(let #name: __gd::i128 = #value; #touch #rest)
            }
            Op::Pieces(sym, path, pieces) => {
                let name = local("code", sym.0);
                let pieces = self.pieces(*sym, path, pieces);
                self.scope.give(*sym, &name);
                let rest = self.ways(ways, index + 1);
                quote!(for (__gd_domain, #name) in #pieces { let _ = (&__gd_domain, #name); #rest })
            }
            Op::Modulus(modulus) => {
                let modulus = self.scope.affine(modulus);
                let rest = self.ways(ways, index + 1);
                quote!(__gd_description.modulus(#modulus); #rest)
            }
            Op::Keep(cond) => keep(self.test(cond), self.ways(ways, index + 1)),
            Op::While(cond) => {
                let test = self.test(cond);
                let rest = keep(test.clone(), self.ways(ways, index + 1));
                quote!(if !__gd_description.goes_on(&mut __gd_running, &#test)? { break; } #rest)
            }
            Op::Fault(cond) => {
                let test = self.test(cond);
                let rest = self.ways(ways, index + 1);
                quote!(__gd_description.fault(&__gd_domain, &#test)?; #rest)
            }
        }
    }

    /// The parts of `__gd_domain` on which `sym` is constant, each with its value.
    fn pieces(&self, sym: Sym, path: &Cond, pieces: &Pieces) -> TokenStream {
        let paths = [self.test(path), self.test(&path.not())];
        match pieces {
            Pieces::Members(membership) => {
                let line = self.line(&membership.value);
                let int = primitive(membership.int);
                let items = self.printer.formula_code(&membership.items);
                let negated = membership.negated;
                quote! {
                    __gd_description.members(&__gd_domain, [#(&#paths),*], #line, #negated, &mut || {
                        __gd::arith::Members(0 as #int, &(#items)).runs()
                    })?
                }
            }
            Pieces::Table(variable, int) => {
                let line = self.line(&Affine::of(*variable));
                let int = primitive(*int);
                let named = match &self.symbols[*variable].def {
                    Def::Name(name) => Some(quote!(let #name = __gd_value as #int; let _ = #name;)),
                    _ => None,
                };
                let mut scope = self.scope.clone();
                scope.give(*variable, quote!(__gd_value));
                let value = scope.affine(&Affine::of(sym));
                quote! {
                    __gd_description.tabulate(&__gd_domain, [#(&#paths),*], #line, &mut |__gd_value| {
                        #named
                        let __gd_number = #value;
                        __gd::Ok(__gd_number)
                    })?
                }
            }
        }
    }

    /// Gives the names of a binding the types that they have in the rules, since the code that does
    /// so may not be here.
    fn typed(&self, binding: &Binding, names: &Names) -> TokenStream {
        let touch = self.printer.touch(&bound_names(&binding.pattern));
        let probes = names
            .iter()
            .filter_map(|(name, ty)| self.scope.typed(*ty, &quote!(#name)));
        quote!(#touch #(let _ = #probes;)*)
    }
}
