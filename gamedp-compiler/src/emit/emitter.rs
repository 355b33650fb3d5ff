//! The printer, with what the items of an expansion share.

use crate::check::model::Model;
use crate::plan::Plan;
use crate::print::{Options, Printer};
use proc_macro2::TokenStream;
use quote::quote;

pub(super) struct Emitter<'a>(Printer<'a>);

impl<'a> std::ops::Deref for Emitter<'a> {
    type Target = Printer<'a>;

    fn deref(&self) -> &Printer<'a> {
        &self.0
    }
}

impl<'a> Emitter<'a> {
    pub(super) fn new(model: &'a Model, plan: &'a Plan) -> Self {
        Self(Printer::new(
            model,
            plan,
            Options {
                is_library: true,
                trusts_facts: true,
                has_recurrence: false,
                is_brief: false,
            },
        ))
    }

    /// An impl of one of the runtime's internal traits, which the user's documentation leaves out,
    /// or an inherent one.
    pub(super) fn implement(
        &self,
        for_trait: Option<TokenStream>,
        items: &TokenStream,
    ) -> TokenStream {
        let hidden = for_trait.is_some().then(|| quote!(#[doc(hidden)]));
        let block = self.documented_impl(for_trait, items);
        quote!(#hidden #block)
    }

    /// An impl that the user's documentation lists.
    pub(super) fn documented_impl(
        &self,
        for_trait: Option<TokenStream>,
        items: &TokenStream,
    ) -> TokenStream {
        let derived = for_trait
            .is_some()
            .then(|| quote!(#[automatically_derived]));
        let block = self.impl_block(for_trait, items);
        quote!(#derived #block)
    }
}
