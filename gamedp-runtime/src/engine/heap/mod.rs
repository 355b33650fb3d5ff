//! Games on one heap, solved from a description of their moves for all heaps at once.
//!
//! Where the description fails, fits no known kind of move, or says that a rule may fail, the question goes to the
//! engine `E` that runs the rules as written.

mod form;
mod nimbers;
mod outcomes;
mod proof;
mod sketch;
mod table;
mod zone;

pub use nimbers::Nimbers;
pub use outcomes::Outcomes;
pub use sketch::{Effect, Sketch};
pub use zone::Test;

use super::audit::{self, Audit};
use super::permit::{Permit, doubts};
use super::{Engine, Outlook, memoized, no_period, too_large};
use crate::arith::exact::Wide;
use crate::base::error::{Error, ErrorKind};
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::base::period::Period;
use crate::rules::Rules;
use crate::store::memo::Memo;
use form::{Era, Form};
use proof::{Cycle, Steady};
use table::Table;

/// Below this heap, the rules as written are faster than describing them.
const SMALL: Wide = 64;
/// The search for a period that a heap too large for a table gets: this many heaps, or steps.
const SHORT_HEAPS: Wide = 1 << 24;
const SHORT_STEPS: u64 = 1 << 30;
/// The most turns of the rules' loops that a description may take.
const MOST_TURNS: u64 = 1 << 21;

/// A game whose position is one integer, and whose rules are linear in it.
pub trait OneHeap: Rules {
    /// Its table.
    type Values: Sequence<Value = Self::Value>;
    /// Whether the heap is the position. Otherwise play counts up, and the heap is its negative.
    const NATURAL: bool;
    /// Whether the heap decides how long a loop runs.
    const OPEN: bool;
    /// The least heap that this engine solves unasked, if any.
    const FROM: Option<Wide>;
    /// The greatest value of the position's type.
    const LARGEST: Wide;

    /// The heap of a position.
    fn __heap(state: &Self::State) -> Wide;

    /// The position with this value.
    fn __position(value: Wide) -> Option<Self::State>;

    /// Reports every terminal entry and move.
    fn __describe(&self, sketch: &mut Sketch) -> Result<(), Stop>;
}

/// A run of heaps to fill, which stops before `end`.
pub struct Batch<'a> {
    form: &'a Form,
    era: &'a Era,
    end: usize,
}

impl Batch<'_> {
    /// A fill returns after about this many steps, each the time of one read of the table.
    const STEPS: u64 = 1 << 20;
}

/// The values of the heaps from 0 up.
pub trait Sequence: Default {
    /// The goal's value type.
    type Value;

    /// How many heaps are filled.
    fn len(&self) -> usize;

    /// The value of a filled heap, as a number.
    fn code(&self, heap: usize) -> u32;

    /// The value that a number stands for.
    fn value(code: u32) -> Self::Value;

    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// The least memory that `len` heaps need.
    fn bytes_for(&self, form: &Form, len: u128) -> u128;

    /// Makes room for `len` heaps.
    fn reserve(&mut self, form: &Form, len: usize) -> Result<(), Error>;

    /// Fills some of a batch. Returns the steps that it took.
    fn fill(&mut self, batch: Batch<'_>, meter: &mut Meter<'_>) -> Result<u64, Error>;

    /// The period that the filled heaps prove.
    fn search(&self, steady: &Steady) -> Option<Cycle> {
        steady.search(self.len(), |heap| self.code(heap))
    }
}

/// The engine for a [`OneHeap`] game.
pub struct Heap<G: OneHeap, E> {
    table: Option<Box<Table<G::Values>>>,
    /// The turns with which a description last failed.
    failed: u64,
    permit: Permit,
    audit: Audit,
    plain: E,
}

impl<G: OneHeap, E: Default> Default for Heap<G, E> {
    #[inline]
    fn default() -> Self {
        Self {
            table: None,
            failed: 0,
            permit: Permit::default(),
            audit: Audit::default(),
            plain: E::default(),
        }
    }
}

impl<G: OneHeap, E: Engine<G>> Engine<G> for Heap<G, E> {
    const OUTLOOK: bool = true;

    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        let heap = G::__heap(state);
        match self.table.as_ref().and_then(|table| table.get(heap)) {
            Some(value) => Ok(value),
            None if G::FROM.is_none_or(|from| G::NATURAL && heap < from.max(SMALL)) => {
                self.plain.value(game, state, memo, meter)
            }
            None if self.permit.allows(game, state) || is_beyond_search(game, state, heap) => {
                self.solve(game, state, memo, meter)
            }
            None => self.plain.value(game, state, memo, meter),
        }
    }

    fn bytes(&self) -> usize {
        self.plain.bytes() + self.table.as_ref().map_or(0, |table| table.bytes())
    }

    fn rank(state: &G::State) -> Vec<i64> {
        E::rank(state)
    }

    fn heaps_up_to(state: &G::State, most: usize) -> Vec<G::State> {
        let top = if G::NATURAL && G::FROM == Some(0) {
            G::__heap(state)
        } else {
            -1
        };
        (0..=top).take(most).filter_map(G::__position).collect()
    }

    fn outlook(&self, state: &G::State) -> Option<Outlook> {
        self.table.as_ref()?.outlook(G::__heap(state))
    }

    fn period(
        &mut self,
        game: &G,
        up_to: usize,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Period>, Error> {
        if !G::NATURAL {
            return Err(no_period(
                "play counts up; let the state be what is left to take",
            ));
        }
        if doubts(game).facts.is_some() {
            return Err(no_period(
                "a name in its rules is not the standard one; `.plan()` says which",
            ));
        }
        let top = (up_to as Wide).clamp(1 << 10, 1 << 16);
        self.describe(game, top, MOST_TURNS, meter)?;
        let unread = "a move is not a take from a finite set of at most 2^20 amounts that leaves up to two heaps";
        let table = self.table.as_mut().ok_or_else(|| no_period(unread))?;
        let (origin, last, ceiling) = (table.form.origin, table.form.last, table.form.ceiling);
        // An overflow near the end of the type is no reason to deny that the game has a period.
        if ceiling <= last && ceiling + origin <= G::LARGEST / 4 {
            if let Some(state) = G::__position(ceiling.max(0) + origin) {
                self.plain.value(game, &state, memo, meter)?;
            }
            return Err(no_period(&format!(
                "a rule may fail at heap {}",
                ceiling.max(0) + origin
            )));
        }
        let steady = table.steady.map_err(no_period)?;
        let len = (up_to as Wide - origin + 1).min(last + 1).min(ceiling);
        if steady.needs(Cycle {
            start: 0,
            length: 1,
        }) <= len
        {
            (meter.held, meter.total) = (self.plain.bytes() + memo.bytes(), None);
            table
                .advance(usize::try_from(len).unwrap_or(usize::MAX), u64::MAX, meter)
                .map_err(|error| {
                    let done = table.values.len();
                    match error.kind() {
                        ErrorKind::Limit => Error::new(
                            ErrorKind::Limit,
                            format!("the search for a period stopped at heap {done}: {error}"),
                        ),
                        _ => error,
                    }
                })?;
            table.search(meter);
        }
        let cycle = table.cycle.filter(|&cycle| steady.needs(cycle) <= len);
        self.audit(game, None, meter)?;
        Ok(cycle.map(|cycle| Period {
            preperiod: (Wide::from(cycle.start) + origin).max(0) as usize,
            period: cycle.length as usize,
        }))
    }
}

impl<G: OneHeap, E: Engine<G>> Heap<G, E> {
    /// Makes a table whose form covers the heaps up to `top`, if that takes at most `turns`.
    fn describe(
        &mut self,
        game: &G,
        top: Wide,
        turns: u64,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let turns = turns.min(meter.memory() as u64 / 256).max(64);
        if self.table.as_ref().is_some_and(|table| {
            top - table.form.origin <= table.top || table.top == table.form.last
        }) || turns <= self.failed
        {
            return Ok(());
        }
        let top = if G::OPEN {
            top + top.abs() * Wide::from(meter.keep)
        } else {
            zone::FAR
        };
        let mut sketch = Sketch::new(top, turns);
        let described = game.__describe(&mut sketch);
        let (partial, spent) = (sketch.partial, sketch.is_spent());
        let Some(form) = described
            .is_ok()
            .then(|| Form::new(sketch, G::NATURAL))
            .flatten()
        else {
            self.failed = if spent {
                turns.saturating_mul(2).min(MOST_TURNS - 1).max(turns)
            } else {
                u64::MAX
            };
            return described
                .err()
                .and_then(|stop| stop.at::<G>(None))
                .map_or(Ok(()), |error| {
                    self.failed = 0;
                    Err(error)
                });
        };
        let kept = self
            .table
            .take()
            .filter(|table| table.form.origin == form.origin);
        let values = kept.map(|table| table.values).unwrap_or_default();
        self.table = Some(Box::new(Table::new(form, partial.then_some(top), values)));
        Ok(())
    }

    fn solve(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        let heap = G::__heap(state);
        let vast = heap.unsigned_abs() > meter.positions_left().into();
        let turns = if G::OPEN && vast {
            1 << 14
        } else {
            (4 * heap.abs()).clamp(1 << 12, MOST_TURNS.into()) as u64
        };
        // A rule that fails here may be one that play never reaches.
        let _ = self.describe(game, heap, turns, meter);
        let (left, mut searched) = (meter.positions_left(), None);
        meter.held = self.plain.bytes() + memo.bytes();
        if let Some(table) = self.table.as_mut() {
            let len = heap - table.form.origin + 1;
            if (1..=table.form.ceiling.min(table.top + 1)).contains(&len) {
                if let Some(value) = Self::probe(table, len, game, state, memo, meter)? {
                    return Ok(value);
                }
                let filled = if table.fits(len, meter) {
                    meter.total = u64::try_from(len - table.values.len() as Wide).ok();
                    table.advance(len as usize, u64::MAX, meter)
                } else {
                    Self::short_search(table, len, meter)
                };
                if let Some(value) = table.get(heap) {
                    self.audit(game, Some(state), meter)?;
                    return Ok(value);
                }
                filled.or_else(|error| {
                    if error.kind() == ErrorKind::Limit {
                        Ok(())
                    } else {
                        Err(error)
                    }
                })?;
                searched = table.steady.is_ok().then(|| table.values.len());
                // The rules as written need a larger table for splits, and all of it.
                if !table.form.cuts.is_empty() && table.values.len() > 0 {
                    let error = meter.refusal(
                        len as u128,
                        table.values.bytes_for(&table.form, len as u128),
                    );
                    return Err(unperiodic(too_large::<G>(state, &error), searched));
                }
            }
            if table.bytes() > meter.memory() / 4 {
                self.table = None;
            }
        }
        meter.refund(left);
        self.plain
            .value(game, state, memo, meter)
            .map_err(|error| unperiodic(error, searched))
    }

    /// In a debug build, checks a sample of the new heaps and the one asked about. A table that fails is dropped.
    fn audit(
        &mut self,
        game: &G,
        asked: Option<&G::State>,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        if !audit::ENABLED {
            return Ok(());
        }
        let Some(table) = &self.table else {
            return Ok(());
        };

        // A period is checked as far again past the filled heaps.
        let covered = (table.values.len() as u64) << u32::from(table.cycle.is_some());
        let first = self.audit.seen();
        let position = |offset: u64| {
            let heap = table.form.origin + Wide::from(first + offset);
            G::__position(if G::NATURAL { heap } else { -heap })
        };
        let lookup = |state: &G::State| table.get(G::__heap(state));
        let sampled = self.audit.sample(
            game,
            covered.saturating_sub(first),
            &position,
            &lookup,
            meter.room(),
        );

        // A loop over a vast heap may give no move for a long time.
        let asked = asked.filter(|&state| {
            table.form.loops.is_empty() || G::__heap(state) - table.form.origin <= covered.into()
        });
        let checked = sampled.and(asked.map_or(Ok(()), |state| {
            self.audit.check(game, state, &lookup, meter.room())
        }));
        checked.inspect_err(|_| self.table = None)
    }

    fn short_search(
        table: &mut Table<G::Values>,
        len: Wide,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let len = len.min(SHORT_HEAPS);
        if table.steady.is_ok_and(|steady| {
            steady.needs(Cycle {
                start: 0,
                length: 1,
            }) <= len
        }) {
            let filled = table.advance(len as usize, SHORT_STEPS, meter);
            table.search(meter);
            return filled;
        }
        Ok(())
    }

    /// Large takes may reach few heaps. A brief search finds out.
    fn probe(
        table: &Table<G::Values>,
        len: Wide,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<G::Value>, Error> {
        let form = &table.form;
        let steps = ((len - table.values.len() as Wide) / 1024).min(1 << 22);
        let large = form
            .takes
            .first()
            .is_none_or(|least| least.rule.amount >= 64);
        let shallow = form
            .takes
            .last()
            .is_none_or(|most| len / Wide::from(most.rule.amount) < steps);
        if !(large && shallow && steps > 0 && form.spans.is_empty() && form.cuts.is_empty()) {
            return Ok(memoized::known(game, state, memo));
        }
        memoized::probe(game, state, memo, meter, steps as u64)
    }
}

/// Whether only a description can answer. That is worth running the user's code for moves that play may not make.
fn is_beyond_search<G: OneHeap>(game: &G, state: &G::State, heap: Wide) -> bool {
    heap >= SHORT_HEAPS && doubts(game).facts.is_none() && super::permit::goes_on(game, state)
}

/// Adds to a `Limit` error that a period would have helped.
fn unperiodic(error: Error, searched: Option<usize>) -> Error {
    match searched.filter(|_| error.kind() == ErrorKind::Limit) {
        Some(heaps) => Error::new(
            ErrorKind::Limit,
            format!(
                "{error}. No period was proven in the first {heaps} heaps; `period(up_to)` searches further"
            ),
        ),
        None => error,
    }
}
