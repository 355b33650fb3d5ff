//! The theorem for a game that may take any amount outside a finite set.
//!
//! With `t` the largest ban, a heap sees some of the `t` before it, and a set of older values that
//! gains one heap at each step. Once both the `t` values and the set repeat with a step, they do
//! so for ever.

use super::rows::Repeat;
use crate::engine::heap::form::{ALWAYS, Form};
use crate::engine::heap::proof::Hypotheses;

pub(super) struct AllBut {
    /// From this heap on, every heap has the same rules.
    pub from: i128,
    /// Every larger take is allowed, or none is.
    pub reach: i128,
    /// The least heap that such a take may leave, if they are allowed.
    pub floor: Option<i128>,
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

    /// Whether only takes from a finite set are left for large heaps.
    pub(super) fn is_finite(&self) -> bool {
        self.floor.is_none() && self.fixed.is_empty() && !self.ends
    }

    /// Whether the older values of `heap` are those of the heap a period before, raised by the
    /// step, with the values below the step.
    pub(super) fn carries_over(
        &self,
        heap: i128,
        repeat: Repeat,
        value: &dyn Fn(i128) -> i64,
    ) -> bool {
        // For each value from -1 up, whether it is among them. That is far smaller than the rows.
        let older = |heap: i128| {
            let long = self.floor.map(|floor| (floor, heap - self.reach - 1));
            let heaps = self.fixed.iter().copied().chain(long);
            let values = heaps.flat_map(|(first, last)| first..=last).map(value);

            let mut present: Vec<bool> = Vec::new();
            // An ending is worth the same at every heap, which matters only beside a step.
            for value in values.chain((self.ends && repeat.step != 0).then_some(0)) {
                let at = (value + 1) as usize;
                present.resize(present.len().max(at + 1), false);
                present[at] = true;
            }
            (-1..)
                .zip(present)
                .filter_map(|(value, is_present)| is_present.then_some(value))
        };

        let raised = older(heap - repeat.length as i128).map(|value| value + repeat.step);
        repeat.step >= 0 && (0..repeat.step).chain(raised).eq(older(heap))
    }
}
