//! What an expanded file tries before it falls back on the reference.

use crate::analyze::beliefs::{Belief, Claim, Stake};
use crate::check::model::Model;
use crate::lower::no_table::NoTable;
use crate::lower::table::is_eager;
use crate::plan::heap::Method as HeapMethod;
use crate::plan::{Plan, Search};
use crate::program::Fill;
use crate::show::{show, words};
use std::collections::BTreeSet;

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
    /// Whether a judge would refuse it if it had the code for pruning and for a search's array.
    pub is_cramped: bool,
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
    /// The pruned search, taking turns with the reference.
    Pruned {
        /// The rules surely call none of the user's code.
        is_harmless: bool,
    },
    /// Retrograde analysis, for a game in which play may go on for ever.
    Retrograde,
}

pub(super) fn choose<'a>(model: &Model, plan: &'a Plan, around: &Surroundings) -> Choice<'a> {
    let beliefs = &plan.preconditions.beliefs;
    let denials = || {
        beliefs
            .iter()
            .filter(|belief| !around.confirms(model, belief))
    };
    let denied = denials().find(|belief| belief.stake != Stake::Panics);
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
        (_, Search::Retrograde, _) => Method::Retrograde,
        (Some(fill), _, None) => Method::Table(fill),
        (Some(_), _, Some(why)) => {
            dropped.push(format!(
                "it searches where the library may fill a table, as {why}"
            ));
            Method::Reference
        }
        _ if matches!(plan.no_table, Some(NoTable::Declined)) => Method::Reference,
        (_, Search::Memoized { prunes: true, .. }, _) if around.is_cramped => {
            dropped.push(
                "it does not prune, as the code for that would make the file too large for a judge"
                    .to_owned(),
            );
            Method::Reference
        }
        (_, Search::Memoized { prunes: true, .. }, _) => Method::Pruned {
            is_harmless: plan.preconditions.is_harmless && denials().next().is_none(),
        },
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
