//! The impls of `Game` and `Rules`: the user's clauses, in order, shown to a visitor.

use super::emitter::Emitter;
use crate::print::Sink;
use crate::print::tokens::number;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn rules_impl(&self, engine: &TokenStream) -> TokenStream {
        let model = self.model;
        let moves = model.moves.iter();
        let sites: Vec<Literal> = moves.map(|rule| self.site(&rule.written)).collect();

        let state = self.vetted_state();
        let value = self.value_type();
        let goal = Ident::new(model.goal.goal_type, Span::call_site());

        let bind = self.bind_state();
        let admit = self.admit();
        let rules = self.rules(&self.plan.program.rules, Sink::Visitor);
        let failed_assumptions = self.failed_assumptions();
        let awaited = self.awaited_count();
        let unused = self.unused_locals();

        let key_type = model.key.as_ref().map_or(quote!(Self::Position), |key| {
            self.key_type(Self::vetted_key(&key.ty))
        });
        let key = self.key_body();
        let keys = self.keys();
        let lifetime = self.lifetime();
        let checked_key = self.checked_key();
        let variables = (0..model.variables.len()).map(|index| self.stored(index));
        let turn = self.turn();
        let grid = self.counting();

        // Last, because it lists the sites of all the rest.
        let outline = self.outline(&sites);

        let items = quote! {
            type Position = #state;
            type Payoff = #value;
            type Goal = __gd::goal::#goal;
            type Key = #key_type;

            #[inline(always)]
            fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
                &self,
                __gd_state: &Self::Position,
                __gd_visitor: &mut __GdVisitor,
            ) -> __gd::Result<(), __gd::rules::Stop> {
                #bind
                #unused
                #rules
            }
            #admit
            #turn
            #failed_assumptions
            #awaited

            #[inline(always)]
            fn __key<#lifetime>(
                &self,
                __gd_state: &#lifetime Self::Position
            ) -> __gd::Result<__gd::Cow<#lifetime, Self::Key>, __gd::rules::Stop> {
                #key
            }

            #keys

            fn __variables(__gd_state: &Self::Position, __gd_each: __gd::rules::Each<'_>) {
                #(__gd_each(&#variables);)*
            }

            #grid
            #checked_key
            const OUTLINE: &'static __gd::rules::Outline = &#outline;
        };
        let game = self.implement(Some(quote!(__gd::rules::Game)), &items);
        let planned = self.implement(
            Some(quote!(__gd::rules::Planned)),
            &quote!(type Engine = #engine;),
        );
        let types = quote!(type State = #state; type Value = #value;);
        let rules = self.documented_impl(Some(quote!(__gd::Rules)), &types);
        quote!(#rules #game #planned)
    }

    /// The kind of table for its search, and what that asks about a key.
    fn keys(&self) -> TokenStream {
        if self.has_long_keys() {
            return quote! {
                type Store = __gd::search::Packed<Self::Key>;

                #[inline(always)]
                fn __packs(__gd_key: &Self::Key) -> __gd::bool {
                    __gd::arith::Probe(__gd_key).packs()
                }
            };
        }
        // A table's own search goes by its coordinates.
        let extent = self.plan.program.fill.is_none().then(|| self.key_extent());
        let extent = extent.into_iter().flatten();
        quote! {
            type Store = __gd::search::Dense<Self::Key>;

            #[inline(always)]
            fn __coordinates(__gd_key: &Self::Key) -> __gd::Option<__gd::search::Point> {
                __gd::arith::Probe(__gd_key).lattice_point()
            }
            #(fn __extent(&self) -> __gd::Option<[__gd::search::Point; 2]> { #extent })*
        }
    }

    /// The test for a position that comes from outside the rules, where there are ranges to test.
    fn admit(&self) -> Option<TokenStream> {
        let mut ranges = self.model.variables.iter().flat_map(|it| &it.range);
        let (site, placed) = (self.site(ranges.next()?), self.placed_state());
        Some(quote! {
            #[inline]
            fn __admit(
                &self,
                __gd_state: &Self::Position
            ) -> __gd::Result<__gd::Option<__gd::rules::Beyond>, __gd::rules::Stop> {
                __gd::Ok(__gd::at(#placed, #site)?.err())
            }
        })
    }

    fn turn(&self) -> Option<TokenStream> {
        let turn = self.stored(self.model.turn()?);
        Some(quote! {
            #[inline(always)]
            fn __turn(__gd_state: &Self::Position) -> __gd::Player {
                #turn
            }
        })
    }

    fn awaited_count(&self) -> Option<TokenStream> {
        let count = number(self.plan.preconditions.awaited.as_ref()?.len());
        Some(quote! {
            const AWAITED: __gd::Option<__gd::usize> = __gd::Some(#count);
        })
    }

    /// Has a debug build test the user's key.
    fn checked_key(&self) -> Option<TokenStream> {
        let site = self.site(&self.model.key.as_ref()?.value);
        Some(quote! {
            const CHECKED_KEY: __gd::Option<__gd::rules::Site> =
                if __gd::cfg!(debug_assertions) { __gd::Some(#site) } else { __gd::None };
        })
    }

    /// The `let`s that no rule mentions. They are never computed, but rustc should still check
    /// them and warn that they are unused.
    fn unused_locals(&self) -> Option<TokenStream> {
        let unused = &self.model.unused;
        if unused.is_empty() {
            return None;
        }

        let all: Vec<usize> = (0..self.model.locals.len()).collect();
        let locals = self.locals(&all);
        let touch = self.touch_locals(all.into_iter().filter(|index| !unused.contains(index)));
        Some(quote!(if false { #locals #touch }))
    }
}
