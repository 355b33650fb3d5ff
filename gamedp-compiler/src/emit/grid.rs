//! The items of `Rules` by which the runtime counts through positions.

use super::emitter::Emitter;
use crate::print::tokens::number;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    pub(super) fn counting(&self) -> TokenStream {
        let heap = match &self.plan.heap_variable {
            Ok(index) => {
                let index = number(*index);
                quote!(__gd::Ok(#index))
            }
            Err(why) => quote!(__gd::Err(#why)),
        };
        let any_heap = self.plan.runs_at_any_heap.then(|| {
            quote! {
                const ANY_HEAP: __gd::bool = true;
            }
        });
        let takes = self.plan.takes_from_heap.then(|| {
            quote! {
                const TAKES: __gd::bool = true;
            }
        });
        let opening = self.model.start.as_ref().map(|_| {
            quote! {
                #[inline]
                fn __opening(&self) -> __gd::Option<__gd::Result<Self::Position, __gd::Error>> {
                    __gd::Some(Self::start(self))
                }
            }
        });
        let ranges = self.ranges();

        quote! {
            const HEAP: __gd::Result<__gd::usize, &'static __gd::primitive::str> = #heap;
            #any_heap
            #takes

            #[inline]
            fn __numbering() -> __gd::Option<__gd::arith::Numbering<Self::Position>> {
                __gd::arith::StateType::<Self::Position>(__gd::PhantomData).numbering()
            }
            #opening
            #ranges
        }
    }

    /// The method `__range`, if an integer variable has a range.
    fn ranges(&self) -> Option<TokenStream> {
        let body = self.declared_ends()?;
        Some(quote! {
            #[inline]
            fn __range(
                &self,
                __gd_state: &Self::Position,
                __gd_index: __gd::usize
            ) -> __gd::Result<__gd::rules::Ends, __gd::rules::Stop> {
                #body
                __gd::Ok(__gd::rules::NO_ENDS)
            }
        })
    }
}
