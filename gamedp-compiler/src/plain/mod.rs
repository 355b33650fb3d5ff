//! The plain printer: a solver that a student can read and a judge can compile, with no crates.
//!
//! It writes text, since comments and layout are part of the result. What does not depend on the
//! game is in a module `gamedp`, which [`support`] puts together.
//!
//! A game becomes its recurrence, with the library's checks in it. The reference is a memoized search
//! of that. A table or a pruned search may answer first, and leaves to the reference what it cannot.

mod api;
mod cell;
mod code;
mod definition;
pub mod entry;
mod exact;
mod expr;
mod formula;
mod loops;
mod names;
mod position;
mod rules;
mod scope;
mod summary;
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
use names::RuleNames;
use std::cell::RefCell;
use std::collections::BTreeSet;
use syn::{Expr, Type};

struct Printer<'a> {
    model: &'a Model,
    library: &'a Plan,
    plan: &'a Plain,
    around: &'a Surroundings,
    names: RuleNames,
    /// The pieces of the module `gamedp` that the game needs, and what the function being printed imports.
    support: RefCell<BTreeSet<String>>,
    imports: RefCell<BTreeSet<String>>,
    /// Whether the list of moves has their `for` variables.
    shows_arguments: bool,
    /// Those of the move being printed, each with the name of its copy.
    arguments: Vec<(String, String)>,
    sink: Sink,
    out: Lines,
}

/// What the rules are being printed for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sink {
    /// The value of a position, from those of its targets.
    Recurrence,
    /// The same in a table, with sliding windows in place of loops.
    Windows,
    /// A list of the moves.
    Moves,
}

/// The game's type and its solver, with the attributes `attrs` on each item.
pub fn print(model: &Model, library: &Plan, attrs: &str, around: &Surroundings) -> crate::Plain {
    let mut plan = plain::plan(model, library, around);
    loop {
        let mut printer = Printer::new(model, library, &plan, around);
        if printer.items(attrs).is_some() {
            return crate::Plain {
                code: printer.out.since(0),
                support: printer.support.take(),
                dropped: plan.dropped,
            };
        }
        // Only a table has formulas, which may have no plain form.
        plan.method = Method::Reference;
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
        // A macro cannot see the rest of its file.
        has_maps: true,
        ..Surroundings::default()
    };
    let plain = print(model, library, "", &around);
    format!(
        "{}\n\n{}",
        plain.code,
        support::plain_support(&plain.support)
    )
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
        Self {
            model,
            library,
            plan,
            around,
            names: RuleNames::new(model),
            support: RefCell::default(),
            imports: RefCell::default(),
            shows_arguments: false,
            arguments: Vec::new(),
            sink: Sink::Recurrence,
            out: Lines::default(),
        }
    }

    fn nest(&self) -> Option<&'a Nest> {
        match &self.plan.method {
            Method::Table(nest) => Some(nest),
            _ => None,
        }
    }
}
