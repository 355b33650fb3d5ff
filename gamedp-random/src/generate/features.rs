//! Chooses the features of a game, and has each added at its stage.

use super::Draft;
use crate::expr::Ty;
use crate::game::{Feature, Target, Wrapper};

/// The features that decide whether a fast path is sound come several times.
const CHOICES: [Feature; 16] = {
    use Feature::*;
    [
        Casts,
        Casts,
        Casts,
        Casts,
        Namesakes,
        Namesakes,
        Namesakes,
        Names,
        Names,
        Names,
        Guards,
        Guards,
        Unreachable,
        Inference,
        Functions,
        Wrappers,
    ]
};

impl Draft {
    /// Most games get one feature, since each further one makes it likelier that no fast path is tried.
    pub fn choose_features(&mut self) {
        for _ in 0..self.pick(&[1, 1, 1, 2]) {
            let feature = self.pick(&CHOICES);
            if !self.game.has(feature) {
                self.game.features.push(feature);
            }
        }
        if self.chance(40) {
            self.game.features.push(Feature::SplitIterator);
        }

        // `try` needs ranges and exact arithmetic, which these do without.
        self.tries &= !self.game.has(Feature::Unreachable) && !self.game.has(Feature::Wrappers);
    }

    /// Adds the features that change what the rules mean. The game is not yet typed.
    pub fn add_features(&mut self) {
        // A changed rule could break the symmetry that a key promises.
        if self.game.key.is_empty() {
            if self.game.has(Feature::Casts) {
                (0..self.pick(&[1, 1, 2])).for_each(|_| self.add_cast());
            }
            let is_spelled = [Feature::Namesakes, Feature::Names, Feature::Guards]
                .iter()
                .any(|&x| self.game.has(x));
            if is_spelled && self.chance(75) {
                self.use_an_input();
            }
            if self.game.has(Feature::Inference) {
                self.add_untyped_loop();
            }
        }

        if self.game.has(Feature::Unreachable) && !self.tries {
            self.game
                .state
                .iter_mut()
                .for_each(|variable| variable.range = None);
        }
        if self.game.has(Feature::Wrappers) {
            let at = self.rng.usize(..self.game.state.len());
            let wrapper = self.pick(&[
                Wrapper::Struct,
                Wrapper::Option,
                Wrapper::Vec,
                Wrapper::String,
            ]);
            let variable = &mut self.game.state[at];
            variable.wrapper = Some(if variable.ty == Ty::Bool {
                Wrapper::Struct
            } else {
                wrapper
            });
            // Without its range, a variable that `try` keeps in would run through its whole type.
            variable.wrapper = variable.wrapper.filter(|_| !self.tries);
            variable.range = variable.range.filter(|_| variable.wrapper.is_none());
        }

        // Items are not exact, so `try` would have nothing to drop.
        let splits = self
            .game
            .moves
            .iter()
            .any(|rule| matches!(&rule.target, Target::Split(parts) if !parts.is_empty()));
        self.game
            .features
            .retain(|&feature| feature != Feature::SplitIterator || splits);
    }

    /// Adds the features that are spellings. The game is typed.
    pub fn spell_features(&mut self) {
        for feature in self.game.features.clone() {
            for _ in 0..self.pick(&[1, 1, 2]) {
                match feature {
                    Feature::Casts if self.chance(85) => self.hoist_to_let(true),
                    Feature::Namesakes => self.call_namesake(),
                    Feature::Names => self.confuse_names(),
                    Feature::Guards => self.guard_a_panic(),
                    Feature::Unreachable => self.require_reachable(),
                    Feature::Inference if self.chance(40) => self.hoist_untyped(),
                    Feature::Functions => self.call_function(),
                    _ => {}
                }
            }
        }
    }
}
