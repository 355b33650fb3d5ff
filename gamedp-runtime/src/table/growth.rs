//! Which cells to fill for a question, so that many questions cost a few tables at most.

use super::region::{Layout, Region, Unfit};
use super::shape::Shape;

/// Cells that nobody asked for are free up to this many, which cost about as much as starting a fill.
const FREE_CELLS: u128 = 256;

/// A fill that would answer a question.
pub(crate) struct Work {
    /// What the table covers afterwards.
    pub(crate) region: Region,
    pub(crate) shape: Shape,
    /// What has to be filled, in order.
    pub(crate) parts: Vec<Region>,
    /// Whether the cells that the table has stay.
    pub(crate) extends: bool,
    /// Whether later questions will want the table.
    pub(crate) is_kept: bool,
    /// Whether it reaches past the question, or keeps few levels on a guess. Then the first cell
    /// that fails ends it, and a more careful one follows.
    pub(crate) is_guess: bool,
}

/// What a table covers, and what its earlier fills have shown.
#[derive(Default)]
pub(crate) struct Planner {
    covered: Option<Region>,
    /// The cells of the tables that were dropped. So many may be spent on cells between questions.
    credit: u128,
    /// How many guesses have failed.
    wrong_guesses: u32,
}

impl Planner {
    /// The fill for `point`, given the `shape` of the table so far. A table that is not `kept` may
    /// roll. One is extended only where that `fits`.
    pub(crate) fn plan(
        &self,
        layout: &Layout,
        shape: &Shape,
        point: &[i64],
        kept: bool,
        fits: &dyn Fn(&Work) -> bool,
    ) -> Result<Work, Unfit> {
        let mut region = Region::around(layout, point)?;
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
            for &(region, is_guess, spare) in ways.iter().filter(|_| kept && is_near) {
                let Some(region) = region.cloned() else {
                    continue;
                };
                let (shape, parts) = (shape.grown(&region, spare), region.parts_beyond(old));
                let work = Work {
                    region,
                    shape,
                    parts,
                    extends: true,
                    is_kept: true,
                    is_guess,
                };
                if fits(&work) {
                    return Ok(work);
                }
            }
        }

        let reach = layout.reach.filter(|_| !kept);
        if reach.is_some() {
            // Later levels would push the answer out of the ring.
            region.high[0] = point[0];
        }
        let mut shape = Shape::of(&region);
        if let Some(reach) = reach {
            // A window that a few positions pass over has to catch up from older levels.
            shape.roll(
                reach
                    + (i128::from(layout.is_reach_guessed) << (3 + 4 * self.wrong_guesses.min(14))),
            );
        }
        let is_guess = layout.is_reach_guessed && shape.is_rolling();
        Ok(Work {
            parts: std::vec![region.clone()],
            region,
            shape,
            extends: false,
            is_kept: kept,
            is_guess,
        })
    }

    /// Takes note that `work` begins on a table of this `shape`.
    pub(crate) fn start(&mut self, work: &Work, shape: &Shape) {
        if !work.extends {
            self.forget(shape);
        }
    }

    /// Takes note that the table is dropped.
    pub(crate) fn forget(&mut self, shape: &Shape) {
        self.covered = None;
        self.credit += shape.count();
    }

    /// Takes note that `work` is done, or that failing cells have ended it. Returns whether another
    /// plan may do better.
    pub(crate) fn finish(&mut self, work: Work, is_complete: bool) -> bool {
        let was_wrong = work.is_guess && !is_complete;
        self.wrong_guesses += u32::from(was_wrong);
        if !was_wrong && work.is_kept {
            self.covered = Some(work.region);
        }
        was_wrong
    }
}
