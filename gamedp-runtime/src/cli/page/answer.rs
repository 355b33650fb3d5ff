//! The answer to the question as it was asked, whatever the page goes on to show.

use crate::base::error::{Error, tolerate};
use crate::cli::sums::winning_move;
use crate::goal::Value;
use crate::rules::admit;
use crate::rules::players::{notation, stated_scores};
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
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
            return Ok(best.map(|best| describe::<G>(&best.to_string(), best.target().parts())));
        }

        let values = asked.iter().map(|state| self.grundy(state));
        let values = values.collect::<Result<Vec<u64>, Error>>()?;
        Ok(winning_move(self, asked, &values)?.map(|played| {
            let mut name = played.edge.name;
            if asked.len() > 1 {
                name += &format!(" in part {}", played.index + 1);
            }
            describe::<G>(&name, &played.left)
        }))
    }
}

fn label<G: Rules>(state: &G::State) -> String {
    printable(G::OUTLINE.brief(state))
}

/// `take k=2 (→ 3)`.
fn describe<G: Rules>(name: &str, left: &[G::State]) -> String {
    let left: Vec<String> = left.iter().map(label::<G>).collect();
    let name = printable(name.to_owned());
    if left.is_empty() {
        return name;
    }
    format!("{name} (→ {})", shorten(&left.join(" + "), LINE_WIDTH))
}
