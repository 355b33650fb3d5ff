//! Filling a stretch of a row with the checked rules.

use super::cell::{Cell, Filled};
use super::lattice::Lattice;
use super::lines::Lines;
use crate::base::fault::Stop;
use crate::goal::lane::Lane;
use crate::store::rows::{Point, Rows};
use std::marker::PhantomData;

/// Why a cell got no value.
pub(super) enum Unfilled<const D: usize> {
    /// The rules failed here, or read a cell that is not filled.
    Fault(Point<D>, Stop),
    /// Its value does not fit.
    TooWide,
}

/// The table, with the row that is being filled taken out of it. Most moves stay in that row or
/// plainly leave it, so the optimiser keeps only one of the two ways to read.
struct Reader<'a, G, L, const D: usize> {
    others: &'a Rows<L, D>,
    /// A point of the row, the place of its first cell, and its cells so far.
    point: Point<D>,
    start: i64,
    row: &'a [L],
    game: PhantomData<G>,
}

impl<G, L, const D: usize> Clone for Reader<'_, G, L, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G, L, const D: usize> Copy for Reader<'_, G, L, D> {}

impl<G: Lattice<D>, L: Lane, const D: usize> Filled<L::Value, D> for Reader<'_, G, L, D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn get(self, point: Point<D>) -> Option<L::Value> {
        let cell = if G::PLANES.share_row(point, self.point) {
            let index = G::PLANES.place(point)?.wrapping_sub(self.start) as u64;
            *self.row.get(usize::try_from(index).ok()?)?
        } else {
            self.others.get(G::PLANES, point)?
        };
        Some(cell.unpack())
    }
}

/// Fills `row`, whose first cell is at the place `start`, from `point` to its end, or until the
/// windows outgrow `room`. Returns how many cells it then has.
#[inline(never)]
pub(super) fn fill<G: Lattice<D>, L: Lane<Value = G::Value>, const D: usize>(
    game: &G,
    others: &Rows<L, D>,
    (start, row): (i64, &mut [L]),
    mut point: Point<D>,
    lines: &mut Lines<G::Goal, D>,
    room: usize,
) -> Result<usize, Unfilled<D>> {
    let mut fold = Default::default();
    let mut len = (point[G::PLANES.row] * G::PLANES.count() - start) as usize;
    let mut plane = 0;
    while len < row.len() {
        let here = G::PLANES.in_plane(point, plane);
        let table = Reader::<G, L, D> {
            others,
            point,
            start,
            row: &row[..len],
            game: PhantomData,
        };
        let value = Cell::<G, _, D, false>::new(table, lines, &mut fold, room).solve(game, here);
        let value = value.map_err(|stop| Unfilled::Fault(here, stop))?;
        row[len] = L::pack(value).ok_or(Unfilled::TooWide)?;
        len += 1;

        plane += 1;
        if plane == G::PLANES.count() {
            plane = 0;
            point[G::PLANES.row] += 1;
            if !G::LINES.is_empty() && lines.bytes > room {
                break;
            }
        }
    }
    Ok(len)
}
