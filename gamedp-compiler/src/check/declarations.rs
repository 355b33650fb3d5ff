//! What a game declares: its header, its fields and its state variables.

use super::model::Field;
use super::types::{Borrows, Shape, evident};
use crate::shape::{bare, name, word};
use crate::syntax::tree::{self, Header};
use proc_macro2::{Ident, Span};
use syn::visit_mut::VisitMut;
use syn::{Expr, Lifetime, Visibility};

/// The header, written or implied, with a lifetime on every reference among its inputs.
pub fn header(game: &tree::Game) -> (Header, Borrows) {
    let name = Ident::new(
        "Game",
        game.state
            .as_ref()
            .map_or_else(Span::call_site, |state| state.span),
    );
    let implied = Header {
        attrs: Vec::new(),
        vis: Visibility::Inherited,
        name,
        lifetimes: Vec::new(),
        outlives: Vec::new(),
        inputs: Vec::new(),
    };
    let (mut header, mut borrows) = (game.header.clone().unwrap_or(implied), Borrows::new());
    if let Some(declared) = header.lifetimes.first() {
        borrows.lifetime = declared.clone();
    }
    header
        .inputs
        .iter_mut()
        .for_each(|input| borrows.visit_type_mut(&mut input.ty));
    (header, borrows)
}

/// The lifetime parameters of the game's type.
pub fn lifetimes(header: &Header, borrows: &Borrows) -> Vec<Lifetime> {
    if header.lifetimes.is_empty() && borrows.used {
        vec![borrows.lifetime.clone()]
    } else {
        header.lifetimes.clone()
    }
}

/// The type of `value`, where its spelling or the fields before it leave no doubt.
pub(super) fn evident_among(fields: &[Field], value: &Expr) -> Option<String> {
    let shape = |expr: &Expr| {
        let name = word(name(expr)?);
        fields
            .iter()
            .rfind(|field| word(&field.name) == name)
            .map(|field| &field.shape)
    };
    let shape = match bare(value) {
        Expr::Index(index) if crate::shape::literal(&index.index).is_some() => {
            match shape(&index.expr) {
                Some(Shape::Slice(item)) => Some(&**item),
                _ => None,
            }
        }
        value => shape(value),
    };
    match shape {
        Some(Shape::Int(int)) => Some(int.name.to_owned()),
        Some(Shape::Bool) => Some("bool".to_owned()),
        _ => evident(value),
    }
}
