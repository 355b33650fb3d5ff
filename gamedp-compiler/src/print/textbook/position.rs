//! The value that a position gives each variable.

use super::exact::Context;
use super::writer::Writer;
use crate::analyze::kinds::{Kind, Kinds};
use crate::check::model::Variable;
use crate::check::types::{Int, Layout, Shape};
use crate::print::expressions::path;
use crate::print::sum::{Sum, Term, Ty};
use crate::shape::{is_arithmetic, literal, name, results_of};
use proc_macro2::Ident;
use syn::{Expr, parse_quote};

/// The value that a position gives one variable.
#[derive(Clone)]
pub(super) enum Component {
    /// An integer or a `bool`.
    Number(Sum),
    Other(Expr),
}

/// The component for `code`, which has the type of `variable`.
pub(super) fn typed(variable: &Variable, code: Expr) -> Component {
    let ty = match (&variable.shape, &code) {
        (Shape::Int(int), _) => Ty::Int(*int),
        (Shape::Bool, _) => Ty::Flag,
        _ => return Component::Other(code),
    };
    match crate::show::show(&code).parse::<bool>() {
        Ok(flag) => Component::Number(Sum::constant(flag.into())),
        Err(_) => Component::Number(Sum::of(Term {
            code,
            ty,
            is_typed: false,
        })),
    }
}

pub(super) fn named(variable: &Variable, name: &Ident) -> Component {
    match typed(variable, path(name)) {
        Component::Number(mut sum) => {
            sum.terms.iter_mut().for_each(|it| it.1.is_typed = true);
            Component::Number(sum)
        }
        other => other,
    }
}

pub(super) fn component_code(variable: &Variable, component: &Component) -> Expr {
    match (component, &variable.shape) {
        (Component::Other(code), _) => code.clone(),
        (Component::Number(value), Shape::Int(int)) => value.code(*int),
        (Component::Number(flag), _) => match flag.as_constant().map(|it| it > 0) {
            Some(flag) => parse_quote!(#flag),
            None => flag.shifted(-1).at_least_zero(),
        },
    }
}

/// The components of a position in a table, which are all numbers.
pub(super) fn numbers(position: &[Component]) -> Vec<Sum> {
    let number = |component: &Component| match component {
        Component::Number(value) => value.clone(),
        Component::Other(_) => Sum::default(),
    };
    position.iter().map(number).collect()
}

impl Writer<'_, '_> {
    /// `expr`, with a copy of each name in it that the rules may see by reference.
    pub(super) fn owned(&self, expr: &Expr, kinds: &Kinds) -> Expr {
        self.printer
            .cloned(expr, &|name| self.is_copy_named(name, kinds))
    }

    fn is_copy_named(&self, name: &Ident, kinds: &Kinds) -> bool {
        let fields = self.model.fields.iter().map(|it| (&it.name, &it.ty));
        let mut declared = fields.chain(self.model.variables.iter().map(|it| (&it.name, &it.ty)));
        matches!(
            kinds.of(&path(name)),
            Kind::Int(_) | Kind::Literal | Kind::Natural
        ) || !self.printer.names.is_rebound(name)
            && declared.any(|it| it.0 == name && self.is_copy(it.1))
    }

    pub(super) fn component(
        &self,
        variable: &Variable,
        expr: &Expr,
        kinds: &Kinds,
        is_tried: bool,
    ) -> Component {
        match variable.shape {
            Shape::Int(int)
                if results_of(expr)
                    .iter()
                    .any(|it| is_arithmetic(it) || literal(it).is_some()) =>
            {
                // A choice that `try` has yet to test may be below zero.
                let is_choice = is_tried && !is_arithmetic(expr) && results_of(expr).len() > 1;
                let wanted = if is_choice && int.bits <= 64 {
                    Int::I64
                } else {
                    int
                };
                Component::Number(self.exact(expr, Context::of(kinds), wanted))
            }
            Shape::Int(int) if name(expr).is_some() => {
                let term = self.term(expr, Context::of(kinds));
                Component::Number(Sum::of(Term {
                    ty: Ty::Int(int),
                    ..term
                }))
            }
            Shape::Bool if kinds.of(expr) == Kind::Data(Layout::Bool) => {
                typed(variable, self.code(expr))
            }
            _ if self.is_copy(&variable.ty) && kinds.of(expr) == Kind::Unknown => {
                typed(variable, self.code(expr))
            }
            _ => typed(variable, self.owned(expr, kinds)),
        }
    }

    /// The position that the state's names stand for.
    pub(super) fn own_position(&self) -> Vec<Component> {
        self.model
            .variables
            .iter()
            .map(|it| named(it, &it.name))
            .collect()
    }
}
