//! Proving patterns when they are asked for or a heap is large, and answering from them.

use super::finite::{Effort, Proof, prove_finite};
use super::refusal::NoPattern;
use super::rows::Solve;
use super::sides::Sides;
use super::subject::Subject;
use crate::arith::numbering::Numbers;
use crate::base::error::{Error, tolerate};
use crate::base::limits::Meter;
use crate::base::period::Pattern;
use crate::base::value::Wide;
use crate::heap::hints::MoveHints;
use std::collections::HashMap;

/// The most proofs that are kept. Each covers the sides that play reaches from one question.
const MOST_PROOFS: usize = 64;

/// What has been proven of one game.
#[derive(Default)]
pub(crate) struct Proofs {
    /// The first covers every side, as `pattern` has to, if that `has_whole`.
    proven: Vec<Proof>,
    has_whole: bool,
    // Library only.
    pub made: u64,
    /// For each side whose search failed, the heap that it was for.
    searched: HashMap<Numbers, i128>,
}

impl Proof {
    /// The scores of `position` in the user's terms, if it covers that.
    pub(crate) fn get(&self, position: &Numbers) -> Option<Wide> {
        let (heaps, (heap, side)) = (&self.heaps, self.heaps.locate(position));
        let side =
            side.filter(|_| heaps.first <= heap && heap <= heaps.last && heap < self.ceiling)?;
        Some(self.rows.continued(self.repeat, heap - heaps.first, side))
    }
}

/// The side of `position`, whose heap has this `index`.
fn side_of(position: &Numbers, index: usize) -> Numbers {
    let mut side = *position;
    side[index] = 0;
    side
}

impl Proofs {
    /// The scores of `position` in the user's terms, if a proof covers it.
    pub(crate) fn get(&self, position: &Numbers) -> Option<Wide> {
        self.proven.iter().find_map(|proof| proof.get(position))
    }

    // Library only.
    #[inline]
    pub(crate) fn latest(&self) -> Option<&Proof> {
        self.proven.last()
    }

    // Library only.
    pub(crate) fn bytes(&self) -> usize {
        let bytes = |proof: &Proof| proof.heaps.bytes() + proof.rows.bytes();
        let searched = 2 * self.searched.capacity() * std::mem::size_of::<(Numbers, i128)>();
        self.proven.iter().map(bytes).sum::<usize>() + searched
    }

    /// Whether `position`, whose heap has this `index`, is twice as large as any of its side that was searched in vain.
    pub(crate) fn is_new(&self, position: &Numbers, index: usize) -> bool {
        let searched = self.searched.get(&side_of(position, index));
        searched.map_or(true, |&searched| position[index] / 2 >= searched)
    }

    /// Whether such a search has ended with no verdict.
    pub(crate) fn is_undecided(&self, position: &Numbers, index: usize) -> bool {
        let searched = self.searched.get(&side_of(position, index));
        searched.is_some_and(|&searched| searched < i128::MAX)
    }

    /// Looks for a pattern that covers `position`. A rule that fails meanwhile may be one that play never reaches.
    pub(crate) fn seek_for(
        &mut self,
        subject: &Subject<'_>,
        position: &Numbers,
        meter: &mut Meter<'_>,
        solve: Solve<'_>,
    ) -> Result<(), Error> {
        let index = subject.game.variables().0;
        let heap = position[index];
        // Library only.
        let positions_left = meter.positions_left();
        let found = Sides::one_side(subject.game, position, meter)
            .and_then(|heaps| prove_finite(subject, heaps, Effort::For(heap), meter, solve));
        let searched = match found {
            Ok(Some(proof)) => {
                self.remember(proof);
                if self.get(position).is_some() {
                    return Ok(());
                }
                i128::MAX
            }
            Ok(None) => heap,
            Err(NoPattern::Failed(error)) => tolerate(Err(error))?.unwrap_or(heap),
            Err(_) => i128::MAX,
        };
        // Library only.
        meter.refund(positions_left);
        self.searched.insert(side_of(position, index), searched);
        Ok(())
    }

    /// The pattern of every side that the heaps up to `up_to` prove.
    pub(crate) fn prove_pattern(
        &mut self,
        subject: &Subject<'_>,
        up_to: usize,
        meter: &mut Meter<'_>,
        solve: Solve<'_>,
    ) -> Result<Option<Pattern>, NoPattern> {
        let up_to = up_to as i128;
        if !self.has_whole {
            let heaps = Sides::every_side(subject.game, meter)?;
            let Some(proof) = prove_finite(subject, heaps, Effort::UpTo(up_to), meter, solve)?
            else {
                return Ok(None);
            };
            self.proven.clear();
            self.remember(proof);
            self.has_whole = true;
        }
        let Proof {
            heaps,
            repeat,
            needs,
            ..
        } = &self.proven[0];
        let pattern = Pattern::fitted(
            heaps.first + repeat.start as i128,
            repeat.length as i128,
            repeat.step,
        )?;
        Ok((*needs <= up_to).then_some(pattern))
    }

    fn remember(&mut self, proof: Proof) {
        if self.proven.len() == MOST_PROOFS {
            self.proven.truncate(self.has_whole.into());
        }
        self.proven.push(proof);
        // Library only.
        self.made += 1;
    }

    /// What the proof that covers `position` says about its moves.
    // Library only.
    pub(crate) fn move_hints(&self, position: &Numbers) -> Option<MoveHints> {
        let proof = self.proven.iter().find(|it| it.get(position).is_some())?;
        let heap = proof.heaps.locate(position).0;
        let line = proof.pace.map_or(0, |(most, end)| (heap - end) / most);
        Some(MoveHints { moves: 0, line })
    }
}
