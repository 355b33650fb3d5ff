//! The impl of `Rules`: the user's clauses, in order, shown to a visitor.

use super::formula::Scope;
use super::{Emitter, Mode, at, number};
use crate::analyze::affine::Cond;
use crate::analyze::clamp::Clamp;
use crate::check::mentions::loop_names;
use crate::check::model::{Goal, Move, Terminal};
use crate::plan::Plan;
use crate::shape::{bare, bound_names, diverges, loop_range};
use crate::show::show;
use crate::syntax::tree::{Binding, Part, Qualifier, Target};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

impl Emitter<'_> {
    /// The terminal entries and the moves, given the position's variables.
    pub(super) fn position_rules(&self) -> TokenStream {
        let model = self.model;
        let terminals = model
            .terminals
            .iter()
            .enumerate()
            .map(|(index, terminal)| self.terminal(index, terminal));
        let terminals: TokenStream = terminals.collect();
        let moves = model.moves.iter().enumerate().map(|(index, rule)| {
            let (locals, written) = (self.locals(&rule.needs), self.qualifiers(index, 0));
            let body = if self.mode.get() == Mode::Rules {
                self.with_runs(index, written)
            } else {
                written
            };
            quote!(#locals { #body })
        });
        let moves: TokenStream = moves.collect();
        let stuck = model.stuck.as_ref().map(|stuck| {
            let (locals, value) = (self.locals(&stuck.needs), self.value(stuck.value.as_ref()));
            quote!(if !__gd_visitor.moved() { #locals __gd_visitor.over(#value); })
        });
        quote!(#terminals #moves #stuck)
    }

    pub(super) fn rules(&self, engine: &TokenStream, plan: &Plan<'_>) -> TokenStream {
        let model = self.model;
        let sites: Vec<Literal> = model
            .moves
            .iter()
            .map(|rule| self.site(&rule.written))
            .collect();
        let (state, value, bind, admit) = (
            self.vetted_state(),
            self.value_type(),
            self.bind_state(),
            self.admit(),
        );
        let rules = self.in_mode(Mode::Rules, || self.position_rules());
        let doubts = self.doubts(plan);
        let calls = &self.facts.reading.calls;
        let awaited = (calls.after_terminals || !calls.awaited.is_empty()).then(|| {
            let count = number(self.awaited().len());
            quote!(#[doc(hidden)] const AWAITED: __gd::Option<__gd::usize> = __gd::Some(#count);)
        });
        // They are never computed, but rustc should still check them and warn that they are unused.
        let unused = (!model.unused.is_empty()).then(|| {
            let locals = self.locals(&(0..model.locals.len()).collect::<Vec<usize>>());
            let used = (0..model.locals.len()).filter(|index| !model.unused.contains(index));
            let names: Vec<Ident> = used
                .flat_map(|index| bound_names(&model.locals[index].pattern))
                .collect();
            let touch = super::touch(&names);
            quote!(if false { #locals #touch })
        });
        let ((key_type, key), lifetime) = (self.key(), self.lifetime());
        let checked = model.key.as_ref().map(|key| self.site(&key.value)).map(|site| {
            quote!(#[doc(hidden)] const CHECKED_KEY: __gd::Option<__gd::Site> = if __gd::cfg!(debug_assertions) { __gd::Some(#site) } else { __gd::None };)
        });
        let variables = (0..model.variables.len()).map(|index| self.variable(index));
        let outline = self.outline(&sites, &plan.text);
        let goal = self.goal_type();
        let items = quote! {
            type State = #state;
            type Value = #value;
            #[doc(hidden)]
            type Goal = #goal;
            #[doc(hidden)]
            type Key = #key_type;
            #[doc(hidden)]
            type Engine = #engine;

            #[doc(hidden)]
            #[inline(always)]
            fn __expand<__GdVisitor: __gd::Visitor<Self>>(
                &self,
                __gd_state: &Self::State,
                __gd_visitor: &mut __GdVisitor,
            ) -> __gd::Result<(), __gd::Stop> {
                #bind
                #unused
                #rules
                __gd::Ok(())
            }
            #admit
            #doubts
            #awaited

            #[doc(hidden)]
            #[inline(always)]
            fn __key<#lifetime>(&self, __gd_state: &#lifetime Self::State) -> __gd::Result<__gd::Cow<#lifetime, Self::Key>, __gd::Stop> {
                #key
            }

            #[doc(hidden)]
            #[inline(always)]
            fn __slot(__gd_key: &Self::Key) -> __gd::Option<__gd::usize> {
                __gd::Probe(__gd_key).slot()
            }

            #[doc(hidden)]
            fn __variables(__gd_state: &Self::State, __gd_each: __gd::Each<'_>) {
                #(__gd_each(&#variables);)*
            }

            #checked
            #[doc(hidden)]
            const OUTLINE: &'static __gd::Outline = &#outline;
        };
        self.documented_impl(Some(quote!(__gd::Rules)), &items)
    }

    fn key(&self) -> (TokenStream, TokenStream) {
        let Some(key) = &self.model.key else {
            return (
                quote!(Self::State),
                quote!(__gd::Ok(__gd::Cow::Borrowed(__gd_state))),
            );
        };
        let (ty, bind, locals, value) = (
            &key.ty,
            self.bind_state(),
            self.locals(&key.needs),
            self.owned(&key.value),
        );
        let names: Vec<Ident> = key
            .needs
            .iter()
            .flat_map(|&index| bound_names(&self.model.locals[index].pattern))
            .collect();
        let touch = super::touch(&names);
        (
            Self::vetted_key(ty),
            quote!(#bind #locals #touch let __gd_key: #ty = #value; __gd::Ok(__gd::Cow::Owned(__gd_key))),
        )
    }

    pub(super) fn binding(&self, Binding { pattern, ty, value }: &Binding) -> TokenStream {
        let (ty, value) = (ty.iter(), self.checked(value));
        quote!(let #pattern #(: #ty)* = #value;)
    }

    fn locals(&self, needs: &[usize]) -> TokenStream {
        needs
            .iter()
            .map(|&index| self.binding(&self.model.locals[index]))
            .collect()
    }

    fn terminal(&self, index: usize, terminal: &Terminal) -> TokenStream {
        let index = number(index);
        let (locals, cond, value) = (
            self.locals(&terminal.needs),
            self.head(&terminal.cond),
            self.value(terminal.value.as_ref()),
        );
        quote! {
            #locals
            if #cond {
                __gd_visitor.entry(#index);
                __gd_visitor.over(#value);
                return __gd::Ok(());
            }
        }
    }

    /// The move with this index, from its qualifier `first` on.
    fn qualifiers(&self, index: usize, first: usize) -> TokenStream {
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
                let slots = (known..).map(number);
                let shown = quote!(if __GdVisitor::ARGS { #(__gd_visitor.arg(#slots, __gd::Probe(&#names).arg());)* });
                let clamp = self
                    .facts
                    .clamps
                    .iter()
                    .find(|clamp| (clamp.rule, clamp.qualifier) == (index, first));
                let way = self
                    .facts
                    .heap
                    .iter()
                    .flat_map(|heap| &heap.ways)
                    .find(|way| way.rule == Some(index));
                let slot = way.and_then(|way| way.free.iter().position(|free| free.1 == first));
                let (head, item) = self.repeat(binding, clamp, slot.map(|slot| (index, slot)));
                let rest = rest();
                quote!(#head { #item #shown #rest })
            }
            Qualifier::If(cond) => {
                let (cond, rest) = (self.head(cond), rest());
                quote!(if #cond { #rest } else { #refused })
            }
            Qualifier::IfLet(pattern, value) => {
                let (value, rest) = (self.head(value), rest());
                quote!(if let #pattern = #value { #rest } else { #refused })
            }
            Qualifier::While(_, cond) => {
                let (cond, rest) = (self.head(cond), rest());
                quote!(if #cond { #rest } else { #refused break; })
            }
            Qualifier::Let(binding) => {
                let (binding, rest) = (self.binding(binding), rest());
                quote!(#binding #rest)
            }
        }
    }

    /// The head of a loop, and the statement that binds its variables. With `skips`, the index of its move and its slot
    /// in the description of the game, the visitor may skip values.
    pub(super) fn repeat(
        &self,
        binding: &Binding,
        clamp: Option<&Clamp>,
        skips: Option<(usize, usize)>,
    ) -> (TokenStream, TokenStream) {
        let Binding { pattern, ty, value } = binding;
        let chosen = clamp
            .and_then(|clamp| clamp.ty)
            .map(|name| Ident::new(name, Span::call_site()));
        let ty = ty
            .as_ref()
            .map(|ty| quote!(#ty))
            .or_else(|| chosen.map(|name| quote!(__gd::#name)));
        let annotation = ty.iter();
        let item = quote!(let #pattern #(: #annotation)* = __gd_item;);
        let stepped = clamp.filter(|clamp| clamp.open || clamp.cuts() || skips.is_some());
        let (Some(clamp), Some((range, back))) = (stepped, loop_range(value)) else {
            let iterable = self.tested(bare(value), true, self.head(value));
            return if ty.is_some() {
                (quote!(for __gd_item in #iterable), item)
            } else {
                (quote!(for #pattern in #iterable), quote!())
            };
        };
        let (site, range) = (self.site(value), self.checked(&Expr::Range(range.clone())));
        let reading = self
            .facts
            .unrolled
            .as_ref()
            .filter(|_| clamp.unrolled)
            .unwrap_or(&self.facts.reading);
        let scope = Scope::named(self, &reading.symbols);
        let cuts =
            (self.mode.get() == Mode::Rules && clamp.cuts()).then(|| self.cuts(clamp, &scope));
        let next = if back { quote!(down) } else { quote!(up) };
        let next = match skips.map(|(rule, slot)| (number(rule), number(slot))) {
            Some((rule, slot)) => {
                quote!(({ __gd_visitor.skip(#rule, #slot, &mut __gd_steps, #back); __gd_steps.#next(#site)? }))
            }
            None => quote!(__gd_steps.#next(#site)?),
        };
        let head = quote_spanned! {at(value)=>
            let mut __gd_steps = __gd::Steps::new(#range, #site)?;
            #cuts
            while let __gd::Some(__gd_item) = #next
        };
        (head, item)
    }

    /// The statements that shorten a loop, where rustc confirms what its bounds rest on.
    fn cuts(&self, clamp: &Clamp, scope: &Scope<'_, '_>) -> TokenStream {
        let valid = clamp
            .valid
            .iter()
            .filter(|valid| **valid != Cond::TRUE)
            .map(|valid| scope.cond(valid));
        let valid = quote!(#(__gd::formula::check(#valid)?;)*);
        let rule = number(clamp.rule);
        let cuts = [(&clamp.first, false), (&clamp.last, true)].into_iter().filter_map(|(bound, above)| {
            let bound = scope.affine(bound.as_ref()?);
            let end = quote!(__gd::formula::attempt(|| { #valid let __gd_end = #bound; __gd::Ok(__gd_end) }));
            Some(quote!(if let __gd::Ok(__gd_end) = #end { __gd_visitor.clamp(#rule, &mut __gd_steps, __gd_end, #above); }))
        });
        let values = clamp
            .first
            .iter()
            .chain(&clamp.last)
            .chain(clamp.valid.iter().flat_map(Cond::rows));
        let runs_code = values.into_iter().any(|value| scope.runs_code(value));
        quote!(if __gd::may_clamp(self, #runs_code) { #(#cuts)* })
    }

    /// The target, then the gain, then the visit.
    fn visit(&self, rule: &Move, index: &Literal) -> TokenStream {
        let target = self.target(&rule.target, index, false);
        let body = if self.model.goal == Goal::Grundy {
            target
        } else {
            let gain = self.gain(rule.gain.as_ref());
            quote! {
                let __gd_step = #target;
                __gd_visitor.step(#index, #gain, __gd_step)?;
            }
        };
        if show(&rule.written).contains("try") {
            quote!('__gd_move: { #body })
        } else {
            body
        }
    }

    /// A `Step`; under `grundy`, which has no gain to wait for and may split, the visit itself.
    fn target(&self, target: &Target, index: &Literal, tried: bool) -> TokenStream {
        let inside = |placed: TokenStream, site: &Literal| {
            let beyond = if tried {
                quote!(__gd::Err(__gd_beyond) => { __gd_visitor.dropped(#index, __gd_beyond); break '__gd_move; })
            } else {
                quote!(__gd::Err(__gd_beyond) => return __gd::Err(__gd::Stop::beyond(__gd_beyond, #site)))
            };
            quote!(match #placed { __gd::Ok(__gd_next) => __gd_next, #beyond })
        };
        let position = |expr: &Expr| {
            let site = self.site(expr);
            inside(self.placed(expr, &site), &site)
        };
        let step = match target {
            Target::Try(inner) => return self.target(inner, index, true),
            Target::If(cond, yes, no) => {
                let (cond, yes, no) = (
                    self.head(cond),
                    self.target(yes, index, tried),
                    self.target(no, index, tried),
                );
                return quote!(if #cond { #yes } else { #no });
            }
            Target::Match(subject, arms) => {
                let (span, subject) = (at(subject), self.head(subject));
                let (patterns, bodies) = (
                    arms.iter().map(|arm| self.pattern(&arm.0)),
                    arms.iter().map(|arm| self.target(&arm.1, index, tried)),
                );
                return quote_spanned!(span=> match #subject { #(#patterns => { #bodies })* });
            }
            Target::Block(statements, last) => {
                let last = self.target(last, index, tried);
                return quote!({ #(#statements)* #last });
            }
            Target::Split(_, parts) if parts.iter().all(|part| matches!(part, Part::One(_))) => {
                let parts = parts
                    .iter()
                    .map(|(Part::One(part) | Part::Many(part))| position(part));
                return quote!(__gd_visitor.split(#index, &[#(#parts),*])?;);
            }
            Target::Split(_, parts) => {
                let pushes = parts.iter().map(|part| match part {
                    Part::One(part) => {
                        let part = position(part);
                        quote!(__gd_parts.push(#part)?;)
                    }
                    Part::Many(parts) => {
                        let (site, state, span) = (self.site(parts), self.state_type(), at(parts));
                        let raws = self.raws(&quote_spanned!(span=> __gd::Part::<#state>::position(__gd_item)));
                        let (parts, part) = (self.owned(parts), inside(quote!(self.__gd_place(#raws, #site)?), &site));
                        quote_spanned!(span=> for __gd_item in (#parts) { __gd_parts.push(#part)?; })
                    }
                });
                return quote! {
                    let mut __gd_parts = __gd::Parts::new(__gd_visitor.room(), <Self as __gd::Rules>::OUTLINE.moves[#index].site);
                    #(#pushes)*
                    __gd_visitor.split_list(#index, &__gd_parts)?;
                };
            }
            Target::Next(next) if diverges(next) => return quote!(#next),
            Target::Next(next) => {
                let next = position(next);
                quote!(__gd::Step::Next(#next))
            }
            Target::Again(_, next) => {
                let next = position(next);
                quote!(__gd::Step::Again(#next))
            }
            Target::End(_, value) => {
                let value = self.value(Some(value));
                quote!(__gd::Step::End(#value))
            }
        };
        if self.model.goal == Goal::Grundy {
            quote!(__gd_visitor.step(#index, __gd::NO_GAIN, #step)?;)
        } else {
            step
        }
    }
}
