//! What a rewrite may ask about the game.

use crate::analyze::Facts;
use crate::analyze::filter::{Filter, filter};
use crate::check::model::Model;
use crate::program::Loop;
use crate::show::show;

pub struct Context<'a> {
    pub model: &'a Model,
    pub facts: &'a Facts,
    /// Whether the one-heap engine describes the game, and so is tried before the program.
    pub has_heap: bool,
}

impl Context<'_> {
    /// What the first guard of a loop lets through. The one-heap engine skips values by itself.
    pub(super) fn filter(&self, found: &Loop) -> Option<Filter> {
        let is_free =
            self.facts.unreadable.is_none() && !self.has_heap && found.heap_slot.is_none();
        filter(&self.model.moves[found.rule], found.qualifier).filter(|_| is_free)
    }
}

/// The variable of a loop, as written.
pub(super) fn loop_name(found: &Loop) -> String {
    show(&found.binding.pattern)
}
