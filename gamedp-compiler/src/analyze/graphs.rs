//! A state variable that is a node of a graph in the inputs.
//!
//! ```text
//! state: v;
//! moves: for &to in &next[v] => to;
//! ```
//!
//! As `v` indexes `next`, it is below `next.len()`. Nothing orders the targets, but the arcs of such an input
//! often lead to higher numbers. Both are only assumed: a fill checks each read, and gives way to the search.

use super::affine::{Affine, Cond, Sym};
use super::polytope::HalfSpace;
use super::read::Reading;
use super::steps::{Step, unit};
use super::symbols::{Def, Formula, Place};
use crate::check::model::Model;
use crate::check::types::{Int, Layout};
use crate::shape::{bare, name};
use crate::syntax::tree::Qualifier;
use syn::Expr;
use syn::visit::Visit;

/// For each variable, the first input that it indexes.
struct Indexed<'a>(&'a Model, Vec<Option<usize>>);

impl Indexed<'_> {
    /// The input and the variable of `input[variable]`.
    fn parts(&self, index: &syn::ExprIndex) -> Option<(usize, usize)> {
        let at = match bare(&index.index) {
            Expr::Cast(cast) => name(&cast.expr),
            at => name(at),
        }?;
        let field = self.0.field(name(&index.expr)?)?;
        Layout::of(&self.0.fields[field].ty)?.item()?;
        Some((
            field,
            self.0.variables.iter().position(|it| it.name == *at)?,
        ))
    }
}

impl Visit<'_> for Indexed<'_> {
    fn visit_expr_index(&mut self, index: &syn::ExprIndex) {
        if let Some((field, variable)) = self.parts(index) {
            self.1[variable].get_or_insert(field);
        }
        syn::visit::visit_expr_index(self, index);
    }
}

/// An upper side for each variable that indexes an input.
pub fn sides(model: &Model, reading: &mut Reading) -> Vec<HalfSpace> {
    let variables = model.variables.len();
    let mut indexed = Indexed(model, vec![None; variables]);
    model
        .locals
        .iter()
        .for_each(|it| indexed.visit_expr(&it.value));
    model
        .terminals
        .iter()
        .for_each(|it| indexed.visit_expr(&it.cond));
    for rule in &model.moves {
        for qualifier in &rule.qualifiers {
            indexed.visit_expr(match qualifier {
                Qualifier::For(binding) | Qualifier::Let(binding) => &binding.value,
                Qualifier::If(value) | Qualifier::IfLet(_, value) | Qualifier::While(_, value) => {
                    value
                }
            });
        }
        [&rule.written]
            .into_iter()
            .chain(&rule.gain)
            .for_each(|it| indexed.visit_expr(it));
    }

    let side = |(index, field): (usize, Option<usize>)| {
        let len = reading.symbols.formula(Formula::Len(Place::of(field?)));
        let ty = reading.symbols.known(Int::USIZE);
        len.syms()
            .for_each(|sym| reading.symbols[sym].ty = Some(ty));
        // An entry such as `v == n` may end the game just past the input.
        let mut ends = reading.endings.iter().flat_map(Cond::rows);
        let goes_past = ends.any(|row| row.factor(Sym(index)) != 0 && row.terms.len() > 1);
        Some(HalfSpace {
            form: unit(variables, index),
            limit: Some(len + -i128::from(!goes_past)),
            fixed: false,
        })
    };
    indexed.1.into_iter().enumerate().filter_map(side).collect()
}

/// Assumes that each move which reads a variable with one of `sides` from an input raises it. Returns the differences.
pub fn assume_forward(reading: &Reading, sides: &[HalfSpace], steps: &mut [Step]) -> Vec<String> {
    let (symbols, mut names) = (&reading.symbols, Vec::new());
    for index in sides
        .iter()
        .filter_map(|side| side.form.iter().position(|&it| it != 0))
    {
        for step in &mut *steps {
            let target = step.target[index].clone();
            let [(sym, 1)] = target.terms[..] else {
                continue;
            };
            let loops = reading.traces[step.trace].loops();
            let is_counted = loops
                .iter()
                .any(|(_, found)| found.sym == sym && found.range.is_some());
            if matches!(
                symbols[sym].def,
                Def::Name(_) | Def::Formula(Formula::Load(_))
            ) && !is_counted
            {
                step.assume(Cond::below(&Affine::of(Sym(index)), &target));
                let name = match &symbols[sym].def {
                    Def::Name(name) => crate::shape::word(name),
                    _ => symbols[sym].text.clone(),
                };
                names.push(format!("{name} - {}", symbols[Sym(index)].text));
            }
        }
    }
    names.dedup();
    names
}
