//! The theorem for finite takes, beside a turn, other finite state, scores and remainders of the heap.
//!
//! Each row of values is the same function of the `t` rows before it, so `t` rows that repeat do
//! so for ever. The description gives only `t` and where that starts; the values and the sides come
//! from the rules as written.

use super::heaps::Heaps;
use super::horizon::Horizon;
use super::law::Law;
use super::rows::Solve;
use super::theorem::{
    Check, Effort, Finding, MOST_HEAPS, Proof, Regular, Theorem, check_faults, describe,
};
use crate::base::limits::Meter;
use crate::engine::heap::description::most_turns;
use crate::engine::heap::domain::gcd;
use crate::engine::interface::NoPattern;
use crate::goal::Goal;

/// The most descriptions of a game: one for each side and each remainder.
const MOST_CLASSES: i128 = 1 << 18;
/// A remainder is taken at a heap of about this size: past any table, and far from an overflow.
const SAMPLE: i128 = 1 << 40;

/// The theorem for finite takes.
pub struct FiniteTakes;

/// What holds of all the sides that play goes on to.
struct Hypotheses {
    horizon: Horizon,
    modulus: i128,
    /// Whether play can end at a large heap.
    ends: bool,
}

impl<G: Regular> Theorem<G> for FiniteTakes {
    fn prove(
        game: &G,
        heaps: &mut Heaps<G>,
        effort: Effort,
        meter: &mut Meter<'_>,
        solve: Solve<'_, G>,
    ) -> Result<Finding<Proof>, NoPattern> {
        let Some(Hypotheses {
            horizon,
            modulus,
            ends,
        }) = Hypotheses::of(game, heaps, effort.last(|heap| heap), meter)?
        else {
            return Ok(Finding::Unproven);
        };

        // A step carries over only if every move passes it on unchanged.
        let floats = !ends && !horizon.anchored;
        let check = Check {
            from: horizon.from,
            modulus: modulus as usize,
            width: horizon.reach.max(1),
            rising: floats && (G::OUTLINE.has_common_score() || G::Goal::KEEPS_STEP),
        };
        // With large takes, play reaches few heaps, and a search of those may be less work.
        let reached = |heap: i128| {
            let moves = heap / check.width;
            (heap / horizon.stride.max(1)).min(moves.saturating_mul(moves))
        };
        let up_to = match effort {
            Effort::UpTo(heap) => heap,
            Effort::For(_) => effort.last(reached).min(MOST_HEAPS / heaps.width() as i128),
        };
        let top = up_to.min(heaps.last).min(horizon.ceiling - 1);
        let Some((rows, repeat)) = check.search(heaps, top, meter, solve, &|_, _| true)? else {
            return Ok(Finding::Unproven);
        };

        Ok(Finding::Proven(Proof {
            needs: check.needs(heaps.first + repeat.start as i128, repeat.length),
            law: Law::listed(rows, repeat),
            ceiling: horizon.ceiling,
            pace: floats.then_some((check.width, horizon.from)),
            loops: None,
        }))
    }
}

impl Hypotheses {
    /// `None` if the rules settle only past the heap `up_to`.
    fn of<G: Regular>(
        game: &G,
        heaps: &mut Heaps<G>,
        up_to: i128,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, NoPattern> {
        let sample = heaps
            .last
            .min(heaps.largest() / 4)
            .min(SAMPLE)
            .max(heaps.first);
        let mut turns = most_turns(meter);
        let mut found = Self::new(heaps.first, 1);

        let mut side = 0;
        'sides: while side < heaps.width() {
            if found.modulus * heaps.width() as i128 > MOST_CLASSES {
                let why = format!(
                    "the heap has too many remainders: {} or more",
                    found.modulus
                );
                return Err(NoPattern::because(why));
            }
            if sample - found.modulus + 1 < heaps.first {
                return Ok(None);
            }

            let mut if_stuck = None;
            for heap in sample - found.modulus + 1..=sample {
                let description = describe(game, &heaps.state(heap, side), &mut turns)?;
                meter.work(description.clauses.len() as u64 + 1, 0)?;

                // Some remainder is new, so the classes so far were too coarse.
                let modulus = description.modulus;
                if found.modulus % modulus != 0 {
                    let modulus = modulus / gcd(modulus, found.modulus) * found.modulus;
                    found = Self::new(heaps.first, modulus);
                    side = 0;
                    continue 'sides;
                }
                if_stuck = if_stuck.or(found
                    .horizon
                    .add(&description)
                    .map_err(NoPattern::because)?);
            }
            check_faults(heaps, found.horizon.ceiling)?;

            // One heap of each class shows where play goes on from all that are larger.
            let from = found.horizon.from;
            let last = from + found.modulus - 1;
            let top = if found.modulus > 1 {
                sample - found.modulus
            } else {
                heaps.last
            };
            if last > up_to.min(top).min(found.horizon.ceiling - 1) {
                return Ok(None);
            }
            for heap in from..=last {
                let ends = heaps.follow(game, heap, side, meter)?;
                found.ends |= ends;
                if let Some(why) = if_stuck.filter(|_| ends) {
                    return Err(NoPattern::because(why));
                }
            }
            side += 1;
        }
        Ok(Some(found))
    }

    fn new(first: i128, modulus: i128) -> Self {
        Self {
            horizon: Horizon::new(first),
            modulus,
            ends: false,
        }
    }
}
