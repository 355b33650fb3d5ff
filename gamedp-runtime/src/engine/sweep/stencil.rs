//! Vector code for games whose moves go a fixed step to an earlier row.
//!
//! In the interior of the region every move exists and no rule can fail, so a row there is one unchecked formula over
//! shifted copies of earlier rows and of the terms of the gains. The cells outside it go through the checked rules.

use super::kernel::{Interior, Kernel, Leap, Overflow, RowKernel};
use super::region::{Region, dot};
use super::terms::{Stencil, Tabulated, Term};
use super::tile::{self, Tile};
use crate::base::cpu::{Cpu, Job};
use crate::base::limits::{Meter, Path, repeated, with_capacity};
use crate::goal::lane::{Lane, Merge};
use crate::store::rows::{Planes, Point, Rows};
use std::array::from_fn;
use std::marker::PhantomData;

/// The least part of a single row that repays waking a thread.
const SHARED_BYTES: usize = 128 << 10;

/// The vector code of a [`Stencil`].
pub struct Vector<const M: usize, const T: usize>;

impl<G: Stencil<D, M, T>, const D: usize, const M: usize, const T: usize> Kernel<G, D>
    for Vector<M, T>
{
    const VECTOR: bool = true;

    fn prepare<'a, L: Merge>(
        game: &'a G,
        region: &Region<D>,
        room: usize,
    ) -> Option<Box<dyn RowKernel<L, D> + 'a>> {
        let interior = Interior::of(game)?;
        let mut terms: [Tabulated<L>; T] = from_fn(|_| Tabulated {
            first: 0,
            values: Vec::new(),
        });
        // For each move and each player, the least and the greatest gain.
        let mut spans = [[(0_i128, 0_i128); 2]; M];
        for (index, Term { step, form }) in G::TERMS.into_iter().enumerate() {
            let (first, last) = region.span(form);
            if (last - first) as u64 >= (room / (2 * T * size_of::<L>())) as u64 {
                return None;
            }
            let mut span = [(i64::MAX, i64::MIN); 2];
            let mut values = with_capacity((last - first + 1) as usize).ok()?;
            for at in first..=last {
                let gain = game.__term(index, at.into()).ok()?;
                for (span, part) in span.iter_mut().zip([gain.mover, gain.opponent]) {
                    *span = (span.0.min(part), span.1.max(part));
                }
                values.push(L::gain(gain));
            }
            terms[index] = Tabulated { first, values };
            for (sum, span) in spans[step].iter_mut().zip(span) {
                *sum = (sum.0 + i128::from(span.0), sum.1 + i128::from(span.1));
            }
        }
        let largest = spans
            .iter()
            .flatten()
            .map(|span| span.0.unsigned_abs().max(span.1.unsigned_abs()))
            .max()?;
        let gain = u64::try_from(largest).unwrap_or(u64::MAX);
        Some(Box::new(Prepared::<G, L, D, M, T> {
            interior,
            terms,
            gain,
            game: PhantomData,
        }))
    }
}

struct Prepared<'a, G, L, const D: usize, const M: usize, const T: usize> {
    interior: Interior<D>,
    terms: [Tabulated<L>; T],
    /// No gain in the interior is larger, so no cell is larger by more than this than all that it reads.
    gain: u64,
    game: PhantomData<&'a G>,
}

impl<G, L: Lane, const D: usize, const M: usize, const T: usize> Prepared<'_, G, L, D, M, T> {
    const PATH: Path = if size_of::<L>() < size_of::<L::Value>() {
        Path::Narrow
    } else {
        Path::Wide
    };

    /// How many rows, up to `wanted`, are proven to fit the lanes. A rolling table has only a loose ceiling, and is
    /// measured when that is not enough.
    fn safe_rows(
        &self,
        rows: &mut Rows<L, D>,
        wanted: u64,
        rolling: bool,
        cpu: Cpu,
    ) -> Result<u64, Overflow> {
        let safe = |ceiling: u64| {
            L::LIMIT
                .checked_sub(ceiling)
                .map_or(0, |room| room.checked_div(self.gain).unwrap_or(wanted))
        };
        if rolling && safe(rows.ceiling) < wanted {
            rows.ceiling = rows
                .filled()
                .map(|cells| cpu.run(Measure(cells)))
                .max()
                .unwrap_or(0);
        }
        match safe(rows.ceiling) {
            0 => Err(Overflow),
            safe => Ok(safe.min(wanted)),
        }
    }
}

impl<G: Stencil<D, M, T>, L: Lane, const D: usize, const M: usize, const T: usize> RowKernel<L, D>
    for Prepared<'_, G, L, D, M, T>
{
    fn interior(&self, point: Point<D>) -> (i64, i64) {
        self.interior.row(point)
    }

    fn bytes(&self) -> usize {
        self.terms
            .iter()
            .map(|term| size_of_val(&term.values[..]))
            .sum()
    }

    fn fill(
        &mut self,
        rows: &mut Rows<L, D>,
        point: Point<D>,
        len: usize,
        rolling: bool,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Overflow> {
        let cpu = meter.settings.cpu;
        // Narrow lanes that allow only low tiles are slower than wide ones.
        let cramped =
            Self::PATH == Path::Narrow && self.gain > L::LIMIT / (3 * tile::LOWEST as u64);
        if cramped && rolling && len >= 8 * tile::SHORTEST && G::TILED {
            return Err(Overflow);
        }
        self.safe_rows(rows, 1, rolling, cpu)?;
        let Some(mut cells) = rows
            .row_mut(point)
            .map(|row| std::mem::take(&mut row.cells))
        else {
            return Ok(false);
        };
        let next = G::STEPS.map(|step| {
            rows.run(Planes::NONE, from_fn(|c| point[c] + step[c]), len)
                .unwrap_or_default()
        });
        if next.iter().any(|cells| cells.len() < len) {
            return Ok(false);
        }
        let terms: [&[L]; T] =
            from_fn(|index| self.terms[index].tail(dot(G::TERMS[index].form, point)));
        let start = cells.len();
        cells.resize(start + len, L::default());
        let pass = |start: usize, out: &mut [L]| {
            let terms = from_fn(|index| {
                &terms[index][if G::TERMS[index].form[D - 1] == 0 {
                    0
                } else {
                    start
                }..]
            });
            cpu.run(Pass::<G, L, D, M, T> {
                out,
                next: next.map(|cells| &cells[start..]),
                terms,
                game: PhantomData,
            });
        };
        let narrowest = SHARED_BYTES / size_of::<L>();
        if !cfg!(feature = "parallel") || len < 2 * narrowest {
            pass(0, &mut cells[start..]);
        } else if meter.settings.threads.each_chunk(
            &mut cells[start..],
            (narrowest, len),
            &|_, start, out| pass(start, out),
        ) {
            meter.took(Path::Threads);
        }
        rows.ceiling = if rolling {
            rows.ceiling + self.gain
        } else {
            rows.ceiling.max(cpu.run(Measure(&cells[start..])))
        };
        if let Some(row) = rows.row_mut(point) {
            row.cells = cells;
        }
        meter.took(Self::PATH);
        Ok(true)
    }

    fn leap(
        &self,
        rows: &mut Rows<L, D>,
        region: &Region<D>,
        point: Point<D>,
        short: bool,
        meter: &mut Meter<'_>,
    ) -> Option<Leap<L, D>> {
        if !G::TILED {
            return None;
        }
        let cpu = meter.settings.cpu;
        // A low tile spends its time copying, and a high one on the cells that its strips share.
        let (first, last) = region.row(point);
        let wanted = (2 * usize::try_from(last - first).ok()?.isqrt()).min(if short {
            tile::LOWEST.next_multiple_of(tile::DEPTH)
        } else {
            tile::HEIGHT
        });
        let wanted = wanted.min(usize::try_from(region.high[0] - point[0]).ok()?);
        // Below a row of the region, the cells that it needs widen by one per level. The interior is convex, so the
        // corners of that shape decide.
        let shape = |height: usize| {
            let mut top = point;
            top[0] += height as i64;
            let (first, last) = region.row(top);
            let inside = |level: i64| {
                let (low, high) = self.interior(from_fn(|c| if c == 0 { level } else { 0 }));
                low <= first && last + point[0] + height as i64 - level <= high
            };
            top[D - 1] = first;
            let len = usize::try_from(last - first + 1)
                .ok()
                .filter(|&len| len >= tile::SHORTEST)?;
            (height >= tile::LOWEST && inside(top[0]) && inside(point[0] + 1)).then_some((top, len))
        };
        let wanted = [wanted, wanted / 4]
            .into_iter()
            .find(|&height| shape(height).is_some())?;
        let height = self.safe_rows(rows, wanted as u64, true, cpu).ok()? as usize / tile::DEPTH
            * tile::DEPTH;
        let (top, len) = shape(height)?;
        let below = rows.run(
            Planes::NONE,
            from_fn(|c| if c == 0 { point[0] } else { top[c] }),
            len + height,
        )?;
        meter.hold(rows.bytes() + len * size_of::<L>()).ok()?;
        let (mut cells, terms, widest) = (
            repeated(L::default(), len).ok()?,
            &self.terms,
            tile::WIDTH / size_of::<L>(),
        );
        let shared = meter.settings.threads.each_chunk(
            &mut cells,
            (widest / 4, widest),
            &|scratch, start, out| {
                let (below, mut point) = (&below[start..][..out.len() + height], top);
                point[D - 1] += start as i64;
                cpu.run(Tile::<G, L, D, M, T> {
                    out,
                    below,
                    point,
                    height,
                    terms,
                    scratch,
                    game: PhantomData,
                });
            },
        );
        if shared {
            meter.took(Path::Threads);
        }
        rows.ceiling += height as u64 * self.gain;
        meter.took(Path::Tiles);
        meter.took(Self::PATH);
        let solved = height as u64 * (2 * len as u64 + height as u64 - 1) / 2;
        Some(Leap {
            start: top,
            cells,
            solved,
        })
    }
}

/// One row.
struct Pass<'a, G, L, const D: usize, const M: usize, const T: usize> {
    out: &'a mut [L],
    next: [&'a [L]; M],
    terms: [&'a [L]; T],
    game: PhantomData<G>,
}

impl<G: Stencil<D, M, T>, L: Lane, const D: usize, const M: usize, const T: usize> Job
    for Pass<'_, G, L, D, M, T>
{
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) {
        pass::<G, L, D, M, T>(self.out, self.next, self.terms);
    }
}

/// Indexed loops over slices cut to one length are the form that the optimiser vectorises without a bounds check.
#[cfg_attr(not(debug_assertions), inline(always))]
fn pass<G: Stencil<D, M, T>, L: Lane, const D: usize, const M: usize, const T: usize>(
    out: &mut [L],
    mut next: [&[L]; M],
    mut terms: [&[L]; T],
) {
    let moving = |index: usize| G::TERMS[index].form[D - 1] != 0;
    for cells in &mut next {
        *cells = &cells[..out.len()];
    }
    for (index, values) in terms.iter_mut().enumerate() {
        *values = &values[..if moving(index) { out.len() } else { 1 }];
    }
    let (mut cells, mut values) = ([L::default(); M], [L::default(); T]);
    let mut at = 0;
    while at < out.len() {
        for index in 0..M {
            cells[index] = next[index][at];
        }
        for index in 0..T {
            values[index] = terms[index][if moving(index) { at } else { 0 }];
        }
        out[at] = G::__cell(cells, values);
        at += 1;
    }
}

/// The largest size among some cells.
struct Measure<'a, L>(&'a [L]);

impl<L: Lane> Job for Measure<'_, L> {
    type Output = u64;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<const BYTES: usize>(self) -> u64 {
        if L::LIMIT <= u32::MAX.into() {
            let mut largest = 0;
            for cell in self.0 {
                largest = (cell.size() as u32).max(largest);
            }
            return largest.into();
        }
        let mut largest = 0;
        for cell in self.0 {
            largest = cell.size().max(largest);
        }
        largest
    }
}
