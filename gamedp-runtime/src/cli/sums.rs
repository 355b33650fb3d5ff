//! Best play in a sum of positions under `grundy`, whose values may pass a `Nimber`.

use crate::base::error::Error;
use crate::base::moves::Target;
use crate::goal::NO_GAIN;
use crate::rules::options::each_option;
use crate::solve::listing::Listing;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use crate::views::diagram::{Arrow, Edge, Way};
use crate::views::text::printable;

type Move<G> = crate::base::moves::Move<<G as Rules>::State, <G as Rules>::Value>;

/// The parts of a sum that still have a move, each with its Grundy value.
pub(super) struct Sum<G: Rules> {
    /// The newest is last.
    parts: Vec<(G::State, u64)>,
    value: u64,
}

/// A move in a sum.
pub(super) struct Played<G: Rules> {
    /// The part that it is made in, and where that stood among the parts.
    pub from: G::State,
    pub index: usize,
    /// Only its name and its targets mean anything.
    pub edge: Edge,
    pub left: Vec<G::State>,
}

impl<G: Rules> Played<G> {
    fn new(from: G::State, index: usize, found: &Move<G>) -> Self {
        let left = found.target().parts().to_vec();
        let arrow = |part: &G::State| Arrow {
            label: printable(format!("{part:?}")),
            value: NO_GAIN,
            node: None,
        };
        let edge = Edge {
            rule: found.rule,
            name: printable(found.to_string()),
            way: match found.target() {
                Target::Next(_) => Way::Next,
                _ => Way::Split,
            },
            targets: left.iter().map(arrow).collect(),
            gain: NO_GAIN,
            next: NO_GAIN,
            worth: NO_GAIN,
        };
        Self {
            from,
            index,
            edge,
            left,
        }
    }
}

/// The first of `parts` with a move that makes their sum 0, and its first such move.
pub(super) fn winning_move<G: Rules>(
    question: &mut Question<'_, G>,
    parts: &[G::State],
    values: &[u64],
) -> Result<Option<Played<G>>, Error> {
    let sum = values.iter().fold(0, |sum, value| sum ^ value);
    for (index, (part, value)) in parts.iter().zip(values).enumerate() {
        if let Some(found) = question.move_to(part, value ^ sum)? {
            return Ok(Some(Played::new(part.clone(), index, &found)));
        }
    }
    Ok(None)
}

impl<G: Rules> Sum<G> {
    pub(super) fn new() -> Self {
        Self {
            parts: Vec::new(),
            value: 0,
        }
    }

    pub(super) fn add(
        &mut self,
        question: &mut Question<'_, G>,
        parts: &[G::State],
    ) -> Result<(), Error> {
        for part in parts {
            let mut has_move = false;
            each_option(question.game, part, question.room(), &mut |_| {
                has_move = true;
                Ok(false)
            })?;
            if has_move {
                let value = question.grundy(part)?;
                self.value ^= value;
                self.parts.push((part.clone(), value));
            }
        }
        Ok(())
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &G::State> {
        self.parts.iter().map(|(part, _)| part)
    }

    /// Takes out the part for the next move, and gives that move: one to a sum of 0, or else the
    /// first of the newest part. What it leaves is not added yet.
    pub(super) fn play(
        &mut self,
        question: &mut Question<'_, G>,
    ) -> Result<Option<Played<G>>, Error> {
        // A part has a move to every smaller value.
        let can_fall =
            |(_, value): &(G::State, u64)| self.value == 0 || value ^ self.value < *value;
        let Some(index) = self.parts.iter().rposition(can_fall) else {
            return Ok(None);
        };

        let (part, value) = self.parts.remove(index);
        let wanted = (self.value != 0).then_some(value ^ self.value);
        self.value ^= value;
        let found = Listing::first_leaving(question, &part, wanted)?;
        Ok(found.map(|found| Played::new(part, index, &found)))
    }
}
