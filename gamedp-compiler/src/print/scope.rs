//! The game's types, and its fields and variables as the rules see them.

use super::printer::Printer;
use super::tokens::{local, number, touch, tuple};
use crate::check::model::Field;
use crate::check::types::{Shape, plain};
use crate::shape::word;
use crate::show::words;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Type;

/// Binds `name` as rules see it: by value if its type is `Copy`, and by reference otherwise.
pub fn view(name: &Ident, ty: &Type, shape: &Shape, place: &TokenStream) -> TokenStream {
    let copied = matches!(shape, Shape::Int(_) | Shape::Bool)
        || matches!(plain(ty), Type::Reference(shared) if shared.mutability.is_none());
    if copied {
        quote!(let #name = #place;)
    } else {
        quote!(let #name = __gd::arith::Probe(&#place).view();)
    }
}

impl<'a> Printer<'a> {
    pub fn state_type(&self) -> TokenStream {
        let written = self.model.written_variables().iter();
        let turn = self.model.turn().map(|_| quote!(__gd::Player));
        tuple(
            written
                .map(|variable| variable.ty.to_token_stream())
                .chain(turn),
        )
    }

    /// The type of a position as the rules write it, with no turn.
    pub fn written_type(&self) -> TokenStream {
        let written = self.model.written_variables().iter();
        tuple(written.map(|variable| &variable.ty))
    }

    pub fn value_type(&self) -> TokenStream {
        let name = Ident::new(self.model.goal.value_type, Span::call_site());
        quote!(__gd::#name)
    }

    /// The position that `written` makes with the `Player` that `turn` gives, if it has one.
    pub fn with_turn(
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

    /// A name for a generated field or lifetime, which hygiene does not keep apart from the user's.
    pub fn unique(&self, name: &str) -> String {
        let fields = self.model.fields.iter().map(|field| &field.name);
        let taken = fields.chain(self.model.lifetimes.iter().map(|lifetime| &lifetime.ident));
        let mut name = name.to_owned();
        while taken.clone().any(|other| word(other) == name) {
            name.push('_');
        }
        name
    }

    /// The field that holds the running totals of the field with this index, if it has any.
    pub fn totals(&self, index: usize) -> Option<Ident> {
        let name = self.unique(&format!("__gd_totals{index}"));
        let has_totals = self.plan.program.prefix_sums.contains(&index);
        has_totals.then(|| Ident::new(&name, Span::call_site()))
    }

    pub(super) fn field(&self, index: usize) -> TokenStream {
        let name = &self.model.fields[index].name;
        quote!(self.#name)
    }

    /// The fields that no later one hides, each with its index.
    pub fn stored_fields(&self) -> impl Iterator<Item = (usize, &'a Field)> + use<'a> {
        let fields = self.model.fields.iter().enumerate();
        fields.filter(|(_, field)| !field.hidden)
    }

    /// Marks names as used. An expanded file turns that lint off instead.
    pub fn touch<'n>(&self, names: impl IntoIterator<Item = &'n Ident>) -> Option<TokenStream> {
        self.options.is_library.then(|| touch(names))
    }

    /// Brings the inputs and the `let`s above `state` into scope.
    pub fn bind_fields(&self) -> TokenStream {
        let views = self
            .stored_fields()
            .map(|(index, field)| view(&field.name, &field.ty, &field.shape, &self.field(index)));
        let used = self.touch(self.stored_fields().map(|(_, field)| &field.name));
        // A rule is copied into several functions. With the same names in scope, rustc offers the
        // same correction for a misspelling in each copy, and so reports it once.
        let suggestions = self
            .model
            .suggestions
            .iter()
            .filter(|_| self.options.is_library);
        let offered = touch(suggestions.clone());
        quote!(#(let #suggestions = ();)* #offered #(#views)* #used)
    }

    /// `code` with those in scope, if it needs any.
    pub(super) fn with_fields(&self, code: TokenStream) -> TokenStream {
        let text = code.to_string();
        let is_named = |(_, field): (usize, &Field)| words(&text).any(|it| it == word(&field.name));
        let fields = (self.options.is_library || self.stored_fields().any(is_named))
            .then(|| self.bind_fields());
        quote!(#fields #code)
    }

    /// The variable with this index as the rules see it, to which the turn is a `bool`.
    pub fn variable(&self, index: usize) -> TokenStream {
        let stored = self.stored(index);
        if self.model.turn() == Some(index) {
            quote!((#stored == __gd::Player::Second))
        } else {
            stored
        }
    }

    /// The variable with this index, in the position that `__gd_state` refers to.
    pub fn stored(&self, index: usize) -> TokenStream {
        let index = number(index);
        if self.model.variables.len() == 1 {
            quote!((*__gd_state))
        } else {
            quote!(__gd_state.#index)
        }
    }

    /// Brings the variables of that position into scope.
    pub(super) fn bind_variables(&self) -> TokenStream {
        let variables = &self.model.variables;
        let are_numbers = variables.iter().all(|it| matches!(it.shape, Shape::Int(_)));
        if are_numbers && !self.options.is_library {
            let names = tuple(variables.iter().map(|it| &it.name));
            return quote!(let #names = *__gd_state;);
        }
        let views = variables
            .iter()
            .enumerate()
            .map(|(index, it)| view(&it.name, &it.ty, &it.shape, &self.variable(index)));
        let used = self.touch(variables.iter().map(|variable| &variable.name));
        quote!(#(#views)* #used)
    }

    /// Brings the fields and those variables into scope.
    pub fn bind_state(&self) -> TokenStream {
        let (fields, variables) = (self.bind_fields(), self.bind_variables());
        quote!(#fields #variables)
    }
}
