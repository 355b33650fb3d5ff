//! The game's type, its constructor, and the clauses that are not rules.

use super::attributes;
use super::printer::Printer;
use super::scope::view;
use super::tokens::{at, local, number, touch, tuple};
use crate::check::model::{Field, Key};
use crate::shape::{bound_names, word};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, Lifetime};

impl Printer<'_> {
    /// The `struct` with `more` attributes, where `runtime` is the path that leads to the runtime.
    pub fn definition(&self, more: &TokenStream, runtime: &TokenStream) -> TokenStream {
        let model = self.model;
        let (vis, name, lifetimes) = (&model.vis, &model.name, &model.lifetimes);
        let fields = self.stored_fields().map(|(index, field)| {
            let Field {
                attrs, name, ty, ..
            } = field;
            let sums = self.totals(index).into_iter();
            quote!(#(#attrs)* #name: #ty #(, #sums: #runtime::arith::PrefixSums)*)
        });
        let marker = self
            .marker()
            .map(|marker| quote!(#marker: #runtime::PhantomData<(#(&#lifetimes (),)*)>));

        let fields = fields.chain(marker);
        let attrs = attributes::all(&model.attrs);
        let (generics, bounds) = self.generics();
        quote!(#attrs #more #vis struct #name #generics #bounds { #(#fields),* })
    }

    /// The game's lifetimes, and the `where` clause with their bounds.
    fn generics(&self) -> (Option<TokenStream>, Option<TokenStream>) {
        let (lifetimes, outlives) = (&self.model.lifetimes, &self.model.outlives);
        let bounds = outlives
            .iter()
            .map(|(longer, shorter)| quote!(#longer: #shorter));
        (
            (!lifetimes.is_empty()).then(|| quote!(<#(#lifetimes),*>)),
            (!outlives.is_empty()).then(|| quote!(where #(#bounds),*)),
        )
    }

    /// `impl<'a> for_trait for Name<'a> { items }`.
    pub fn impl_block(&self, for_trait: Option<TokenStream>, items: &TokenStream) -> TokenStream {
        let (name, (generics, bounds)) = (&self.model.name, self.generics());
        let for_trait = for_trait.into_iter();
        quote!(impl #generics #(#for_trait for)* #name #generics #bounds { #items })
    }

    /// The attributes of the block around the impls.
    pub fn block_attributes(&self) -> TokenStream {
        let shared = attributes::shared(&self.model.attrs);
        let mut names = self.model.players.iter().flat_map(|players| &players.names);
        let has_capitals = names.any(|name| word(name).contains(char::is_uppercase));
        let capitals = has_capitals.then(|| quote!(#[allow(non_snake_case)]));
        quote!(#shared #capitals)
    }

    /// The field that uses the game's lifetimes, if it has any.
    fn marker(&self) -> Option<Ident> {
        let name = || Ident::new(&self.unique("__gd_borrows"), Span::call_site());
        (!self.model.lifetimes.is_empty()).then(name)
    }

    /// A lifetime for a generated method to declare.
    pub fn lifetime(&self) -> Lifetime {
        Lifetime::new(&format!("'{}", self.unique("game")), Span::call_site())
    }

    /// The function `new`.
    pub fn constructor(&self) -> TokenStream {
        let (vis, fields) = (&self.model.vis, &self.model.fields);
        let inputs = fields.iter().filter(|field| field.value.is_none());
        let inputs = inputs.map(|Field { name, ty, .. }| quote!(#name: #ty));
        // A later `let` sees a field as the rules do, so the field itself needs another name.
        let is_read = |index: usize| {
            fields[index + 1..]
                .iter()
                .any(|later| later.value.is_some())
        };
        let stored = |index: usize| {
            if is_read(index) {
                local("field", index)
            } else {
                fields[index].name.clone()
            }
        };

        let bindings = fields.iter().enumerate().map(|(index, field)| {
            let Field { name, ty, .. } = field;
            let stored = stored(index);
            let binding = match &field.value {
                Some(value) => Some(quote!(let #stored: #ty = #value;)),
                None => is_read(index).then(|| quote!(let #stored: #ty = #name;)),
            };
            let sums = self.totals(index).map(
                |sums| quote_spanned!(at(ty)=> let #sums = __gd::arith::PrefixSums::new(&#stored);),
            );
            let view = is_read(index).then(|| view(name, ty, &field.shape, &quote!(#stored)));
            let touch = self.touch([name]).filter(|_| is_read(index));
            quote!(#binding #sums #view #touch)
        });
        let values = self.stored_fields().map(|(index, Field { name, .. })| {
            let stored = is_read(index).then(|| stored(index)).into_iter();
            let sums = self.totals(index).into_iter();
            quote!(#name #(: #stored)* #(, #sums)*)
        });
        let marker = self
            .marker()
            .map(|marker| quote!(#marker: __gd::PhantomData));
        let values = values.chain(marker);
        quote!(#vis fn new(#(#inputs),*) -> Self { #(#bindings)* Self { #(#values),* } })
    }

    /// The statements that give `__gd_start` the opening position, and that position with its turn.
    pub fn opening(&self, start: &Expr) -> (TokenStream, TokenStream) {
        let (fields, start, written) = (self.bind_fields(), self.owned(start), self.written_type());
        let position = self.with_turn(quote!(__gd_start), |_| quote!(__gd::Player::First));
        (quote!(#fields let __gd_start: #written = #start;), position)
    }

    /// The statements that return the range of the variable `__gd_index` at `__gd_state`, if an integer variable has one.
    pub fn declared_ends(&self) -> Option<TokenStream> {
        let variables = &self.model.variables;
        let last = variables
            .iter()
            .rposition(|it| it.range.is_some() && it.shape.small().is_some())?;

        let mut body = self.bind_fields();
        for (index, variable) in variables[..=last].iter().enumerate() {
            if let (Some(range), Some(_)) = (&variable.range, variable.shape.small()) {
                let ends = self.ends(variable, range);
                let index = number(index);
                body.extend(quote!(if __gd_index == #index { return __gd::Ok(#ends); }));
            }
            let place = self.variable(index);
            body.extend(view(&variable.name, &variable.ty, &variable.shape, &place));
            body.extend(touch([&variable.name]));
        }

        Some(body)
    }

    /// The body of a function that returns the key of `__gd_state`, in a `Cow`.
    pub fn key_body(&self) -> TokenStream {
        let Some(Key { ty, value, needs }) = &self.model.key else {
            return quote!(__gd::Ok(__gd::Cow::Borrowed(__gd_state)));
        };
        let (bind, locals, value) = (self.bind_state(), self.locals(needs), self.owned(value));
        let touch = self.touch_locals(needs.iter().copied());
        let turn = self.model.turn().map(|index| self.stored(index));
        let whole = tuple([quote!(__gd_key)].into_iter().chain(turn));
        quote! {
            #bind #locals #touch
            let __gd_key: #ty = #value;
            __gd::Ok(__gd::Cow::Owned(#whole))
        }
    }

    /// The type of a `key` with its turn, where `written` is that of the user's part.
    pub fn key_type(&self, written: TokenStream) -> TokenStream {
        let turn = self.model.turn().map(|_| quote!(__gd::Player));
        tuple([written].into_iter().chain(turn))
    }

    /// The `let`s below `state` with these indices.
    pub fn locals(&self, needs: &[usize]) -> TokenStream {
        needs
            .iter()
            .map(|&index| self.binding(&self.model.locals[index]))
            .collect()
    }

    pub fn touch_locals(&self, indices: impl Iterator<Item = usize>) -> Option<TokenStream> {
        let patterns = indices.map(|index| &self.model.locals[index].pattern);
        let names: Vec<Ident> = patterns.flat_map(bound_names).collect();
        self.touch(&names)
    }
}
