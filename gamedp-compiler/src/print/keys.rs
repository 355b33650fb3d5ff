//! What the table of a search is told about the keys.

use super::printer::{Printer, Sink};
use crate::check::mentions::mentions;
use crate::check::types::Shape;
use crate::show::{show, words};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// A type of at most this many bits has few enough values for an array.
const FEW_BITS: u32 = 16;

impl Printer<'_> {
    /// Whether a key seems to hold a list or a text. The table for those asks rustc what they are made of.
    pub fn has_long_keys(&self) -> bool {
        let is_long =
            |ty: &syn::Type| words(&show(ty)).any(|word| matches!(word, "Vec" | "String" | "Box"));
        match &self.model.key {
            Some(key) => is_long(&key.ty),
            None => self.model.variables.iter().any(|it| is_long(&it.ty)),
        }
    }

    /// The body of a function that gives the corners of a box around the keys, if types and declared ranges tell them.
    pub fn key_extent(&self) -> Option<TokenStream> {
        let model = self.model;
        let of_type = |shape: &Shape| {
            let int = shape.small().filter(|int| int.bits <= FEW_BITS);
            let ends = int.map(|int| [int.min(), int.max()]);
            let [least, most] = ends
                .or((*shape == Shape::Bool).then_some([0, 1]))?
                .map(Literal::i128_unsuffixed);
            Some(quote!(__gd::arith::ends::<__gd::i128>(&(#least..=#most))))
        };
        let is_fixed = |range: &&syn::Expr| {
            let names = mentions(range);
            !(0..model.variables.len()).any(|index| names.contains(&model.variable_name(index)))
        };
        let ends: Option<Vec<TokenStream>> = match &model.key {
            Some(key) => {
                let turn = model.turn().map(|_| Shape::Bool);
                [Shape::of(&key.ty)]
                    .iter()
                    .chain(&turn)
                    .map(of_type)
                    .collect()
            }
            None => (model.variables.iter())
                .map(|variable| match variable.range.as_ref().filter(is_fixed) {
                    Some(range) if variable.shape.small().is_some() => {
                        Some(self.for_sink(Sink::Formula, || self.ends(variable, range)))
                    }
                    _ => of_type(&variable.shape),
                })
                .collect(),
        };
        let (ends, fields) = (ends?, self.bind_fields());
        Some(quote! {
            #fields
            __gd::search::Point::corners(&__gd::formula::attempt(|| __gd::Ok([#(#ends),*])).ok()?)
        })
    }
}
