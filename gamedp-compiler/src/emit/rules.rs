//! The impl of `Rules`: the user's clauses, in order, shown to a visitor.

use super::{Emitter, Mode, number, touch, tuple};
use crate::check::model::Terminal;
use crate::shape::bound_names;
use crate::syntax::tree::Binding;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

impl Emitter<'_> {
    pub(super) fn rules(&self, engine: &TokenStream) -> TokenStream {
        let model = self.model;
        let moves = model.moves.iter();
        let sites: Vec<Literal> = moves.map(|rule| self.site(&rule.written)).collect();

        let state = self.vetted_state();
        let value = self.value_type();
        let goal = self.goal_type();

        let bind = self.bind_state();
        let admit = self.admit();
        let rules = self.in_mode(Mode::Rules, || self.position_rules());
        let doubts = self.doubts();
        let awaited = self.awaited_count();
        let unused = self.unused_locals();

        let (key_type, key) = self.key();
        let lifetime = self.lifetime();
        let checked_key = self.checked_key();
        let variables = (0..model.variables.len()).map(|index| self.stored(index));
        let turn = self.turn();
        let grid = self.grid();

        // Last, because it lists the sites of all the rest.
        let outline = self.outline(&sites);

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
            fn __expand<__GdVisitor: __gd::rules::Visitor<Self>>(
                &self,
                __gd_state: &Self::State,
                __gd_visitor: &mut __GdVisitor,
            ) -> __gd::Result<(), __gd::rules::Stop> {
                #bind
                #unused
                #rules
                __gd::Ok(())
            }
            #admit
            #turn
            #doubts
            #awaited

            #[doc(hidden)]
            #[inline(always)]
            fn __key<#lifetime>(
                &self,
                __gd_state: &#lifetime Self::State
            ) -> __gd::Result<__gd::Cow<#lifetime, Self::Key>, __gd::rules::Stop> {
                #key
            }

            #[doc(hidden)]
            #[inline(always)]
            fn __coordinates(__gd_key: &Self::Key) -> __gd::Option<__gd::search::Point> {
                __gd::arith::Probe(__gd_key).point()
            }

            #[doc(hidden)]
            fn __variables(__gd_state: &Self::State, __gd_each: __gd::rules::Each<'_>) {
                #(__gd_each(&#variables);)*
            }

            #grid
            #checked_key
            #[doc(hidden)]
            const OUTLINE: &'static __gd::rules::Outline = &#outline;
        };
        self.documented_impl(Some(quote!(__gd::Rules)), &items)
    }

    /// The terminal entries and the moves, given the position's variables.
    pub(super) fn position_rules(&self) -> TokenStream {
        let model = self.model;
        let mut code = TokenStream::new();

        for (index, terminal) in model.terminals.iter().enumerate() {
            code.extend(self.terminal(index, terminal));
        }

        for (index, rule) in model.moves.iter().enumerate() {
            let locals = self.locals(&rule.needs);
            let mut body = self.qualifiers(index, 0);
            if self.mode.get() == Mode::Rules {
                body = self.with_windows(index, body);
            }
            code.extend(quote!(#locals { #body }));
        }

        if let Some(stuck) = &model.stuck {
            let locals = self.locals(&stuck.needs);
            let value = self.value(stuck.value.as_ref());
            code.extend(quote!(if !__gd_visitor.moved() { #locals __gd_visitor.over(#value); }));
        }
        code
    }

    fn terminal(&self, index: usize, terminal: &Terminal) -> TokenStream {
        let index = number(index);
        let locals = self.locals(&terminal.needs);
        let cond = self.head(&terminal.cond);
        let value = self.value(terminal.value.as_ref());

        quote! {
            #locals
            if #cond {
                __gd_visitor.entry(#index);
                __gd_visitor.over(#value);
                return __gd::Ok(());
            }
        }
    }

    fn turn(&self) -> Option<TokenStream> {
        let turn = self.stored(self.model.turn()?);
        Some(quote! {
            #[doc(hidden)]
            #[inline(always)]
            fn __turn(__gd_state: &Self::State) -> __gd::Player {
                #turn
            }
        })
    }

    fn awaited_count(&self) -> Option<TokenStream> {
        let count = number(self.plan.preconditions.awaited.as_ref()?.len());
        Some(quote! {
            #[doc(hidden)]
            const AWAITED: __gd::Option<__gd::usize> = __gd::Some(#count);
        })
    }

    /// The key's type, and the body of `__key`.
    fn key(&self) -> (TokenStream, TokenStream) {
        let Some(key) = &self.model.key else {
            let body = quote!(__gd::Ok(__gd::Cow::Borrowed(__gd_state)));
            return (quote!(Self::State), body);
        };

        let ty = &key.ty;
        let bind = self.bind_state();
        let locals = self.locals(&key.needs);
        let value = self.owned(&key.value);
        let touch = self.touch_locals(key.needs.iter().copied());

        let turn = self.model.turn().map(|index| self.stored(index));
        let turn_type = turn.as_ref().map(|_| quote!(__gd::Player));
        let whole = tuple([quote!(__gd_key)].into_iter().chain(turn));
        let whole_type = tuple([Self::vetted_key(ty)].into_iter().chain(turn_type));

        let body = quote! {
            #bind
            #locals
            #touch
            let __gd_key: #ty = #value;
            __gd::Ok(__gd::Cow::Owned(#whole))
        };
        (whole_type, body)
    }

    /// Has a debug build test the user's key.
    fn checked_key(&self) -> Option<TokenStream> {
        let site = self.site(&self.model.key.as_ref()?.value);
        Some(quote! {
            #[doc(hidden)]
            const CHECKED_KEY: __gd::Option<__gd::rules::Site> =
                if __gd::cfg!(debug_assertions) { __gd::Some(#site) } else { __gd::None };
        })
    }

    pub(super) fn binding(&self, Binding { pattern, ty, value }: &Binding) -> TokenStream {
        let ty = ty.iter();
        let value = self.checked(value);
        quote!(let #pattern #(: #ty)* = #value;)
    }

    fn locals(&self, needs: &[usize]) -> TokenStream {
        let locals = needs.iter().map(|&index| &self.model.locals[index]);
        locals.map(|local| self.binding(local)).collect()
    }

    fn touch_locals(&self, indices: impl Iterator<Item = usize>) -> TokenStream {
        let patterns = indices.map(|index| &self.model.locals[index].pattern);
        let names: Vec<Ident> = patterns.flat_map(bound_names).collect();
        touch(&names)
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
