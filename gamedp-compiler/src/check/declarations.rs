//! What a game declares: its header, its fields and its state variables.

use super::model::{Field, Key, Variable};
use super::types::{Borrows, Int, Shape, evident, holds_floats};
use crate::report::Errors;
use crate::shape::{bare, name, pattern_name, word};
use crate::syntax::tree::{self, Binding, Clause, Header};
use proc_macro2::{Ident, Span};
use syn::visit_mut::VisitMut;
use syn::{Expr, Lifetime, Type, Visibility, parse_quote_spanned};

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

    let mut header = game.header.clone().unwrap_or(implied);
    let mut borrows = Borrows::new();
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

/// The inputs, then the `let`s above `state`.
pub fn fields(
    header: &Header,
    above: Vec<Binding>,
    borrows: &mut Borrows,
    errors: &mut Errors,
) -> Vec<Field> {
    let field = |attrs, name, ty: Type, value| Field {
        attrs,
        name,
        shape: Shape::of(&ty),
        ty,
        value,
        hidden: false,
        sums: Default::default(),
    };
    let mut fields: Vec<Field> = Vec::new();

    for tree::Input { attrs, name, ty } in header.inputs.clone() {
        if fields.iter().any(|field| word(&field.name) == word(&name)) {
            errors.on(
                &name,
                format!("there are two inputs named `{name}`; rename one"),
            );
        }
        fields.push(field(attrs, name, ty, None));
    }

    for Binding { pattern, ty, value } in above {
        let Some(name) = pattern_name(&pattern).cloned() else {
            let text =
                "a `let` above `state` binds one plain name, as in `let n: usize = piles.len();`";
            errors.on(&pattern, text);
            continue;
        };
        if ty.is_none()
            && let Some(evident) = evident_among(&fields, &value)
            && evident != Int::USIZE.name
        {
            let fix = format!("write `let {name}: {evident}`");
            errors.on(
                &value,
                format!("a `let` above `state` is a `usize` by default, and this is not; {fix}"),
            );
        }

        for earlier in &mut fields {
            earlier.hidden |= word(&earlier.name) == word(&name);
        }
        let ty = complete_type(ty, name.span(), borrows);
        fields.push(field(Vec::new(), name, ty, Some(value)));
    }
    fields
}

pub fn variables(
    state: Vec<tree::Variable>,
    borrows: &mut Borrows,
    errors: &mut Errors,
) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for tree::Variable { name, ty, range } in state {
        if variables
            .iter()
            .any(|variable| word(&variable.name) == word(&name))
        {
            let fix = match Int::named(&word(&name)) {
                Some(_) => format!("put names before types, as in `i: {name}`"),
                None => "rename one".to_owned(),
            };
            errors.on(
                &name,
                format!("there are two state variables named `{name}`; {fix}"),
            );
        }

        let typed = ty.is_some();
        let ty = complete_type(ty, name.span(), borrows);
        let shape = Shape::of(&ty);
        variables.push(Variable {
            name,
            ty,
            typed,
            shape,
            range,
        });
    }
    variables
}

pub fn key(clause: Clause<(Type, Expr)>, borrows: &mut Borrows) -> Key {
    let (ty, value) = clause.body;
    Key {
        needs: Vec::new(),
        ty: complete_type(Some(ty), clause.span, borrows),
        value,
    }
}

/// Refuses a `sum` of floats, whose running totals would round.
pub fn summed_floats(fields: &[Field], errors: &mut Errors) {
    for Field { name, ty, sums, .. } in fields {
        if !sums.is_empty() && holds_floats(ty) {
            let text =
                format!("`sum` adds integers, and `{name}` holds floats; scale them to integers");
            errors.on(ty, text);
        }
    }
}

/// The type as written, with a lifetime on each reference; or `usize`, located at `name`.
fn complete_type(written: Option<Type>, name: Span, borrows: &mut Borrows) -> Type {
    let span = Span::call_site().located_at(name);
    let mut ty = written.unwrap_or_else(|| parse_quote_spanned!(span=> ::core::primitive::usize));
    borrows.visit_type_mut(&mut ty);
    ty
}

/// The type of `value`, where its spelling or the fields before it leave no doubt.
fn evident_among(fields: &[Field], value: &Expr) -> Option<String> {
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
