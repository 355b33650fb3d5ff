//! A `for` of the moves, without the values that can give no move.

use super::expressions::ours;
use super::formula::Scope;
use super::printer::{Printer, Sink};
use super::style::{Loops, Runtime, Turns};
use super::tokens::{at, local, number};
use crate::analyze::filter::Filter;
use crate::check::mentions::loop_names;
use crate::program::{Bounds, Loop};
use crate::shape::{bare, bound_names, loop_range, pattern_name};
use crate::syntax::tree::Binding;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, RangeLimits};

impl Printer<'_> {
    pub(super) fn for_each(&self, found: &Loop, scope: &Scope<'_, '_>) -> TokenStream {
        let mut inner = Scope {
            rule: Some(found.rule),
            ..scope.clone()
        };
        let (head, item) = self.loop_head(found, &mut inner);
        let shown = self.show_turn(found);
        let body = self.block(&found.body, &inner);
        if self.is_idle(&body) {
            body
        } else {
            quote!(#head { #item #shown #body })
        }
    }

    /// Tells a visitor that a loop has begun another turn, and with which values.
    fn show_turn(&self, found: &Loop) -> TokenStream {
        let known = loop_names(&self.model.moves[found.rule].qualifiers[..found.qualifier]).len();
        let names = bound_names(&found.binding.pattern);
        let slots = known..known + names.len();
        match self.sink.get() {
            Sink::Listing {
                has_arguments: false,
                ..
            } => quote!(__gd_look.turn()?;),
            // They are noted before anything can move or hide them.
            Sink::Listing {
                has_arguments: true,
                ..
            } => {
                let copies = slots.map(|slot| local("arg", slot));
                quote!(__gd_look.turn()?; #(let #copies = __gd::arith::Probe(&#names).shown(__gd_look);)*)
            }
            sink if sink.is_visitor() => {
                let slots: Vec<Literal> = slots.map(number).collect();
                quote! {
                    if __GdVisitor::ARGS {
                        #(__gd_visitor.arg(#slots, __gd::arith::Probe(&#names).arg());)*
                    }
                    if __GdVisitor::LABELS {
                        __gd_visitor.turn()?;
                        #(__gd_visitor.label(#slots, __gd::arith::Probe(&#names).slot());)*
                    }
                }
            }
            _ => self.touch(&names).unwrap_or_default(),
        }
    }

    /// The head of a loop, and the statement that binds its variables. `scope` is that of its body.
    pub(super) fn loop_head(
        &self,
        found: &Loop,
        scope: &mut Scope<'_, '_>,
    ) -> (TokenStream, TokenStream) {
        let Binding { pattern, ty, .. } = &found.binding;
        let ty = ty.as_ref().map(|ty| quote!(#ty)).or_else(|| {
            let name = Ident::new(found.ty?, Span::call_site());
            Some(quote!(__gd::#name))
        });
        let annotation = ty.as_slice();
        let bound = |item: &Ident| quote!(let #pattern #(: #annotation)* = #item;);
        match self.style().turns(found, scope) {
            Turns::Iterable(values) if ty.is_none() => (quote!(for #pattern in #values), quote!()),
            Turns::Iterable(values) => {
                let item = pattern_name(pattern)
                    .cloned()
                    .unwrap_or_else(|| ours("item"));
                (quote!(for #item in #values), bound(&item))
            }
            Turns::Stepped(head) => (head, bound(&ours("item"))),
        }
    }
}

impl Loops for Runtime<'_, '_> {
    fn turns(&self, found: &Loop, _: &mut Scope<'_, '_>) -> Turns {
        let value = &found.binding.value;
        let skipper = match self.sink.get() {
            Sink::Listing { skips: true, .. } => Some(quote!(__gd_look)),
            sink => sink.is_visitor().then(|| quote!(__gd_visitor)),
        };
        let slot = found.heap_slot.filter(|_| skipper.is_some());
        let bounds = found.bounds.as_ref().filter(|_| self.options.trusts_facts);
        // Rust's own loop cannot be cut short, and wraps at the end of an open range.
        let is_stepped =
            found.is_open || bounds.is_some() || slot.is_some() || found.filter.is_some();
        let Some((range, back)) = loop_range(value).filter(|_| is_stepped) else {
            return Turns::Iterable(self.iterable(found));
        };

        let range = self.checked(&Expr::Range(range.clone()));
        let steps = self.tried(
            quote_spanned!(at(value)=> __gd::arith::Steps::new(#range)),
            value,
        );
        let clamp = bounds.map(|bounds| self.clamp(found.rule, bounds));
        let counter = match &found.filter {
            Some(filter) => {
                let (values, exactly) = (
                    self.filtered(filter),
                    found.trusts_filter.then(|| quote!(.exactly()?)),
                );
                Some(quote!(#values #exactly))
            }
            None => {
                (slot.is_none() && !self.options.is_brief).then(|| quote!(Counter::new(__gd_steps)))
            }
        };
        let mutable = (counter.is_none() || clamp.is_some()).then(|| quote!(mut));
        let counter = counter.into_iter();

        let direction = if back { quote!(down) } else { quote!(up) };
        let mut next = self.tried(quote!(__gd_steps.#direction()), value);
        if let Some(slot) = slot.map(number) {
            let rule = number(found.rule);
            next = quote!(({ #skipper.skip(#rule, #slot, &mut __gd_steps, #back); #next }));
        }
        let counter = quote!(#(let mut __gd_steps = __gd::arith::#counter;)*);
        let head = quote_spanned! {at(value)=>
            let #mutable __gd_steps = #steps;
            #clamp
            #counter
            while let __gd::Some(__gd_item) = #next
        };
        Turns::Stepped(head)
    }
}

impl Runtime<'_, '_> {
    fn iterable(&self, found: &Loop) -> TokenStream {
        let value = &found.binding.value;
        let iterable = self.tested(bare(value), true, self.head(value));
        let is_closed = matches!(bare(value), Expr::Range(range) if matches!(range.limits, RangeLimits::Closed(_)));
        if is_closed
            && found.is_integer
            && self.options.trusts_facts
            && self.sink.get() != Sink::Confirm
        {
            quote_spanned!(at(value)=> __gd::arith::closed(#iterable))
        } else {
            iterable
        }
    }

    /// The statements that shorten a loop.
    fn clamp(&self, rule: usize, bounds: &Bounds) -> TokenStream {
        let scope = Scope::named(self, self.plan.facts.symbols(bounds.unrolled));
        let valid = bounds.valid.as_ref().map(|valid| {
            let valid = scope.cond(valid);
            quote!(__gd::formula::check(#valid)?;)
        });

        let rule = number(rule);
        let ends = [(&bounds.first, false), (&bounds.last, true)];
        let cuts = ends.into_iter().filter_map(|(end, above)| {
            let end = self.ok(&scope.affine(end.as_ref()?));
            let cut = match (self.sink.get(), above) {
                (Sink::Visitor, _) => quote!(__gd_visitor.clamp(#rule, &mut __gd_steps, __gd_bound, #above);),
                (_, true) => quote!(__gd_steps.at_most(__gd_bound);),
                (_, false) => quote!(__gd_steps.at_least(__gd_bound);),
            };
            Some(quote!(if let __gd::Ok(__gd_bound) = __gd::formula::attempt(|| { #valid #end }) { #cut }))
        });

        // No table is filled unless rustc has confirmed all the assumptions.
        if self.sink.get() != Sink::Visitor {
            return cuts.collect();
        }
        let runs_code = bounds.runs_code;
        quote!(if __gd::rules::may_clamp(self, #runs_code) { #(#cuts)* })
    }

    /// What makes a loop skip the values that its guard would refuse.
    fn filtered(&self, filter: &Filter) -> TokenStream {
        let all = match self.sink.get() {
            Sink::Visitor => quote!(__GdVisitor::REFUSALS),
            _ => quote!(false),
        };
        match filter {
            Filter::Bit {
                mask,
                offset,
                is_set,
                ..
            } => {
                let bits = bits(mask);
                let not = (!is_set).then(|| quote!(!));
                quote!(SetBits::new(__gd_steps, #not #bits, #offset, #all))
            }
            Filter::Divisor { of, to_root } => {
                quote!(Divisors::new(__gd_steps, __gd::arith::Probe(&#of).number(), #to_root, #all))
            }
        }
    }
}

/// The runtime's `Bits` of a mask.
fn bits(mask: &Expr) -> TokenStream {
    match bare(mask) {
        Expr::Binary(binary) => {
            let op = binary.op;
            let [left, right] = [&binary.left, &binary.right].map(|side| bits(side));
            quote!((#left #op #right))
        }
        Expr::Unary(unary) => {
            let inner = bits(&unary.expr);
            quote!((!#inner))
        }
        name => quote!(__gd::arith::Probe(&#name).bits()),
    }
}
