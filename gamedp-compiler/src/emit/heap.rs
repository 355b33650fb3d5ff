//! What the library's engines for one heap ask of a game.

use super::emitter::Emitter;
use crate::analyze::heap::Regular;
use crate::plan::Impartial;
use crate::plan::pattern::Patterns;
use crate::print::description::sequence;
use crate::print::tokens::{constant, option};
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn heap(&self, plan: Impartial<'_>) -> TokenStream {
        let heap = plan.description;
        let ty = &self.model.variables[0].ty;
        let fields = self.bind_fields();

        let values = sequence(plan.values);
        let natural = plan.counts_down;
        let minus = (!natural).then(|| quote!(-));
        let (open, has_patterns) = (plan.is_open(), plan.has_patterns);
        let from = option(plan.from.map(constant));
        let largest = constant(heap.int.max());

        let description = self.description(heap, plan.symbols, natural);

        let items = quote! {
            type Values = #values;
            const NATURAL: __gd::bool = #natural;
            const OPEN: __gd::bool = #open;
            const HAS_PATTERNS: __gd::bool = #has_patterns;
            const FROM: __gd::Option<__gd::i128> = #from;
            const LARGEST: __gd::i128 = #largest;

            #[inline]
            fn __heap(__gd_state: &Self::Position) -> __gd::i128 {
                #minus __gd::arith::wide(*__gd_state)
            }

            fn __position(__gd_value: __gd::i128) -> __gd::Option<Self::Position> {
                __gd::exact::fit::<#ty>(__gd_value).ok()
            }

            fn __describe(&self, __gd_description: &mut __gd::heap::Description) -> __gd::Result<(), __gd::rules::Stop> {
                #fields
                #description
            }
        };
        self.implement(Some(quote!(__gd::heap::OneHeap)), &items)
    }

    pub(super) fn patterns(&self, plan: &Patterns, own: &Regular) -> TokenStream {
        let from = option(plan.from.map(constant));
        let heap = self.stored(*self.plan.heap_variable.as_ref().unwrap_or(&0));

        let (state, description) = (
            self.bind_state(),
            self.description(&own.description, &own.symbols, true),
        );

        let items = quote! {
            const UNASKED: __gd::Option<__gd::i128> = #from;

            #[inline]
            fn __size(__gd_state: &Self::Position) -> __gd::i128 {
                __gd::arith::wide(#heap)
            }

            fn __describe_at(
                &self,
                __gd_state: &Self::Position,
                __gd_description: &mut __gd::heap::Description
            ) -> __gd::Result<(), __gd::rules::Stop> {
                #state
                #description
            }
        };
        self.implement(Some(quote!(__gd::heap::Regular)), &items)
    }
}
