//! What plain code has to know of the file around a game.

use crate::analyze::beliefs::{Belief, Claim};
use crate::check::model::Model;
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
    pub economy: Economy,
}

/// What a file gives up to be short enough for a judge. Each gives up those before it too.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Economy {
    #[default]
    None,
    /// The runtime's tuned paths, and the list of the rewrites.
    Tuning,
    /// The passes that remove no loop, and the array of a search.
    Constants,
    /// The game's own table, where a pattern may answer.
    Table,
    /// The sparse mex, unless the file asks for a period.
    SparseMex,
    /// Pruning, and the sparse mex in any case.
    Pruning,
}

impl Surroundings {
    /// Whether this is the name of a map or a queue, whose index is not checked.
    pub fn is_map(word: &str) -> bool {
        word.ends_with("Map") || word.ends_with("Deque")
    }

    pub(super) fn confirms(&self, model: &Model, belief: &Belief) -> bool {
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
