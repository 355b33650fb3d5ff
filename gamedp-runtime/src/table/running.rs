//! What the passes keep in place of a loop over an interval of moves.

use super::lane::Lane;
use super::room::Room;
use super::run::Span;
use super::shape::Shape;
use crate::arith::formula::check;
use crate::base::fault::Stop;

/// The running bests of a table.
pub struct Running<C, const D: usize> {
    /// For each direction that crosses the rows, the best move so far on each of its lines.
    lines: Vec<(Shape, Vec<C>)>,
    /// For each one along the rows, the cell at which it can go on, and the best move before that.
    carried: Vec<([i64; D], C)>,
    /// The moves that a window slides over.
    turns: Vec<C>,
    /// Whether the lines have seen every cell of the table. If not, they are never used again.
    pub(crate) is_whole: bool,
    // Library only.
    pub(crate) room: Room,
}

impl<C, const D: usize> Default for Running<C, D> {
    #[inline]
    fn default() -> Self {
        Self {
            lines: Vec::new(),
            carried: Vec::new(),
            turns: Vec::new(),
            is_whole: false,
            // Library only.
            room: Room::default(),
        }
    }
}

impl<C: Lane, const D: usize> Running<C, D> {
    /// Starts to add the newest moves of a run to the lines. Unless that ends, they stay unusable.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_lines(&mut self) -> Result<(), Stop> {
        check(std::mem::take(&mut self.is_whole))
    }

    /// Ends that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_lines(&mut self) {
        self.is_whole = true;
    }

    /// The lines of this `direction` at the distances `span` from `origin`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lines(&self, direction: usize, origin: [i64; D], span: Span) -> Result<&[C], Stop> {
        let (shape, cells) = self.lines.get(direction).ok_or(Stop::UNKNOWN)?;
        let start = shape.index(origin).ok_or(Stop::UNKNOWN)? + span.first as usize;
        cells.get(start..start + span.count()).ok_or(Stop::UNKNOWN)
    }

    /// Those for all of a run, to add moves to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lines_mut(
        &mut self,
        direction: usize,
        origin: [i64; D],
        run: Span,
    ) -> Result<&mut [C], Stop> {
        let mut last = origin;
        last[D - 1] += run.last;
        let found = self
            .lines
            .get(direction)
            .and_then(|(shape, _)| shape.index(last).and(shape.index(origin)));
        let start = match found {
            Some(start) => start,
            None => self
                .include(direction, origin, last)
                .ok_or_else(Stop::out_of_room)?,
        };
        Ok(&mut self.lines[direction].1[start..][..run.count()])
    }

    /// Makes room for the lines from `first` to `last`, and returns the index of the first.
    #[cold]
    fn include(&mut self, direction: usize, first: [i64; D], last: [i64; D]) -> Option<usize> {
        self.lines.resize(
            self.lines.len().max(direction + 1),
            (Shape::NONE, Vec::new()),
        );
        let (shape, cells) = &mut self.lines[direction];
        let mut grown = *shape;
        grown.axes = D;
        for c in 0..D {
            let len = shape.lens[c] as i64;
            let low = if len == 0 { first[c] } else { shape.low[c] };
            // A side that moves goes half as far again, so that the lines are seldom copied.
            let end = if last[c] < low + len {
                low + len
            } else {
                last[c] + 1 + len / 2
            };
            grown.low[c] = if first[c] < low {
                first[c] - len / 2
            } else {
                low
            };
            grown.lens[c] = (end - grown.low[c]) as u64;
        }
        let grown = grown.whole();
        // Library only.
        let more = usize::try_from(grown.count() - shape.count()).ok()?;
        // Library only.
        self.room.used = self
            .room
            .used
            .checked_add(more.checked_mul(std::mem::size_of::<C>())?)?;
        // Library only.
        (self.room.used <= self.room.most).then_some(())?;
        shape.resize(cells, &grown)?;
        shape.index(first)
    }

    /// The running best with this `index` before the cell at `point`, if the last run has ended there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn resume(&self, index: usize, point: [i64; D]) -> Option<C> {
        self.carried
            .get(index)
            .filter(|kept| kept.0 == point)
            .map(|kept| kept.1)
    }

    /// Keeps it for the cell after the `run` from `point`.
    #[inline]
    pub fn suspend(&mut self, index: usize, mut point: [i64; D], run: Span, best: C) {
        point[D - 1] += run.last + 1;
        if index >= self.carried.len() {
            self.carried.resize(index + 1, ([i64::MIN; D], C::EMPTY));
        }
        self.carried[index] = (point, best);
    }

    /// A cell for each move of the windows of this `width` that start at the cells `span`, at its distance.
    pub fn window(&mut self, span: Span, width: i64) -> Result<(&mut [C], Span), Stop> {
        // The magnitudes that were checked allow for this many.
        check(width <= WIDEST_WINDOW)?;
        let last = span.last + width - 1;
        let len = last as usize + 1;
        // Library only. Otherwise `self.turns.reserve(2 * len);`
        self.room
            .reserve(&mut self.turns, 2 * len)
            .ok_or(Stop::UNKNOWN)?;
        self.turns.resize(2 * len, C::EMPTY);
        self.turns[..len].fill(C::EMPTY);
        Ok((&mut self.turns[..len], Span { last, ..span }))
    }

    /// The best move of each of those windows (van Herk; Gil and Werman). In blocks of that width, a window is
    /// the end of one block and the start of the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn slide(&mut self, span: Span, width: i64) -> &[C] {
        let (width, len) = (width as usize, self.turns.len() / 2);
        let (ends, starts) =
            self.turns[span.first as usize..].split_at_mut(len - span.first as usize);
        for (ends, starts) in ends.chunks_mut(width).zip(starts.chunks_mut(width)) {
            let mut best = C::EMPTY;
            for (start, &turn) in starts.iter_mut().zip(&*ends) {
                best = best.better(turn);
                *start = best;
            }
            best = C::EMPTY;
            for end in ends.iter_mut().rev() {
                best = best.better(*end);
                *end = best;
            }
        }
        for (end, &start) in ends[..span.count()].iter_mut().zip(&starts[width - 1..]) {
            *end = end.better(start);
        }
        &ends[..span.count()]
    }
}

/// The most moves of one window.
pub const WIDEST_WINDOW: i64 = 1 << 26;
