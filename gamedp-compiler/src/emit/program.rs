//! What `cli!` needs of a game: how to read its inputs and positions, and its expansion as text.

use super::emitter::Emitter;
use crate::print::tokens::number;
use crate::shape::word;
use crate::words::rules::written_type;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Lit};

/// The doc comments among `attrs`, as one paragraph.
fn doc(attrs: &[Attribute]) -> String {
    let line = |attr: &Attribute| {
        let pair = attr.meta.require_name_value().ok()?;
        let Expr::Lit(literal) = &pair.value else {
            return None;
        };
        match &literal.lit {
            Lit::Str(text) if pair.path.is_ident("doc") => Some(text.value().trim().to_owned()),
            _ => None,
        }
    };

    attrs
        .iter()
        .filter_map(line)
        .collect::<Vec<String>>()
        .join(" ")
}

impl Emitter<'_> {
    pub(super) fn program(&self, code: &str, derivation: &TokenStream) -> TokenStream {
        let model = self.model;
        let state = self.written_type();
        let inputs = || model.fields.iter().filter(|field| field.value.is_none());
        let reader = |ty: &dyn ToTokens| quote!(&&&&__gd::cli::Reader::<#ty>::NEW);
        let parser = |reader: TokenStream| quote!({ use __gd::cli::tiers::*; (#reader).parser() });

        let texts = inputs().map(|input| {
            let name = word(&input.name);
            let ty = written_type(&input.ty);
            let doc = doc(&input.attrs);
            let parser = parser(reader(&input.ty));
            let accepts =
                quote!(|__gd_text| #parser.is_some_and(|__gd_parse| __gd_parse(__gd_text).is_ok()));
            quote!(__gd::cli::InputText { name: #name, ty: #ty, doc: #doc, accepts: #accepts })
        });
        let values = inputs().enumerate().map(|(index, input)| {
            let index = number(index);
            let parser = parser(reader(&input.ty));
            quote!(__gd_flags.input(#index, #parser)?)
        });

        let about = doc(&model.attrs);
        let state_reader = reader(&state);
        let mut position = parser(quote!(&#state_reader));
        if model.turn().is_some() {
            let state = self.with_turn(quote!(__gd_written), |_| quote!(__gd_turn));
            position = quote!({
                let _ = #position?;
                __gd::Some(|__gd_text| {
                    let (__gd_written, __gd_turn) = __gd::cli::with_turn::<Self, _>(#position, __gd_text)?;
                    __gd::Ok(#state)
                })
            });
        }

        let items = quote! {
            const ABOUT: &'static __gd::primitive::str = #about;
            const INPUTS: &'static [__gd::cli::InputText] = &[#(#texts),*];
            const CODE: &'static __gd::primitive::str = #code;
            const DERIVATION: __gd::program::Derivation<'static> = #derivation;

            fn __build(__gd_flags: &__gd::cli::Flags) -> __gd::Result<Self, __gd::cli::Failure> {
                __gd::Ok(Self::new(#(#values),*))
            }

            fn __parser() -> __gd::Option<__gd::cli::Parser<Self::Position>> #position
        };
        self.implement(Some(quote!(__gd::cli::Program)), &items)
    }
}
