//! From the syntax tree to a [`Model`]: names, the goal, and every mistake that shows without types.

mod arms;
mod conditions;
mod declarations;
mod goal;
mod locals;
pub mod mentions;
pub mod model;
mod moves;
mod names;
pub mod outcomes;
mod positions;
pub mod types;
mod undeclared;
mod usage;
pub mod walk;

use crate::goals::Goal;
use crate::report::{Errors, nearest};
use crate::shape::{bound_names, pattern_name, word};
use crate::syntax::tree::{self, Clause};
use declarations::evident_among;
pub use declarations::{header, lifetimes};
use model::{Field, Forced, Key, Model, Move, Variable};
use proc_macro2::{Ident, Span};
use std::collections::BTreeSet;
use syn::visit_mut::VisitMut;
use syn::{Type, parse_quote_spanned};
use types::{Int, Shape};

/// The model, if there are no errors from this stage or the one before.
pub fn check(game: tree::Game, errors: &mut Errors) -> Option<Model> {
    let (header, mut borrows) = header(&game);
    let broken = |clause: &str| game.broken.iter().any(|name| name == clause);
    // Text that is no clause at all may be any of them.
    let garbled = game.broken.iter().any(|name| {
        ![
            "let", "state", "start", "moves", "gain", "terminal", "goal", "key", "plan",
        ]
        .contains(&&**name)
    });
    let required = [
        ("state", game.state.is_some(), "state: n;"),
        ("moves", game.moves.is_some(), "moves: try n - 1;"),
    ];
    let missing = required
        .into_iter()
        .filter(|(clause, present, _)| !present && !broken(clause) && !garbled);
    let (missing, examples): (Vec<&str>, Vec<&str>) = missing
        .map(|(clause, _, example)| (clause, example))
        .unzip();
    if !missing.is_empty() {
        let (missing, examples) = (missing.join("` or `"), examples.join(" "));
        let span = game
            .moves
            .as_ref()
            .filter(|_| game.header.is_none() && game.state.is_none())
            .map(|moves| moves.span);
        let text = format!("this game has no `{missing}` clause; add, for example, `{examples}`");
        errors.at(span.unwrap_or(header.name.span()), text);
    }
    let mut typed = |ty: Option<Type>, name: Span| {
        let span = Span::call_site().located_at(name);
        let mut ty = ty.unwrap_or_else(|| parse_quote_spanned!(span=> ::core::primitive::usize));
        borrows.visit_type_mut(&mut ty);
        (Shape::of(&ty), ty)
    };
    let mut fields: Vec<Field> = Vec::new();
    for tree::Input { attrs, name, ty } in header.inputs.clone() {
        if fields.iter().any(|field| word(&field.name) == word(&name)) {
            errors.on(
                &name,
                format!("there are two inputs named `{name}`; rename one"),
            );
        }
        fields.push(Field {
            attrs,
            name,
            shape: Shape::of(&ty),
            ty,
            value: None,
            hidden: false,
            summed: false,
        });
    }
    for binding in game.above {
        let Some(name) = pattern_name(&binding.pattern).cloned() else {
            errors.on(
                &binding.pattern,
                "a `let` above `state` binds one plain name, as in `let n: usize = piles.len();`",
            );
            continue;
        };
        if let Some(ty) = evident_among(&fields, &binding.value)
            .filter(|ty| binding.ty.is_none() && ty != Int::USIZE.name)
        {
            let text = format!(
                "a `let` above `state` is a `usize` by default, and this is not; write `let {name}: {ty}`"
            );
            errors.on(&binding.value, text);
        }
        fields
            .iter_mut()
            .for_each(|field| field.hidden |= word(&field.name) == word(&name));
        let (shape, ty) = typed(binding.ty, name.span());
        fields.push(Field {
            attrs: Vec::new(),
            name,
            ty,
            shape,
            value: Some(binding.value),
            hidden: false,
            summed: false,
        });
    }
    let mut variables: Vec<Variable> = Vec::new();
    for tree::Variable { name, ty, range } in game.state.into_iter().flat_map(|state| state.body) {
        if variables
            .iter()
            .any(|variable| word(&variable.name) == word(&name))
        {
            let is_type = Int::named(&word(&name)).is_some();
            let fix = if is_type {
                format!("put names before types, as in `i: {name}`")
            } else {
                "rename one".to_owned()
            };
            errors.on(
                &name,
                format!("there are two state variables named `{name}`; {fix}"),
            );
        }
        let written = ty.is_some();
        let (shape, ty) = typed(ty, name.span());
        variables.push(Variable {
            name,
            ty,
            typed: written,
            shape,
            range,
        });
    }
    let key = game.key.map(
        |Clause {
             body: (ty, value),
             span,
         }| Key {
            needs: Vec::new(),
            ty: typed(Some(ty), span).1,
            value,
        },
    );
    let rule = |tree::Move {
                    name,
                    qualifiers,
                    target,
                    written,
                }| Move {
        needs: Vec::new(),
        name,
        qualifiers,
        target,
        written,
        gain: None,
    };
    let mut model = Model {
        lifetimes: lifetimes(&header, &borrows),
        outlives: header.outlives,
        attrs: header.attrs,
        vis: header.vis,
        name: header.name,
        fields,
        variables,
        locals: game.below,
        start: game.start.map(|start| start.body),
        terminals: Vec::new(),
        moves: game
            .moves
            .into_iter()
            .flat_map(|moves| moves.body)
            .map(rule)
            .collect(),
        stuck: None,
        unused: Vec::new(),
        forever: None,
        goal: Goal::implied(false, false),
        key,
        integers: BTreeSet::new(),
        unsigned: BTreeSet::new(),
        suggestions: Vec::new(),
        ambiguous: BTreeSet::new(),
        conditional: false,
        forced: game.plan.and_then(|plan| forced(&plan.body, errors)),
    };
    let gain = game.gain.as_ref().map(|gain| gain.span);
    let before = errors.0.len();
    positions::positions(&mut model, errors);
    // Moves and gains can be paired only when both lists were read as they were meant.
    let whole =
        !model.moves.is_empty() && errors.0.len() == before && !broken("moves") && !broken("gain");
    if let Some(gain) = game.gain.filter(|_| whole) {
        moves::gains(&mut model.moves, gain, errors);
    }
    goal::terminals(&mut model, game.terminal, errors);
    model
        .moves
        .iter()
        .for_each(|rule| moves::loops(rule, errors));
    let named = game.goal.map(|goal| goal.body);
    let goal = goal::choose(
        &model,
        named.as_ref(),
        gain.is_some() || broken("gain"),
        errors,
    );
    if let Some(goal) =
        goal.filter(|_| !broken("goal") && !garbled && (named.is_some() || !broken("moves")))
    {
        model.goal = goal;
        let names = variable_names(&model);
        goal::enforce(&mut model, gain, named.is_some(), &names, errors);
    }
    model.ambiguous = names::ambiguous(&model);
    locals::schedule(&mut model, errors);
    usage::record(&mut model);
    for field in model
        .fields
        .iter()
        .filter(|field| field.summed && types::holds_floats(&field.ty))
    {
        errors.on(
            &field.ty,
            format!(
                "`sum` adds integers, and `{}` holds floats; scale them to integers",
                field.name
            ),
        );
    }
    if game.broken.is_empty() {
        conditions::conditions(&model, errors);
        conditions::ranges(&model, errors);
        arms::refuse_cfg(&model, errors);
    }
    if errors.is_empty() {
        undeclared::diagnose(&mut model, errors);
    }
    errors.is_empty().then_some(model)
}

fn forced(name: &Ident, errors: &mut Errors) -> Option<(Forced, Span)> {
    match &*word(name) {
        "bottom_up" => Some((Forced::BottomUp, name.span())),
        "memoized" => Some((Forced::Memoized, name.span())),
        other => {
            let hint = nearest(other, ["bottom_up", "memoized"]).map_or_else(
                || "the plans are `bottom_up` and `memoized`".to_owned(),
                |plan| format!("did you mean `{plan}`?"),
            );
            errors.on(name, format!("there is no plan `{other}`; {hint}"));
            None
        }
    }
}

/// Every name that the game binds outside closures and blocks.
fn variable_names(model: &Model) -> Vec<String> {
    let qualifiers = model
        .moves
        .iter()
        .flat_map(|rule| mentions::bound_by(&rule.qualifiers));
    let locals = model
        .locals
        .iter()
        .flat_map(|local| bound_names(&local.pattern));
    let declared = model
        .fields
        .iter()
        .map(|field| &field.name)
        .chain(model.variables.iter().map(|variable| &variable.name));
    declared
        .cloned()
        .chain(locals)
        .map(|name| word(&name))
        .chain(qualifiers)
        .collect()
}
