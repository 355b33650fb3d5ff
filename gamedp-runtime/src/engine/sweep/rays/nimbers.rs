//! Grundy values by rays.
//!
//! Each line keeps the set of its values so far, a bit each. A cell is the first value in none of
//! its lines' sets, and joins them all. The sets are stored a word at a time across all lines, so
//! that neighbouring cells read neighbouring words, and vector code can find for many cells at once
//! the first word that is not full.

use super::{Rayed, Summary, is_along, targets};
use crate::base::cpu::Job;
use crate::base::limits::{Meter, Path, repeated};
use crate::base::value::Nimber;
use crate::engine::sweep::kernel::{Interior, Overflow, RowKernel};
use crate::engine::sweep::region::{Region, dot};
use crate::goal::lane::{Lane, Merge};
use crate::store::rows::{Planes, Point, Rows};
use std::array::from_fn;
use std::marker::PhantomData;
use std::ops::Range;

/// The cells whose search for a word is shared.
const BLOCK: usize = 16;
/// Sets of more words than this are worth counting their full ones.
const LONG: usize = 64;

/// A set of nimbers for each line.
pub struct NimberSets;

impl<G: Rayed<D, M, Value = Nimber>, const D: usize, const M: usize> Summary<G, D, M>
    for NimberSets
{
    fn suits(region: &Region<D>) -> bool {
        !G::DIRECTIONS
            .into_iter()
            .any(|direction| region.is_thin(direction))
    }

    fn prepare<'a, L: Merge<Value = Nimber>>(
        game: &'a G,
        region: &Region<D>,
        room: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>> {
        // With the cells of the box numbered in order, a step along a direction adds a constant. So
        // that many slots, used in rotation, give each line the same slot for as long as it lasts.
        let strides: Point<D> = from_fn(|c| region.volume(c + 1..D).min(1 << 50) as i64);
        let directions = G::DIRECTIONS;
        let mut width = 0_usize;
        let lens = directions
            .map(|direction| usize::try_from(dot(direction, strides).max(1)).unwrap_or(usize::MAX));
        let starts = lens.map(|len| {
            let start = width;
            width = width.saturating_add(len).saturating_add(BLOCK);
            start
        });
        (width < room / 64).then_some(())?;

        // An odd number of cache lines, or the words of a set would crowd into one set of the
        // cache.
        let width = width.next_multiple_of(16) + 8;
        let sets = Sets {
            width,
            words: repeated(0, width).ok()?,
            full: repeated(0, width).ok()?,
            room: room / 11,
            wanted: 0,
        };

        Some(Box::new(Prepared {
            interior: Interior::of(game)?,
            region: *region,
            game: PhantomData::<G>,
            strides,
            starts,
            lens,
            sets,
        }))
    }
}

/// A set of nimbers for each of `width` slots.
struct Sets {
    width: usize,
    /// Word `w` of slot `s` is at `w * width + s`. The last word of every set is empty.
    words: Vec<u64>,
    /// For each slot, a number of its first words that are full.
    full: Vec<u32>,
    /// The most words that it may hold, and the most that it has asked for.
    room: usize,
    wanted: usize,
}

impl Sets {
    /// Makes room for `value`, and an empty word after it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn admit(&mut self, value: u32) -> Result<(), Overflow> {
        let len = (value as usize / 64 + 2)
            .checked_mul(self.width)
            .ok_or(Overflow)?;
        if len > self.words.capacity() {
            // Growing holds the old words and the new at once.
            self.wanted = len + len / 2;
            let spare = self.room.checked_sub(len).ok_or(Overflow)?;
            self.words
                .try_reserve_exact(len + (len / 4).min(spare / 2) - self.words.len())
                .map_err(|_| Overflow)?;
            self.wanted = 0;
        }
        self.words.resize(self.words.len().max(len), 0);
        Ok(())
    }

    #[inline(never)]
    fn clear(&mut self, slot: usize) {
        self.words[slot..]
            .iter_mut()
            .step_by(self.width)
            .for_each(|word| *word = 0);
        self.full[slot] = 0;
    }

    #[inline]
    fn recount(&mut self, slot: usize) {
        while self.words[self.full[slot] as usize * self.width + slot] == !0 {
            self.full[slot] += 1;
        }
    }

    #[inline(never)]
    fn least_full(&mut self, slots: Range<usize>) -> u32 {
        slots.clone().for_each(|slot| self.recount(slot));
        self.full[slots].iter().copied().min().unwrap_or(0)
    }

    /// For each of the next [`BLOCK`] cells, a word before which its sets, as they are now, are
    /// full together. A direction's slots are `slots[..]` and those after it; or with `shared`,
    /// that one for all the cells.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn first_words<const M: usize>(
        &mut self,
        slots: [usize; M],
        shared: [bool; M],
        count: usize,
    ) -> [u64; BLOCK] {
        let mut start = 0;
        for (&slot, shared) in slots.iter().zip(shared) {
            if shared {
                self.recount(slot);
            }

            start = start.max(if shared {
                self.full[slot]
            } else if self.words.len() > LONG * self.width {
                self.least_full(slot..slot + count)
            } else {
                0
            });
        }

        let (mut first, mut open) = (
            [u64::from(start); BLOCK],
            from_fn::<u64, BLOCK, _>(|at| (at < count).into()),
        );

        for words in self.words[start as usize * self.width..].chunks_exact(self.width) {
            let mut union = [0; BLOCK];
            for (&slot, shared) in slots.iter().zip(shared) {
                let seen: [u64; BLOCK] = if shared {
                    [words[slot]; BLOCK]
                } else {
                    *words[slot..].first_chunk().unwrap_or(&[0; BLOCK])
                };
                union = from_fn(|at| union[at] | seen[at]);
            }

            let mut any = 0;
            for at in 0..BLOCK {
                open[at] &= u64::from(union[at] == !0);
                first[at] += open[at];
                any |= open[at];
            }

            if any == 0 {
                break;
            }
        }
        first
    }
}

struct Prepared<G, const D: usize, const M: usize> {
    interior: Interior<D>,
    region: Region<D>,
    game: PhantomData<G>,
    strides: Point<D>,
    /// Each direction's first slot, and how many it has.
    starts: [usize; M],
    lens: [usize; M],
    sets: Sets,
}

/// The way along a row.
struct Cursor<const M: usize> {
    at: i64,
    slots: [usize; M],
    /// For each direction, the cells of the row that continue a line.
    continued: [(i64, i64); M],
}

impl<G: Rayed<D, M>, const D: usize, const M: usize> Prepared<G, D, M> {
    /// Whether the ray goes cell by cell along the row, and so has one set for all of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_shared(ray: usize) -> bool {
        (0..D).all(|c| G::DIRECTIONS[ray][c] == i64::from(c == D - 1))
    }

    fn cursor(&self, point: Point<D>) -> Cursor<M> {
        let number = dot(from_fn(|c| point[c] - self.region.low[c]), self.strides) as u64;
        let continued = G::DIRECTIONS.map(|direction| {
            let before: Point<D> = from_fn(|c| point[c] - direction[c]);
            let inside =
                (0..D - 1).all(|c| (self.region.low[c]..=self.region.high[c]).contains(&before[c]));
            let (first, last) = if inside {
                self.region.row(before)
            } else {
                (1, 0)
            };
            (first + direction[D - 1], last + direction[D - 1])
        });
        let slots = from_fn(|ray| self.starts[ray] + (number % self.lens[ray] as u64) as usize);
        Cursor {
            at: point[D - 1],
            slots,
            continued,
        }
    }

    /// Readies the sets of the next cell. Returns how many cells from it on need no more, and have
    /// adjacent slots.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ready(&mut self, cursor: &mut Cursor<M>) -> usize {
        let mut count = usize::MAX;
        for ray in 0..M {
            let slot = &mut cursor.slots[ray];
            let (first, last) = cursor.continued[ray];
            if *slot == self.starts[ray] + self.lens[ray] {
                *slot = self.starts[ray];
            }
            if !(first..=last).contains(&cursor.at) {
                self.sets.clear(*slot);
                count = 1;
            }
            count = count.min(usize::try_from(last + 1 - cursor.at).unwrap_or(1).max(1));
            if !Self::is_shared(ray) {
                count = count.min(self.starts[ray] + self.lens[ray] - *slot);
            }
        }
        count
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance(&self, cursor: &mut Cursor<M>, count: usize) {
        cursor.at += count as i64;
        cursor.slots =
            from_fn(|ray| cursor.slots[ray] + if !Self::is_shared(ray) { count } else { 0 });
    }
}

impl<G: Rayed<D, M>, L: Merge<Value = Nimber>, const D: usize, const M: usize> RowKernel<L, D>
    for Prepared<G, D, M>
{
    fn interior(&self, point: Point<D>) -> (i64, i64) {
        self.interior.row(point)
    }

    fn fill(
        &mut self,
        rows: &mut Rows<L, D>,
        point: Point<D>,
        len: usize,
        _: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Overflow> {
        let Some(mut row) = rows.row_mut(point).map(std::mem::take) else {
            return Ok(false);
        };
        let across = G::STEPS.iter().filter(|&&step| !is_along(step));
        let across = across.map(|&step| targets(rows, &self.region, point, len, step));
        let Some(across) = across.collect::<Option<Vec<(usize, &[L])>>>() else {
            return Ok(false);
        };

        let start = row.filled().len();
        row.cells.resize(row.cells.len() + len, L::default());
        let filled = meter.settings.cpu.run(Stretch {
            cursor: self.cursor(point),
            rays: self,
            across: &across,
            row: row.filled(),
            start,
        });
        if filled.is_err() {
            row.cells.truncate(row.cells.len() - len);
        }
        *rows.row_mut(point).ok_or(Overflow)? = row;
        filled?;
        meter.took(Path::Rays);
        Ok(true)
    }

    fn shortest(&self) -> i64 {
        1
    }

    fn absorb(&mut self, rows: &Rows<L, D>, point: Point<D>, len: usize) -> Result<(), Overflow> {
        let cells = rows.run(Planes::NONE, point, len).ok_or(Overflow)?;
        let mut cursor = self.cursor(point);
        for cell in cells {
            self.ready(&mut cursor);
            let Nimber(value) = cell.unpack();
            self.sets.admit(value)?;
            for slot in cursor.slots {
                self.sets.words[value as usize / 64 * self.sets.width + slot] |= 1 << (value % 64);
            }
            self.advance(&mut cursor, 1);
        }
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.sets
            .words
            .capacity()
            .max(self.sets.wanted)
            .saturating_mul(8)
            + 4 * self.sets.full.capacity()
    }
}

struct Stretch<'a, G, L, const D: usize, const M: usize> {
    rays: &'a mut Prepared<G, D, M>,
    cursor: Cursor<M>,
    /// Where the steps that leave the row lead, as [`targets`] gives it.
    across: &'a [(usize, &'a [L])],
    /// The row, which is filled up to `start`.
    row: &'a mut [L],
    start: usize,
}

impl<G: Rayed<D, M>, L: Lane<Value = Nimber>, const D: usize, const M: usize> Job
    for Stretch<'_, G, L, D, M>
{
    type Output = Result<(), Overflow>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) -> Result<(), Overflow> {
        let Self {
            rays,
            mut cursor,
            across,
            row,
            start,
        } = self;
        let mut at = start;
        let shared = from_fn(Prepared::<G, D, M>::is_shared);

        while at < row.len() {
            let count = rays.ready(&mut cursor).min(row.len() - at).min(BLOCK);
            let first = rays.sets.first_words(cursor.slots, shared, count);
            // A block has too few cells to fill the empty word.
            let width = rays.sets.width;
            let words = &mut rays.sets.words[..];
            let mut slots = cursor.slots;
            let mut largest = 0;
            for &word in &first[..count] {
                let mut word = word as usize;
                let value = loop {
                    let words = &mut words[word * width..][..width];
                    let seen = slots.map(|slot| words[slot]);
                    let mut union = seen.iter().fold(0, |union, set| union | set);
                    let bit = |cell: &L| {
                        1_u64.unbounded_shl(cell.unpack().0.wrapping_sub(64 * word as u32))
                    };
                    for step in G::STEPS.iter().filter(|&&step| is_along(step)) {
                        union |= row
                            .get(at.wrapping_sub(step[D - 1] as usize))
                            .map_or(0, bit);
                    }
                    for (skipped, cells) in &across[..across.len().min(G::STEPS.len())] {
                        union |= cells
                            .get((at - start).wrapping_sub(*skipped))
                            .map_or(0, bit);
                    }
                    if union != !0 {
                        for ray in 0..M {
                            words[slots[ray]] = seen[ray] | (!union & (union + 1));
                        }
                        break 64 * word as u32 + union.trailing_ones();
                    }
                    word += 1;
                };
                row[at] = L::pack(Nimber(value)).ok_or(Overflow)?;
                at += 1;
                largest = largest.max(value);
                slots = from_fn(|ray| slots[ray] + usize::from(!shared[ray]));
            }

            rays.sets.admit(largest)?;
            rays.advance(&mut cursor, count);
        }
        Ok(())
    }
}
