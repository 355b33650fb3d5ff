//! The windows of a table: one for each line that an interval of moves follows.

use super::lattice::WindowLine;
use super::region::Region;
use crate::goal::Goal;
use crate::goal::fold::Window;
use crate::store::rows::Point;

pub(super) struct Slot<A: Goal, const D: usize> {
    origin: Point<D>,
    pub window: A::Window,
}

/// One interval's part of the slots. With none, its cells are read one by one.
#[derive(Clone, Copy, Default)]
struct Part {
    start: usize,
    len: usize,
    radix: i64,
}

/// Direct-mapped: lines that share a slot only cost time. A window holds facts about positions, so
/// it outlives tables.
pub(super) struct Lines<A: Goal, const D: usize> {
    parts: Vec<Part>,
    pub slots: Vec<Slot<A, D>>,
    pub bytes: usize,
    is_used: bool,
}

impl<A: Goal, const D: usize> Default for Lines<A, D> {
    #[inline]
    fn default() -> Self {
        Self {
            parts: Vec::new(),
            slots: Vec::new(),
            bytes: 0,
            is_used: false,
        }
    }
}

impl<A: Goal, const D: usize> Lines<A, D> {
    /// Makes slots for a fill of `region`, in at most `room` bytes. A table that is kept may grow
    /// on any side, and so gets a slot for every line.
    pub(super) fn prepare(
        &mut self,
        lines: &[WindowLine<D>],
        region: &Region<D>,
        keep: bool,
        room: usize,
    ) {
        let side = |c: usize| region.volume(c..c + 1) + 1;
        let most = (room / (2 * lines.len() * size_of::<Slot<A, D>>())).max(1);
        let wanted = |line: &WindowLine<D>| {
            if A::Window::DEFERRED && region.is_thin(line.direction) {
                return Part::default();
            }

            let sides = (0..D).filter(|&c| {
                if keep {
                    c != line.pivot
                } else {
                    c >= D - line.live
                }
            });
            let stride = line
                .direction
                .iter()
                .map(|step| step.unsigned_abs())
                .max()
                .unwrap_or(0);
            let slanted = keep && line.direction.iter().filter(|&&step| step != 0).count() > 1;
            let extra = if slanted { side(line.pivot) } else { 0 };
            let len = sides.clone().fold(stride.into(), |len: u128, c| {
                len.saturating_mul(side(c) + extra)
            });
            let len = len.min(region.volume(0..D)).clamp(1, most as u128) as usize;
            Part {
                start: 0,
                len: len.next_power_of_two(),
                radix: (sides.map(side).max().unwrap_or(0) + extra) as i64 | 1,
            }
        };

        if !self.parts.is_empty()
            && lines
                .iter()
                .zip(&self.parts)
                .all(|(line, part)| wanted(line).len <= part.len)
        {
            return;
        }

        *self = Self::default();
        for line in lines {
            let part = Part {
                start: self.slots.len(),
                ..wanted(line)
            };

            if self.slots.try_reserve_exact(part.len).is_err() {
                // Without windows, the cells are read one by one.
                *self = Self::default();
                return;
            }

            self.slots.resize_with(part.start + part.len, || Slot {
                origin: [0; D],
                window: A::Window::default(),
            });
            self.parts.push(part);
        }
        self.bytes = size_of_val(&self.slots[..]);
    }

    /// Whether any interval has had a window.
    pub(super) fn is_used(&self) -> bool {
        self.is_used
    }

    /// The slot and the window of the line through `origin` for the interval with this index, cleared if
    /// it held another line; and the count of bytes for the window to add to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn claim(
        &mut self,
        index: usize,
        line: &WindowLine<D>,
        origin: Point<D>,
    ) -> Option<(usize, &mut A::Window, &mut usize)> {
        // With one variable and steps of one there is a single line, whose origin is 0 and which is
        // never thin.
        let single = D == 1 && line.direction[0].abs() == 1;
        let at = if single && index == 0 {
            0
        } else {
            self.place(index, line, origin)?
        };
        let slot = self.slots.get_mut(at)?;
        self.is_used = true;
        if !single && slot.origin != origin {
            slot.origin = origin;
            slot.window.clear();
        }
        Some((at, &mut slot.window, &mut self.bytes))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn place(&self, index: usize, line: &WindowLine<D>, origin: Point<D>) -> Option<usize> {
        let part = self
            .parts
            .get(index)
            .filter(|part| !A::Window::DEFERRED || part.len > 0)?;
        let mut code = 0_i64;
        for c in (0..D).filter(|&c| c != line.pivot) {
            code = code.wrapping_mul(part.radix).wrapping_add(origin[c]);
        }
        let code = code
            .wrapping_mul(line.direction[line.pivot].abs())
            .wrapping_add(origin[line.pivot]);
        Some(part.start + (code as usize & (part.len - 1)))
    }
}
