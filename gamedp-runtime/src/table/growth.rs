//! Which cells to fill for a question, so that many questions cost a few tables at most.

use super::region::{Layout, Region, Unfit, dot};
use super::shape::Shape;
use crate::base::fault::Stop;
use std::slice::from_ref;

/// Cells that nobody asked for are free up to this many, which cost about as much as starting a fill.
const FREE_CELLS: u128 = 256;

/// The levels that a ring keeps beyond a guess, at first. A window reads a shorter interval cell by cell.
const MARGIN: i128 = 16;
/// A solver's first table rolls if it would otherwise have this many bytes. Where later questions need
/// the whole of it, that has cost one fill in the cache beside one in memory.
const LARGE_TABLE: u128 = 1 << 24;

/// A fill that would answer a question.
pub(crate) struct Work {
    /// What the table covers afterwards.
    pub(crate) region: Region,
    pub(crate) shape: Shape,
    /// If the cells that the table has stay, what has to be filled beside them, in order.
    pub(crate) added: Option<Vec<Region>>,
    /// Whether the table has wide cells, and the bytes of all of them.
    pub(crate) is_wide: bool,
    pub(crate) bytes: u128,
    /// Whether later questions may extend the table.
    pub(crate) is_kept: bool,
    /// Whether it reaches past the question, or rests on a guess at the order or the reach. Then the
    /// first cell that fails ends it, and a more careful one follows.
    pub(crate) is_guess: bool,
}

impl Work {
    /// What has to be filled, in order.
    #[inline]
    pub(crate) fn parts(&self) -> &[Region] {
        self.added.as_deref().unwrap_or(from_ref(&self.region))
    }
}

/// What a table covers, and what its earlier fills have shown.
#[derive(Default)]
pub(crate) struct Planner {
    // Only with solver.
    covered: Option<Region>,
    /// The cells of the tables that were dropped. So many may be spent on cells between questions.
    // Only with solver.
    credit: u128,
    /// How many guesses have failed.
    wrong_guesses: u32,
    /// Whether a value has not fitted a narrow cell.
    is_wide: bool,
    /// Whether any fill has ended.
    // Only with solver.
    has_filled: bool,
}

/// A question that the table cannot answer yet.
pub(crate) struct Request<'a> {
    pub(crate) layout: &'a Layout,
    pub(crate) point: &'a [i64],
    /// The shape of the table so far, and the bytes of its two kinds of cell.
    // Only with solver.
    pub(crate) shape: &'a Shape,
    pub(crate) cell_bytes: [usize; 2],
    /// Whether the limits allow an extension.
    // Only with solver.
    pub(crate) fits: &'a dyn Fn(&Work) -> bool,
}

impl Planner {
    /// The fill for a question after which none will come.
    pub(crate) fn plan_once(&self, request: &Request<'_>) -> Result<Work, Unfit> {
        Ok(self.afresh(request, self.region(request)?, false))
    }

    /// The fill for one of many questions, which extends the table where that pays.
    // Only with solver.
    pub(crate) fn plan_kept(&self, request: &Request<'_>) -> Result<Work, Unfit> {
        let Request { layout, shape, .. } = *request;
        let region = self.region(request)?;
        if let Some(old) = &self.covered {
            // A box around two tables may be far larger than the two.
            let joined = old.joined(&region, false).ok_or(Unfit::Barred)?;
            let both = shape.count().saturating_add(Shape::of(&region).count());
            let is_near = shape.grown(&joined, false).count() / 3
                <= both.saturating_add(self.credit + FREE_CELLS);

            // The user's code may not be ready for positions past the question.
            let may_guess = !layout.calls_user && self.wrong_guesses == 0;
            let ahead = old.joined(&region, true).filter(|_| may_guess);
            let ways = [
                (ahead.as_ref(), true, false),
                (Some(&joined), false, true),
                (Some(&joined), false, false),
            ];
            for &(region, is_guess, spare) in ways.iter().filter(|_| is_near) {
                let Some(region) = region.cloned() else {
                    continue;
                };
                let shape = shape.grown(&region, spare);
                let work = Work {
                    added: Some(region.parts_beyond(old)),
                    region,
                    shape,
                    is_wide: self.is_wide,
                    bytes: self.bytes(request, &shape),
                    is_kept: true,
                    is_guess: is_guess || layout.is_order_guessed,
                };
                if (request.fits)(&work) {
                    return Ok(work);
                }
            }
        }
        Ok(self.afresh(request, region, true))
    }

    fn region(&self, request: &Request<'_>) -> Result<Region, Unfit> {
        if request.layout.is_order_guessed && self.wrong_guesses > 0 {
            return Err(Unfit::Barred);
        }
        Region::around(request.layout, request.point)
    }

    fn bytes(&self, request: &Request<'_>, shape: &Shape) -> u128 {
        let each = request.cell_bytes[usize::from(self.is_wide)];
        shape.count().saturating_mul(each as u128)
    }

    /// A new table for `region`. It is `kept` if later questions will come.
    fn afresh(&self, request: &Request<'_>, mut region: Region, kept: bool) -> Work {
        let Request { layout, point, .. } = *request;
        if !kept {
            region.high[0] = point[0];
        }
        let mut shape = Shape::of(&region);
        // Only with solver. Otherwise `let is_large = false;`
        let is_large = !self.has_filled && self.bytes(request, &shape) >= LARGE_TABLE;
        if let Some(reach) = layout.reach.filter(|_| !kept || is_large) {
            // A window that a few positions pass over has to catch up from older levels.
            let is_exact =
                !layout.is_reach_guessed || (layout.has_running && self.wrong_guesses == 0);
            let margin = if is_exact {
                0
            } else {
                MARGIN << (4 * self.wrong_guesses.min(14))
            };
            shape.roll(reach + margin);
        }
        let is_kept = kept && !shape.is_rolling();
        if !is_kept {
            // Later levels would push the answer out of a ring.
            region.high[0] = point[0];
            region.parity = Some(dot(layout.parity, point) & 1);
        }
        Work {
            region,
            shape,
            added: None,
            is_wide: self.is_wide,
            bytes: self.bytes(request, &shape),
            is_kept,
            is_guess: layout.is_order_guessed || (layout.is_reach_guessed && shape.is_rolling()),
        }
    }

    /// Takes note that `work` begins on a table of this `shape`.
    // Only with solver.
    pub(crate) fn start(&mut self, layout: &Layout, work: &Work, shape: &Shape) {
        if work.added.is_none() {
            self.forget(shape);
        } else if layout.has_running {
            self.covered = None;
        }
    }

    /// Takes note that the table is dropped.
    // Only with solver.
    pub(crate) fn forget(&mut self, shape: &Shape) {
        self.covered = None;
        self.credit += shape.count();
    }

    /// Takes note that `work` is done, or why it has stopped. Returns whether another plan may do better.
    pub(crate) fn finish(&mut self, work: Work, filled: Result<(), Stop>) -> bool {
        if !self.is_wide && filled.as_ref().err() == Some(&Stop::TOO_NARROW) {
            self.is_wide = true;
            // Only with solver.
            self.covered = None;
            return true;
        }
        let was_wrong = work.is_guess && filled.is_err();
        self.wrong_guesses += u32::from(was_wrong);
        // Only with solver.
        self.has_filled |= !was_wrong;
        // Only with solver.
        if !was_wrong && work.is_kept {
            self.covered = Some(work.region);
        }
        was_wrong
    }
}
