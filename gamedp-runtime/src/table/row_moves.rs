//! Moves that are the same throughout a row, whose cells differ only in which of them they have.
//!
//! One end of the row has them all. Each move is listed there once, with how far into the row it reaches.

use super::monitor::Monitor;
use super::room::Room;
use crate::arith::formula::check;
use crate::base::fault::Stop;
use crate::base::value::Gain;
use crate::goal::Worth;
use crate::goal::fold::Fold;
use std::ops::Range;

/// The moves of one row.
pub struct RowMoves<V> {
    /// The last coordinate of the cell that has them all, and the length of the row.
    end: i64,
    len: usize,
    /// For each distance from that cell, the best move that reaches so far. Where values are nimbers,
    /// `farthest` stands in, with one more than how far each reaches.
    best: Vec<Option<V>>,
    farthest: Vec<usize>,
    /// How far the move that is being listed reaches.
    reach: usize,
    room: Room,
    has_failed: bool,
    is_complete: bool,
}

impl<V: Worth> RowMoves<V> {
    /// For the cells `row`, of which the last or else the first has all the moves.
    pub fn new(row: Range<i64>, is_last: bool, monitor: &Monitor<'_>) -> Self {
        let mut room = Room::default();
        room.most = monitor.room / 4;
        let (end, len) = (
            if is_last { row.end - 1 } else { row.start },
            (row.end - row.start).max(0) as usize,
        );
        let mut best = Vec::new();
        let has_failed = len < 2 || V::NO_PARTS.is_none() && room.reserve(&mut best, len).is_none();
        best.resize(len.min(best.capacity()), None);
        Self {
            end,
            len,
            best,
            farthest: Vec::new(),
            reach: 0,
            room,
            has_failed,
            is_complete: false,
        }
    }

    /// The cell at which to list the moves.
    pub fn end(&self) -> Result<i64, Stop> {
        check(!self.has_failed).map(|()| self.end)
    }

    /// Takes note that the next move also exists in this many more cells.
    #[inline]
    pub fn reaches(&mut self, cells: i128) {
        self.reach = cells.clamp(0, self.len as i128 - 1) as usize;
    }

    /// Adds what that move yields. The rest of the moves always matter, since they may reach further.
    #[inline]
    pub fn add(&mut self, value: V) -> bool {
        if let Some(best) = self.best.get_mut(self.reach) {
            *best = Some(best.filter(|best| best.beats(value)).unwrap_or(value));
            return false;
        }
        let nimber = value.scores().mover as usize;
        self.has_failed |= self.room.reserve(&mut self.farthest, nimber + 1).is_none();
        if !self.has_failed {
            self.farthest.resize(self.farthest.len().max(nimber + 1), 0);
            self.farthest[nimber] = self.farthest[nimber].max(self.reach + 1);
        }
        false
    }

    /// Ends the list. Its result only gives the rules their usual type.
    pub fn finish(&mut self) -> V {
        for at in (1..self.best.len()).rev() {
            if let Some(further) = self.best[at] {
                self.reach = at - 1;
                self.add(further);
            }
        }
        self.is_complete = !self.has_failed;
        V::STUCK
    }

    /// Adds the moves of the cell `at` to `fold`, unless they could not be listed.
    #[inline]
    pub fn offer(&self, at: i64, fold: &mut impl Fold<V>) -> Result<(), Stop> {
        check(self.is_complete)?;
        let distance = at.abs_diff(self.end) as usize;
        if let Some(&Some(best)) = self.best.get(distance) {
            fold.add(best);
        }
        for nimber in (0..self.farthest.len()).filter(|&nimber| self.farthest[nimber] > distance) {
            fold.add(V::scored(Gain {
                mover: nimber as i64,
                opponent: 0,
            }));
        }
        Ok(())
    }
}
