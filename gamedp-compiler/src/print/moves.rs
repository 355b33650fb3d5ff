//! The target and the gain of a move as written, and what becomes of the move.

use super::printer::{Printer, Sink};
use super::tokens::{at, local, number};
use crate::check::mentions::loop_names;
use crate::check::model::Move;
use crate::goals::Turn;
use crate::shape::{diverges, word};
use crate::syntax::tree::{Part, Target};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

/// Where in a move a target stands.
#[derive(Clone, Copy)]
struct Within {
    /// The index of the move.
    rule: usize,
    /// Whether it is under `try`, so that a target beyond an edge is no move.
    tried: bool,
    /// Whether each branch hands over its own move, as one that may split does.
    delivers: bool,
}

impl Printer<'_> {
    /// The target, then the gain, then what the sink does with them.
    pub(super) fn written_move(&self, index: usize) -> TokenStream {
        let rule = &self.model.moves[index];
        let within = Within {
            rule: index,
            tried: false,
            delivers: self.model.goal.allows_split && self.sink.get().is_visitor()
                || rule.target.has_split(),
        };

        let simple = self.simple_move(rule, within).map(|(next, worth)| {
            let add = self.add(&worth);
            quote!(#next #add)
        });
        let body = simple.unwrap_or_else(|| {
            let target = self.target(&rule.target, within);
            let gain = self.gain(rule.gain.as_ref());
            if !within.delivers {
                let deliver = self.deliver_step(index, &gain, &quote!(__gd_step));
                let ty = self.step_type();
                quote!(let __gd_step: #ty = #target; #deliver)
            } else if self.model.goal.scores() {
                // A closure, so that the gain runs after the target and sees none of its names.
                let visitor = self
                    .sink
                    .get()
                    .is_visitor()
                    .then(|| quote!(__gd_visitor: &mut __GdVisitor));
                let gain = self.ok(&gain);
                quote!(let __gd_gain = |#visitor| __gd::formula::attempt(|| #gain); #target)
            } else {
                target
            }
        });
        if rule.target.has_try() {
            quote!('__gd_one_move: { #body })
        } else {
            body
        }
    }

    /// The statements that hand over each branch of the target of the move with this index.
    #[cfg(feature = "plain")]
    pub(super) fn targets(&self, rule: usize) -> TokenStream {
        let within = Within {
            rule,
            tried: false,
            delivers: true,
        };
        self.target(&self.model.moves[rule].target, within)
    }

    /// A move to one position that runs whether or not its `guard` holds.
    pub(super) fn selected_move(&self, guard: Option<&Expr>, index: usize) -> TokenStream {
        let within = Within {
            rule: index,
            tried: false,
            delivers: false,
        };
        let Some((next, worth)) = self.simple_move(&self.model.moves[index], within) else {
            return TokenStream::new();
        };
        let guard = guard.map_or(quote!(true), |guard| self.checked(guard));
        let (worth, inlined) = (self.ok(&worth), self.inlined());
        // A long list loses at most seven moves by that.
        let exit = self.model.goal.exits_early.then(|| {
            let exit = self.exit_if(&quote!(__gd_turns == 0 && __gd_best.is_won()));
            quote!(__gd_turns = (__gd_turns + 1) % 8; #exit)
        });
        quote! {
            __gd_best.add_if(#guard, __gd::formula::attempt(#inlined || { #next #worth }))?;
            #exit
        }
    }

    /// For a move to one position, the statement that finds that, and what the move yields.
    fn simple_move(&self, rule: &Move, mut within: Within) -> Option<(TokenStream, TokenStream)> {
        let mut target = &rule.target;
        while let Target::Try(inner) = target {
            (target, within.tried) = (inner, true);
        }
        let (next, again) = match target {
            Target::Next(next) if !diverges(next) => (next, false),
            Target::Again(_, next) => (next, true),
            _ => return None,
        };
        self.sink.get().folds().then_some(())?;

        let next = self.next_position(next, again, within);
        let gain = self
            .model
            .goal
            .scores()
            .then(|| self.value(rule.gain.as_ref()));
        let worth = self.yields(gain, self.value_of(&quote!(&__gd_next)), again);
        Some((quote!(let __gd_next = #next;), worth))
    }

    /// What a move with this gain yields, if its target is worth `next` to whoever moves there.
    pub(super) fn yields(
        &self,
        gain: Option<TokenStream>,
        next: TokenStream,
        again: bool,
    ) -> TokenStream {
        match gain {
            Some(gain) if again => quote!(__gd::goal::plus(#gain, #next)?),
            Some(gain) => quote!(__gd::goal::minus(#gain, #next)?),
            None if !again && self.model.goal.turn == Turn::Not => quote!(!#next),
            None => next,
        }
    }

    /// The value of the position behind `reference`.
    fn value_of(&self, reference: &TokenStream) -> TokenStream {
        let call = self.lookup(reference);
        quote!(#call?)
    }

    fn lookup(&self, reference: &TokenStream) -> TokenStream {
        let point = self.point_of(reference);
        match self.sink.get() {
            Sink::Recursion => quote!(__gd_value_of(#reference)),
            Sink::Takes => quote!(__gd_takes.note(__gd_x0, #point)),
            _ => quote!(__gd_dp.get(#point)),
        }
    }

    /// Adds a move that yields `worth` to the position's best.
    fn add(&self, worth: &TokenStream) -> TokenStream {
        if self.model.goal.exits_early {
            self.exit_if(&quote!(__gd_best.add(#worth)))
        } else {
            quote!(__gd_best.add(#worth);)
        }
    }

    /// Returns the position's best if the other moves no longer matter, as `is_settled` says.
    pub(super) fn exit_if(&self, is_settled: &TokenStream) -> TokenStream {
        quote!(if #is_settled { return __gd::Ok(__gd_best.finish()); })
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

    /// `parts` is an array, or with `is_list` the list that [`Self::split`] gathers.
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

    /// Where the move leads, or for one that may split, the statements that hand it over.
    fn target(&self, target: &Target, within: Within) -> TokenStream {
        let (variant, value) = match target {
            Target::Try(inner) => {
                return self.target(
                    inner,
                    Within {
                        tried: true,
                        ..within
                    },
                );
            }
            Target::If(cond, yes, no) => {
                let [yes, no] = [yes, no].map(|branch| self.target(branch, within));
                return self.if_else(cond, yes, Some(no));
            }
            Target::Match(subject, arms) => {
                let (span, subject) = (at(subject), self.head(subject));
                let patterns = arms
                    .iter()
                    .map(|arm| self.pattern(&arm.attrs, &arm.pattern));
                let bodies = arms.iter().map(|arm| self.target(&arm.target, within));
                return quote_spanned!(span=> match #subject { #(#patterns => { #bodies })* });
            }
            Target::Block(statements, last) => {
                let last = self.target(last, within);
                return quote!({ #(#statements)* #last });
            }
            #[cfg(feature = "plain")]
            _ if self.textbook.is_some() => {
                let arrive = |writer: super::textbook::Writer<'_, '_>| {
                    writer.arrive(target, within.rule, within.tried)
                };
                return self.writer().map(arrive).unwrap_or_default();
            }
            Target::Split(_, parts) => return self.split(parts, within),
            Target::Next(next) if diverges(next) => return quote!(#next),
            Target::Next(next) => (quote!(Next), self.next_position(next, false, within)),
            Target::Again(_, next) => (quote!(Again), self.next_position(next, true, within)),
            Target::End(_, value) => (quote!(End), self.value(Some(value))),
        };

        let name = self.step_name();
        let step = quote!(#name::#variant(#value));
        if within.delivers {
            self.deliver(&step, |gain, step| {
                self.deliver_step(within.rule, gain, step)
            })
        } else {
            step
        }
    }

    /// Hands over a split: as an array if its parts can be counted, and else as a list.
    fn split(&self, parts: &[Part], within: Within) -> TokenStream {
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

    /// A target position with its turn, which passes unless the mover moves `again`.
    fn next_position(&self, expr: &Expr, again: bool, within: Within) -> TokenStream {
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
