//! One question about a small table, with none of the machinery that a large one repays.

use super::cell::{Cell, Filled};
use super::lattice::Lattice;
use super::lines::Lines;
use super::region::Region;
use crate::goal::Goal;
use crate::goal::lane::Lane;
use crate::store::rows::Point;

/// The most points of the box. Past this, vector code and a rolling window repay their set-up.
const SMALL: usize = 1 << 11;
/// The same for a game with windows, which this does without.
const SMALL_WITH_WINDOWS: usize = 1 << 8;
/// The room for the parts of one split.
const ROOM: usize = 1 << 16;

/// The box around a region, in one array.
#[derive(Clone, Copy)]
struct Grid<'a, L, const D: usize> {
    low: Point<D>,
    sides: [usize; D],
    cells: &'a [L],
}

impl<L, const D: usize> Grid<'_, L, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn index(&self, point: Point<D>) -> Option<usize> {
        let mut index = 0;
        for c in 0..D {
            let offset = point[c].wrapping_sub(self.low[c]) as u64;
            if offset >= self.sides[c] as u64 {
                return None;
            }
            index = index * self.sides[c] + offset as usize;
        }
        Some(index)
    }
}

impl<L: Lane, const D: usize> Filled<L::Value, D> for Grid<'_, L, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(self, point: Point<D>) -> Option<L::Value> {
        let cell = *self.cells.get(self.index(point)?)?;
        (cell != L::EMPTY).then(|| cell.unpack())
    }
}

/// The value of `state`, unless its table is large or anything is amiss.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn solve<G: Lattice<D>, const D: usize>(game: &G, state: &G::State) -> Option<G::Value> {
    let region = Region::around(game, state).0.ok()?;
    let most = if G::LINES.is_empty() {
        SMALL
    } else {
        SMALL_WITH_WINDOWS
    };
    let low = region.low;
    let sides = std::array::from_fn(|c| (region.high[c] - low[c] + 1).clamp(0, 1 << 20) as usize);
    let volume = sides.iter().try_fold(1, |volume: usize, &side| {
        volume
            .checked_mul(side)
            .filter(|volume| (1..=most).contains(volume))
    })?;

    let mut cells = vec![<G::Goal as Goal>::Wide::EMPTY; volume];
    let mut lines = Lines::default();
    let mut fold = Default::default();
    let mut point = low;
    for start in (0..volume).step_by(sides[D - 1]) {
        let (first, last) = region.span_along(G::HALF_SPACES, D - 1, point);
        for at in first..last + 1 {
            point[D - 1] = at;
            let table = Grid {
                low,
                sides,
                cells: &cells,
            };
            let value =
                Cell::<G, _, D, false>::new(table, &mut lines, &mut fold, ROOM).solve(game, point);
            *cells.get_mut(start + (at - low[D - 1]) as usize)? = Lane::pack(value.ok()?)?;
        }
        region.next_row(D - 1, &mut point);
    }
    Grid {
        low,
        sides,
        cells: &cells,
    }
    .get(G::__point(state))
}
