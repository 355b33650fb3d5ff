//! The positions that a fill covers: a convex region that no move leaves.

use std::ops::Range;

/// The place of a cell, in the order of the fill. The first coordinate is its *level*.
pub type Coordinates = [i64; 8];

/// Coordinates stay below this, so that sums of small multiples of them fit an `i64`.
pub(crate) const FAR: i64 = 1 << 54;

/// `point`, with zeros after it.
#[inline]
pub(crate) fn padded(point: &[i64]) -> Coordinates {
    let mut all = [0; 8];
    all[..point.len()].copy_from_slice(point);
    all
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn dot(normal: &[i64], point: &[i64]) -> i64 {
    normal.iter().zip(point).map(|(a, b)| a * b).sum()
}

/// Cuts the interval `low..=high` to the `x` with `factor * x <= room`, for a factor other than 0.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn cut((low, high): (i64, i64), factor: i64, room: i64) -> (i64, i64) {
    match factor {
        1 => (low, high.min(room)),
        -1 => (low.max(-room), high),
        _ if factor > 0 => (low, high.min(room.div_euclid(factor))),
        _ => (low.max(-room.div_euclid(-factor)), high),
    }
}

/// Why a position gets no table.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unfit {
    /// It is beyond a fixed side. Its moves may lead inside, as from a first position with no last take.
    Outside,
    /// Its cell was tried and stayed empty, or the rules may not run ahead from it.
    Barred,
    /// Its region is larger than any table.
    Vast,
}

/// One side of a region: `normal . point <= limit`.
#[derive(Clone, Copy)]
pub struct Side {
    pub(crate) normal: Coordinates,
    /// The last coordinate that it has, if that is not its only one. Else the box stands for it, and this is 0.
    pub(crate) last: usize,
    limit: i64,
    /// Whether it stays where it is for a question beyond it.
    is_fixed: bool,
}

impl Side {
    #[inline]
    fn new(normal: &[i64], limit: i128, is_fixed: bool) -> Self {
        let last = normal.iter().rposition(|&factor| factor != 0).unwrap_or(0);
        let is_slanted = normal[..last].iter().any(|&factor| factor != 0);
        // Points are near enough that a limit cut to this size means the same.
        let limit = limit.clamp(-1 << 61, 1 << 61) as i64;
        Self {
            normal: padded(normal),
            last: if is_slanted { last } else { 0 },
            limit,
            is_fixed,
        }
    }

    /// A side that the inputs decide.
    #[inline]
    #[must_use]
    pub fn fixed(normal: &[i64], limit: i128) -> Self {
        Self::new(normal, limit, true)
    }

    /// A side through the position asked about, or at `least` if that is further out.
    #[inline]
    #[must_use]
    pub fn movable(normal: &[i64], least: Option<i128>) -> Self {
        Self::new(normal, least.unwrap_or(i128::MIN), false)
    }
}

/// What the compiler has planned for a game's table, with the inputs filled in.
#[derive(Default)]
pub struct Layout {
    /// The sides of its regions.
    pub sides: Vec<Side>,
    /// How many levels back the loops read, if that is bounded.
    pub reach: Option<i128>,
    /// Whether `reach` holds only if some windows never lose a cell, which a fill has to try.
    pub is_reach_guessed: bool,
    /// The only level that may be asked about, if the rules may not run at will.
    pub source: Option<i128>,
    /// Whether the rules call the user's code, which then runs at as few cells as possible.
    pub calls_user: bool,
    /// Whether the rules say `plan: bottom_up`.
    pub is_forced: bool,
    /// Whether the loops avoid looking at each move, by windows or a sieve.
    pub skips_moves: bool,
    /// About how many cells the passes fill in the time of one as written, or 0 if there are none.
    pub speed: u8,
    /// Whether the passes keep running bests, which a fill that stops halfway would leave wrong.
    pub has_running: bool,
    /// Whether the order holds only if the inputs lead forward, which a fill has to try.
    pub is_order_guessed: bool,
    /// A form of the coordinates whose parity no move changes.
    pub parity: &'static [i64],
}

/// The points inside some sides, and the box around them.
#[derive(Clone)]
pub struct Region {
    /// The box stands for all but the first `slanted` of them.
    pub(crate) sides: Vec<Side>,
    slanted: usize,
    /// The parity that the layout's form has in the cells that are wanted, unless all are.
    pub(crate) parity: Option<i64>,
    pub(crate) axes: usize,
    pub(crate) low: Coordinates,
    pub(crate) high: Coordinates,
}

impl Region {
    /// The region that holds `point` and all that it leads to.
    pub(crate) fn around(layout: &Layout, point: &[i64]) -> Result<Self, Unfit> {
        if layout
            .source
            .is_some_and(|source| source != point[0].into())
        {
            return Err(Unfit::Barred);
        } else if point.iter().any(|c| c.unsigned_abs() >= FAR as u64) {
            return Err(Unfit::Vast);
        }

        let mut sides = layout.sides.clone();
        for side in &mut sides {
            let height = dot(&side.normal, point);
            if side.is_fixed && height > side.limit {
                return Err(Unfit::Outside);
            }
            side.limit = side.limit.max(height);
        }
        Self::new(sides, point.len()).ok_or(Unfit::Vast)
    }

    /// `None` if it is plainly empty, or has no bounds.
    fn new(sides: Vec<Side>, axes: usize) -> Option<Self> {
        let (mut low, mut high) = ([-FAR; 8], [FAR; 8]);
        // Each side shrinks the box, given the rest of the box. The compiler has checked that so
        // many rounds close it.
        for _ in 0..2 * axes + 2 {
            let mut has_shrunk = false;
            for Side { normal, limit, .. } in &sides {
                let least = |c: usize, low: i64, high: i64| (normal[c] * low).min(normal[c] * high);
                let room = limit - (0..axes).map(|c| least(c, low[c], high[c])).sum::<i64>();
                for c in (0..axes).filter(|&c| normal[c] != 0) {
                    let room = room + least(c, low[c], high[c]);
                    let ends = cut((low[c], high[c]), normal[c], room);
                    has_shrunk |= ends != (low[c], high[c]);
                    (low[c], high[c]) = ends;
                    (low[c] <= high[c]).then_some(())?;
                }
            }
            if !has_shrunk {
                break;
            }
        }

        let slanted = sides.iter().rposition(|side| side.last > 0);
        let is_bounded = (0..axes).all(|c| low[c] > -FAR && high[c] < FAR);
        is_bounded.then_some(Self {
            sides,
            slanted: slanted.map_or(0, |at| at + 1),
            parity: None,
            axes,
            low,
            high,
        })
    }

    /// The values of the coordinate that follows `outer`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn span(&self, outer: &[i64]) -> Range<i64> {
        let axis = outer.len();
        let mut span = (self.low[axis], self.high[axis]);
        for side in &self.sides[..self.slanted] {
            if axis > 0 && side.last == axis {
                span = cut(
                    span,
                    side.normal[axis],
                    side.limit - dot(&side.normal, outer),
                );
            }
        }
        span.0..span.1 + 1
    }

    /// Whether cells are wanted at which the layout's form for the parity has this `value`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[must_use]
    pub fn wants(&self, value: i64) -> bool {
        self.parity != Some(!value & 1)
    }

    /// Whether `side` is slanted, and another faces it.
    pub(crate) fn is_band(&self, side: &Side) -> bool {
        let faces = |other: &Side| (0..self.axes).all(|c| other.normal[c] == -side.normal[c]);
        side.last > 0 && self.sides.iter().any(faces)
    }

    /// How many values the coordinate `axis` has in the box.
    pub(crate) fn len(&self, axis: usize) -> u128 {
        (self.high[axis] - self.low[axis] + 1) as u128
    }

    /// The least and the greatest value of `form . point`, by the box and the sides along `form`.
    pub(crate) fn extent(&self, form: &Coordinates) -> (i64, i64) {
        let greatest = |form: Coordinates| {
            let corner =
                (0..self.axes).map(|c| (form[c] * self.low[c]).max(form[c] * self.high[c]));
            let parallel = self.sides.iter().filter(|side| side.normal == form);
            parallel.fold(corner.sum(), |most: i64, side| most.min(side.limit))
        };
        (-greatest(form.map(|factor| -factor)), greatest(*form))
    }

    /// The points of the box.
    pub(crate) fn volume(&self) -> u128 {
        (0..self.axes)
            .map(|c| self.len(c))
            .fold(1, u128::saturating_mul)
    }

    /// The greatest size of a coordinate, or 1.
    pub(crate) fn far(&self) -> i64 {
        (0..self.axes).fold(1, |far, c| far.max(-self.low[c]).max(self.high[c]))
    }

    /// The least region that holds both, unless that is this one. With `ahead`, each side that moves
    /// goes at least a quarter of the way across the box.
    pub(crate) fn joined(&self, other: &Self, ahead: bool) -> Option<Self> {
        let mut sides = self.sides.clone();
        let mut has_grown = false;
        for (side, other) in sides.iter_mut().zip(&other.sides) {
            if other.limit > side.limit {
                let across = (0..self.axes).map(|c| side.normal[c].abs() * self.len(c) as i64);
                let more = if ahead { across.sum::<i64>() / 4 } else { 0 };
                side.limit = other.limit.max(side.limit + more);
                has_grown = true;
            }
        }
        Self::new(sides, self.axes).filter(|_| has_grown)
    }

    /// What this region adds to `old`, in parts that can be filled one after another. No move
    /// crosses a side, wherever that stands, so the sides can move out one at a time.
    pub(crate) fn parts_beyond(&self, old: &Self) -> Vec<Self> {
        let mut sides = old.sides.clone();
        let mut parts = Vec::new();
        for (index, new) in self.sides.iter().enumerate() {
            let was = std::mem::replace(&mut sides[index], *new);
            if new.limit > was.limit {
                let past = Side {
                    normal: was.normal.map(|factor| -factor),
                    limit: -was.limit - 1,
                    ..was
                };
                parts.extend(Self::new([&[past], &sides[..]].concat(), self.axes));
            }
        }
        parts
    }
}
