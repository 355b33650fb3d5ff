//! The theorem for finite takes, beside a turn, other finite state, scores and remainders of the heap.
//!
//! Each row of values is the same function of the `t` rows before it, so `t` rows that repeat do
//! so for ever. The description gives only `t` and where that starts; the values and the sides come
//! from the rules as written.

use super::horizon::Horizon;
use super::refusal::NoPattern;
use super::rows::{Repeat, Rows, Solve};
use super::sides::Sides;
use super::subject::Subject;
use crate::arith::numbering::Numbers;
use crate::base::limits::Meter;
use crate::heap::description::{Description, most_turns};
use crate::heap::domain::gcd;

/// The rows that a search starts with. Fewer would save nothing.
const FIRST_ROWS: i128 = 64;
/// A question looks for a pattern with this fraction of the work that it would need without one, so
/// that a search in vain costs little.
const SHARE: i128 = 16;
/// And in at most this many positions: about a second, after which a refusal is more useful than a
/// wait.
const MOST_HEAPS: i128 = 1 << 20;
/// The most descriptions of a game: one for each side and each remainder.
const MOST_CLASSES: i128 = 1 << 18;
/// A remainder is taken at a heap of about this size: past any table, and far from an overflow.
const SAMPLE_HEAP: i128 = 1 << 40;

/// How far a search for a pattern goes.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// To this heap, as the user asks.
    UpTo(i128),
    /// As far as is worth it for a question about this heap.
    For(i128),
}

/// A proven pattern.
pub(crate) struct Proof {
    pub heaps: Sides,
    /// The rows up to the end of the first period.
    pub(super) rows: Rows,
    pub(super) repeat: Repeat,
    /// The greatest heap that the proof looks at.
    pub needs: i128,
    /// It holds below this heap, from which on a rule may fail.
    pub(super) ceiling: i128,
    /// The most that a move takes, if play ends only below the heap `.1`.
    // Library only.
    pub(super) pace: Option<(i128, i128)>,
}

/// What holds of all the sides that play goes on to.
struct Regularity {
    horizon: Horizon,
    modulus: i128,
    /// Whether play can end at a large heap.
    ends: bool,
}

/// Looks for a proof. It adds the sides that play goes on to.
pub(super) fn prove_finite(
    subject: &Subject<'_>,
    mut heaps: Sides,
    effort: Effort,
    meter: &mut Meter<'_>,
    solve: Solve<'_>,
) -> Result<Option<Proof>, NoPattern> {
    let up_to = match effort {
        Effort::UpTo(heap) => heap,
        Effort::For(heap) => (heap / SHARE).min(MOST_HEAPS),
    };
    let Some(Regularity {
        horizon,
        modulus,
        ends,
    }) = Regularity::of(subject, &mut heaps, up_to, meter)?
    else {
        return Ok(None);
    };

    // A step carries over only if every move passes it on unchanged.
    let floats = !ends && !horizon.anchored;
    let (first, width) = (heaps.first, horizon.reach.max(1));
    let needs = |start: i128, length: i128| horizon.from.max(start + width) + length - 1;
    let up_to = match effort {
        Effort::UpTo(heap) => heap,
        Effort::For(heap) => {
            // With large takes, play reaches few heaps, and a search of those may be less work.
            let reached = (heap / horizon.stride.max(1)).min((heap / width).saturating_pow(2));
            (reached / SHARE).min(MOST_HEAPS / heaps.width() as i128)
        }
    };
    let most = up_to.min(heaps.last).min(horizon.ceiling - 1) - first + 1;
    let least = needs(first, modulus) - first + 1;
    if least > most {
        return Ok(None);
    }

    let mut rows = Rows::new(&heaps, subject.has_pairs);
    let mut len = least.max(FIRST_ROWS).min(most);
    let repeat = loop {
        rows.extend(&heaps, len, meter, solve)?;
        let matched = |length: usize| {
            let is_regular = first + len - length as i128 >= horizon.from;
            (is_regular && length as i128 % modulus == 0).then_some(width as usize)
        };
        match rows.repeat(floats && subject.keeps_step, matched)? {
            Some(repeat) => break repeat,
            None if len == most => return Ok(None),
            // Geometric, so that all the searches cost a constant factor more than the last.
            None => len = most.min(len + len / 2),
        }
    };

    let needs = needs(first + repeat.start as i128, repeat.length as i128);
    // Only with remainders.
    let repeat = rows.shortest(repeat);
    // Library only.
    rows.truncate(repeat.start + repeat.length);
    Ok(Some(Proof {
        heaps,
        rows,
        repeat,
        needs,
        ceiling: horizon.ceiling,
        // Library only.
        pace: floats.then_some((width, horizon.from)),
    }))
}

/// The description for the side and the remainders of `position`. It may take `turns`, and leaves the
/// rest of them.
fn describe_side(
    subject: &Subject<'_>,
    position: &Numbers,
    turns: &mut u64,
) -> Result<Description, NoPattern> {
    let mut description = Description::whole(*turns);
    let is_described = (subject.describe)(position, &mut description)?;
    *turns = description.turns_left();

    match is_described {
        true if !description.partial => Ok(description),
        _ if description.is_spent() => Err(NoPattern::because(
            "its loops have too many values to list; it may have about 2^20 moves",
        )),
        _ => Err(NoPattern::because(
            "a guard reads a value that is not a standard integer or a collection of them, or \
             cuts the takes into too many intervals",
        )),
    }
}

impl Regularity {
    /// `None` if the rules settle only past the heap `up_to`.
    fn of(
        subject: &Subject<'_>,
        heaps: &mut Sides,
        up_to: i128,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, NoPattern> {
        let sample = heaps
            .last
            .min(heaps.largest / 4)
            .min(SAMPLE_HEAP)
            .max(heaps.first);
        let mut turns = most_turns(meter);
        let mut found = Self::new(heaps.first, 1);

        let mut side = 0;
        'sides: while side < heaps.width() {
            // Only with remainders.
            if found.modulus * heaps.width() as i128 > MOST_CLASSES {
                let why = format!(
                    "the heap has too many remainders: {} or more",
                    found.modulus
                );
                return Err(NoPattern::because(why));
            }
            if sample - found.modulus + 1 < heaps.first || found.modulus > up_to + 1 {
                return Ok(None);
            }

            let mut if_stuck = None;
            for heap in sample - found.modulus + 1..=sample {
                let description = describe_side(subject, &heaps.position(heap, side), &mut turns)?;
                // Library only.
                meter.work(description.clauses.len() as u64 + 1, 0)?;

                // Some remainder is new, so the classes so far were too coarse.
                // Only with remainders.
                let modulus = description.modulus;
                // Only with remainders.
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
            // An overflow near the end of the type is no reason to deny that the game has a pattern.
            if found.horizon.ceiling <= heaps.last.min(heaps.largest / 4) {
                let heap = found.horizon.ceiling.max(heaps.first);
                return Err(NoPattern::because(format!(
                    "a rule may fail at heap {heap}"
                )));
            }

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
                let ends = heaps.follow(subject.game, heap, side, meter)?;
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
