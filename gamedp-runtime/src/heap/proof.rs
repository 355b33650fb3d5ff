//! Proving that the values of a one-heap game repeat for ever. `docs/impartial-games.md` states the
//! theorems.
//!
//! For example, with the takes 1, 3 and 4 a value depends only on the four before it:
//!
//! ```text
//! heap    0 1 2 3 4 5 6 7 8 9 10
//! value   0 1 0 1 2 3 2 0 1 0 1
//!         -------       -------
//! ```
//!
//! The last four values also appear 7 heaps earlier. So heap 11 has the value of heap 4, and so on
//! for ever: eleven values prove the period 7. A split can leave any smaller heaps, so with splits
//! the part that repeats has to be about half of the table.

use super::choice::{Choice, Slope};
use super::form::{ALWAYS, During, Form};

/// The numbers that the theorems need from the rules.
#[derive(Clone, Copy, Default)]
pub struct Hypotheses {
    /// From this heap on, every heap has the same rules.
    pub from: i128,
    /// No move that leaves one large heap shrinks it by more.
    pub reach: i128,
    /// For moves that leave any two heaps: the most that they take, and a size that each heap is
    /// allowed to have.
    pub splits: Option<(i128, i128)>,
    /// Whether the values may repeat with a step.
    // Only with bans.
    pub rises: bool,
}

/// A proven period of the table: from `start` on, a heap is worth `step` more than the one `length` before it.
#[derive(Clone, Copy)]
pub struct Cycle {
    pub start: u64,
    pub length: u64,
    pub step: i64,
}

pub(super) const UNBOUNDED: &str = "a move can take more as the heap grows";
const GUARDED: &str =
    "a guard ties the two heaps of a split to each other, or to the heap that is split";

impl Hypotheses {
    /// Why no theorem applies, otherwise.
    pub(super) fn of(form: &Form) -> Result<Self, &'static str> {
        let mut hypotheses = Self::default();
        hypotheses.lasting(&form.fixed);
        hypotheses.reach = hypotheses
            .lasting(&form.takes)
            .iter()
            .map(|take| take.amount)
            .max()
            .unwrap_or(0)
            .into();
        hypotheses.from = hypotheses.from.max(hypotheses.reach);

        // Only with spans.
        for span in hypotheses.lasting(&form.spans) {
            let (low, high) = hypotheses.edges(span);
            if low.slope != low.divisor || high.slope != high.divisor {
                return Err(UNBOUNDED);
            }

            hypotheses.reach = hypotheses.reach.max(-i128::from(low.offset));
        }
        // Each is the take of a split, and the least part from which it allows every part up to the
        // middle or not.
        // Only with splits.
        let mut halves: Vec<(i128, i128, bool)> = Vec::new();
        // Only with splits.
        for cut in hypotheses.lasting(&form.cuts) {
            let (mut low, mut high) = hypotheses.edges(cut);
            if low.slope != 0 {
                (low, high) = (mirrored(high, cut.take), mirrored(low, cut.take));
            }

            let take = i128::from(cut.take);
            let least = low.far(0);
            let offset = i128::from(high.offset);
            let (largest, whole) = match (low.slope, high.slope, high.divisor) {
                (0, 0, _) => {
                    hypotheses.reach = hypotheses.reach.max(take + high.far(0));
                    continue;
                }
                (0, 1, 1) => (least.max(-offset - take), true),
                (0, 1, 2) => (least, offset + take >= 0),
                _ => return Err(GUARDED),
            };

            hypotheses.from = hypotheses
                .from
                .max(take + 2 * least + (offset + take).max(0));
            let (most, size) = hypotheses.splits.unwrap_or((0, 1));
            hypotheses.splits = Some((most.max(take), size.max(largest)));
            halves.push((take, least, whole));
        }

        // Only with splits.
        let covered = |&(take, least, _): &(i128, i128, bool)| {
            halves
                .iter()
                .any(|&(other, from, whole)| whole && other == take && from <= least)
        };

        // Only with splits.
        if !halves.iter().all(|half| half.2 || covered(half)) {
            return Err(GUARDED);
        }
        Ok(hypotheses)
    }

    /// The rules that never end. Moves `from` past the start of those and the end of the others.
    pub(super) fn lasting<'r, T>(&mut self, rules: &'r [During<T>]) -> Vec<&'r T> {
        for during in rules {
            self.from = self.from.max(
                if during.last == ALWAYS {
                    during.first
                } else {
                    during.last + 1
                }
                .into(),
            );
        }
        rules
            .iter()
            .filter(|during| during.last == ALWAYS)
            .map(|during| &during.rule)
            .collect()
    }

    /// The two edges that decide for large heaps. Moves `from` to where they do.
    pub(super) fn edges(&mut self, choice: &Choice) -> (Slope, Slope) {
        // How fast `a` outgrows `b`, and how far ahead it starts.
        let lead = |a: Slope, b: Slope, sign: i128| {
            let cross = |of_a: i64, of_b: i64| {
                sign * (i128::from(of_a) * i128::from(b.divisor)
                    - i128::from(of_b) * i128::from(a.divisor))
            };
            (cross(a.slope, b.slope), cross(a.offset, b.offset))
        };
        let [low, high] = [(&choice.lows, 1), (&choice.highs, -1)].map(|(edges, sign)| {
            let best = edges.iter().fold(edges[0], |best, &edge| {
                if lead(edge, best, sign) > (0, 0) {
                    edge
                } else {
                    best
                }
            });
            for (gain, start) in edges
                .iter()
                .map(|&other| lead(best, other, sign))
                .filter(|lead| lead.0 > 0)
            {
                self.from = self.from.max(-start.div_euclid(gain));
            }
            best
        });
        (low, high)
    }

    /// The number of values that prove `cycle`.
    pub(super) fn needs(&self, cycle: Cycle) -> i128 {
        let start = i128::from(cycle.start);
        let length = i128::from(cycle.length);
        let split = self
            .splits
            .map_or(0, |(take, size)| 2 * start.max(size) + length + take);
        length + self.from.max(start + self.reach).max(split)
    }

    /// The period that the first `len` values prove, if any. One with a step is a period of their differences.
    #[inline]
    pub(super) fn proven_by(&self, len: usize, value: impl Fn(usize) -> u32) -> Option<Cycle> {
        // Only with bans.
        if self.rises {
            let shorter = Self {
                from: self.from - 1,
                reach: self.reach - 1,
                ..*self
            };
            let cycle = shorter.repeat_in(len.checked_sub(1)?, |at| {
                value(at + 1).wrapping_sub(value(at))
            })?;
            let step =
                i64::from(value(len - 1)) - i64::from(value(len - 1 - cycle.length as usize));
            return Some(Cycle { step, ..cycle });
        }
        self.repeat_in(len, value)
    }

    /// The same with no step, in linear time.
    ///
    /// Both theorems ask that the last so many values also appear earlier, so this is a search for
    /// a substring.
    #[inline]
    fn repeat_in(&self, len: usize, value: impl Fn(usize) -> u32) -> Option<Cycle> {
        const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
        let width = self
            .splits
            .map_or(0, |(take, _)| (len as i128 + take + 1) / 2)
            .max(self.reach);
        let width = usize::try_from(width).ok().filter(|&width| width < len)?;

        // A rolling hash of `width` values slides back from the end (Rabin and Karp).
        let push = |hash: u64, at: usize| hash.wrapping_mul(BASE).wrapping_add(value(at).into());
        let wanted = (len - width..len).rev().fold(0, push);
        let mut hash = wanted;
        let oldest = BASE.wrapping_pow(u32::try_from(width).ok()?);
        for length in 1..=len - width {
            hash = push(hash, len - width - length)
                .wrapping_sub(oldest.wrapping_mul(value(len - length).into()));
            if hash == wanted {
                // The values decide, and show how early the repetition starts.
                let differs = (0..len - length)
                    .rev()
                    .find(|&at| value(at) != value(at + length));
                let start = differs.map_or(0, |at| at + 1);
                if start + length + width <= len {
                    let cycle = Cycle {
                        start: start as u64,
                        length: length as u64,
                        step: 0,
                    };
                    return (self.needs(cycle) <= len as i128).then_some(cycle);
                }
            }
        }
        None
    }
}

/// The same edge, for the other heap of a split.
fn mirrored(
    Slope {
        slope,
        offset,
        divisor,
    }: Slope,
    take: u64,
) -> Slope {
    let offset = i128::from(divisor) * (1 - i128::from(take)) - 1 - i128::from(offset);
    Slope {
        slope: divisor - slope,
        offset: offset.clamp(-1 << 62, 1 << 62) as i64,
        divisor,
    }
}

impl Cycle {
    /// The period that takes the fewest values to prove.
    pub(super) const SHORTEST: Self = Self {
        start: 0,
        length: 1,
        step: 0,
    };
}
