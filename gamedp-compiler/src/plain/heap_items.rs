//! What the methods for one heap ask of a game in an expanded file.

use crate::analyze::heap::Regular;
use crate::check::types::Shape;
use crate::goals::Goal;
use crate::plan::Impartial;
use crate::print::Printer;
use crate::print::description::sequence;
use crate::print::tokens::{fallible, number, tuple};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

fn unasked(from: Option<i128>) -> TokenStream {
    let from = from
        .map(Literal::i128_unsuffixed)
        .map_or(quote!(__gd::i128::MAX), |from| quote!(#from));
    quote!(const FROM: __gd::i128 = #from;)
}

pub(super) fn one_heap(printer: &Printer<'_>, plan: Impartial<'_>) -> TokenStream {
    let (heap, is_natural) = (plan.description, plan.counts_down);
    let (values, is_open, from) = (sequence(plan.values), plan.is_open(), unasked(plan.from));
    let has_patterns = plan.has_patterns;
    let (largest, minus) = (
        Literal::i128_unsuffixed(heap.int.max()),
        (!is_natural).then(|| quote!(-)),
    );
    let (fields, done) = (printer.bind_fields(), fallible(quote!(())));
    let description = printer.description(heap, plan.symbols, is_natural);
    let items = quote! {
        type Values = #values;
        #from
        const IS_NATURAL: __gd::bool = #is_natural;
        const IS_OPEN: __gd::bool = #is_open;
        const HAS_PATTERNS: __gd::bool = #has_patterns;
        const LARGEST: __gd::i128 = #largest;
        fn heap(__gd_state: &Self::State) -> __gd::i128 { #minus __gd::arith::wide(*__gd_state) }
        fn describe(&self, __gd_description: &mut __gd::heap::Description) -> #done { #fields #description }
    };
    printer.impl_block(Some(quote!(__gd::OneHeap)), &items)
}

/// If it `is_asked`, a proof starts from the opening position.
pub(super) fn regular(
    printer: &Printer<'_>,
    own: &Regular,
    from: Option<i128>,
    is_asked: bool,
) -> TokenStream {
    let (model, done) = (printer.model, fallible(quote!(())));
    let (state, description) = (
        printer.bind_state(),
        printer.description(&own.description, &own.symbols, true),
    );
    let (from, numbering, heap) = (
        unasked(from),
        numbering(printer),
        number(own.description.variable.0),
    );
    let keeps_step = model.goal == Goal::Totals || model.minimises().is_some();

    let ends = fallible(quote!(__gd::Ends));
    let range = printer.declared_ends().map(|body| {
        quote!(fn range(&self, __gd_state: &Self::State, __gd_index: __gd::usize) -> #ends { #body __gd::Ok(__gd::NO_ENDS) })
    });
    let opening = (is_asked && model.start.is_some()).then(|| {
        quote!(
            fn first_state(&self) -> __gd::Option<Self::State> {
                Self::start(self).ok()
            }
        )
    });
    let items = quote! {
        #from
        const HEAP: __gd::usize = #heap;
        const KEEPS_STEP: __gd::bool = #keeps_step;
        #numbering #range #opening
        fn describe_at(&self, __gd_state: &Self::State, __gd_description: &mut __gd::heap::Description) -> #done {
            #state #description
        }
    };
    printer.impl_block(Some(quote!(__gd::Regular)), &items)
}

/// The items that turn a state into numbers and back.
fn numbering(printer: &Printer<'_>) -> TokenStream {
    let model = printer.model;
    let (mut limits, mut numbers, mut variables) = (Vec::new(), Vec::new(), Vec::new());
    for (index, variable) in model.variables.iter().enumerate() {
        let (stored, ty, at) = (printer.stored(index), &variable.ty, number(index));
        numbers.push(quote!(#stored as __gd::i128));
        let is_set = quote!(__gd_numbers[#at] == 1);
        limits.push(match variable.shape {
            Shape::Bool => quote!((0, 1)),
            _ => quote!((<#ty>::MIN as __gd::i128, <#ty>::MAX as __gd::i128)),
        });
        variables.push(match variable.shape {
            _ if model.turn() == Some(index) => quote!(__gd::Player::__new(#is_set)),
            Shape::Bool => is_set,
            _ => quote!(__gd_numbers[#at] as #ty),
        });
    }
    let state = tuple(variables);
    quote! {
        const LIMITS: &'static [(__gd::i128, __gd::i128)] = &[#(#limits),*];
        fn numbers(__gd_state: &Self::State) -> __gd::Numbers { __gd::numbers_of(&[#(#numbers),*]) }
        fn state(__gd_numbers: &__gd::Numbers) -> Self::State { #state }
    }
}
