//! The impls of a game with a table.

use super::emitter::Emitter;
use crate::print::tokens::{array, number};
use crate::program::Fill;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// The engine's type, and the impls that it needs.
    pub(super) fn table(&self, fill: &Fill) -> (TokenStream, TokenStream) {
        let dimensions = self.dimensions();
        let grid = self.implement(Some(self.grid_trait()), &self.grid(fill));

        let forms = fill.table.order.inverse.iter().map(|form| array(form));
        let values = (0..self.model.variables.len())
            .map(number)
            .map(|index| quote!(__gd_values[#index]));
        let state = self.position_of(values, |ty, value| quote!(#value as #ty));
        let variables = (0..self.model.variables.len()).map(|index| self.variable(index));
        let calls_user = fill.calls_user();
        let items = quote! {
            const CALLS_USER: __gd::bool = #calls_user;

            #[inline]
            fn __state(__gd_point: [__gd::i64; #dimensions]) -> Self::Position {
                let __gd_values = __gd::formula::transform(&[#(#forms),*], __gd_point);
                #state
            }

            #[inline]
            fn __numbers(__gd_state: &Self::Position) -> [__gd::i128; #dimensions] {
                [#(#variables as __gd::i128),*]
            }
        };
        let has_table = self.implement(Some(quote!(__gd::table::HasTable<#dimensions>)), &items);
        let passes = self
            .passes(fill)
            .map(|(name, items)| self.implement(Some(name), &items));
        let engine = match fill.geometry.is_order_guessed {
            true => quote!(Tentative),
            false => quote!(Tabled),
        };
        (
            quote!(__gd::table::#engine<Self, #dimensions>),
            quote!(#grid #passes #has_table),
        )
    }
}
