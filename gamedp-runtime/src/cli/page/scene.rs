//! What the page shows of a question: its whole game, a smaller one, or the nearest positions.

use crate::base::error::{Error, tolerate};
use crate::goal::Value;
use crate::rules::players::{notation, stated_scores};
use crate::rules::{Rules, admit};
use crate::solve::solver::Question;
use crate::views::diagram::{Diagram, Scores};
use crate::views::reach::Extent;
use crate::views::text::{LINE_WIDTH, printable, shorten};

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

/// The answer to the question as it was asked.
pub(super) struct Answer {
    /// Each part of the position, and its value.
    pub parts: Vec<(String, Scores)>,
    /// The index of the player to move.
    pub mover: usize,
    /// A best move, in words.
    pub best: Option<String>,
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

    fn answer(&mut self, asked: &[G::State]) -> Result<Answer, Error> {
        let mut parts = Vec::new();
        for state in asked {
            admit(self.game, state)?;
            let value = stated_scores::<G>(state, self.value(state)?.scores())?;
            parts.push((printable(G::OUTLINE.brief(state)), value));
        }

        let best = tolerate(self.reply(asked))?.flatten();
        let best = best.map(|(part, edge, _)| {
            let target = shorten(&edge.target(notation::<G>()), LINE_WIDTH);
            let place = (asked.len() > 1).then(|| format!(" in part {}", part + 1));
            format!("{}{} (→ {target})", edge.name, place.unwrap_or_default())
        });
        Ok(Answer {
            parts,
            mover: asked.first().map_or(0, |state| G::__turn(state) as usize),
            best,
        })
    }
}
