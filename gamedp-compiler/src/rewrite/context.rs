//! What a rewrite may ask about the game, and how it explains itself.

use crate::analyze::Facts;
use crate::analyze::filter::{Filter, filter};
use crate::check::model::Model;
use crate::program::Program;
use crate::show::show;

/// What a derivation says of a rewrite: what has changed, and why that is allowed.
#[cfg_attr(not(feature = "plain"), expect(dead_code))]
pub struct Explanation {
    pub title: &'static str,
    /// `{effect}` stands for what the rewrite has noted for `.plan()`. `{state}`, `{moves}`, `{order}`, `{row}` and
    /// `{along}`, the coordinate that varies in a row, stand for the game's own.
    pub text: &'static str,
}

pub struct Context<'a> {
    pub model: &'a Model,
    pub facts: &'a Facts,
    /// Whether the one-heap engine describes the game, and so is tried before the program.
    pub has_heap: bool,
    /// Whether short code matters more than a constant factor of speed.
    pub is_lean: bool,
}

impl Context<'_> {
    /// Gives each loop the filter of its first guard, if that has an `effect` on the variable of this name. That goes
    /// in a note with this `name`. The one-heap engine skips values by itself.
    pub(super) fn filter_loops(
        &self,
        program: &mut Program,
        name: &'static str,
        effect: impl Fn(&Filter, String) -> Option<String>,
    ) -> Option<()> {
        (self.facts.unreadable.is_none() && !self.has_heap).then_some(())?;
        let mut effects = Vec::new();
        program.each_loop(|found| {
            if found.heap_slot.is_none()
                && let Some(filter) = filter(&self.model.moves[found.rule], found.qualifier)
                && let Some(effect) = effect(&filter, show(&found.binding.pattern))
            {
                effects.push(effect);
                found.filter = Some(filter);
            }
        });
        effects
            .into_iter()
            .for_each(|effect| program.applied(name, effect));
        Some(())
    }
}
