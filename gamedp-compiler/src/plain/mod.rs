//! The plain printer: a solver that a student can read and a judge can compile, with no crates.
//!
//! It writes text, since comments and layout are part of the result. What does not depend on the
//! game is in a module `gamedp`, which [`support`] puts together.

mod api;
mod cell;
mod code;
pub mod entry;
mod expr;
mod formula;
mod kinds;
mod loops;
mod names;
mod position;
mod rules;
pub mod support;
mod table;
mod windows;

use crate::check::model::Model;
use crate::check::types::{Shape, plain};
use crate::plan::Plan;
use crate::plan::plain::{self, Method, Plain, Surroundings, nest::Nest};
use crate::shape::{is_arithmetic, results, word};
use crate::show::show;
use crate::syntax::tree::{Part, Target};
use code::Lines;
use kinds::Scope;
use std::collections::BTreeSet;
use syn::{Expr, Type};

struct Printer<'a> {
    model: &'a Model,
    library: &'a Plan,
    plan: &'a Plain,
    around: &'a Surroundings,
    /// Every name in the rules, and those that a rule binds.
    taken: BTreeSet<String>,
    rebound: BTreeSet<String>,
    /// The names that the move being printed has made up.
    temporaries: Vec<String>,
    scope: Scope<'a>,
    sink: Sink,
    /// The indices of the table being printed.
    axes: Vec<table::Axis>,
    out: Lines,
}

/// What the rules are being printed for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sink {
    /// The body of the loops that fill a table.
    Table,
    /// The body of a memoized function.
    Memo,
    /// A list of the moves.
    Visitor,
    /// A list of what the moves take from a heap.
    Takes,
}

/// The game's type and its solver, with the attributes `attrs` on each item.
pub fn print(model: &Model, library: &Plan, attrs: &str, around: &Surroundings) -> crate::Plain {
    let mut plan = plain::plan(model, library, around);
    loop {
        let mut printer = Printer::new(model, library, &plan, around);
        if printer.items(attrs).is_some() {
            return crate::Plain {
                code: printer.out.since(0),
                dropped: plan.dropped,
            };
        }
        // Only a table has formulas, which may have no plain form.
        plan.method = Method::Memo;
        plan.dropped.push(
            "it searches where the library may fill a table, as its loops have no simple bounds"
                .to_owned(),
        );
    }
}

/// The code for `cli!` and its page: one question's solver, and all that it needs.
pub fn shown(model: &Model, library: &Plan) -> String {
    let used = ["start", "value", "value_at"].map(str::to_owned).into();
    let around = Surroundings {
        used,
        ..Surroundings::default()
    };
    let code = print(model, library, "", &around).code;
    format!("{code}\n\n{}", support::plain_support(&around.used, &code))
}

/// Refuses exact arithmetic on a variable whose type may or may not be an integer.
pub fn refuse_hidden_integers(model: &Model, around: &Surroundings) -> syn::Result<()> {
    let variables = model.written_variables();
    let is_hidden = |index: usize| match plain(&variables[index].ty) {
        Type::Path(path) if variables[index].shape == Shape::Other => {
            let last = path.path.segments.last();
            last.is_some_and(|last| {
                last.arguments.is_none()
                    && last.ident != "String"
                    && !around.types.contains(&word(&last.ident))
            })
        }
        _ => false,
    };

    let targets = model
        .moves
        .iter()
        .flat_map(|rule| rule.target.descendants());
    let positions = targets.flat_map(|target| match target {
        Target::Next(next) | Target::Again(_, next) => vec![next],
        Target::Split(_, parts) => parts
            .iter()
            .map(|(Part::One(it) | Part::Many(it))| it)
            .collect(),
        _ => Vec::new(),
    });
    for mut position in positions.cloned() {
        for result in results(&mut position) {
            let parts: Vec<&mut Expr> = match result {
                Expr::Tuple(tuple) if variables.len() > 1 => tuple.elems.iter_mut().collect(),
                result => vec![result],
            };
            let computes = |part: &mut Expr| results(part).into_iter().any(|it| is_arithmetic(it));
            let mut computed = parts
                .into_iter()
                .map(computes)
                .take(variables.len())
                .enumerate();
            if let Some((index, _)) =
                computed.find(|&(index, computes)| computes && is_hidden(index))
            {
                let ty = &variables[index].ty;
                let text = format!(
                    "plain code has to know whether `{}` is an integer; write its primitive type here",
                    show(ty)
                );
                return Err(syn::Error::new_spanned(ty, text));
            }
        }
    }
    Ok(())
}

impl<'a> Printer<'a> {
    fn new(model: &'a Model, library: &'a Plan, plan: &'a Plain, around: &'a Surroundings) -> Self {
        let (taken, rebound) = names::in_rules(model);
        Self {
            model,
            library,
            plan,
            around,
            taken,
            rebound,
            temporaries: Vec::new(),
            scope: Scope {
                names: Vec::new(),
                defined: &around.defined,
            },
            sink: Sink::Visitor,
            axes: Vec::new(),
            out: Lines::default(),
        }
    }

    fn nest(&self) -> Option<&'a Nest> {
        match &self.plan.method {
            Method::Table(nest) => Some(nest),
            _ => None,
        }
    }

    /// Whether the rules are being printed for a table.
    fn has_table(&self) -> bool {
        self.sink == Sink::Table
    }
}
