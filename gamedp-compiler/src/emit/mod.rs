//! The expansion: the game's type, its rules for every engine to share, and what its plan needs.
//!
//! Generated names start with `__gd`, because macro hygiene does not keep a local apart from a
//! user's constant.

mod api;
pub mod attributes;
mod bounds;
mod checked;
mod confirm;
mod exact;
mod formula;
mod grid;
mod heap;
mod moves;
mod outline;
mod passes;
mod position;
mod program;
mod rules;
mod stencil;
mod table;
mod windows;

pub use api::stub;

use crate::Options;
use crate::check::model::{Field, Model};
use crate::check::types::{Shape, plain};
use crate::plan::{Engine, Plan, Search};
use crate::shape::word;
use crate::show::show;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use std::cell::{Cell, RefCell};
use syn::{Lifetime, Type};

struct Emitter<'a> {
    model: &'a Model,
    plan: &'a Plan,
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
pub fn expand(root: &TokenStream, model: &Model, plan: &Plan, options: Options) -> TokenStream {
    let emitter = Emitter {
        model,
        plan,
        sites: RefCell::default(),
        mode: Cell::new(Mode::Formula),
        dead: RefCell::default(),
    };

    let (engine, engine_impls) = emitter.engine();
    let definition = emitter.definition(root);
    let api = emitter.api();
    // Last, because it lists the sites of all the rest.
    let rules = emitter.rules(&engine);
    let impls = quote!(#api #rules #engine_impls);

    let code = || quote!(#definition #impls).to_string();
    let program = options.cli.then(|| emitter.program(&code()));
    let shared = attributes::shared(&model.attrs);
    let mut names = model.players.iter().flat_map(|players| &players.names);
    let capitals = names.any(|name| word(name).contains(char::is_uppercase));
    let capitals = capitals.then(|| quote!(#[allow(non_snake_case)]));
    quote! {
        #definition
        #shared
        #capitals
        const _: () = {
            use #root::__private as __gd;
            use __gd::fallback::*;
            #impls
            #program
        };
    }
}

/// The place of the user's `node`, with the macro's own hygiene: errors point at it, and lints
/// leave it alone.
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
        quote!(let #name = __gd::arith::Probe(&#place).view();)
    }
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    match value {
        Some(value) => quote!(__gd::Some(#value)),
        None => quote!(__gd::None),
    }
}

/// An item of the runtime's `__private`.
fn runtime(name: &str) -> TokenStream {
    let name = Ident::new(name, Span::call_site());
    quote!(__gd::#name)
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

    /// The engine's type, and the impls that it needs.
    fn engine(&self) -> (TokenStream, TokenStream) {
        let (mut engine, mut impls) = match (&self.plan.engine, &self.plan.search) {
            (Engine::BottomUp(table), _) => self.table(table),
            (Engine::Search(_), Search::Memoized { .. }) => {
                (quote!(__gd::search::Memoized<Self>), quote!())
            }
            (Engine::Search(_), Search::Retrograde) => {
                (quote!(__gd::search::Retrograde<Self>), quote!())
            }
        };

        if let Ok(heap) = &self.plan.heap {
            engine = quote!(__gd::heap::Heap<Self, #engine>);
            impls.extend(self.heap(heap));
        }
        if let Ok(Some(patterns)) = &self.plan.patterns {
            engine = quote!(__gd::heap::Patterned<Self, #engine>);
            impls.extend(self.patterns(patterns));
        }
        (engine, impls)
    }

    /// The calls that play has to make before a fast path may.
    fn awaited(&self) -> &[String] {
        self.plan
            .preconditions
            .awaited
            .as_deref()
            .unwrap_or_default()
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

    /// An impl of one of the runtime's internal traits, which the user's documentation leaves out,
    /// or an inherent one.
    fn implement(&self, for_trait: Option<TokenStream>, items: &TokenStream) -> TokenStream {
        let hidden = for_trait.is_some().then(|| quote!(#[doc(hidden)]));
        let block = self.documented_impl(for_trait, items);
        quote!(#hidden #block)
    }

    /// `impl<'a> for_trait Name<'a> { items }`.
    fn documented_impl(&self, for_trait: Option<TokenStream>, items: &TokenStream) -> TokenStream {
        let name = &self.model.name;
        let lifetimes = &self.model.lifetimes;
        let generics = (!lifetimes.is_empty()).then(|| quote!(<#(#lifetimes),*>));
        let for_trait =
            for_trait.map(|name| quote!(#[automatically_derived] impl #generics #name for));
        let head = for_trait.unwrap_or_else(|| quote!(impl #generics));
        let bounds = self.lifetime_bounds();
        quote!(#head #name #generics #bounds { #items })
    }

    fn state_type(&self) -> TokenStream {
        let written = self.model.written_variables().iter();
        let turn = self.model.turn().map(|_| quote!(__gd::Player));
        tuple(
            written
                .map(|variable| variable.ty.to_token_stream())
                .chain(turn),
        )
    }

    /// The type of a position as the rules write it, with no turn.
    fn written_type(&self) -> TokenStream {
        tuple(
            self.model
                .written_variables()
                .iter()
                .map(|variable| &variable.ty),
        )
    }

    /// The position that `written` makes with the `Player` that `turn` gives, if it has one.
    fn with_turn(
        &self,
        written: TokenStream,
        turn: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let Some(index) = self.model.turn() else {
            return written;
        };
        let parts: Vec<Ident> = (0..index).map(|index| local("part", index)).collect();
        let pattern = tuple(&parts);
        let turn = turn(self.stored(index));
        quote!(match (#written) { #pattern => (#(#parts,)* #turn) })
    }

    fn goal_type(&self) -> TokenStream {
        let name = Ident::new(self.model.goal.goal_type, Span::call_site());
        quote!(__gd::goal::#name)
    }

    fn value_type(&self) -> TokenStream {
        runtime(self.model.goal.value_type)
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
        while taken().any(|other| word(other) == name) {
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

    /// The fields that no later one hides, each with its index.
    fn stored_fields(&self) -> impl Iterator<Item = (usize, &Field)> {
        let fields = self.model.fields.iter().enumerate();
        fields.filter(|(_, field)| !field.hidden)
    }

    /// Brings the inputs and the `let`s above `state` into scope.
    fn bind_fields(&self) -> TokenStream {
        let views = self
            .stored_fields()
            .map(|(index, field)| view(&field.name, &field.ty, &field.shape, &self.field(index)));
        let touch = touch(self.stored_fields().map(|(_, field)| &field.name));

        // A rule is copied into several functions. With the same names in scope, rustc offers the
        // same correction for a misspelling in each copy, and so reports it once.
        let suggestions = &self.model.suggestions;
        let offered = self::touch(suggestions);
        quote!(#(let #suggestions = ();)* #offered #(#views)* #touch)
    }

    /// The variable with this index as the rules see it, to which the turn is a `bool`.
    fn variable(&self, index: usize) -> TokenStream {
        let stored = self.stored(index);
        if self.model.turn() == Some(index) {
            quote!((#stored == __gd::Player::Second))
        } else {
            stored
        }
    }

    /// The variable with this index, in the position that `__gd_state` refers to.
    fn stored(&self, index: usize) -> TokenStream {
        let index = number(index);
        if self.model.variables.len() == 1 {
            quote!((*__gd_state))
        } else {
            quote!(__gd_state.#index)
        }
    }

    /// Brings the fields and the state variables into scope.
    fn bind_state(&self) -> TokenStream {
        let fields = self.bind_fields();
        let variables = &self.model.variables;
        let views = variables
            .iter()
            .enumerate()
            .map(|(index, it)| view(&it.name, &it.ty, &it.shape, &self.variable(index)));
        let touch = touch(variables.iter().map(|variable| &variable.name));
        quote!(#fields #(#views)* #touch)
    }
}
