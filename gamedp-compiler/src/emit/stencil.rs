//! A cell as one formula over fixed neighbours, which the runtime applies to vectors.

use super::formula::{Scope, array, constant};
use super::{Emitter, number};
use crate::analyze::affine::Sym;
use crate::analyze::stencil::Stencil;
use crate::plan::table::Table;
use proc_macro2::TokenStream;
use quote::quote;

impl Emitter<'_> {
    /// The items of the impl of `Stencil`.
    pub(super) fn stencil(&self, table: &Table, stencil: &Stencil) -> TokenStream {
        let symbols = &table.symbols;
        let fields = self.bind_fields();
        let scope = Scope::inputs(self, symbols);
        let dimensions = number(self.model.variables.len());
        let moves = number(stencil.steps.len());
        let terms = number(stencil.terms.len());
        let steps = stencil.steps.iter().map(|step| array(&step.0));
        let forms = stencil.terms.iter().map(|term| {
            let step = number(term.step);
            let form = array(&table.order.normal(&term.form));
            quote!(__gd::table::Term { step: #step, form: #form })
        });

        let values = stencil.terms.iter().enumerate().map(|(index, term)| {
            // Any position where the form has this value will do: all of it in one variable, and
            // zero in the rest.
            let mut scope = scope.clone();
            let carrier = term.form.iter().position(|factor| factor.abs() == 1);
            for (variable, &factor) in term.form.iter().enumerate() {
                let value = match factor {
                    _ if carrier != Some(variable) => constant(0),
                    1 => quote!(__gd_at),
                    _ => quote!((-__gd_at)),
                };
                scope.given.insert(Sym(variable), value);
            }
            let index = number(index);
            let [mover, opponent] = term.value.each_ref().map(|part| scope.affine(part));
            quote!(#index => __gd::formula::gain(#mover, #opponent),)
        });

        let yields = stencil.steps.iter().enumerate().map(|(step, (_, again))| {
            let terms = (0..stencil.terms.len())
                .filter(|&term| stencil.terms[term].step == step)
                .map(number);
            let gain = terms
                .map(|term| quote!(__gd_term[#term]))
                .reduce(|sum, term| quote!(#sum.plus(#term)));
            let gain = gain.unwrap_or_else(|| quote!(__GdLane::default()));
            let step = number(step);
            if *again {
                quote!(#gain.plus(__gd_next[#step]))
            } else {
                quote!(#gain.minus(__gd_next[#step]))
            }
        });

        quote! {
            const STEPS: [[__gd::i64; #dimensions]; #moves] = [#(#steps),*];
            const TERMS: [__gd::table::Term<#dimensions>; #terms] = [#(#forms),*];

            #[inline(always)]
            fn __cell<__GdLane: __gd::goal::Lane>(
                __gd_next: [__GdLane; #moves],
                __gd_term: [__GdLane; #terms]
            ) -> __GdLane {
                __GdLane::best([#(#yields),*])
            }

            #[inline]
            fn __term(
                &self,
                __gd_index: __gd::usize,
                __gd_at: __gd::i128
            ) -> __gd::Result<__gd::goal::Gain, __gd::rules::Stop> {
                #fields
                match __gd_index {
                    #(#values)*
                    _ => __gd::Ok(__gd::goal::NO_GAIN),
                }
            }
        }
    }
}
