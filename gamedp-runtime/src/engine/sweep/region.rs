//! The positions that a fill covers: a convex region that no move leaves.

use super::lattice::{HalfSpace, Lattice};
use crate::store::rows::Point;

/// The most half-spaces that the macro gives a region.
const HALF_SPACES: usize = 32;
/// Coordinates stay below this, so that sums of small multiples of them fit an `i64`.
pub(super) const FAR: i64 = 1 << 54;
/// A size is estimated from this many rows.
const SAMPLE: u128 = 128;

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn dot<const D: usize>(a: Point<D>, b: Point<D>) -> i64 {
    (0..D).map(|c| a[c] * b[c]).sum()
}

/// A limit as regions hold it. Points are near enough that a limit cut to this size means the same.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn narrow(limit: i128) -> i64 {
    limit.clamp(-1 << 61, 1 << 61) as i64
}

/// Cuts the interval `low..=high` to the `x` with `factor * x <= room`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn cut((low, high): (i64, i64), factor: i64, room: i64) -> (i64, i64) {
    match factor {
        0 if room < 0 => (FAR, -FAR),
        0 => (low, high),
        1 => (low, high.min(room)),
        -1 => (low.max(-room), high),
        2.. => (low, high.min(room.div_euclid(factor))),
        _ => (low.max(-room.div_euclid(-factor)), high),
    }
}

/// Why a position has no region.
pub(super) enum Unfit {
    /// It is not on the side of a fixed half-space that the analysis assumed.
    Outside,
    /// The region is beyond any table.
    Vast,
}

#[derive(Clone, Copy)]
pub struct Region<const D: usize> {
    half_spaces: &'static [HalfSpace<D>],
    limits: [i64; HALF_SPACES],
    /// Whether a question has moved a half-space past the limit that the inputs give it.
    pub(super) pushed: bool,
    /// The corners of the box around the region.
    pub(super) low: Point<D>,
    pub(super) high: Point<D>,
}

impl<const D: usize> Region<D> {
    /// The region that holds `state` and all that it leads to, and how many levels a move can
    /// descend.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn around<G: Lattice<D>>(
        game: &G,
        state: &G::State,
    ) -> (Result<Self, Unfit>, Option<i64>) {
        let mut fixed = [i128::MIN; HALF_SPACES];
        let Ok(reach) = game.__bounds(&mut fixed) else {
            return (Err(Unfit::Outside), None);
        };
        let reach = reach.map(|reach| narrow(reach).max(0));
        let point = G::__point(state);
        let near = point.iter().all(|c| c.unsigned_abs() < FAR as u64);
        if !near || !matches!(game.__state(point), Ok(Some(same)) if same == *state) {
            return (Err(Unfit::Vast), reach);
        }

        let mut limits = [0; HALF_SPACES];
        let mut pushed = false;
        for (index, half_space) in G::HALF_SPACES.iter().enumerate() {
            let height = dot(half_space.normal, point);
            let limit = narrow(fixed[index]);
            if half_space.fixed && height > limit {
                return (Err(Unfit::Outside), reach);
            }
            limits[index] = height.max(limit);
            pushed |= height > limit && fixed[index] != i128::MIN;
        }
        (Self::new(G::HALF_SPACES, limits, pushed), reach)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(
        half_spaces: &'static [HalfSpace<D>],
        limits: [i64; HALF_SPACES],
        pushed: bool,
    ) -> Result<Self, Unfit> {
        let mut region = Self {
            half_spaces,
            limits,
            pushed,
            low: [-FAR; D],
            high: [FAR; D],
        };
        region.shrink(None);
        if (0..D).all(|c| region.low[c] > -FAR && region.high[c] < FAR) {
            Ok(region)
        } else {
            Err(Unfit::Vast)
        }
    }

    /// Shrinks the box, half-space by half-space, until nothing changes. Returns whether anything is left of
    /// it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shrink(&mut self, extra: Option<(Point<D>, i64)>) -> bool {
        for _ in 0..2 * D + 2 {
            let before = (self.low, self.high);
            for index in 0..self.half_spaces.len() {
                if !self.cut_box(self.half_spaces[index].normal, self.limits[index]) {
                    return false;
                }
            }
            if extra.is_some_and(|(normal, limit)| !self.cut_box(normal, limit)) {
                return false;
            }
            if before == (self.low, self.high) {
                break;
            }
        }
        true
    }

    /// Shrinks the box by one half-space. Returns whether anything is left of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cut_box(&mut self, normal: Point<D>, limit: i64) -> bool {
        let least: Point<D> =
            std::array::from_fn(|c| (normal[c] * self.low[c]).min(normal[c] * self.high[c]));
        let room = limit - least.iter().sum::<i64>();
        for c in 0..D {
            if normal[c] != 0 {
                (self.low[c], self.high[c]) =
                    cut((self.low[c], self.high[c]), normal[c], room + least[c]);
                if self.low[c] > self.high[c] {
                    return false;
                }
            }
        }
        true
    }

    pub(super) fn contains(&self, point: Point<D>) -> bool {
        self.half_spaces
            .iter()
            .zip(self.limits)
            .all(|(half_space, limit)| dot(half_space.normal, point) <= limit)
    }

    /// The least region that holds both. Each half-space that `other` pushes moves further, by
    /// `eighths` of the region's extent across it.
    pub(super) fn joined(&self, other: &Self, eighths: i64) -> Result<Self, Unfit> {
        let mut limits = self.limits;
        let longest = (0..D)
            .map(|c| self.high[c] - self.low[c])
            .max()
            .unwrap_or(0);
        for (index, half_space) in self.half_spaces.iter().enumerate() {
            if other.limits[index] > limits[index] {
                let (first, last) = self.span(half_space.normal);
                let extent = last - first + 1;
                // A thin strip makes short rows, so it doubles.
                let ahead = limits[index] + (longest.max(extent) / 8 * eighths).min(extent);
                limits[index] = other.limits[index].max(ahead);
            }
        }
        Self::new(self.half_spaces, limits, self.pushed || other.pushed)
    }

    /// The least and the greatest last coordinate of the cells that have `point`'s others.
    #[inline]
    pub(super) fn row(&self, point: Point<D>) -> (i64, i64) {
        let is_in_box = (0..D - 1).all(|c| (self.low[c]..=self.high[c]).contains(&point[c]));
        if is_in_box {
            self.span_along(self.half_spaces, D - 1, point)
        } else {
            (FAR, -FAR)
        }
    }

    /// The same for the coordinate `row`, in the box. `half_spaces` are the region's own, as a constant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn span_along(
        &self,
        half_spaces: &[HalfSpace<D>],
        row: usize,
        mut point: Point<D>,
    ) -> (i64, i64) {
        point[row] = 0;
        let mut span = (self.low[row], self.high[row]);
        for index in 0..half_spaces.len() {
            // The box stands for each half-space that has only one coordinate.
            let normal = half_spaces[index].normal;
            if normal.iter().filter(|&&factor| factor != 0).count() > 1 {
                span = cut(span, normal[row], self.limits[index] - dot(normal, point));
            }
        }
        span
    }

    /// Moves `point` to the next row of the box, for rows along the coordinate `row`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn next_row(&self, row: usize, point: &mut Point<D>) {
        let mut c = row.saturating_sub(1);
        while c > 0 && point[c] == self.high[c] {
            point[c] = self.low[c];
            c -= 1;
        }
        point[c] += 1;
    }

    /// Bounds on `form . point` over the region.
    pub(super) fn span(&self, form: Point<D>) -> (i64, i64) {
        let ends = |c: usize| (form[c] * self.low[c], form[c] * self.high[c]);
        (0..D).map(ends).fold((0, 0), |(first, last), (a, b)| {
            (first + a.min(b), last + a.max(b))
        })
    }

    /// The first and last level with cells that `old`, a part of this region, lacks.
    pub(super) fn levels_beyond(&self, old: Option<&Self>) -> (i64, i64) {
        let Some(old) = old else {
            return (self.low[0], self.high[0]);
        };
        let moved =
            (0..self.half_spaces.len()).filter(|&index| self.limits[index] > old.limits[index]);
        moved.fold((FAR, -FAR), |(first, last), index| {
            let mut strip = *self;
            let outside = (
                self.half_spaces[index].normal.map(|c| -c),
                -old.limits[index] - 1,
            );
            if strip.shrink(Some(outside)) {
                (first.min(strip.low[0]), last.max(strip.high[0]))
            } else {
                (first, last)
            }
        })
    }

    /// Whether the lines along `direction` are so short, beside the size of the box, that a set of
    /// the nimbers in one would have more words than it has values.
    pub(super) fn is_thin(&self, direction: Point<D>) -> bool {
        let side = |c: usize| self.volume(c..c + 1);
        let longest = (0..D)
            .filter(|&c| direction[c] != 0)
            .map(|c| side(c).div_ceil(direction[c].unsigned_abs().into()))
            .min();
        longest.is_some_and(|longest| 256 * longest < (0..D).map(side).sum())
    }

    /// The points of the box that differ in the coordinates of `sides`.
    pub(super) fn volume(&self, sides: std::ops::Range<usize>) -> u128 {
        sides.fold(1, |volume, c| {
            volume.saturating_mul((self.high[c] - self.low[c] + 1).max(0) as u128)
        })
    }

    /// About how many cells the region has that `old`, a part of it, lacks.
    pub(super) fn cells_beyond(&self, old: Option<&Self>) -> u128 {
        let mut strip = *self;
        if D > 1 {
            (strip.low[0], strip.high[0]) = self.levels_beyond(old);
        }
        strip.sum_over_rows(0, strip.volume(0..D - 1), &|point| {
            let old = old.map_or(0, |old| old.row_len(point));
            self.row_len(point).saturating_sub(old)
        })
    }

    /// About how many cells come after `first` in the fill order, up to `last`.
    pub(super) fn cells_between(&self, first: Point<D>, last: Point<D>) -> u128 {
        let row_number = |point: Point<D>| {
            (0..D - 1).fold(0, |number: u128, c| {
                let offset = point[c].clamp(self.low[c], self.high[c]) - self.low[c];
                let before = number.saturating_mul(self.volume(c..c + 1));
                before.saturating_add(offset as u128)
            })
        };
        let up_to = |point: Point<D>| {
            let (low, high) = self.row(point);
            (point[D - 1].min(high).saturating_sub(low) + 1).max(0) as u128
        };
        let start = row_number(first);
        let rows = row_number(last).saturating_sub(start);
        let whole = self.sum_over_rows(start, rows, &|point| self.row_len(point));
        whole
            .saturating_add(up_to(last))
            .saturating_sub(up_to(first))
    }

    fn row_len(&self, point: Point<D>) -> u128 {
        let (first, last) = self.row(point);
        (last - first + 1).max(0) as u128
    }

    /// About the sum of `len` over so many `rows` of the box, from the one numbered `start`.
    #[inline]
    fn sum_over_rows(&self, start: u128, rows: u128, len: &dyn Fn(Point<D>) -> u128) -> u128 {
        let samples = rows.min(SAMPLE);
        let sampled: u128 = (0..samples)
            .map(|sample| {
                // Evenly spaced, with a scramble so that the samples do not share their later
                // coordinates.
                let step = rows / samples;
                let scramble = if D > 2 {
                    sample * 0x9E37_79B9_7F4A_7C15 % step
                } else {
                    step / 2
                };
                let mut index =
                    start + sample * step + sample * (rows % samples) / samples + scramble;
                let mut point = self.low;
                for c in (0..D - 1).rev() {
                    point[c] += (index % self.volume(c..c + 1)) as i64;
                    index /= self.volume(c..c + 1);
                }
                len(point)
            })
            .sum();
        sampled.saturating_mul(rows) / samples.max(1)
    }
}
