//! A game's derivation as a constant of its expansion, for `cli!`.
//!
//! The rules see a value by copy or by reference, and a macro cannot tell which for a type of the user's. So there is a
//! derivation for each answer, and rustc picks one.

use super::derivation::{Step, derivation};
use super::surroundings::Surroundings;
use crate::check::model::Model;
use crate::check::types::is_copy;
use crate::plan::Plan;
use crate::show::show;
use proc_macro2::TokenStream;
use quote::quote;
use std::cell::RefCell;
use syn::Type;

/// Each doubles the derivations. Any further type is taken not to be `Copy`, and if it is, a listing may not compile.
const MOST_OWN_TYPES: usize = 3;

pub fn embedded(model: &Model, plan: &Plan) -> TokenStream {
    let own: RefCell<Vec<Type>> = RefCell::default();
    let note = |ty: &Type| {
        let mut own = own.borrow_mut();
        if own.len() < MOST_OWN_TYPES && own.iter().all(|known| show(known) != show(ty)) {
            own.push(ty.clone());
        }
        true
    };
    let types = model.variables.iter().map(|it| &it.ty);
    for ty in types.chain(model.fields.iter().map(|it| &it.ty)) {
        is_copy(ty, &note);
    }
    let own = own.into_inner();

    let forms = (0..1_usize << own.len()).filter_map(|copies| {
        let is_own_copy = |ty: &Type| {
            let index = own.iter().position(|known| show(known) == show(ty));
            index.is_some_and(|index| copies >> index & 1 == 1)
        };
        let found = derivation(model, plan, &Surroundings::default(), &is_own_copy).ok()?;
        let (name, recurrence) = (&found.name, &found.recurrence);
        let (textbook, steps) = (step(&found.textbook), found.steps.iter().map(step));
        Some(quote!(__gd::program::Derivation { name: #name, recurrence: #recurrence, textbook: #textbook, steps: &[#(#steps),*] }))
    });
    if own.is_empty() {
        return forms.collect();
    }
    let bits = (0..own.len()).map(|index| 1_usize << index);
    quote!({
        #[allow(unused_imports)]
        use __gd::cli::NotCopy as _;
        [#(#forms),*][#((if __gd::cli::IsCopy::<#own>::YES { #bits } else { 0 }))|*]
    })
}

fn step(
    Step {
        title,
        words,
        cost,
        code,
    }: &Step,
) -> TokenStream {
    quote!(__gd::program::Step { title: #title, words: #words, cost: #cost, code: #code })
}
