//! The description of a one-heap game.

use super::formula::{Scope, constant};
use super::{Emitter, local, number, touch};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::clamp::Clamp;
use crate::analyze::heap::{Effect, HEAP, Heap, Op, Way};
use crate::analyze::trace::Names;
use crate::goals::Goal;
use crate::plan::Periodic;
use crate::shape::bound_names;
use crate::syntax::tree::Binding;
use proc_macro2::TokenStream;
use quote::quote;

#[derive(Clone)]
struct Writer<'e, 'a> {
    emitter: &'e Emitter<'a>,
    scope: Scope<'e, 'a>,
    /// The loops that stay symbols.
    free: &'e [(Sym, usize)],
    /// -1 where play counts up.
    sign: i128,
}

impl Emitter<'_> {
    pub(super) fn heap(&self, heap: &Heap, periodic: &Periodic) -> TokenStream {
        let (ty, fields, open) = (&self.model.variables[0].ty, self.bind_fields(), heap.open);
        let (natural, sign) = (periodic.natural, if periodic.natural { 1 } else { -1 });
        let scope = Scope::declared(self, &self.facts.reading.symbols);
        let writer = |free| Writer {
            emitter: self,
            scope: scope.clone(),
            free,
            sign,
        };
        let positions = writer(&[]).test(&heap.positions);
        let ways = heap
            .ways
            .chunk_by(|a, b| a.free == b.free)
            .map(|ways| writer(&ways[0].free).ways(ways, 0));
        let values = if self.model.goal == Goal::Grundy {
            quote!(Nimbers)
        } else {
            quote!(Outcomes)
        };
        let from = periodic
            .from
            .map(constant)
            .map_or_else(|| quote!(__gd::None), |from| quote!(__gd::Some(#from)));
        let (largest, minus) = (constant(heap.int.max()), (!natural).then(|| quote!(-)));
        let items = quote! {
            type Values = __gd::#values;
            const NATURAL: __gd::bool = #natural;
            const OPEN: __gd::bool = #open;
            const FROM: __gd::Option<__gd::Wide> = #from;
            const LARGEST: __gd::Wide = #largest;

            #[inline]
            fn __heap(__gd_state: &Self::State) -> __gd::Wide {
                #minus __gd::formula::wide(*__gd_state)
            }

            fn __position(__gd_value: __gd::Wide) -> __gd::Option<Self::State> {
                __gd::exact::fit::<#ty>(__gd_value, 0).ok()
            }

            fn __describe(&self, __gd_sketch: &mut __gd::Sketch) -> __gd::Result<(), __gd::Stop> {
                #fields
                let __gd_zone = __gd_sketch.positions(&#positions)?;
                #({ #ways })*
                __gd::Ok(())
            }
        };
        self.implement(Some(quote!(__gd::OneHeap)), &items)
    }
}

impl Writer<'_, '_> {
    /// `value`, as the runtime's `Line`.
    fn line(&self, value: &Affine) -> TokenStream {
        let slot = |index: usize| self.free.get(index).map_or(0, |free| value.factor(free.0));
        let factors = [value.factor(HEAP) * self.sign, slot(0), slot(1)]
            .map(proc_macro2::Literal::i128_unsuffixed);
        let rest = self
            .free
            .iter()
            .fold(value.without(HEAP), |rest, free| rest.without(free.0));
        let rest = self.scope.affine(&rest);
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
                return quote!(__gd::Test::Holds(#line));
            }
            Cond::All(parts) => (quote!(All), list(parts)),
            Cond::Any(parts) => (quote!(Any), list(parts)),
        };
        quote!(__gd::Test::#kind(&[#(#inner),*]))
    }

    fn effect(&self, effect: &Effect) -> TokenStream {
        let (value, heap) = (
            |value| self.scope.affine(value),
            |heap: &Affine| self.line(&(heap * self.sign)),
        );
        let (kind, parts) = match effect {
            Effect::Over(own) => (quote!(Over), vec![value(own)]),
            Effect::Stuck(own) => (quote!(Stuck), vec![value(own)]),
            Effect::End(own) => (quote!(End), vec![value(own)]),
            Effect::Next(own) => (quote!(Next), vec![heap(own)]),
            Effect::Again(own) => (quote!(Again), vec![heap(own)]),
            Effect::Split(left, right) => (quote!(Split), vec![heap(left), heap(right)]),
        };
        quote!(__gd::Effect::#kind(#(#parts),*))
    }

    /// Ways that share their steps before `index`, from there on, with `__gd_zone` as the points that get there. The
    /// arms of a `match` share all the tests of the arms before, so writing them apart would take quadratic code.
    fn ways(&self, ways: &[Way], index: usize) -> TokenStream {
        let same = |a: &Way, b: &Way| {
            a.ops
                .get(index)
                .zip(b.ops.get(index))
                .is_some_and(|(a, b)| a.is_same(b))
        };
        let branches: Vec<TokenStream> = ways
            .chunk_by(same)
            .map(|ways| self.clone().step(ways, index))
            .collect();
        let Some((last, others)) = branches.split_last() else {
            return TokenStream::new();
        };
        quote!(#({ #others })* #last)
    }

    /// The same for ways that share the step `index` too.
    fn step(mut self, ways: &[Way], index: usize) -> TokenStream {
        let (emitter, way) = (self.emitter, &ways[0]);
        let Some(op) = way.ops.get(index) else {
            let rule = number(way.rule.unwrap_or(0));
            let cases = way.cases.iter().map(|(cond, effect)| {
                let (test, effect) = (self.test(cond), self.effect(effect));
                quote!(__gd_sketch.add(#rule, &__gd_zone, &#test, #effect)?;)
            });
            return cases.collect();
        };
        let keep = |test: TokenStream, rest: TokenStream| {
            quote! {
                let __gd_zone = __gd_sketch.keep(&__gd_zone, &#test)?;
                if !__gd_zone.is_empty() { #rest }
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
                let mut clamps = emitter.facts.clamps.iter();
                let own = clamps
                    .find(|clamp| (Some(clamp.rule), clamp.qualifier) == (way.rule, *qualifier));
                let open = *open || own.is_some_and(|clamp| clamp.open);
                let clamp = Clamp {
                    ty: own.and_then(|clamp| clamp.ty),
                    open,
                    ..Clamp::default()
                };
                let (head, item) = emitter.repeat(binding, Some(&clamp), None);
                let inner = way.ops[index + 1..]
                    .iter()
                    .take_while(|op| !matches!(op, Op::Repeat { .. }));
                let ends = inner.into_iter().any(|op| matches!(op, Op::While(_)));
                let running =
                    ends.then(|| quote!(let mut __gd_running = __gd::Clone::clone(&__gd_zone);));
                let zone = ends.then(|| quote!(let __gd_zone = __gd::Clone::clone(&__gd_running);));
                let (typed, rest) = (self.typed(binding, names), self.ways(ways, index + 1));
                quote!(#running #head { #item #typed __gd_sketch.turn()?; #zone #rest })
            }
            Op::Bind(binding, names) => {
                let typed = self.typed(binding, names);
                let (binding, rest) = (emitter.binding(binding), self.ways(ways, index + 1));
                quote!(#binding #typed #rest)
            }
            Op::Unused(code) => {
                let (code, rest) = (emitter.checked(code), self.ways(ways, index + 1));
                quote!(if false { let _ = &(#code); __gd::belief::never() } #rest)
            }
            Op::Eval(sym, path) => {
                let (name, value) = (local("code", sym.0), self.scope.affine(&Affine::of(*sym)));
                let value = if *path == Cond::TRUE {
                    value
                } else {
                    let path = self.test(path);
                    quote!(if __gd_sketch.keep(&__gd_zone, &#path)?.is_empty() { 0 } else { #value })
                };
                self.scope.given.insert(*sym, quote!(#name));
                let rest = self.ways(ways, index + 1);
                quote!(let #name: __gd::Wide = #value; let _ = #name; #rest)
            }
            Op::Keep(cond) => keep(self.test(cond), self.ways(ways, index + 1)),
            Op::While(cond) => {
                let test = self.test(cond);
                let rest = keep(test.clone(), self.ways(ways, index + 1));
                quote!(if !__gd_sketch.goes_on(&mut __gd_running, &#test)? { break; } #rest)
            }
            Op::Fault(cond) => {
                let (test, rest) = (self.test(cond), self.ways(ways, index + 1));
                quote!(__gd_sketch.fault(&__gd_zone, &#test)?; #rest)
            }
        }
    }

    /// Gives the names of a binding the types that they have in the rules, since the code that does so may not be here.
    fn typed(&self, binding: &Binding, names: &Names) -> TokenStream {
        let touch = touch(&bound_names(&binding.pattern));
        let probes = names
            .iter()
            .filter_map(|(name, ty)| self.scope.typed(*ty, &quote!(#name)));
        quote!(#touch #(let _ = #probes;)*)
    }
}
