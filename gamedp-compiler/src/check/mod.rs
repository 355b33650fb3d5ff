//! From the syntax tree to a [`Model`]: names, the goal, and every mistake that shows without types.

mod conditions;
mod goal;
mod locals;
pub mod mentions;
pub mod model;
mod names;
pub mod outcomes;
mod positions;
pub mod types;
mod undeclared;
mod usage;
pub mod walk;

use crate::goals::Goal;
use crate::report::{Errors, nearest};
use crate::shape::{bare, bound_names, loop_range, name, pattern_name, word};
use crate::show::show;
use crate::syntax::tree::{self, Arm, Clause, Header, Qualifier};
use model::{Field, Forced, Key, Model, Move, Variable};
use proc_macro2::{Ident, Span};
use std::collections::BTreeSet;
use syn::visit_mut::VisitMut;
use syn::{Expr, Lifetime, Type, Visibility, parse_quote_spanned};
use types::{Borrows, Int, Shape, evident};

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
        gains(&mut model.moves, gain, errors);
    }
    goal::terminals(&mut model, game.terminal, errors);
    model.moves.iter().for_each(|rule| loops(rule, errors));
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
    }
    if errors.is_empty() {
        undeclared::diagnose(&mut model, errors);
    }
    errors.is_empty().then_some(model)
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

/// Gives each move its arm of the `gain` clause.
fn gains(moves: &mut [Move], clause: Clause<Vec<Arm>>, errors: &mut Errors) {
    let names: Vec<String> = moves
        .iter()
        .filter_map(|rule| rule.name.as_ref().map(word))
        .collect();
    let (count, before) = (clause.body.len(), errors.0.len());
    for Arm { left, right } in clause.body {
        let wanted = name(&left).map(word);
        let (value, wanted) = match (right, wanted) {
            (None, _) if count == 1 => (left.clone(), None),
            (Some(value), _) if matches!(left, Expr::Infer(_)) => (value, None),
            (Some(value), Some(wanted)) if names.contains(&wanted) => (value, Some(wanted)),
            (Some(_), Some(wanted)) => {
                let hint = match nearest(&wanted, names.iter().map(String::as_str)) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None if names.is_empty() => format!("name one, as in `moves: {wanted} => ...`"),
                    None => format!("the moves are `{}`", names.join("`, `")),
                };
                errors.on(&left, format!("there is no move `{wanted}`; {hint}"));
                continue;
            }
            (None, _) => {
                return errors.on(
                    &left,
                    "with several gains, each is `move_name => gain`; a pair for `totals` goes in parentheses",
                );
            }
            (Some(_), None) => {
                errors.on(
                    &left,
                    "expected a move's name or `_`; to choose by a condition, write `if cond { a } else { b }`",
                );
                continue;
            }
        };
        let covers = |rule: &&mut Move| {
            rule.gain.is_none() && (wanted.is_none() || rule.name.as_ref().map(word) == wanted)
        };
        let covered = moves
            .iter_mut()
            .filter(covers)
            .map(|rule| rule.gain = Some(value.clone()))
            .count();
        if let (0, Some(wanted)) = (covered, &wanted) {
            errors.on(
                &left,
                format!("the move `{wanted}` already has a gain from an earlier arm; remove one"),
            );
        }
    }
    for rule in moves
        .iter()
        .filter(|rule| rule.gain.is_none())
        .take(if errors.0.len() == before {
            usize::MAX
        } else {
            0
        })
    {
        match &rule.name {
            Some(name) => {
                errors.on(name, format!("the move `{name}` has no gain; add `{name} => ...` or `_ => 0` to `gain`"))
            }
            None => errors.on(
                &rule.written,
                "this move has no gain; add `_ => 0` to `gain`, or name the move and give it an arm",
            ),
        }
    }
}

/// Each `while` needs a `for` to end, and each open range a `while`.
fn loops(rule: &Move, errors: &mut Errors) {
    for (index, qualifier) in rule.qualifiers.iter().enumerate() {
        let is_for = |qualifier: &Qualifier| matches!(qualifier, Qualifier::For(_));
        match qualifier {
            Qualifier::While(span, _) if !rule.qualifiers[..index].iter().any(is_for) => {
                errors.at(*span, "`while` ends the `for` before it, and there is none; use `if` to guard the move");
            }
            Qualifier::For(binding)
                if loop_range(&binding.value).is_some_and(|(range, _)| range.end.is_none()) =>
            {
                let mut following = rule.qualifiers[index + 1..]
                    .iter()
                    .take_while(|qualifier| !is_for(qualifier));
                if !following.any(|qualifier| matches!(qualifier, Qualifier::While(..))) {
                    let text = format!(
                        "this range never ends; give it an end, or follow it with `while {} <= ...`",
                        show(&binding.pattern)
                    );
                    errors.on(&binding.value, text);
                }
            }
            _ => {}
        }
    }
}
