//! Which move to try first.
//!
//! The first is the one that was best at this position before. Then come extra turns, larger gains,
//! and the moves that leave the opponent the fewest replies. Ties go to the move that has saved the
//! most work elsewhere, which its label identifies.
//!
//! When a reply refutes a move, the move with the label of that reply goes next. On a board it
//! takes the cell that the opponent wants.

use super::moves::{BATCH, Child, LABELS};

use crate::base::error::Error;
use crate::base::limits::repeated;

/// The successes are halved at this, so that they fit a rank and follow the recent ones.
const MOST_SUCCESSES: u32 = 1 << 22;
/// Where the moves of this many positions in a row leave equally many replies, as on a board that
/// only fills up, counting them is a waste.
const PATIENCE: u32 = 256;
/// They are then counted at one position in this many, in case that changes.
const SAMPLE: u32 = 32;

/// What the search has learned about good moves.
#[derive(Default)]
pub(super) struct Order {
    /// For each player and label, the work of the tests that its move has settled.
    successes: Vec<u32>,
    /// For each player, the label of the latest move that settled a test with no search.
    pub finishers: [u16; 2],
    /// The positions since replies last told two moves apart.
    alike: u32,
}

impl Order {
    pub(super) fn prepare(&mut self) -> Result<(), Error> {
        if self.successes.is_empty() {
            self.successes = repeated(0, 2 * LABELS)?;
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.successes[..])
    }

    /// How many replies to count for the moves of the next position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn replies_to_count(&self) -> usize {
        if self.alike < PATIENCE || self.alike.is_multiple_of(SAMPLE) {
            BATCH
        } else {
            1
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn counted(&mut self, differ: bool) {
        self.alike = if differ {
            0
        } else {
            self.alike.wrapping_add(1)
        };
    }

    /// A move has settled a test that took `work` steps.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn credit(&mut self, side: bool, label: u16, work: u64) {
        let successes = &mut self.successes[usize::from(side) * LABELS + usize::from(label)];
        *successes += work.min(u64::from(MOST_SUCCESSES / 4)) as u32;
        if *successes >= MOST_SUCCESSES {
            self.successes.iter_mut().for_each(|count| *count /= 2);
        }
    }

    /// A number that is greater for the move to try sooner. Among equals that is the earliest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn rank<S>(&self, side: bool, child: &Child<S>, best: u8, replies: usize) -> u64 {
        let gain = child.gain.clamp(i16::MIN.into(), i16::MAX.into()) - i64::from(i16::MIN);
        let freedom = if child.again {
            replies
        } else {
            BATCH - replies
        };
        let successes = self.successes[usize::from(side) * LABELS + usize::from(child.label)];
        let parts = [
            ((child.place == best).into(), 1),
            (child.again.into(), 1),
            (gain as u64, 16),
            (freedom as u64, 7),
            (successes.into(), 23),
            ((!child.place).into(), 8),
        ];
        parts
            .into_iter()
            .fold(0, |rank, (part, bits): (u64, u32)| rank << bits | part)
    }
}

/// Takes the move to try next out of `children[first..]`. A position with more than a batch of
/// them is not worth ordering.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn take_next<S>(
    children: &mut Vec<Child<S>>,
    first: usize,
    refuter: Option<u16>,
) -> Option<Child<S>> {
    let untried = &children[first..];
    if untried.len() > BATCH {
        return children.pop();
    }
    let block = untried
        .iter()
        .position(|child| Some(child.label) == refuter);
    let at = block.or_else(|| (0..untried.len()).max_by_key(|&at| untried[at].rank))?;
    Some(children.swap_remove(first + at))
}
