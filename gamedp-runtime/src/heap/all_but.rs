//! The theorem for a game that may take any amount outside a finite set.
//!
//! With `t` the largest ban, a heap sees some of the `t` before it, and a set of older values that
//! gains one heap at each step. Once both the `t` values and the set repeat with a step, they do
//! so for ever.

use super::form::{ALWAYS, Form};
use super::proof::{Cycle, Hypotheses};

pub(super) struct AllBut {
    /// From this heap on, every heap has the same rules.
    from: i128,
    /// Every larger take is allowed, or none is.
    reach: i128,
    /// The least heap that such a take may leave, if they are allowed.
    floor: Option<i128>,
    /// The first and the last of some heaps that any large heap may move to.
    fixed: Vec<(i128, i128)>,
    /// Whether a move ends the game.
    ends: bool,
}

impl AllBut {
    /// Why the theorem does not apply, otherwise.
    pub(super) fn of(form: &Form) -> Result<Self, &'static str> {
        let mut hypotheses = Hypotheses::default();
        hypotheses.lasting(&form.fixed);
        let takes = hypotheses.lasting(&form.takes);
        let mut reach = takes
            .iter()
            .map(|take| take.amount.into())
            .max()
            .unwrap_or(0);

        let mut floor = None;
        let mut fixed = Vec::new();
        let mut highest = 0;
        for span in hypotheses.lasting(&form.spans) {
            let (low, high) = hypotheses.edges(span);
            if low.slope == low.divisor && high.slope == high.divisor {
                reach = reach.max(-i128::from(low.offset));
                continue;
            }
            if span.again {
                return Err("a move that takes without bound keeps the turn");
            }
            match (low.slope, high.slope, high.divisor) {
                (0, 0, _) => {
                    fixed.push((low.far(0), high.far(0)));
                    highest = highest.max(high.far(0) + 1);
                }
                (0, 1, 1) => {
                    reach = reach.max(-i128::from(high.offset) - 1);
                    floor = Some(low.far(0).min(floor.unwrap_or(i128::MAX)));
                    highest = highest.max(low.far(0));
                }
                _ => return Err("a take is bounded by a share of the heap"),
            }
        }

        Ok(Self {
            from: hypotheses.from.max(highest + reach),
            reach,
            floor,
            fixed,
            ends: form.phase(ALWAYS - 1).ends.is_some(),
        })
    }

    /// How many heaps have to repeat, and from where. With `are_nimbers` they may do so with a step.
    pub(super) fn hypotheses(&self, are_nimbers: bool) -> Hypotheses {
        let is_long = self.floor.is_some();
        Hypotheses {
            from: self.from,
            reach: if is_long {
                2 * self.reach + 1
            } else {
                self.reach.max(1)
            },
            splits: None,
            // Only with bans.
            rises: is_long && are_nimbers,
        }
    }

    /// Whether a move can take without bound.
    // Library only.
    pub(super) fn is_long(&self) -> bool {
        self.floor.is_some() || !self.fixed.is_empty()
    }

    /// Whether the older values of `heap` are those of the heap a period before, raised by the
    /// step, with the values below the step.
    pub(super) fn carries_over(
        &self,
        heap: i128,
        cycle: Cycle,
        value: &dyn Fn(i128) -> i64,
    ) -> bool {
        // For each value, whether it is among them. That is far smaller than the table.
        let older = |heap: i128| {
            let long = self.floor.map(|floor| (floor, heap - self.reach - 1));
            let heaps = self.fixed.iter().copied().chain(long);
            let values = heaps.flat_map(|(first, last)| first..=last).map(value);

            let mut present: Vec<bool> = Vec::new();
            // An ending is worth the same at every heap, which matters only beside a step.
            for value in values.chain((self.ends && cycle.step != 0).then_some(0)) {
                present.resize(present.len().max(value as usize + 1), false);
                present[value as usize] = true;
            }
            (0..)
                .zip(present)
                .filter_map(|(value, is_present)| is_present.then_some(value))
        };

        let raised = older(heap - i128::from(cycle.length)).map(|value| value + cycle.step);
        cycle.step >= 0 && (0..cycle.step).chain(raised).eq(older(heap))
    }
}
