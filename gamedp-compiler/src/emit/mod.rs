//! The expansion: the game's type, and the impls that hold its printed program.

mod api;
mod bounds;
mod confirm;
mod emitter;
mod grid;
mod heap;
mod outline;
mod program;
mod rules;
mod table;

pub use api::stub;

use crate::check::model::Model;
use crate::plan::{Plan, Search};
use emitter::Emitter;
use proc_macro2::TokenStream;
use quote::quote;

/// `root` is the path of the crate `gamedp`. With the constant for its `derivation`, the expansion also has what `cli!`
/// needs.
pub fn expand(
    root: &TokenStream,
    model: &Model,
    plan: &Plan,
    derivation: Option<TokenStream>,
) -> TokenStream {
    let emitter = Emitter::new(model, plan);
    let (engine, engine_impls) = engine(&emitter);
    let definition = emitter.documented_definition(root);
    let api = emitter.api();
    // Last, because it lists the sites of all the rest.
    let rules = emitter.rules_impl(&engine);
    let impls = quote!(#api #rules #engine_impls);

    let program =
        derivation.map(|it| emitter.program(&quote!(#definition #impls).to_string(), &it));
    let attributes = emitter.block_attributes();
    quote! {
        #definition
        #attributes
        const _: () = {
            use #root::__private as __gd;
            use __gd::fallback::*;
            #impls
            #program
        };
    }
}

/// The engine's type, and the impls that it needs.
fn engine(emitter: &Emitter<'_>) -> (TokenStream, TokenStream) {
    let plan = emitter.plan;
    let (mut engine, mut impls) = match (&plan.program.fill, &plan.search) {
        (Some(fill), _) => emitter.table(fill),
        (None, Search::Memoized { .. }) => (quote!(__gd::search::Memoized<Self>), quote!()),
        (None, Search::Retrograde) => (quote!(__gd::search::Retrograde<Self>), quote!()),
    };
    if let Some(heap) = plan.impartial() {
        engine = quote!(__gd::heap::Heap<Self, #engine>);
        impls.extend(emitter.heap(heap));
    }
    if let Some((patterns, own)) = plan.sided() {
        engine = quote!(__gd::heap::Patterned<#engine>);
        impls.extend(emitter.patterns(patterns, own));
    }
    (engine, impls)
}
