//! The expansion: the game's type, its rules for every engine to share, and what the chosen plan needs.
//!
//! Generated names start with `__gd`, because macro hygiene does not keep a local apart from a user's constant.

mod api;
mod attributes;
mod bounds;
mod checked;
mod confirm;
mod exact;
mod formula;
mod heap;
mod lattice;
mod outline;
mod position;
mod program;
mod rules;
mod runs;

pub use api::stub;

use crate::analyze::Facts;
use crate::check::model::{Goal, Model};
use crate::check::types::{Shape, plain};
use crate::plan::{Plan, Solver};
use crate::shape::word;
use crate::show::show;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use std::cell::{Cell, RefCell};
use syn::{Lifetime, Type};

struct Emitter<'a> {
    model: &'a Model,
    facts: &'a Facts,
    /// The expressions that an error can name.
    sites: RefCell<Vec<(String, Span)>>,
    mode: Cell<Mode>,
    dead: RefCell<confirm::DeadCopy>,
}

/// What the user's expressions are being written for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The rules that every engine runs.
    Rules,
    /// Their copy for rustc to confirm the beliefs in.
    Confirm,
    /// Any other code, which has no visitor.
    Formula,
}

/// `root` is the path of the crate `gamedp`.
pub fn expand(root: &TokenStream, model: &Model, facts: &Facts, plan: &Plan<'_>) -> TokenStream {
    let emitter = Emitter {
        model,
        facts,
        sites: RefCell::default(),
        mode: Cell::new(Mode::Formula),
        dead: RefCell::default(),
    };
    let (engine, kernel) = match plan.solver {
        Solver::Memoized => (quote!(__gd::Memoized), TokenStream::new()),
        Solver::Retrograde => (quote!(__gd::Retrograde<Self>), TokenStream::new()),
        Solver::BottomUp(grid) => emitter.sweep(grid),
    };
    let heap = facts
        .heap
        .as_ref()
        .ok()
        .map(|heap| emitter.heap(heap, &plan.periodic));
    let engine = if heap.is_some() {
        quote!(__gd::Heap<Self, #engine>)
    } else {
        engine
    };
    let (definition, api) = (emitter.definition(root), emitter.api());
    // Last, because it lists the sites of all the rest.
    let rules = emitter.rules(&engine, plan);
    let impls = quote!(#api #rules #kernel #heap);
    // The snapshots are of a default build, whichever features the tests run with.
    let program = cfg!(all(feature = "cli", not(test)))
        .then(|| emitter.program(&quote!(#definition #impls).to_string()));
    let shared = attributes::shared(&model.attrs);
    quote! {
        #definition
        #shared
        const _: () = {
            use #root::__private as __gd;
            use __gd::fallback::*;
            #impls
            #program
        };
    }
}

/// The place of the user's `node`, with the macro's own hygiene: errors point at it, and lints leave it alone.
fn at(node: &impl ToTokens) -> Span {
    Span::call_site().located_at(first_span(node))
}

fn first_span(node: &impl ToTokens) -> Span {
    node.to_token_stream()
        .into_iter()
        .next()
        .map_or_else(Span::call_site, |token| token.span())
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

fn local(name: &str, index: usize) -> Ident {
    quote::format_ident!("__gd_{name}{index}")
}

/// One item as itself, several as a tuple.
fn tuple(items: impl IntoIterator<Item: ToTokens>) -> TokenStream {
    let items: Vec<_> = items.into_iter().collect();
    if items.len() == 1 {
        quote!(#(#items)*)
    } else {
        quote!((#(#items),*))
    }
}

/// Binds `name` as rules see it: by value if its type is `Copy`, and by reference otherwise.
fn view(name: &Ident, ty: &Type, shape: &Shape, place: &TokenStream) -> TokenStream {
    let copied = matches!(shape, Shape::Int(_) | Shape::Bool)
        || matches!(plain(ty), Type::Reference(shared) if shared.mutability.is_none());
    if copied {
        quote!(let #name = #place;)
    } else {
        quote!(let #name = __gd::Probe(&#place).view();)
    }
}

/// Marks names as used.
fn touch<'n>(names: impl IntoIterator<Item = &'n Ident>) -> TokenStream {
    let names: Vec<&Ident> = names.into_iter().collect();
    if names.is_empty() {
        TokenStream::new()
    } else {
        quote!(let _ = (#(&#names,)*);)
    }
}

impl Emitter<'_> {
    fn in_mode<T>(&self, mode: Mode, write: impl FnOnce() -> T) -> T {
        let outer = self.mode.replace(mode);
        let written = write();
        self.mode.set(outer);
        written
    }

    /// The calls that play has to make before a fast path may.
    fn awaited(&self) -> &[String] {
        match (&self.facts.grid, &self.facts.heap) {
            (Err(_), Err(_)) => &[],
            _ => &self.facts.reading.calls.awaited,
        }
    }

    /// Registers an expression that an error can name.
    fn site(&self, node: &impl ToTokens) -> Literal {
        if self.mode.get() == Mode::Confirm {
            return number(0);
        }
        let mut sites = self.sites.borrow_mut();
        sites.push((show(node), first_span(node)));
        number(sites.len() - 1)
    }

    /// The line of `span`. Unit tests run outside the compiler, where there is none.
    fn line(span: Span) -> Literal {
        number(if proc_macro::is_available() {
            span.unwrap().line()
        } else {
            0
        })
    }

    /// An impl of one of the runtime's internal traits, which the user's documentation leaves out, or an inherent one.
    fn implement(&self, for_trait: Option<TokenStream>, items: &TokenStream) -> TokenStream {
        let hidden = for_trait.is_some().then(|| quote!(#[doc(hidden)]));
        let block = self.documented_impl(for_trait, items);
        quote!(#hidden #block)
    }

    /// `impl<'a> for_trait Name<'a> { items }`.
    fn documented_impl(&self, for_trait: Option<TokenStream>, items: &TokenStream) -> TokenStream {
        let (name, lifetimes) = (&self.model.name, &self.model.lifetimes);
        let generics = (!lifetimes.is_empty()).then(|| quote!(<#(#lifetimes),*>));
        let for_trait =
            for_trait.map(|name| quote!(#[automatically_derived] impl #generics #name for));
        let head = for_trait.unwrap_or_else(|| quote!(impl #generics));
        let bounds = self.lifetime_bounds();
        quote!(#head #name #generics #bounds { #items })
    }

    fn state_type(&self) -> TokenStream {
        tuple(self.model.variables.iter().map(|variable| &variable.ty))
    }

    fn goal_type(&self) -> TokenStream {
        match self.model.goal {
            Goal::Outcome => quote!(__gd::OutcomeGoal),
            Goal::Margin => quote!(__gd::MarginGoal),
            Goal::Totals => quote!(__gd::TotalsGoal),
            Goal::Grundy => quote!(__gd::GrundyGoal),
        }
    }

    fn value_type(&self) -> TokenStream {
        match self.model.goal {
            Goal::Outcome => quote!(__gd::Outcome),
            Goal::Margin => quote!(__gd::i64),
            Goal::Totals => quote!(__gd::Totals),
            Goal::Grundy => quote!(__gd::Nimber),
        }
    }

    /// A name for a generated field or lifetime, which hygiene does not keep apart from the user's.
    fn unique(&self, name: &str) -> String {
        let fields = self.model.fields.iter().map(|field| &field.name);
        let taken = || {
            fields
                .clone()
                .chain(self.model.lifetimes.iter().map(|lifetime| &lifetime.ident))
        };
        let mut name = name.to_owned();
        while taken().any(|own| word(own) == name) {
            name.push('_');
        }
        name
    }

    /// The field that holds the running totals of the field with this index.
    fn totals(&self, index: usize) -> Ident {
        Ident::new(
            &self.unique(&format!("__gd_totals{index}")),
            Span::call_site(),
        )
    }

    /// The field that uses the game's lifetimes, if it has any.
    fn marker(&self) -> Option<Ident> {
        (!self.model.lifetimes.is_empty())
            .then(|| Ident::new(&self.unique("__gd_marker"), Span::call_site()))
    }

    /// A lifetime for a generated method to declare.
    fn lifetime(&self) -> Lifetime {
        Lifetime::new(&format!("'{}", self.unique("game")), Span::call_site())
    }

    fn field(&self, index: usize) -> TokenStream {
        let name = &self.model.fields[index].name;
        quote!(self.#name)
    }

    /// Brings the inputs and the `let`s above `state` into scope.
    fn bind_fields(&self) -> TokenStream {
        let fields = || {
            self.model
                .fields
                .iter()
                .enumerate()
                .filter(|(_, field)| !field.hidden)
        };
        let views = fields()
            .map(|(index, field)| view(&field.name, &field.ty, &field.shape, &self.field(index)));
        let touch = touch(fields().map(|(_, field)| &field.name));
        // A rule is copied into several functions. With the same names in scope, rustc offers the same correction for
        // a misspelling in each copy, and so reports it once.
        let suggestions = &self.model.suggestions;
        let offered = self::touch(suggestions);
        quote!(#(let #suggestions = ();)* #offered #(#views)* #touch)
    }

    /// The variable with this index, in the position that `__gd_state` refers to.
    fn variable(&self, index: usize) -> TokenStream {
        let index = number(index);
        if self.model.variables.len() == 1 {
            quote!((*__gd_state))
        } else {
            quote!(__gd_state.#index)
        }
    }

    /// Brings the fields and the state variables into scope.
    fn bind_state(&self) -> TokenStream {
        let (fields, variables) = (self.bind_fields(), &self.model.variables);
        let views = variables
            .iter()
            .enumerate()
            .map(|(index, own)| view(&own.name, &own.ty, &own.shape, &self.variable(index)));
        let touch = touch(variables.iter().map(|variable| &variable.name));
        quote!(#fields #(#views)* #touch)
    }
}
