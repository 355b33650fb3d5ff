//! The values of the heaps from 0 up, and their period once it is proven.

use super::domain::{Row, span};
use super::form::{ALWAYS, Form, Phase};
use super::proof::{Cycle, Hypotheses};
use super::sequence::{Batch, Sequence};
use crate::base::error::Error;
use crate::base::limits::{ADDRESSABLE, Meter, Path};
use crate::engine::interface::{MoveHints, Stretch};

/// A search for a period among this many heaps takes microseconds.
const FREE_SEARCH: usize = 1 << 12;
/// A longer one runs only if the fill has this many steps left for each heap that it would look at.
/// It spends some tens on each, and is repeated as the table grows.
const STEPS_PER_SEARCHED: u128 = 256;

/// What a fill is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The last heap, with a period as a way to it.
    Heap,
    Period,
}

pub(super) struct HeapTable<S> {
    pub form: Form,
    /// The form is complete for the heaps up to this.
    pub top: i128,
    pub hypotheses: Result<Hypotheses, &'static str>,
    pub values: S,
    pub cycle: Option<Cycle>,
    /// The work done so far.
    pub steps: u64,
    phase: Phase,
    /// The length at which a period was last looked for, and the length that there is room for.
    searched: usize,
    reserved: usize,
    /// The length at which to think of looking again.
    checkpoint: usize,
}

impl<S: Sequence> HeapTable<S> {
    /// `top` is `None` for a form that has every move.
    pub(super) fn new(form: Form, top: Option<i128>, values: S) -> Self {
        let hypotheses = if top.is_some() {
            Err("the set of takes grows with the heap")
        } else {
            Hypotheses::of(&form)
        };
        let top = top.map_or(form.last, |top| top - form.origin);
        let phase = Phase::default();
        Self {
            form,
            top,
            hypotheses,
            values,
            cycle: None,
            steps: 0,
            phase,
            searched: 0,
            reserved: 0,
            checkpoint: 64,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.values.bytes() + self.form.bytes()
    }

    /// The value of the user's `heap`, if the table or its period has it.
    #[inline]
    pub(super) fn get(&self, heap: i128) -> Option<S::Value> {
        let heap = heap - self.form.origin;
        let mut index = u64::try_from(heap).ok()?;
        if index >= self.values.len() as u64 {
            index = self
                .cycle
                .filter(|_| heap < self.form.ceiling)?
                .reduce(index);
        }
        Some(S::value(self.values.code(index as usize)))
    }

    /// The length of a table that ends with the user's `heap`, if the form holds that far.
    #[inline]
    pub(super) fn len_through(&self, heap: i128) -> Option<i128> {
        let len = heap - self.form.origin + 1;
        (1..=self.form.ceiling.min(self.top + 1))
            .contains(&len)
            .then_some(len)
    }

    pub(super) fn fits(&self, len: i128, meter: &Meter<'_>) -> bool {
        len - self.values.len() as i128 <= meter.positions_left().into()
            && self.has_room(len, meter)
    }

    pub(super) fn has_room(&self, len: i128, meter: &Meter<'_>) -> bool {
        let room = meter.room().saturating_sub(self.form.bytes());
        // A fill looks some way past its last heap, which must still fit a `usize`.
        len <= ADDRESSABLE as i128 && self.values.bytes_for(&self.form, len as u128) <= room as u128
    }

    /// Fills the first `len` heaps, unless a period is proven or the work passes `most_steps`
    /// before that.
    pub(super) fn advance(
        &mut self,
        len: usize,
        aim: Aim,
        most_steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        meter.took(Path::Heap);
        while self.values.len() < len && self.cycle.is_none() && self.steps < most_steps {
            let done = self.values.len();

            let checkpoint = self.checkpoint;
            if done >= checkpoint {
                // Geometric, so that all the searches cost a constant factor more than the last.
                self.checkpoint = done + done / 4 + 64;
                let left = (len - done) as u128 * u128::from(self.steps) / done as u128;
                if aim == Aim::Period
                    || done <= FREE_SEARCH
                    || left >= STEPS_PER_SEARCHED * done as u128
                {
                    self.search(meter);
                }
                continue;
            }
            if done >= self.reserved {
                // Room for later questions too, so that asking in order does not copy the table
                // each time.
                let ahead = meter.keep && self.has_room(checkpoint as i128, meter);
                self.reserved = if ahead {
                    checkpoint
                } else {
                    checkpoint.min(len)
                };
                if !self.has_room(self.reserved as i128, meter) {
                    self.reserved = 0;
                    return Err(meter.out_of_memory());
                }
                self.values
                    .reserve(&self.form, self.reserved)
                    .inspect_err(|_| self.reserved = 0)?;
            }

            if done as u64 >= self.phase.end {
                self.phase = self.form.phase(done as u64);
            }
            let allowed = meter.positions_left().clamp(1, 1 << 16);
            let end = self
                .phase
                .end
                .min(done as u64 + allowed)
                .min(len.min(self.reserved) as u64) as usize;
            let steps = self.values.fill(
                Batch {
                    form: &self.form,
                    phase: &self.phase,
                    end,
                },
                meter,
            )?;
            self.steps += steps;
            meter.count((self.values.len() - done) as u64, self.bytes())?;
            meter.work(steps / 64, self.bytes())?;
        }
        Ok(())
    }

    /// Looks for a period in the values so far.
    pub(super) fn search(&mut self, meter: &mut Meter<'_>) {
        if let Ok(hypotheses) = &self.hypotheses
            && self.cycle.is_none()
            && self.searched < self.values.len()
        {
            self.cycle = self.values.search(hypotheses);
        }
        if self.cycle.is_some() {
            meter.took(Path::Period);
        }
        self.searched = self.values.len();
    }

    /// What the form says about the moves of the user's `heap`.
    pub(super) fn move_hints(&self, heap: i128) -> Option<MoveHints> {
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
        let mut hints = MoveHints {
            moves: widths.max().unwrap_or(0),
            ..MoveHints::default()
        };
        let (Ok(hypotheses), Some(cycle)) = (self.hypotheses, self.cycle) else {
            return Some(hints);
        };

        if form.cuts.is_empty() && form.phase(ALWAYS - 1).ends.is_none() && hypotheses.reach > 0 {
            hints.line = (heap - hypotheses.from) / hypotheses.reach;
        }
        // Away from the ends of a loop's stretch of moves, what they leave repeats with the period.
        let width = hypotheses.needs(cycle) + 1;
        let mut stretches = Vec::new();
        for &(rule, ref polyhedron) in &form.loops {
            let rows: Vec<Row> = polyhedron.pinned([1, 0, 0, 0, -heap]).constraints();

            for slot in 0..2 {
                let Some((first, last)) = span(&rows, slot + 1) else {
                    continue;
                };
                let ends = [
                    (first, last.min(first + width)),
                    (first.max(last - width), last),
                ];
                stretches.extend(ends.map(|(first, last)| Stretch {
                    rule,
                    slot,
                    first,
                    last,
                }));
            }
        }

        hints.stretches = Some(stretches);
        Some(hints)
    }
}
