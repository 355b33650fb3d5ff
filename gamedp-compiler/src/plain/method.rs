//! What an expanded file tries before it falls back on the reference.

use crate::analyze::beliefs::{Belief, Claim};
use crate::check::model::Model;
use crate::check::outcomes;
use crate::goals::Ending;
use crate::lower::no_table::NoTable;
use crate::lower::table::is_eager;
use crate::plan::heap::Method as HeapMethod;
use crate::plan::{Plan, Search};
use crate::program::Fill;
use crate::shape::results;
use crate::show::{show, words};
use crate::syntax::tree::Target;
use std::collections::BTreeSet;
use syn::Expr;

/// What the rest of a file holds. With no rustc to ask, this has to confirm the beliefs.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// The names of its functions, methods, types, traits and modules.
    pub defined: BTreeSet<String>,
    /// Every name that one of its items or imports may have, in any scope. Plain code keeps clear of them.
    pub names: BTreeSet<String>,
    /// Whether it implements a standard operator, indexing, iteration or comparison by hand.
    pub overloads: bool,
    /// Whether it names a type that is indexed as a slice is, and is none.
    pub has_maps: bool,
    /// The items and methods of gamedp that it uses.
    pub used: BTreeSet<String>,
}

pub(super) struct Choice<'a> {
    pub method: Method<'a>,
    /// Whether the assumptions of the analysis hold.
    pub trusts_facts: bool,
    /// What the library would use and this does not, a sentence each.
    pub dropped: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Method<'a> {
    /// The loops of the program.
    Table(&'a Fill),
    /// A memoized search of the rules as written.
    Reference,
    /// Alpha-beta over the list of moves.
    Pruned,
    /// Retrograde analysis over the list of moves.
    Queue,
}

pub(super) fn choose<'a>(model: &Model, plan: &'a Plan, around: &Surroundings) -> Choice<'a> {
    let beliefs = &plan.preconditions.beliefs;
    let denied = beliefs
        .iter()
        .find(|belief| !around.confirms(model, belief));
    // The library plays a line first, to see that these calls are safe.
    let awaited = plan
        .preconditions
        .awaited
        .iter()
        .flatten()
        .find(|_| !is_eager(model));
    let obstacle = match (denied, awaited) {
        (Some(belief), _) => Some(format!("`{}` may be your own code", belief.text)),
        (_, Some(call)) => Some(format!(
            "a table would run `{call}` at positions that play may not reach"
        )),
        _ => None,
    };

    let mut dropped: Vec<String> = heap_methods(plan).collect();
    let method = match (&plan.program.fill, &plan.search, obstacle) {
        (_, Search::Retrograde, _) => Method::Queue,
        (Some(fill), _, None) => Method::Table(fill),
        (Some(_), _, Some(why)) => {
            dropped.push(format!(
                "it searches where the library may fill a table, as {why}"
            ));
            Method::Reference
        }
        _ if matches!(plan.no_table, Some(NoTable::Declined)) => Method::Reference,
        (_, Search::Memoized { prunes: true, .. }, _) if pays_to_prune(model) => Method::Pruned,
        _ => Method::Reference,
    };
    Choice {
        method,
        trusts_facts: denied.is_none(),
        dropped,
    }
}

impl Surroundings {
    /// Whether this is the name of a map or a queue, whose index is not checked.
    pub fn is_map(word: &str) -> bool {
        word.ends_with("Map") || word.ends_with("Deque")
    }

    fn confirms(&self, model: &Model, belief: &Belief) -> bool {
        match belief.claim {
            Claim::WidePointers => true,
            Claim::Integers | Claim::Operator | Claim::Iterable => !self.overloads,
            Claim::Slice => !self.overloads && self.indexes_slice(model, &belief.text),
            _ => !words(&belief.text).any(|word| self.defined.contains(word)),
        }
    }

    /// Whether an index surely goes into a slice. A range may also index a text.
    fn indexes_slice(&self, model: &Model, index: &str) -> bool {
        let is_other = |word: &str| {
            Self::is_map(word) || matches!(word, "String" | "str") || self.names.contains(word)
        };
        let input = words(index)
            .next()
            .and_then(|name| model.fields.iter().find(|it| it.name == name));
        input.is_some_and(|input| !words(&show(&input.ty)).any(is_other))
            || !(self.has_maps || index.contains(".."))
    }
}

fn heap_methods(plan: &Plan) -> impl Iterator<Item = String> {
    let methods = plan.heap.iter().flat_map(|heap| &heap.methods);
    methods.filter_map(|method| match method {
        HeapMethod::Period => Some(
            "it solves every heap up to the one asked about, where the library looks for a period"
                .to_owned(),
        ),
        HeapMethod::SparseMex => {
            Some("it tries every split, where the library uses a sparse mex".to_owned())
        }
        _ => None,
    })
}

/// To order the moves costs a look at each, which pays on a board. A search for a win or a loss
/// stops at the first winning move in any case, so there it takes a side for each player.
fn pays_to_prune(model: &Model) -> bool {
    let is_alone = model.players.as_ref().is_some_and(|it| it.names.len() == 1);
    let is_number = matches!(model.written_variables(), [only] if only.shape.small().is_some());
    let has_sides = model.variables.len() > 1 && model.key.is_none();
    !is_alone
        && !is_number
        && (model.goal.ending != Ending::Outcome || has_sides || may_draw(model))
}

fn may_draw(model: &Model) -> bool {
    let targets = model
        .moves
        .iter()
        .flat_map(|rule| rule.target.descendants());
    let ends = targets.filter_map(|target| match target {
        Target::End(_, value) => Some(value),
        _ => None,
    });
    let entries = model.terminals.iter().chain(&model.stuck);
    let is_draw = |value: &Expr| {
        let mut value = value.clone();
        results(&mut value)
            .into_iter()
            .any(|result| outcomes::score(result) == Some(0))
    };
    entries
        .flat_map(|entry| &entry.value)
        .chain(ends)
        .any(is_draw)
}
