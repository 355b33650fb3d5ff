//! From the syntax tree to a [`Model`]: names, the goal, and every mistake that shows without
//! types.

mod conditions;
mod declarations;
mod goal;
mod idioms;
mod locals;
pub mod mentions;
pub mod model;
mod moves;
mod names;
pub mod operations;
pub mod outcomes;
mod players;
mod positions;
pub mod types;
mod undeclared;
mod usage;
pub mod walk;

pub use declarations::{header, lifetimes};

use crate::goals::Goal;
use crate::report::{Errors, nearest};
use crate::shape::{bound_names, word};
use crate::syntax::tree::{self, Header};
use model::{Forced, Model, Move};
use proc_macro2::{Ident, Span};
use std::collections::BTreeSet;
use types::Borrows;

/// The model, if there are no errors from this stage or the one before.
pub fn check(mut game: tree::Game, errors: &mut Errors) -> Option<Model> {
    let (header, borrows) = header(&game);
    missing_clauses(&game, &header, errors);
    let mut model = assemble(&mut game, header, borrows, errors);

    players::read_targets(&mut model, errors);
    let errors_before = errors.0.len();
    // With `players` in doubt, so is whether a position lists the turn.
    if !game.is_broken("players") {
        positions::positions(&mut model, errors);
    }

    // Moves and gains can be paired only when both lists were read as they were meant.
    let can_pair = !model.moves.is_empty()
        && errors.0.len() == errors_before
        && !game.is_broken("moves")
        && !game.is_broken("gain");

    let gain_keyword = game.gain.as_ref().map(|gain| gain.span);
    if let Some(gain) = game.gain.take().filter(|_| can_pair) {
        moves::gains(&mut model.moves, gain, errors);
    }

    goal::terminals(&mut model, game.terminal.take(), errors);
    let bound = variable_names(&model);
    idioms::read(&mut model, &bound);
    for rule in &model.moves {
        moves::loops(rule, errors);
    }

    let variables = variable_names(&model);
    players::lower(&mut model, &variables, errors);

    // A goal that is only a guess would give errors that are not the user's.
    let named = game.goal.as_ref().map(|goal| &goal.body);

    let has_gain = gain_keyword.is_some() || game.is_broken("gain");
    let is_certain = !game.is_broken("goal")
        && !game.is_broken("players")
        && !game.is_garbled()
        && (named.is_some() || !game.is_broken("moves"));
    if let Some(goal) = goal::choose(&model, named, has_gain, errors).filter(|_| is_certain) {
        model.goal = goal;
        goal::enforce(
            &mut model,
            gain_keyword,
            named.is_some(),
            &variables,
            errors,
        );
    }

    model.ambiguous = names::ambiguous(&model);
    locals::schedule(&mut model, errors);
    usage::record(&mut model);
    declarations::summed_floats(&model.fields, errors);

    if game.broken.is_empty() {
        conditions::conditions(&model, errors);
        conditions::ranges(&model, errors);
    }
    if errors.is_empty() {
        undeclared::diagnose(&mut model, errors);
    }
    errors.is_empty().then_some(model)
}

/// Reports the clauses that every game needs, unless they may be among the text that was not read.
fn missing_clauses(game: &tree::Game, header: &Header, errors: &mut Errors) {
    let required = [
        ("state", game.state.is_some(), "state: n;"),
        ("moves", game.moves.is_some(), "moves: try n - 1;"),
    ];
    let (missing, examples): (Vec<&str>, Vec<&str>) = required
        .into_iter()
        .filter(|(clause, present, _)| !present && !game.is_broken(clause))
        .map(|(clause, _, example)| (clause, example))
        .unzip();
    if missing.is_empty() || game.is_garbled() {
        return;
    }

    let span = match (&game.header, &game.state, &game.moves) {
        (None, None, Some(moves)) => moves.span,
        _ => header.name.span(),
    };
    let missing = missing.join("` or `");
    let examples = examples.join(" ");
    errors.at(
        span,
        format!("this game has no `{missing}` clause; add, for example, `{examples}`"),
    );
}

/// A model of the declarations and the moves, which it takes out of `game`. The checks fill in the
/// rest.
fn assemble(
    game: &mut tree::Game,
    header: Header,
    mut borrows: Borrows,
    errors: &mut Errors,
) -> Model {
    let above = std::mem::take(&mut game.above);
    let fields = declarations::fields(&header, above, &mut borrows, errors);
    let state = game
        .state
        .take()
        .map(|state| state.body)
        .unwrap_or_default();
    let variables = declarations::variables(state, &mut borrows, errors);
    let key = game
        .key
        .take()
        .map(|key| declarations::key(key, &mut borrows));

    let written = game
        .players
        .take()
        .map(|clause| players::players(clause, errors));
    if let Some(None) = written {
        game.broken.push("players".to_owned());
    }

    let moves = game.moves.take().into_iter().flat_map(|moves| moves.body);
    let moves = moves.map(|rule| Move {
        needs: Vec::new(),
        name: rule.name,
        qualifiers: rule.qualifiers,
        target: rule.target,
        written: rule.written,
        gain: None,
    });

    Model {
        lifetimes: lifetimes(&header, &borrows),
        outlives: header.outlives,
        attrs: header.attrs,
        vis: header.vis,
        name: header.name,
        fields,
        players: written.flatten(),
        variables,
        locals: std::mem::take(&mut game.below),
        start: game.start.take().map(|start| start.body),
        terminals: Vec::new(),
        moves: moves.collect(),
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
        forced: game
            .plan
            .as_ref()
            .and_then(|plan| forced(&plan.body, errors)),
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
