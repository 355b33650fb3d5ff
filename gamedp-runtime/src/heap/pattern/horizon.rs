//! The heap from which the moves of a description stay the same, apart from a shift.
//!
//! For example, `for k in 1..=3 if 2 * k <= n => n - k` has the constraints `1 <= k <= 3` and
//! `n - 2k >= 0`. The first leave a box for `k`, and the last holds in all of it from heap 6 on.

use crate::heap::description::{Clause, Description, Effect};
use crate::heap::domain::{BEYOND, Linear, Polyhedron, gcd};
use crate::heap::proof::UNBOUNDED;

/// What the descriptions of a game have in common.
pub(super) struct Horizon {
    /// From this heap on, no rule starts or stops to apply.
    pub from: i128,
    /// The most that a move takes there.
    pub reach: i128,
    /// A number that divides all such takes, or 0 if none takes anything.
    pub stride: i128,
    /// From this heap on, a rule may fail for good.
    pub ceiling: i128,
    /// Whether a move there leaves a fixed heap.
    pub anchored: bool,
}

impl Horizon {
    pub(super) fn new(first: i128) -> Self {
        Self {
            from: first,
            reach: 0,
            stride: 0,
            ceiling: BEYOND,
            anchored: false,
        }
    }

    /// Takes in one description. Gives what is in the way if a position with no moves is met.
    pub(super) fn add(
        &mut self,
        description: &Description,
    ) -> Result<Option<&'static str>, &'static str> {
        let last = description.positions.1;
        let faults = &description.faults;
        let lasting = faults.iter().filter(|heaps| heaps.1 >= last);
        let ceiling = lasting.map(|heaps| heaps.0).min().unwrap_or(BEYOND);
        self.ceiling = self.ceiling.min(ceiling);

        // A fault that passes is met by the rows, if it is real.
        for heaps in faults.iter().filter(|heaps| heaps.0 < ceiling) {
            self.start_at(heaps.1 + 1);
        }

        let top = last.min(ceiling - 1);
        let mut if_stuck = None;
        for Clause {
            polyhedron, effect, ..
        } in &description.clauses
        {
            let mut polyhedron = polyhedron.clone();
            polyhedron.last = polyhedron.last.min(top);
            match (polyhedron.heaps(), *effect) {
                (None, _) => {}
                (Some((_, last)), _) if last < top => self.start_at(last + 1),
                (_, Effect::Varies(why, true)) => if_stuck = Some(why),
                (_, Effect::Varies(why, false)) => return Err(why),
                _ => self.add_lasting(&polyhedron, effect.parts().next(), top)?,
            }
        }
        Ok(if_stuck)
    }

    fn start_at(&mut self, heap: i128) {
        self.from = self.from.max(heap);
    }

    /// A clause that goes on to the heap `top`, and leaves the heap `part` if any.
    fn add_lasting(
        &mut self,
        polyhedron: &Polyhedron,
        part: Option<Linear>,
        top: i128,
    ) -> Result<(), &'static str> {
        self.start_at(polyhedron.first);

        // Where a loop names the heap that is left, its variable grows with the heap.
        let shifts = match part {
            Some([0, a, b, ..]) => [a, b],
            _ => [0, 0],
        };
        let slope = |row: &Linear| row[0] + row[1] * shifts[0] + row[2] * shifts[1];

        match part {
            None => {}
            Some([0, 0, 0, _, fixed]) => {
                self.anchored = true;
                self.start_at(fixed + 1);
            }
            Some(part) if slope(&part) == 1 => {
                let taken = [1 - part[0], -part[1], -part[2], 0, -part[4]];
                let (least, most) = polyhedron.range_of(taken).unwrap_or_default();
                if least < 0 {
                    return Err("a move can add to the heap");
                }
                self.reach = self.reach.max(most);
                self.stride = gcd(self.stride, if least == most { most } else { 1 });
            }
            Some(_) => return Err(UNBOUNDED),
        }

        // The box of the loops' variables, each less its shift.
        let sides = [[-shifts[0], 1, 0, 0, 0], [-shifts[1], 0, 1, 0, 0]];
        let sides = sides.map(|side| polyhedron.range_of(side).unwrap_or_default());
        for row in &polyhedron.rows {
            let least =
                |slot: usize| (row[slot + 1] * sides[slot].0).min(row[slot + 1] * sides[slot].1);
            let rest = least(0) + least(1) + row[4];
            match slope(row) {
                0 => {}
                slope @ 1.. => self.start_at(-rest.div_euclid(slope)),
                slope if slope * top + rest >= 0 => {}
                _ => self.start_at(top + 1),
            }
        }
        Ok(())
    }
}
