//! A game as text that needs no crate: the printed program, in the items of an expanded file.
//!
//! It calls a module `gamedp`, which the runtime puts together from its own source. The steps of a derivation
//! call nothing.

mod derivation;
mod embedded;
mod heap;
mod heap_items;
mod items;
mod layout;
mod method;
mod names;
mod summary;
mod surroundings;

pub use derivation::{Derivation, Step, derivation};
pub use embedded::embedded;
pub use names::escape;
pub use surroundings::{Economy, Surroundings};

use crate::check::model::Model;
use crate::plan::Plan;
use crate::print::{Options, Printer, Sink};
use items::Items;
use names::Names;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;

/// A game as code that needs only the standard library and a module `gamedp`.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Plain {
    /// The game's type and its solver.
    pub code: String,
    /// The items of that module which it names, each method or constant after a dot, and each part after a `+`.
    pub needs: BTreeSet<String>,
    /// Where it is slower than the library, or than another spelling would be.
    pub notes: Vec<String>,
}

/// The game's type and its solver, with the attributes `attrs` on each item.
pub fn print(model: &Model, plan: &Plan, attrs: &TokenStream, around: &Surroundings) -> Plain {
    let choice = method::choose(model, plan, around);
    let options = Options {
        is_library: false,
        trusts_facts: choice.trusts_facts,
        has_recurrence: true,
        is_brief: choice.rung.is_brief(around),
    };
    let printer = Printer::new(model, plan, options);
    let definition = printer.definition(&quote!(#attrs #[allow(unused)]), &quote!(__gd));
    let items = Items {
        printer: &printer,
        method: choice.method,
        rung: choice.rung,
        around,
    };
    let (impls, parts) = (items.impls(), items.parts().map(|part| format!("+{part}")));

    let mut names = Names::new(&quote!(#definition #impls), &printer, around);
    let impls = names.shorten(impls);
    let imports = names.take_imports();
    let definition = names.shorten(definition);
    let lints = printer.block_attributes();
    let code = quote! {
        #definition
        #attrs #lints #[allow(unused, noop_method_call)]
        const _: () = { #imports #impls };
    };
    Plain {
        code: names::unescape(&(summary::summary(model) + &layout::lines(code, 0))),
        needs: names
            .members
            .iter()
            .map(|name| format!(".{name}"))
            .chain(names.needs)
            .chain(parts)
            .collect(),
        notes: choice.notes,
    }
}

/// The table's layout and loops alone, or the rules if there is no table.
pub fn program(model: &Model, plan: &Plan) -> String {
    let printer = Printer::new(
        model,
        plan,
        Options {
            is_library: false,
            trusts_facts: true,
            has_recurrence: false,
            is_brief: false,
        },
    );
    let code = match &plan.program.fill {
        Some(fill) => {
            let (layout, loops) = (printer.layout(fill), printer.loops(fill));
            let passes = printer.passes(fill).map(|(_, items)| items);
            quote!(let __gd_layout = #layout; #loops #passes)
        }
        None => printer.rules(&plan.program.rules, Sink::Recursion),
    };
    let around = Surroundings::default();
    names::unescape(&layout::lines(
        Names::new(&code, &printer, &around).shorten(code),
        0,
    ))
}
