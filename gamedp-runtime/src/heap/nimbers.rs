//! The Grundy value of each heap, in the narrowest cells that hold them all.

use super::cut::{Cut, Small};
use super::form::{Form, Phase};
use super::occurrences::Occurrences;
use super::proof::{Cycle, Hypotheses};
use super::sequence::{Batch, Sequence};
use super::splits::Splits;
use crate::base::error::Error;
use crate::base::limits::{Meter, Path, refused};
use crate::base::pages::will_fill;
use crate::base::value::Nimber;

/// The table of a Grundy game.
pub enum Nimbers {
    /// Every value is below 2^8.
    // Only with bytes.
    Bytes(HeapCells<u8>),
    /// Every value is below 2^16.
    // Only with bytes.
    Halves(HeapCells<u16>),
    /// Any values.
    Words(HeapCells<u32>),
}

impl Default for Nimbers {
    fn default() -> Self {
        // Only with bytes. Otherwise `Self::Words(HeapCells::default())`
        Self::Bytes(HeapCells::default())
    }
}

#[derive(Default)]
pub struct HeapCells<T: Small> {
    values: Vec<T>,
    splits: Splits<T>,
    // Only with spans.
    windows: Vec<Occurrences>,
}

macro_rules! each {
    ($nimbers:expr, $cells:ident => $body:expr) => {
        match $nimbers {
            // Only with bytes.
            Nimbers::Bytes($cells) => $body,
            // Only with bytes.
            Nimbers::Halves($cells) => $body,
            Nimbers::Words($cells) => $body,
        }
    };
}

impl Sequence for Nimbers {
    type Value = Nimber;
    const ARE_NIMBERS: bool = true;

    #[inline]
    fn len(&self) -> usize {
        each!(self, cells => cells.values.len())
    }

    #[inline]
    fn code(&self, heap: usize) -> u32 {
        each!(self, cells => cells.values[heap].index() as u32)
    }

    #[inline]
    fn value(code: u32) -> Nimber {
        Nimber(code)
    }

    // Library only.
    fn bytes(&self) -> usize {
        each!(self, cells => {
            cells.values.capacity() * self.width()
                + cells.splits.bytes()
                + cells.windows.iter().map(Occurrences::bytes).sum::<usize>()
        })
    }

    fn bytes_for(&self, _: &Form, len: u128) -> u128 {
        // The list of rare heaps holds them in 32 bits.
        if len > u32::MAX.into() {
            u128::MAX
        } else {
            len * self.width() as u128
        }
    }

    fn reserve(&mut self, form: &Form, len: usize) -> Result<(), Error> {
        each!(self, cells => {
            // Only with spans.
            cells.windows.resize(form.spans.len(), Occurrences::default());
            cells.values.try_reserve_exact(len.saturating_sub(cells.values.len())).map_err(refused)?;
            // Library only.
            will_fill(&cells.values);
            Ok(())
        })
    }

    fn fill(&mut self, batch: Batch<'_>, meter: &mut Meter<'_>) -> Result<u64, Error> {
        let Batch { form, phase, end } = batch;
        let (steps, fits) = each!(self, cells => {
            // Only with sparse.
            if !phase.cuts.is_empty() {
                cells.splits.choose_mask(&cells.values, form.parity())?;
                // Library only.
                meter.took(if cells.splits.is_sparse() { Path::Sparse } else { Path::Splits });
            }
            // Library only. Otherwise `cells.extend(phase, end)?`
            meter.settings.cpu.vectorised(#[inline(always)] || cells.extend(phase, end))?
        });
        // Only with bytes.
        if !fits {
            // Library only.
            meter.hold(self.bytes().saturating_mul(3))?;
            // Library only.
            meter.took(Path::Widened);
            *self = match self {
                Self::Bytes(cells) => Self::Halves(cells.widened()?),
                Self::Halves(cells) => Self::Words(cells.widened()?),
                Self::Words(_) => return Err(meter.out_of_memory()),
            };
        }
        Ok(steps)
    }

    // Only with bytes.
    fn repeating(&self, hypotheses: &Hypotheses) -> Option<Cycle> {
        each!(self, cells => {
            hypotheses.proven_by(cells.values.len(), |heap| cells.values[heap].index() as u32)
        })
    }
}

impl Nimbers {
    fn width(&self) -> usize {
        match self {
            // Only with bytes.
            Self::Bytes(_) => 1,
            // Only with bytes.
            Self::Halves(_) => 2,
            Self::Words(_) => 4,
        }
    }
}

impl<T: Small> HeapCells<T> {
    // Only with bytes.
    fn widened<W: Small + From<T>>(&mut self) -> Result<HeapCells<W>, Error> {
        let mut values: Vec<W> = Vec::new();
        values
            .try_reserve_exact(self.values.capacity())
            .map_err(refused)?;
        // Library only.
        will_fill(&values);
        values.extend(self.values.iter().map(|&value| W::from(value)));
        Ok(HeapCells {
            splits: Splits::after(&values),
            values,
            // Only with spans.
            windows: std::mem::take(&mut self.windows),
        })
    }

    /// Adds heaps toward `end`. Gives the steps that it took, and whether every value fitted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn extend(&mut self, phase: &Phase, end: usize) -> Result<(u64, bool), Error> {
        let (values, splits) = (&mut self.values, &mut self.splits);
        // Only with spans.
        let windows = &mut self.windows;
        let mut steps = 0;
        // Only with sparse.
        let mut cuts = Vec::<Cut>::new();
        // Only with spans.
        let mut open = Vec::<usize>::new();
        // Only with sparse.
        let end = if phase.cuts.is_empty() {
            end
        } else {
            end.min(splits.next_review())
        };

        // To start afresh now and then takes a pass over all the values, which windows alone do not need.
        let has_marks = phase.ends.is_some() || !phase.takes.is_empty() || !phase.cuts.is_empty();
        splits.begin();

        while values.len() < end && steps < Batch::STEPS {
            let heap = values.len();
            let mut mex = 0;
            if phase.over.is_none() {
                if has_marks {
                    splits.begin();
                }
                if phase.ends.is_some() {
                    splits.mark(T::default());
                }
                splits.mark_takes(values, &phase.takes);

                // Only with spans.
                open.clear();
                // Only with spans.
                for (index, span) in &phase.spans {
                    if let Some(heaps) = span.at(heap) {
                        windows[*index].slide(heaps, |heap| values[heap].index());
                        mex = mex.max(windows[*index].mex());
                        open.push(*index);
                    }
                }
            }
            // One window alone has the mex already.
            // Only with spans.
            let has_marks = has_marks || open.len() > 1;
            if phase.over.is_none() && has_marks {
                // Only with sparse.
                cuts.clear();
                // Only with splits.
                for cut in &phase.cuts {
                    if let Some((first, last)) = cut.at(heap) {
                        let total = heap - cut.take as usize;
                        // Only with sparse. Otherwise `steps += (first..=last).map(|left| splits.mark(values[left] ^ values[total - left])).count() as u64;`
                        Cut::add(&mut cuts, total, (first, last));
                    }
                }
                // Only with spans. Otherwise `let elsewhere = |_| false;`
                let elsewhere =
                    |value: usize| open.iter().any(|&index| windows[index].contains(value));
                // Only with sparse. Otherwise `mex = splits.absent(mex, &elsewhere);`
                mex = splits.least_missing(values, &cuts, mex, elsewhere, &mut steps);
            }

            steps += 8 + phase.takes.len() as u64;
            let Some(value) = T::new(mex) else {
                return Ok((steps, false));
            };

            // Only with spans.
            if mex >= splits.bound() {
                windows
                    .iter_mut()
                    .try_for_each(|window| window.reserve((mex + 1).next_power_of_two()))?;
            }

            splits.push(heap, value)?;
            values.push(value);
        }
        Ok((steps, true))
    }
}
