//! The sliding windows of a table: one for each line that an interval of moves follows.
//!
//! A window is right for any sequence of intervals, and fast while their ends move one way. It holds
//! facts about positions, so it outlives the table that it read them from.

use super::best_window::BestWindow;
use super::cell::Stored;
use super::cells::Table;
use super::mex_window::{Change, MexWindow};
use super::monitor::Monitor;
use super::room::{Room, Scratch};
use crate::arith::formula::{check, combine};
use crate::base::fault::Stop;
use crate::base::limits::Path;
use crate::base::value::Nimber;
use crate::goal::Worth;
use crate::goal::fold::{Fold, Mex};

/// An interval that spans less than this is read cell by cell.
const SHORT: i64 = 16;

/// The lines of one direction, and how they come up during a fill.
pub struct Line<const D: usize> {
    /// From one target to the next.
    pub direction: [i64; D],
    /// The coordinate that numbers the cells of a line.
    pub pivot: usize,
    /// A line is wanted again after the last this many coordinates have gone through their values.
    pub live: usize,
}

/// The slots of one direction: `len` of them from `start` on, by the digits of a line's origin.
#[derive(Clone, Copy)]
struct Slots<const D: usize> {
    start: usize,
    len: usize,
    weights: [i64; D],
    /// Whether the lines are so short that a set of nimbers would have more words than they have cells.
    is_thin: bool,
}

/// The windows of all the lines. Two lines that share a slot only cost time.
pub struct Windows<W, const D: usize> {
    directions: Vec<Slots<D>>,
    /// Each window, with the origin of its line.
    slots: Vec<([i64; D], Option<W>)>,
    /// The slots that hold moves of the position being solved, where a mex needs them.
    open: Vec<usize>,
    room: Room,
}

impl<W, const D: usize> Default for Windows<W, D> {
    fn default() -> Self {
        let (directions, slots, open) = Default::default();
        Self {
            directions,
            slots,
            open,
            room: Room::default(),
        }
    }
}

impl<W, const D: usize> Scratch for Windows<W, D> {
    // Library only.
    fn bytes(&self) -> usize {
        self.room.used
    }
}

/// The ends of an interval, with room to add and subtract.
#[cfg_attr(not(debug_assertions), inline(always))]
fn as_places(first: i128, last: i128) -> Result<(i64, i64), Stop> {
    check(-1 << 60 < first && last < 1 << 60).map(|()| (first as i64, last as i64))
}

/// Passes on the failure of a window, unless the move's own loop can still tell the answer.
#[cold]
pub fn recover(stop: Stop) -> Result<(), Stop> {
    if stop.is_limit() { Err(stop) } else { Ok(()) }
}

impl<W, const D: usize> Windows<W, D> {
    /// Makes slots for the lines that are in use at once. A table that is kept may grow on any side,
    /// so there all of them are.
    pub fn prepare<V: Stored>(
        &mut self,
        lines: &[Line<D>],
        dp: &Table<V>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        // Library only.
        monitor.took(Path::Window);
        let lens = dp.shape.lens.map(|len| len as i64);
        let most =
            (monitor.room / 8 / lines.len() / std::mem::size_of::<([i64; D], Option<W>)>()).max(1);
        let mut start = 0;
        let mut slots_for = |line: &Line<D>| {
            let stride = line.direction[line.pivot].abs();
            let mut weights = [0; D];
            let mut len = stride;
            weights[line.pivot] = 1;
            for c in (0..D).rev().filter(|&c| c != line.pivot) {
                weights[c] = len;
                // A slanted line may enter the box from outside this coordinate's own range.
                let entries = lens[c]
                    + if monitor.is_kept {
                        line.direction[c].abs() * lens[line.pivot]
                    } else {
                        0
                    };
                if monitor.is_kept || c >= D - line.live {
                    len = len.saturating_mul(entries + 1);
                }
            }
            if !monitor.is_kept && line.pivot >= D - line.live {
                len = len.saturating_mul(lens[line.pivot] + 1);
            }
            let cells = |c: usize| lens[c] / line.direction[c].abs() + 1;
            let longest = (0..D).filter(|&c| line.direction[c] != 0).map(cells).min();
            let is_thin = longest.unwrap_or(0) < lens[..D].iter().sum::<i64>() / 256;
            let len = ((len as u64).min(most as u64) as usize).next_power_of_two();
            start += len;
            Slots {
                start: start - len,
                len,
                weights,
                is_thin,
            }
        };

        let directions: Vec<Slots<D>> = lines.iter().map(&mut slots_for).collect();
        let mut both = self.directions.iter().zip(&directions);
        if self.directions.is_empty()
            || both.any(|(old, new)| old.len < new.len || old.weights != new.weights)
        {
            *self = Self {
                directions,
                ..Self::default()
            };
            self.room.most = monitor.room;
            self.room
                .reserve(&mut self.slots, start)
                .ok_or_else(Stop::out_of_room)?;
            self.slots.resize_with(start, || ([0; D], None));
        }
        self.room.most = monitor.room;
        Ok(())
    }

    /// The slot of the line through `origin`, and whether it held another line.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn claim(&mut self, direction: usize, origin: [i128; D]) -> (usize, bool) {
        let Slots {
            start,
            len,
            weights,
            ..
        } = self.directions[direction];
        let origin = origin.map(|part| part as i64);
        let slot = start + (combine(&weights, origin) as usize & (len - 1));
        (
            slot,
            std::mem::replace(&mut self.slots[slot].0, origin) != origin,
        )
    }
}

impl<V: Worth, const D: usize> Windows<BestWindow<V>, D> {
    /// The best `worth` of the places `first..=last` on a line, if any of them has a move.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn best(
        &mut self,
        (direction, origin): (usize, [i128; D]),
        (first, last): (i128, i128),
        worth: impl Fn(i128) -> Result<Option<V>, Stop>,
    ) -> Result<Option<V>, Stop> {
        let (first, last) = as_places(first, last)?;
        if last - first < SHORT {
            let (mut best, mut has_move) = (V::WORST, false);
            for at in (first..last + 1).rev() {
                match worth(at.into())? {
                    Some(value) if value.is_unbeatable() => return Ok(Some(value)),
                    Some(value) => {
                        (best, has_move) = (if value.beats(best) { value } else { best }, true)
                    }
                    None => {}
                }
            }
            return Ok(has_move.then_some(best));
        }
        let (slot, is_new) = self.claim(direction, origin);
        let window = self.slots[slot].1.get_or_insert_with(BestWindow::new);
        if is_new {
            window.clear();
        }
        let best = window.best(first, last, |at| worth(at.into()).ok(), &mut self.room);
        best.ok_or_else(|| self.room.failure())
    }
}

impl<const D: usize> Windows<MexWindow, D> {
    /// Forgets the moves of the last position.
    #[inline]
    pub fn clear(&mut self) {
        self.open.clear();
    }

    /// Counts the nimbers at the places `first..=last` on a line among the moves, beside those `seen`.
    /// With none of those, it only makes their checks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cover(
        &mut self,
        (direction, origin): (usize, [i128; D]),
        (first, last): (i128, i128),
        worth: impl Fn(i128) -> Result<Option<Nimber>, Stop>,
        mut seen: Option<&mut Mex>,
        change: Change,
    ) -> Result<(), Stop> {
        let (first, last) = as_places(first, last)?;
        if last - first < SHORT || self.directions[direction].is_thin {
            for at in first..last + 1 {
                if let (Some(value), Some(seen)) = (worth(at.into())?, &mut seen) {
                    seen.add(value);
                }
            }
            return Ok(());
        }
        let (slot, is_new) = self.claim(direction, origin);
        let window = self.slots[slot].1.get_or_insert_with(MexWindow::new);
        if is_new {
            window.clear();
        }
        let covered = window.cover(
            first,
            last,
            |at| worth(at.into()).ok(),
            &mut self.room,
            change,
        );
        covered.ok_or_else(|| self.room.failure())?;
        self.open.extend(seen.map(|_| slot));
        Ok(())
    }

    /// The least nimber that is neither `seen` nor in an interval that was covered.
    #[inline]
    pub fn mex(&self, seen: &mut Mex) -> Nimber {
        let windows = self
            .open
            .iter()
            .filter_map(|&slot| self.slots[slot].1.as_ref());
        MexWindow::mex(windows, seen)
    }
}
