//! One move: its qualifiers, its loops and its target.

use super::formula::Scope;
use super::{Emitter, Mode, at, number};
use crate::analyze::filter::Filter;
use crate::check::mentions::loop_names;
use crate::check::model::Move;
use crate::plan::loops::{Bounds, Loop};
use crate::shape::{bare, bound_names, diverges, loop_range};
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

/// Where in a move a target stands.
#[derive(Clone, Copy)]
struct Within<'a> {
    /// The index of the move.
    rule: &'a Literal,
    /// Whether it is under `try`, so that a target beyond an edge is no move.
    tried: bool,
}

impl Emitter<'_> {
    /// The move with this index, from its qualifier `first` on.
    pub(super) fn qualifiers(&self, index: usize, first: usize) -> TokenStream {
        let rule = &self.model.moves[index];
        let Some(qualifier) = rule.qualifiers.get(first) else {
            return self.visit(rule, &number(index));
        };

        let rest = || self.qualifiers(index, first + 1);
        let known = loop_names(&rule.qualifiers[..first]).len();
        let place = [index, first, known].map(number);
        let refused = quote!(__gd_visitor.refused(#(#place),*););

        match qualifier {
            Qualifier::For(binding) => {
                let names = bound_names(&binding.pattern);
                let slots: Vec<Literal> = (known..known + names.len()).map(number).collect();
                let shown = quote! {
                    if __GdVisitor::ARGS {
                        #(__gd_visitor.arg(#slots, __gd::arith::Probe(&#names).arg());)*
                    }
                    if __GdVisitor::LABELS {
                        __gd_visitor.turn()?;
                        #(__gd_visitor.label(#slots, __gd::arith::Probe(&#names).slot());)*
                    }
                };

                let (head, item) = self.repeat(binding, self.plan.loop_at(index, first));
                let rest = rest();
                quote!(#head { #item #shown #rest })
            }
            Qualifier::If(cond) => {
                let cond = self.head(cond);
                let rest = rest();
                quote!(if #cond { #rest } else { #refused })
            }
            Qualifier::IfLet(pattern, value) => {
                let value = self.head(value);
                let rest = rest();
                quote!(if let #pattern = #value { #rest } else { #refused })
            }
            Qualifier::While(_, cond) => {
                let cond = self.head(cond);
                let rest = rest();
                quote!(if #cond { #rest } else { #refused break; })
            }
            Qualifier::Let(binding) => {
                let binding = self.binding(binding);
                let rest = rest();
                quote!(#binding #rest)
            }
        }
    }

    /// The head of a loop, and the statement that binds its variables.
    pub(super) fn repeat(
        &self,
        Binding { pattern, ty, value }: &Binding,
        planned: Option<&Loop>,
    ) -> (TokenStream, TokenStream) {
        let ty = ty.as_ref().map(|ty| quote!(#ty)).or_else(|| {
            let name = Ident::new(planned?.ty?, Span::call_site());
            Some(quote!(__gd::#name))
        });
        let annotation = ty.iter();
        let item = quote!(let #pattern #(: #annotation)* = __gd_item;);

        let stepped = planned.filter(|planned| planned.is_stepped());
        let Some((planned, (range, back))) = stepped.zip(loop_range(value)) else {
            let mut iterable = self.tested(bare(value), true, self.head(value));
            let is_closed = matches!(bare(value), Expr::Range(range) if matches!(range.limits, syn::RangeLimits::Closed(_)));
            if is_closed
                && planned.is_some_and(|it| it.is_integer)
                && self.mode.get() == Mode::Rules
            {
                iterable = quote_spanned!(at(value)=> __gd::arith::closed(#iterable));
            }
            return match ty {
                Some(_) => (quote!(for __gd_item in #iterable), item),
                None => (quote!(for #pattern in #iterable), quote!()),
            };
        };

        let rule = number(planned.rule);
        let site = self.site(value);
        let range = self.checked(&Expr::Range(range.clone()));
        let bounds = planned.bounds.as_ref();
        let clamp = bounds
            .filter(|_| self.mode.get() == Mode::Rules)
            .map(|bounds| self.clamp(&rule, bounds));

        let filter = planned
            .filter
            .as_ref()
            .filter(|_| self.mode.get() == Mode::Rules)
            .map(filtered);
        let counter = || quote!(let mut __gd_steps = __gd::arith::Counter::new(__gd_steps););
        let filter = filter.or_else(|| planned.heap_slot.is_none().then(counter));
        let mutable = (filter.is_none() || clamp.is_some()).then(|| quote!(mut));
        let direction = if back { quote!(down) } else { quote!(up) };
        let mut next = quote!(__gd_steps.#direction(#site)?);
        if let Some(slot) = planned.heap_slot.map(number) {
            next = quote!(({ __gd_visitor.skip(#rule, #slot, &mut __gd_steps, #back); #next }));
        }

        let head = quote_spanned! {at(value)=>
            let #mutable __gd_steps = __gd::arith::Steps::new(#range, #site)?;
            #clamp
            #filter
            while let __gd::Some(__gd_item) = #next
        };
        (head, item)
    }

    /// The statements that shorten a loop, where rustc confirms what its bounds rest on.
    fn clamp(&self, rule: &Literal, bounds: &Bounds) -> TokenStream {
        let scope = Scope::named(self, self.plan.symbols_of(bounds));
        let valid = bounds.valid.as_ref().map(|valid| {
            let valid = scope.cond(valid);
            quote!(__gd::formula::check(#valid)?;)
        });

        let ends = [(&bounds.first, false), (&bounds.last, true)];
        let cuts = ends.into_iter().filter_map(|(end, above)| {
            let end = scope.affine(end.as_ref()?);
            Some(quote! {
                if let __gd::Ok(__gd_end) =
                    __gd::formula::attempt(|| { #valid let __gd_end = #end; __gd::Ok(__gd_end) })
                {
                    __gd_visitor.clamp(#rule, &mut __gd_steps, __gd_end, #above);
                }
            })
        });

        let runs_code = bounds.runs_code;
        quote!(if __gd::rules::may_clamp(self, #runs_code) { #(#cuts)* })
    }

    /// The target, then the gain, then the visit.
    fn visit(&self, rule: &Move, index: &Literal) -> TokenStream {
        let within = Within {
            rule: index,
            tried: false,
        };
        let mut body = self.target(&rule.target, within);

        if !self.model.goal.allows_split {
            let gain = self.gain(rule.gain.as_ref());
            body = quote! {
                let __gd_step = #body;
                __gd_visitor.step(#index, #gain, __gd_step)?;
            };
        }

        if rule.target.has_try() {
            quote!('__gd_move: { #body })
        } else {
            body
        }
    }

    /// A `Step`. Under a goal that may split, and so has no gain to wait for, the visit itself.
    fn target(&self, target: &Target, within: Within<'_>) -> TokenStream {
        match target {
            Target::Try(inner) => {
                let tried = Within {
                    tried: true,
                    ..within
                };
                self.target(inner, tried)
            }
            Target::If(cond, yes, no) => {
                let cond = self.head(cond);
                let yes = self.target(yes, within);
                let no = self.target(no, within);
                quote!(if #cond { #yes } else { #no })
            }
            Target::Match(subject, arms) => {
                let span = at(subject);
                let subject = self.head(subject);
                let patterns = arms
                    .iter()
                    .map(|arm| self.pattern(&arm.attrs, &arm.pattern));
                let bodies = arms.iter().map(|arm| self.target(&arm.target, within));
                quote_spanned!(span=> match #subject { #(#patterns => { #bodies })* })
            }
            Target::Block(statements, last) => {
                let last = self.target(last, within);
                quote!({ #(#statements)* #last })
            }
            Target::Split(_, parts) => self.split(parts, within),
            Target::Next(next) if diverges(next) => quote!(#next),
            Target::Next(next) => {
                let next = self.position(next, within);
                self.step(quote!(__gd::rules::Step::Next(#next)), within)
            }
            Target::Again(_, next) => {
                let next = self.position(next, within);
                self.step(quote!(__gd::rules::Step::Again(#next)), within)
            }
            Target::End(_, value) => {
                let value = self.value(Some(value));
                self.step(quote!(__gd::rules::Step::End(#value)), within)
            }
        }
    }

    fn step(&self, step: TokenStream, Within { rule, .. }: Within<'_>) -> TokenStream {
        if self.model.goal.allows_split {
            quote!(__gd_visitor.step(#rule, __gd::goal::NO_GAIN, #step)?;)
        } else {
            step
        }
    }

    /// The visit of a split: from an array if its parts can be counted, and else from a list.
    fn split(&self, parts: &[Part], within: Within<'_>) -> TokenStream {
        let rule = within.rule;
        if parts.iter().all(|part| matches!(part, Part::One(_))) {
            let position =
                |(Part::One(part) | Part::Many(part)): &Part| self.position(part, within);
            let parts = parts.iter().map(position);
            return quote!(__gd_visitor.split(#rule, &[#(#parts),*])?;);
        }

        let pushes = parts.iter().map(|part| match part {
            Part::One(part) => {
                let part = self.position(part, within);
                quote!(__gd_parts.push(#part)?;)
            }
            Part::Many(parts) => {
                let site = self.site(parts);
                let span = at(parts);
                let state = self.state_type();

                let item = quote_spanned!(span=> __gd::arith::Part::<#state>::position(__gd_item));
                let raws = self.raws(&item);
                let part = inside(&quote!(self.__gd_place(#raws, #site)?), &site, within);
                let parts = self.owned(parts);
                quote_spanned!(span=> for __gd_item in (#parts) { __gd_parts.push(#part)?; })
            }
        });

        quote! {
            let mut __gd_parts = __gd::rules::Parts::new(
                __gd_visitor.room(),
                <Self as __gd::Rules>::OUTLINE.moves[#rule].site
            );
            #(#pushes)*
            __gd_visitor.split_list(#rule, &__gd_parts)?;
        }
    }

    /// A target position that is inside the edges.
    fn position(&self, expr: &Expr, within: Within<'_>) -> TokenStream {
        let site = self.site(expr);
        inside(&self.placed(expr, &site), &site, within)
    }
}

/// The statement that makes a loop skip the values that its guard would refuse.
fn filtered(filter: &Filter) -> TokenStream {
    let steps = match filter {
        Filter::Bit {
            mask,
            offset,
            is_set,
        } => {
            let bits = bits(mask);
            let not = (!is_set).then(|| quote!(!));
            quote!(SetBits::new(__gd_steps, #not #bits, #offset, __GdVisitor::REFUSALS))
        }
        Filter::Divisor { of, to_root } => {
            quote!(Divisors::new(__gd_steps, __gd::arith::Probe(&#of).number(), #to_root, __GdVisitor::REFUSALS))
        }
    };
    quote!(let mut __gd_steps = __gd::arith::#steps;)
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

/// The position in `placed`. One beyond an edge drops the move under `try`, and else is an error.
fn inside(placed: &TokenStream, site: &Literal, within: Within<'_>) -> TokenStream {
    let rule = within.rule;
    let beyond = if within.tried {
        quote!({ __gd_visitor.dropped(#rule, __gd_beyond); break '__gd_move; })
    } else {
        quote!(return __gd::Err(__gd::rules::Stop::beyond(__gd_beyond, #site)))
    };

    quote! {
        match #placed {
            __gd::Ok(__gd_next) => __gd_next,
            __gd::Err(__gd_beyond) => #beyond
        }
    }
}
