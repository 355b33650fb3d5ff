//! What a description tells about the moves of a heap that has too many to list.

use super::domain::{Linear, extremes};
use super::form::ALWAYS;
use super::proof::Cycle;
use super::sequence::Sequence;
use super::table::HeapTable;
use crate::arith::int::Int;
use crate::arith::steps::Steps;

/// Facts about a position with many moves. The default claims nothing.
#[derive(Default)]
pub struct MoveHints {
    /// It has at least this many moves.
    pub(crate) moves: i128,
    /// Play from it lasts at least this long.
    pub(crate) line: i128,
}

/// The values `first..=last` of one loop of a move.
pub struct Stretch {
    /// The index of the entry of `moves`.
    pub rule: usize,
    /// Which of that entry's loops.
    pub slot: usize,
    /// The least.
    pub first: i128,
    /// The greatest.
    pub last: i128,
}

// Only with stretches.
impl<S: Sequence> HeapTable<S> {
    /// What the form says about the moves of the user's `heap`.
    // Library only.
    pub(crate) fn move_hints(&self, heap: i128) -> Option<MoveHints> {
        let form = &self.form;
        let heap = heap - form.origin;
        let index = u64::try_from(heap)
            .ok()
            .filter(|_| heap < form.ceiling && heap <= self.top)?;
        let choices = form
            .spans
            .iter()
            .chain(&form.cuts)
            .filter(|choice| (choice.first..=choice.last).contains(&index));
        let widths = choices.filter_map(|choice| {
            let lows = choice.rule.lows.iter();
            let highs = choice.rule.highs.iter();
            Some(highs.map(|edge| edge.far(heap)).min()? - lows.map(|edge| edge.far(heap)).max()?)
        });

        // The most that a move takes, if play ends only below the heap beside it.
        let is_bounded = self.cycle.is_some() && !self.bans.as_ref().is_some_and(|it| it.is_long());
        let pace = match (&self.closed, self.hypotheses) {
            (Some(interval), _) => Some((interval.reach(), interval.reach())),
            (_, Ok(it)) if is_bounded && it.reach > 0 => Some((it.reach, it.from)),
            _ => None,
        };
        let pace = pace.filter(|_| form.cuts.is_empty() && form.phase(ALWAYS - 1).ends.is_none());
        Some(MoveHints {
            moves: widths.max().unwrap_or(0),
            line: pace.map_or(0, |(most, end)| (heap - end) / most),
        })
    }

    /// The parts of the loops of the user's `heap` that hold its first move, and its first one to any outcome or to the
    /// nimber `value`, if a pattern tells them.
    pub(crate) fn stretches_at(&self, heap: i128, value: Option<i128>) -> Option<Vec<Stretch>> {
        let (form, heap) = (&self.form, heap - self.form.origin);
        (0..form.ceiling).contains(&heap).then_some(())?;
        let mut stretches = Vec::new();
        for &(rule, ref polyhedron, part) in &form.loops {
            let rows: Vec<Linear> = polyhedron.pinned([1, 0, 0, 0, -heap]).constraints();
            for slot in 0..2 {
                let Some((first, last)) = extremes(&rows, slot + 1) else {
                    continue;
                };
                let mut add = |first: i128, last: i128| {
                    stretches.push(Stretch {
                        rule,
                        slot,
                        first,
                        last,
                    })
                };
                // Only with intervals.
                if self.closed.is_some() || self.cycle?.step != 0 {
                    // Where one loop alone picks the heap, a value lies at few places of it.
                    if part[2 - slot] != 0 || part[1 + slot].abs() > 1 {
                        add(first, last);
                        continue;
                    }
                    let (base, sign) = (part[0] * heap + part[4], part[1 + slot]);
                    let ends = [base + sign * first, base + sign * last];
                    let targets = self.heaps_worth(value.unwrap_or(0), ends).into_iter();
                    let turns = targets.map(|target| (target - base) * sign);
                    turns
                        .chain(vec![first, last])
                        .for_each(|turn| add(turn, turn));
                    continue;
                }
                // Away from the ends of a loop's stretch of moves, what they leave repeats with the period.
                let width = self.hypotheses.ok()?.needs(self.cycle?) + 1;
                add(first, last.min(first + width));
                add(first.max(last - width), last);
            }
        }
        Some(stretches)
    }

    /// Some heaps, among which the first and the last between `ends` that are worth `value`, unless those are the ends.
    // Only with intervals.
    fn heaps_worth(&self, value: i128, ends: [i128; 2]) -> Vec<i128> {
        // Only with bans.
        if let (
            None,
            Some(Cycle {
                start,
                length,
                step,
            }),
        ) = (&self.closed, self.cycle)
        {
            let like = |heap: u64| {
                let rise = value - i128::from(self.values.code(heap as usize));
                let periods = if heap < start {
                    0
                } else {
                    rise / i128::from(step)
                };
                (periods >= 0 && periods * i128::from(step) == rise)
                    .then(|| i128::from(heap) + periods * i128::from(length))
            };
            return (0..start + length).filter_map(like).collect();
        }
        self.closed
            .as_ref()
            .map_or(Vec::new(), |interval| interval.borders(value, ends))
    }
}

/// Moves `steps` on to the next of the `stretches` of this loop, or else past its end.
pub(crate) fn skip_to_stretch<T: Int>(
    stretches: &[Stretch],
    (rule, slot): (usize, usize),
    steps: &mut Steps<T>,
    backward: bool,
) {
    let (first, last) = (steps.first(), steps.last());
    let is_ahead =
        |it: &&Stretch| (it.rule, it.slot) == (rule, slot) && it.first <= last && first <= it.last;
    let ahead = stretches.iter().filter(is_ahead);
    if backward {
        steps.at_most(ahead.map(|it| it.last).max().unwrap_or(i128::MIN));
    } else {
        steps.at_least(ahead.map(|it| it.first).min().unwrap_or(i128::MAX));
    }
}
