//! How a move as written reaches its sink through the runtime: a table, a recursive call or a visitor.

use super::formula::Scope;
use super::printer::{Printer, Sink};
use super::style::{Branches, Moves, Runtime, Within};
use super::tokens::{at, local, number};
use crate::check::mentions::loop_names;
use crate::shape::word;
use crate::syntax::tree::Part;
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

impl Moves for Runtime<'_, '_> {
    fn labelled(&self, rule: usize, code: TokenStream) -> TokenStream {
        let remark = self.remark(&self.model.moves[rule].label());
        quote!(#remark #code)
    }

    fn around(&self, target: TokenStream, within: Within) -> TokenStream {
        let rule = &self.model.moves[within.rule];
        let body = match within.branches {
            Branches::Stepped => {
                let (gain, ty) = (self.gain(rule.gain.as_ref()), self.step_type());
                let deliver = self.deliver_step(within.rule, &gain, &quote!(__gd_step));
                quote!(let __gd_step: #ty = #target; #deliver)
            }
            // A closure, so that the gain runs after the target and sees none of its names.
            Branches::Delivered if self.model.goal.scores() => {
                let visitor = self
                    .sink
                    .get()
                    .is_visitor()
                    .then(|| quote!(__gd_visitor: &mut __GdVisitor));
                let gain = self.ok(&self.gain(rule.gain.as_ref()));
                quote!(let __gd_gain = |#visitor| __gd::formula::attempt(|| #gain); #target)
            }
            _ => target,
        };
        if rule.target.has_try() {
            quote!('__gd_one_move: { #body })
        } else {
            body
        }
    }

    fn arrive(
        &self,
        next: &Expr,
        again: bool,
        within: Within,
        _: &Scope<'_, '_>,
        weigh: &dyn Fn(Expr) -> TokenStream,
    ) -> TokenStream {
        let (next, lookup) = (
            self.next_position(next, again, within),
            self.lookup(&quote!(&__gd_next)),
        );
        let rest = weigh(Expr::Verbatim(quote!(#lookup?)));
        quote!(let __gd_next = #next; #rest)
    }

    /// Its parts are an array if they can be counted, and else a list.
    fn split(&self, parts: &[Part], within: Within, _: &Scope<'_, '_>) -> TokenStream {
        let deliver = |parts: &TokenStream, is_list: bool| {
            self.deliver(parts, |gain, parts| {
                self.deliver_split(within.rule, gain, parts, is_list)
            })
        };
        let position = |part: &Expr| self.inside(&self.placed(part), part, within);
        if parts.iter().all(|part| matches!(part, Part::One(_))) {
            let parts = parts
                .iter()
                .map(|(Part::One(part) | Part::Many(part))| position(part));
            return deliver(&quote!([#(#parts),*]), false);
        }

        let state = self.state_type();
        let push = |part: TokenStream| {
            let call = quote!(__gd_parts.push(#part));
            let written = &self.model.moves[within.rule].written;
            if self.options.is_library {
                self.tried(call, written)
            } else {
                call
            }
        };
        let pushes = parts.iter().map(|part| match part {
            Part::One(part) => {
                let push = push(position(part));
                quote!(#push;)
            }
            Part::Many(parts) => {
                let span = at(parts);
                let item = quote_spanned!(span=> __gd::arith::Part::<#state>::part(__gd_item));
                let push = push(self.inside(&self.placed_whole(&item), parts, within));
                let parts = self.owned(parts);
                quote_spanned!(span=> for __gd_item in (#parts) { #push; })
            }
        });
        let list = match self.sink.get() {
            _ if !self.options.is_library => quote!(__gd::Vec::<#state>::new()),
            sink if sink.is_visitor() => quote!(__gd::rules::Parts::new(__gd_visitor.room())),
            _ => quote!(__gd::rules::Parts::<#state>::new(__gd_monitor.room)),
        };
        let delivery = deliver(&quote!(__gd_parts), true);
        quote!(let mut __gd_parts = #list; #(#pushes)* #delivery)
    }
}

impl Printer<'_> {
    /// A branch that is not weighed, as this `variant` of a step with its `value`.
    pub(super) fn step(
        &self,
        variant: &TokenStream,
        value: &TokenStream,
        within: Within,
    ) -> TokenStream {
        let name = self.step_name();
        let step = quote!(#name::#variant(#value));
        match within.branches {
            Branches::Delivered => self.deliver(&step, |gain, step| {
                self.deliver_step(within.rule, gain, step)
            }),
            _ => step,
        }
    }

    fn lookup(&self, reference: &TokenStream) -> TokenStream {
        let point = self.point_of(reference);
        match self.sink.get() {
            Sink::Recursion => quote!(__gd_value_of(#reference)),
            Sink::Takes => quote!(__gd_takes.note(__gd_x0, #point)),
            _ => quote!(__gd_dp.get(#point)),
        }
    }

    /// The type that says where a move leads.
    fn step_name(&self) -> TokenStream {
        match self.sink.get() {
            Sink::Listing { .. } => quote!(__gd::Arrival),
            _ => quote!(__gd::goal::Step),
        }
    }

    fn step_type(&self) -> TokenStream {
        let (name, value) = (self.step_name(), self.value_type());
        quote!(#name<_, #value>)
    }

    fn deliver_step(&self, rule: usize, gain: &TokenStream, step: &TokenStream) -> TokenStream {
        match self.sink.get() {
            Sink::Listing { has_arguments, .. } => {
                let rule = &self.model.moves[rule];
                let names = loop_names(&rule.qualifiers)
                    .into_iter()
                    .filter(|_| has_arguments);
                let arguments = names.enumerate().map(|(slot, name)| {
                    let (name, copy) = (word(&name), local("arg", slot));
                    quote!((#name, &#copy))
                });
                let label = rule.label();
                let moved = self
                    .model
                    .stuck
                    .as_ref()
                    .map(|_| quote!(__gd_moved = true;));
                quote!(#moved __gd_visit(#label, &[#(#arguments),*], #gain, #step)?;)
            }
            sink if sink.folds() => {
                let (state, lookup) = (self.state_type(), self.lookup(&quote!(__gd_next)));
                self.add(&quote!(#step.worth(#gain, |__gd_next: &#state| #lookup)?))
            }
            _ => self.visit(&quote!(step), rule, gain, step),
        }
    }

    /// `parts` is an array, or with `is_list` the list that a split gathers.
    fn deliver_split(
        &self,
        rule: usize,
        gain: &TokenStream,
        parts: &TokenStream,
        is_list: bool,
    ) -> TokenStream {
        let state = self.state_type();
        match self.sink.get() {
            Sink::Listing { .. } => self.deliver_step(
                rule,
                gain,
                &quote!(__gd::Arrival::Split(__gd::Vec::from(#parts))),
            ),
            sink if sink.folds() => {
                let lookup = self.lookup(&quote!(__gd_next));
                let parts = if is_list {
                    quote!(#parts.as_slice())
                } else {
                    quote!(&#parts)
                };
                self.add(
                    &quote!(__gd::goal::split_worth(#gain, #parts, |__gd_next: &#state| #lookup)?),
                )
            }
            _ if is_list => self.visit(&quote!(split_list), rule, gain, &quote!(&#parts)),
            _ => self.visit(&quote!(split), rule, gain, &quote!(&#parts)),
        }
    }

    /// Calls the visitor's `method`. A score that overflows there is the fault of this move.
    fn visit(
        &self,
        method: &TokenStream,
        rule: usize,
        gain: &TokenStream,
        target: &TokenStream,
    ) -> TokenStream {
        let index = number(rule);
        let call = quote!(__gd_visitor.#method(#index, #gain, #target));
        let call = self.tried(call, &self.model.moves[rule].written);
        quote!(#call;)
    }

    /// Hands over the move of one branch, which leads to `target`.
    fn deliver(
        &self,
        target: &TokenStream,
        deliver: impl Fn(&TokenStream, &TokenStream) -> TokenStream,
    ) -> TokenStream {
        if !self.model.goal.scores() {
            return deliver(&self.gain(None), target);
        }
        let visitor = self.sink.get().is_visitor().then(|| quote!(__gd_visitor));
        let delivery = deliver(&quote!(__gd_gain), &quote!(__gd_target));
        quote! {
            let __gd_target = #target;
            let __gd_gain = __gd_gain(#visitor)?;
            #delivery
        }
    }

    /// A target position with its turn, which passes unless the mover moves `again`.
    pub(super) fn next_position(&self, expr: &Expr, again: bool, within: Within) -> TokenStream {
        let position = self.inside(&self.placed(expr), expr, within);
        self.with_turn(position, |turn| if again { turn } else { quote!(!#turn) })
    }

    /// The position that the call `placed` makes of `expr`. One beyond an edge drops the move under
    /// `try`, and else is an error.
    fn inside(&self, placed: &TokenStream, expr: &Expr, within: Within) -> TokenStream {
        if !self.has_sites() && !within.tried {
            return quote!(__gd::arith::inside(#placed?)?);
        } else if !self.has_sites() {
            return quote!(match #placed? { __gd::Ok(__gd_next) => __gd_next, __gd::Err(_) => break '__gd_one_move });
        }

        // One `match` and no calls, as a debug build has a copy of the position for each of those.
        let (rule, site) = (number(within.rule), self.site(expr));
        let beyond = match within.tried {
            true => quote!({ __gd_visitor.dropped(#rule, __gd_beyond); break '__gd_one_move; }),
            false => {
                quote!(return __gd::Err(__gd::rules::Stop::beyond(__gd_beyond).located(#site)))
            }
        };
        quote! {
            match #placed {
                __gd::Ok(__gd::Ok(__gd_next)) => __gd_next,
                __gd::Ok(__gd::Err(__gd_beyond)) => #beyond,
                __gd::Err(__gd_stop) => return __gd::Err(__gd_stop.located(#site)),
            }
        }
    }
}
