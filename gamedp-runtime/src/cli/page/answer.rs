//! The answer to the question as it was asked, whatever the page goes on to show.

use crate::base::error::{Error, tolerate};
use crate::base::moves::Move;
use crate::goal::Value;
use crate::rules::players::{notation, stated_scores};
use crate::rules::{Rules, admit};
use crate::solve::solver::Question;
use crate::views::text::{LINE_WIDTH, printable, shorten};

pub(super) struct Answer {
    /// Each part of the position, and its two scores.
    pub parts: Vec<(String, [i128; 2])>,
    /// The index of the player to move.
    pub mover: usize,
    /// A best move in words, unless that is past the limits or a sum is lost.
    pub best: Option<String>,
}

impl<G: Rules> Question<'_, G> {
    /// The answer for the sum of `asked`, which is not empty.
    pub(super) fn answer(&mut self, asked: &[G::State]) -> Result<Answer, Error> {
        let mut parts = Vec::new();
        for state in asked {
            admit(self.game, state)?;
            let scores = if notation::<G>().impartial {
                [self.grundy(state)?.into(), 0]
            } else {
                let scores = stated_scores::<G>(state, self.value(state)?.scores())?;
                [scores.mover.into(), scores.opponent.into()]
            };
            parts.push((label::<G>(state), scores));
        }

        Ok(Answer {
            parts,
            mover: G::__turn(&asked[0]) as usize,
            best: tolerate(self.best_in_words(asked))?.flatten(),
        })
    }

    fn best_in_words(&mut self, asked: &[G::State]) -> Result<Option<String>, Error> {
        if !notation::<G>().impartial {
            let best = self.best_move(&asked[0])?;
            return Ok(best.map(|best| describe::<G>(&best, None)));
        }

        let values = asked.iter().map(|state| self.grundy(state));
        let values = values.collect::<Result<Vec<u64>, Error>>()?;
        let total = values.iter().fold(0, |sum, value| sum ^ value);

        // A mex has a move to every lower value.
        let Some(part) = values.iter().position(|&value| value ^ total < value) else {
            return Ok(None);
        };
        let best = self.move_to(&asked[part], values[part] ^ total)?;
        Ok(best.map(|best| describe::<G>(&best, (asked.len() > 1).then_some(part))))
    }
}

fn label<G: Rules>(state: &G::State) -> String {
    printable(G::OUTLINE.brief(state))
}

/// `take k=2 in part 1 (→ 3)`.
fn describe<G: Rules>(best: &Move<G::State, G::Value>, part: Option<usize>) -> String {
    let name = printable(best.to_string());
    let place = part.map(|part| format!(" in part {}", part + 1));
    let left: Vec<String> = best.target().parts().iter().map(label::<G>).collect();
    let target =
        (!left.is_empty()).then(|| format!(" (→ {})", shorten(&left.join(" + "), LINE_WIDTH)));
    name + &place.unwrap_or_default() + &target.unwrap_or_default()
}
