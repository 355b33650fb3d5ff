//! Estimating how much of a table play reaches.
//!
//! The scout lists the reachable positions in the reverse of the fill order. Every move leads to an
//! earlier cell, so a cell that it has passed without a visit is unreachable. It takes the cells
//! still ahead to be as thinly reached as those of its latest stretch.
//!
//! For example, take 100 or 300 from 10,000. The scout visits 10,000, 9,900, 9,800 and 9,700, and
//! then stands at 9,600. That is 4 positions in 400 cells, so it expects 96 more in the 9,600 ahead.

use super::any_game::{AnyGame, AnyVisitor};
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::goal::{Gain, Step};
use crate::rules::parts::Parts;
use crate::table::{Coordinates, Layout, Region};
use std::collections::BinaryHeap;

/// The cells that a table is taken to have when it is too large to have a region.
const VAST: f64 = u64::MAX as f64;
/// A density that falls below this share of itself in one stretch is thinning out. That of a band of
/// fixed width halves, where the table widens like a triangle.
const THINNING: f64 = 0.75;
/// A stretch of fewer levels may only have crossed a gap between two of them.
const FEWEST_LEVELS: u64 = 8;

/// What the scout expects of a search that looks at every move.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub positions: f64,
    /// The steps at each: one, and one for each move.
    pub steps_each: f64,
    /// The turns of the loops at each. One that a guard refuses is nothing beside a step, but a fill feels it.
    pub turns_each: f64,
    /// Whether it has seen them all.
    pub is_exact: bool,
}

/// Why there is no estimate.
pub(super) enum NoEstimate {
    /// One position has too many moves.
    Crowded,
    /// A rule failed, a move went against the order, or memory ran out.
    Blocked,
    /// The question was cancelled.
    Failed(Error),
}

#[derive(Clone)]
pub(super) struct Scout {
    axes: usize,
    region: Option<Region>,
    cells: f64,
    start: Coordinates,
    /// The position being visited, and between visits the next one.
    here: Coordinates,
    /// The targets that are yet to be visited, once for each move to them.
    ahead: BinaryHeap<Coordinates>,
    /// For each coordinate, the greatest common divisor of its distances from `start`.
    strides: [u64; 8],
    /// Up to `axes` of the adjacent cells to which `start` has a move.
    neighbours: Vec<Coordinates>,
    passed: f64,
    /// The share of the cells that it visited in its latest stretch.
    density: f64,
    positions: u64,
    steps: u64,
    turns: u64,
    /// The moves of `here` so far, and the most that a position may have.
    moves: u64,
    most_moves: u64,
    room: usize,
}

impl Scout {
    /// A scout at `start`, which gives up at a position with more than `most_moves`.
    pub(super) fn new(
        game: &dyn AnyGame,
        layout: &Layout,
        start: Coordinates,
        most_moves: u64,
    ) -> Self {
        let axes = game.axes();
        let region = Region::around(layout, &start[..axes]).ok();
        Self {
            axes,
            cells: region.as_ref().map_or(VAST, |region| region.cells() as f64),
            region,
            start,
            here: start,
            ahead: BinaryHeap::new(),
            strides: [0; 8],
            neighbours: Vec::new(),
            passed: 0.0,
            density: 0.0,
            positions: 0,
            steps: 0,
            turns: 0,
            moves: 0,
            most_moves,
            room: 0,
        }
    }

    /// The positions and moves that it has seen.
    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    pub(super) fn bytes(&self) -> usize {
        self.ahead.capacity() * size_of::<Coordinates>()
    }

    /// Whether the first position has a move to an adjacent cell for each coordinate.
    pub(super) fn starts_densely(&self) -> bool {
        self.neighbours.len() == self.axes
    }

    /// Visits at least one position, and more until it has taken `steps` in all. It must not go on
    /// after an exact estimate.
    pub(super) fn advance(
        &mut self,
        game: &dyn AnyGame,
        steps: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Estimate, NoEstimate> {
        let (from, before) = (self.here, self.positions);
        self.room = meter.room();
        loop {
            self.moves = 0;
            match game.expand(&{ self.here }, self, true) {
                Ok(()) => {}
                Err(_) if self.moves > self.most_moves => return Err(NoEstimate::Crowded),
                Err(_) => return Err(NoEstimate::Blocked),
            }
            self.positions += 1;
            self.steps += 1 + self.moves;
            meter
                .work(1 + self.moves, self.bytes())
                .map_err(NoEstimate::Failed)?;

            if !self.go_on() {
                return Ok(self.estimate(0.0, true));
            }
            if self.steps >= steps {
                return Ok(self.project(from, self.positions - before));
            }
        }
    }

    /// Goes to the next position, if there is one.
    fn go_on(&mut self) -> bool {
        while let Some(next) = self.ahead.pop() {
            if next != self.here {
                self.here = next;
                return true;
            }
        }
        false
    }

    /// The estimate after a stretch that began at `from` and had `visited` positions.
    fn project(&mut self, from: Coordinates, visited: u64) -> Estimate {
        let shared = (0..self.axes)
            .take_while(|&c| from[c] == self.here[c])
            .count();
        let stretch = match &self.region {
            Some(region) => region.cells_between(&self.here, &from) as f64,
            None if shared + 1 == self.axes => {
                from[self.axes - 1].abs_diff(self.here[self.axes - 1]) as f64
            }
            None => VAST,
        };
        self.passed += stretch;
        let density = visited as f64 / stretch.max(visited as f64);

        // A stretch within one row shows nothing of the rows that play skips, but the moves do.
        let skipped = self.strides[..shared].iter();
        let skipped: f64 = skipped.map(|&stride| stride.max(1) as f64).product();
        let left = (self.cells - self.passed).max(0.0);
        let mut more = left * density / skipped;

        // Where the levels grow and play does not, the positions per level are the better guide.
        let levels = from[0].abs_diff(self.here[0]);
        let is_thinning =
            self.axes > 1 && levels >= FEWEST_LEVELS && density < THINNING * self.density;
        self.density = density;
        if let Some(region) = self.region.as_ref().filter(|_| is_thinning) {
            let levels_left = self.here[0].abs_diff(region.low[0]) as f64 + 1.0;
            more = more.min(visited as f64 / levels as f64 * levels_left);
        }
        self.estimate(more, false)
    }

    fn estimate(&self, more: f64, is_exact: bool) -> Estimate {
        Estimate {
            positions: self.positions as f64 + more,
            steps_each: self.steps as f64 / self.positions as f64,
            turns_each: self.turns as f64 / self.positions as f64,
            is_exact,
        }
    }

    fn count_move(&mut self) -> Result<(), Stop> {
        self.moves += 1;
        if self.moves > self.most_moves {
            Err(Stop::ENOUGH)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn see(&mut self, target: Coordinates) -> Result<(), Stop> {
        let mut distance = 0;
        for c in 0..self.axes {
            let offset = target[c].wrapping_sub(self.start[c]).unsigned_abs();
            distance = distance.max(offset);
            if c + 1 < self.axes && self.strides[c] != 1 {
                self.strides[c] = gcd(offset, self.strides[c]);
            }
        }
        let is_neighbour = distance == 1 && self.positions == 0;
        if is_neighbour && !self.starts_densely() && !self.neighbours.contains(&target) {
            self.neighbours.push(target);
        }

        // While the list doubles, it takes three times its size.
        let is_full = self.ahead.len() == self.ahead.capacity();
        if target >= self.here
            || (is_full && (self.bytes() > self.room / 3 || self.ahead.try_reserve(1).is_err()))
        {
            return Err(Stop::UNKNOWN);
        }
        self.ahead.push(target);
        Ok(())
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl AnyVisitor for Scout {
    fn step(&mut self, _: usize, _: Gain, step: Step<Coordinates, Gain>) -> Result<(), Stop> {
        if let Step::Next(point) | Step::Again(point) = step {
            self.see(point)?;
        }
        self.count_move()
    }

    fn split(&mut self, _: usize, _: Gain, parts: &Parts<Coordinates>) -> Result<(), Stop> {
        for &part in parts.as_slice() {
            self.see(part)?;
        }
        self.count_move()
    }

    fn turn(&mut self) -> Result<(), Stop> {
        self.turns += 1;
        Ok(())
    }

    fn room(&self) -> usize {
        self.room.saturating_sub(self.bytes())
    }

    fn moved(&self) -> bool {
        self.moves > 0
    }
}
