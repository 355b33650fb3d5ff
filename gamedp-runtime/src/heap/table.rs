//! The values of the heaps from 0 up, and their period once it is proven.

use super::all_but::AllBut;
use super::form::{Form, Phase};
use super::interval::Interval;
use super::proof::{Cycle, Hypotheses};
use super::sequence::{Batch, Sequence};
use crate::base::error::Error;
use crate::base::limits::{ADDRESSABLE, Meter, Path};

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
    /// A period for its own sake.
    Repetition,
}

pub(crate) struct HeapTable<S> {
    pub form: Form,
    /// The form is complete for the heaps up to this.
    pub top: i128,
    pub hypotheses: Result<Hypotheses, &'static str>,
    pub values: S,
    pub cycle: Option<Cycle>,
    /// The work done so far.
    pub steps: u64,
    /// The closed form, if the takes are one interval. Then nothing is filled.
    // Only with intervals.
    pub(super) closed: Option<Interval>,
    /// The rest of the hypotheses, if they are those of the theorem on banned takes.
    // Only with bans.
    pub(super) bans: Option<AllBut>,
    phase: Phase,
    /// The length at which a period was last looked for, and the length that there is room for.
    searched: usize,
    reserved: usize,
    /// The length at which to think of looking again.
    checkpoint: usize,
}

impl<S: Sequence> HeapTable<S> {
    /// `top` is `None` for a form that has every move. With `has_patterns`, the theorems on long takes may apply.
    pub(super) fn new(form: Form, top: Option<i128>, values: S, has_patterns: bool) -> Self {
        let hypotheses = match top {
            // Only with periods.
            None => Hypotheses::of(&form),
            _ => Err("the set of takes grows with the heap"),
        };
        // Only with intervals.
        let is_open_to = has_patterns && top.is_none();
        // Only with intervals.
        let closed = (is_open_to && form.origin >= 0)
            .then(|| Interval::of(&form, S::ARE_NIMBERS))
            .flatten();
        // Only with bans.
        let (hypotheses, bans) =
            match (is_open_to && hypotheses.is_err()).then(|| AllBut::of(&form)) {
                Some(Ok(bans)) => (Ok(bans.hypotheses(S::ARE_NIMBERS)), Some(bans)),
                Some(Err(why)) => (Err(why), None),
                None => (hypotheses, None),
            };
        Self {
            top: top.map_or(form.last, |top| top - form.origin),
            form,
            hypotheses,
            values,
            cycle: None,
            steps: 0,
            // Only with intervals.
            closed,
            // Only with bans.
            bans,
            phase: Phase::default(),
            searched: 0,
            reserved: 0,
            checkpoint: 64,
        }
    }

    // Library only.
    pub(crate) fn bytes(&self) -> usize {
        self.values.bytes() + self.form.bytes()
    }

    /// The value of the user's `heap`, if the table or its pattern has it and its type holds it.
    #[inline]
    pub(crate) fn get(&self, heap: i128) -> Option<S::Value> {
        Some(S::value(u32::try_from(self.code_at(heap)?).ok()?))
    }

    /// The same as a number of any size.
    #[inline]
    pub(crate) fn code_at(&self, heap: i128) -> Option<i128> {
        let heap = heap - self.form.origin;
        let index = u64::try_from(heap).ok()?;
        if index < self.values.len() as u64 {
            return Some(self.values.code(index as usize).into());
        }
        (heap < self.form.ceiling).then_some(())?;
        // Only with intervals.
        if let Some(interval) = &self.closed {
            return Some(interval.code_of(heap));
        }
        let Cycle {
            start,
            length,
            step,
        } = self.cycle?;
        let (periods, past) = ((index - start) / length, (index - start) % length);
        Some(
            i128::from(self.values.code((start + past) as usize))
                + i128::from(periods) * i128::from(step),
        )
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
        // Library only. Otherwise `let room = meter.room();`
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
        // Library only.
        meter.took(Path::Heap);
        while self.values.len() < len && self.cycle.is_none() && self.steps < most_steps {
            let done = self.values.len();

            let checkpoint = self.checkpoint;
            if done >= checkpoint {
                // Geometric, so that all the searches cost a constant factor more than the last.
                self.checkpoint = done + done / 4 + 64;
                // Only with periods.
                let left = (len - done) as u128 * u128::from(self.steps) / done as u128;
                // Only with periods.
                if aim == Aim::Repetition
                    || done <= FREE_SEARCH
                    || left >= STEPS_PER_SEARCHED * done as u128
                {
                    self.seek_period(meter);
                }
                continue;
            }
            if done >= self.reserved {
                // Room for later questions too, so that asking in order does not copy the table
                // each time.
                let ahead = meter.keep && self.has_room(checkpoint as i128, meter);
                let room = if ahead {
                    checkpoint
                } else {
                    checkpoint.min(len)
                };
                if !self.has_room(room as i128, meter) {
                    return Err(meter.out_of_memory());
                }
                self.values.reserve(&self.form, room)?;
                self.reserved = room;
            }

            if done as u64 >= self.phase.end {
                self.phase = self.form.phase(done as u64);
            }
            // Library only.
            let allowed = meter.positions_left().clamp(1, 1 << 16);
            // Library only. Otherwise `let end = self.phase.end.min(len.min(self.reserved) as u64) as usize;`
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
            // Library only.
            meter.count((self.values.len() - done) as u64, self.bytes())?;
            // Library only.
            meter.work(steps / 64, self.bytes())?;
        }
        Ok(())
    }

    /// Looks for a period in the values so far.
    pub(super) fn seek_period(&mut self, meter: &mut Meter<'_>) {
        if self.cycle.is_none() && self.searched < self.values.len() {
            let hypotheses = self.hypotheses.ok();
            self.cycle = hypotheses.and_then(|it| self.values.repeating(&it));
            // Only with bans.
            if let (Some(bans), Some(cycle)) = (&self.bans, self.cycle) {
                let value = |heap: i128| self.values.code(heap as usize).into();
                let holds = bans.carries_over(self.values.len() as i128, cycle, &value);
                self.cycle = holds.then_some(cycle);
            }
        }
        // Library only.
        if self.cycle.is_some() {
            meter.took(Path::Period);
        }
        self.searched = self.values.len();
    }
}
