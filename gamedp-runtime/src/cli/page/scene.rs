//! What the page shows of a question: its whole game, a smaller one, or the nearest positions.

use super::answer::Answer;
use crate::base::error::Error;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use crate::views::diagram::Diagram;
use crate::views::reach::Extent;

/// Enough for all 5,478 positions of tic-tac-toe, in a file of a few megabytes.
const WHOLE: Extent = Extent {
    positions: 6000,
    moves: 60_000,
    sequence: true,
};
/// The same without the heaps that play skips.
const REACHED: Extent = Extent {
    sequence: false,
    ..WHOLE
};

pub(super) struct Scene<G: Rules> {
    pub diagram: Diagram,
    /// The position of each node.
    pub states: Vec<G::State>,
    /// The node of each part of the position that the page opens on.
    pub starts: Vec<usize>,
    /// Whether those stand in for a question that is too large.
    pub is_smaller: bool,
    pub answer: Answer,
}

impl<G: Rules> Question<'_, G> {
    /// The scene for the sum of `asked`.
    pub(super) fn scene(&mut self, asked: &[G::State]) -> Result<Scene<G>, Error> {
        let answer = self.answer(asked)?;
        let (starts, extent) = self.shown(asked)?;
        let (diagram, states) = self.diagram_of_sum(&starts, extent)?;

        let node = |start: &G::State| states.iter().position(|state| state == start);
        Ok(Scene {
            diagram,
            starts: starts.iter().filter_map(node).collect(),
            is_smaller: starts != asked,
            states,
            answer,
        })
    }

    /// The position to open on, and how much of its game to hold.
    fn shown(&mut self, asked: &[G::State]) -> Result<(Vec<G::State>, Extent), Error> {
        for extent in [WHOLE, REACHED] {
            if self.size(asked, extent).is_some() {
                return Ok((asked.to_vec(), extent));
            }
        }

        let smaller = asked.iter().map(|part| self.smaller(part));
        let smaller = smaller.collect::<Result<Option<Vec<G::State>>, Error>>()?;
        Ok(match smaller {
            Some(starts) if self.size(&starts, WHOLE).is_some() => (starts, WHOLE),
            _ => (asked.to_vec(), REACHED),
        })
    }
}
