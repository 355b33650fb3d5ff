//! Answering a question about one heap: describe the rules, then fill up to the heap or a period.

use super::description::{Description, MOST_TURNS, most_turns};
use super::domain::{FAR, gcd};
use super::form::Form;
use super::one_heap::OneHeap;
use super::proof::Cycle;
use super::sequence::Sequence;
use super::table::{Aim, HeapTable};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::base::period::Pattern;
use crate::engine::audit::{self, Audit};
use crate::engine::interface::MoveHints;
use crate::engine::speculation::{Speculation, failed_assumptions, goes_on};

/// Below this heap, the rules as written are faster than describing them.
const SMALL: i128 = 64;
/// A heap too large for a table gets a search for a period, of this many heaps or steps: about a
/// second, after which a refusal is more useful than a wait.
const SHORT_HEAPS: i128 = 1 << 24;
const SHORT_STEPS: u64 = 1 << 30;
/// The heaps that a solver adds beyond a question about the next one.
const AHEAD: i128 = 64;
/// The turns for a heap that only a period can answer, if the heap decides how long a loop runs.
/// A loop that outlasts them most likely grows for ever, and then there is no period.
const VAST_TURNS: u64 = 1 << 14;
/// Any heap gets this many, so that a long list of takes is described once.
const LEAST_TURNS: i128 = 1 << 12;
/// Takes below this reach too large a share of the heaps for a search to beat the sieve, which
/// fills a word of 64 at a time.
const LARGE_TAKE: u64 = 64;
/// If all takes are multiples of this or more, a search of every heap that play reaches beats the
/// fill of them all.
const LARGE_STRIDE: i128 = 256;
/// The search gets a step for this many heaps, which the sieve fills far faster than cells.
const HEAPS_PER_STEP: i128 = 1024;
/// And at most this many, since a period may end the fill long before the heap that was asked for.
const MOST_SEARCH_STEPS: i128 = 1 << 22;

/// Why a heap got no value. `searched` counts the heaps in which a period was looked for.
pub(crate) enum HeapGaveUp {
    /// The description failed, fits no known kind of move, or says that a rule may fail.
    NotCovered,
    /// The table passes a limit.
    TooLarge { searched: Option<usize> },
    /// The same, in a game with splits.
    SplitsTooLarge {
        error: Error,
        searched: Option<usize>,
    },
    /// Cancellation, or a failed audit.
    Failed(Error),
}

/// Why no period could be looked for.
pub(crate) enum NoPeriod {
    /// No theorem applies, for this reason.
    Unsupported(&'static str),
    /// A rule may fail at this heap.
    MayFailAt(i128),
    /// A rule did fail, or the work passed a limit or was cancelled.
    Failed(Error),
}

/// The engine for a [`OneHeap`] game.
pub(crate) struct HeapEngine<G: OneHeap> {
    table: Option<Box<HeapTable<G::Values>>>,
    /// The turns with which a description last failed.
    failed: u64,
    speculation: Speculation,
    audit: Audit,
}

impl<G: OneHeap> Default for HeapEngine<G> {
    #[inline]
    fn default() -> Self {
        Self {
            table: None,
            failed: 0,
            speculation: Speculation::default(),
            audit: Audit::default(),
        }
    }
}

impl<G: OneHeap> HeapEngine<G> {
    /// The value of `state`, if the table or its period has it.
    #[inline]
    pub(crate) fn get(&self, state: &G::Position) -> Option<G::Payoff> {
        self.table.as_ref()?.get(G::__heap(state))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.as_ref().map_or(0, |table| table.bytes())
    }

    pub(crate) fn clear(&mut self) {
        self.table = None;
    }

    pub(crate) fn move_hints(&self, state: &G::Position) -> Option<MoveHints> {
        self.table.as_ref()?.move_hints(G::__heap(state))
    }

    pub(crate) fn heaps_up_to(state: &G::Position, most: usize) -> Vec<G::Position> {
        let top = if G::NATURAL && G::FROM == Some(0) {
            G::__heap(state)
        } else {
            -1
        };
        (0..=top).take(most).filter_map(G::__position).collect()
    }

    /// Whether describing the rules is allowed at `state`, and worth it.
    #[inline]
    pub(crate) fn accepts(&mut self, game: &G, state: &G::Position) -> bool {
        let heap = G::__heap(state);
        if G::FROM.is_none_or(|from| G::NATURAL && heap < from.max(SMALL)) {
            return false;
        }

        // Where only a description can answer, it may run code for moves that play does not make.
        self.speculation.allows(game, state)
            || (heap >= SHORT_HEAPS
                && failed_assumptions(game).facts.is_none()
                && goes_on(game, state))
    }

    /// Describes the rules up to `state`, with an effort in proportion to its heap.
    #[inline]
    pub(crate) fn prepare(&mut self, game: &G, state: &G::Position, meter: &Meter<'_>) {
        let heap = G::__heap(state);
        let vast = heap.unsigned_abs() > meter.positions_left().into();
        let turns = if G::OPEN && vast {
            VAST_TURNS
        } else {
            (4 * heap.abs()).clamp(LEAST_TURNS, MOST_TURNS.into()) as u64
        };

        // A rule that fails here may be one that play never reaches.
        let _ = self.describe(game, heap, turns, meter);
    }

    /// The steps that a search gets before a fill up to `state`.
    #[inline]
    pub(crate) fn search_steps(&self, state: &G::Position) -> u64 {
        let Some(table) = &self.table else { return 0 };
        let len = table.len_through(G::__heap(state));
        len.map_or(0, |len| search_steps(&table.form, len, table.values.len()))
    }

    /// Fills up to `state`, or until a period covers it.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<G::Payoff, HeapGaveUp> {
        let heap = G::__heap(state);
        let table = self.table.as_mut().ok_or(HeapGaveUp::NotCovered)?;
        let len = table.len_through(heap).ok_or(HeapGaveUp::NotCovered)?;

        // Questions that climb one heap at a time would each pay for starting a fill.
        let is_next = meter.keep && len > 16 * AHEAD && len == table.values.len() as i128 + 1;
        let ahead = table
            .len_through(heap + AHEAD)
            .filter(|&len| is_next && table.fits(len, meter));
        let len = ahead.unwrap_or(len);

        let filled = if table.fits(len, meter) {
            meter.total = u64::try_from(len - table.values.len() as i128).ok();
            table.advance(len as usize, Aim::Heap, u64::MAX, meter)
        } else {
            Self::short_search(table, len, meter)
        };
        if let Some(value) = table.get(heap) {
            self.audit(game, Some(state), meter)
                .map_err(HeapGaveUp::Failed)?;
            return Ok(value);
        }
        if let Err(error) = filled
            && error.kind() != ErrorKind::Limit
        {
            return Err(HeapGaveUp::Failed(error));
        }

        let searched = table.hypotheses.is_ok().then(|| table.values.len());
        if table.form.cuts.is_empty() || table.values.len() == 0 {
            return Err(HeapGaveUp::TooLarge { searched });
        }
        let bytes = table.values.bytes_for(&table.form, len as u128);
        let error = meter.refusal(len as u128, bytes);
        Err(HeapGaveUp::SplitsTooLarge { error, searched })
    }

    /// Looks for a period in the first of `len` heaps.
    fn short_search(
        table: &mut HeapTable<G::Values>,
        len: i128,
        meter: &mut Meter<'_>,
    ) -> Result<(), Error> {
        let len = len.min(SHORT_HEAPS);
        if !table
            .hypotheses
            .is_ok_and(|hypotheses| hypotheses.needs(Cycle::SHORTEST) <= len)
        {
            return Ok(());
        }

        let filled = table.advance(len as usize, Aim::Period, SHORT_STEPS, meter);
        table.search(meter);
        filled
    }

    /// The period that the heaps up to `up_to` prove. Other tables hold `held` bytes.
    pub(crate) fn period(
        &mut self,
        game: &G,
        up_to: usize,
        held: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pattern>, NoPeriod> {
        if !G::NATURAL {
            let why = "play counts up; let the state be what is left to take";
            return Err(NoPeriod::Unsupported(why));
        }
        if failed_assumptions(game).facts.is_some() {
            let why = "a name in its rules is not the standard one; `.plan()` says which";
            return Err(NoPeriod::Unsupported(why));
        }

        // High enough to see a finite loop end, and low enough to give up soon on an endless one.
        let top = (up_to as i128).clamp(1 << 10, 1 << 16);
        self.describe(game, top, MOST_TURNS, meter)
            .map_err(NoPeriod::Failed)?;
        let unread = "a move is not a take from a finite set of at most 2^20 amounts that leaves \
                      up to two heaps";
        let table = self.table.as_mut().ok_or(NoPeriod::Unsupported(unread))?;

        // An overflow near the end of the type is no reason to deny that the game has a period.
        let Form {
            origin,
            last,
            ceiling,
            ..
        } = table.form;
        if ceiling <= last && ceiling + origin <= G::LARGEST / 4 {
            return Err(NoPeriod::MayFailAt(ceiling.max(0) + origin));
        }
        let hypotheses = table.hypotheses.map_err(NoPeriod::Unsupported)?;

        let len = (up_to as i128 - origin + 1).min(last + 1).min(ceiling);
        if hypotheses.needs(Cycle::SHORTEST) <= len {
            meter.held = held;
            meter.total = None;
            let filled = table.advance(
                usize::try_from(len).unwrap_or(usize::MAX),
                Aim::Period,
                u64::MAX,
                meter,
            );
            filled.map_err(|error| NoPeriod::Failed(stopped_at(table.values.len(), error)))?;
            table.search(meter);
        }

        let cycle = table.cycle.filter(|&cycle| hypotheses.needs(cycle) <= len);
        self.audit(game, None, meter).map_err(NoPeriod::Failed)?;
        Ok(cycle.map(|cycle| Pattern {
            preperiod: (i128::from(cycle.start) + origin).max(0) as usize,
            period: cycle.length as usize,
            step: 0,
        }))
    }

    /// Makes a table whose form covers the heaps up to `top`, if that takes at most `turns`.
    fn describe(
        &mut self,
        game: &G,
        top: i128,
        turns: u64,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        let turns = turns.min(most_turns(meter));
        let covered = self.table.as_ref().is_some_and(|table| {
            top - table.form.origin <= table.top || table.top == table.form.last
        });
        if covered || turns <= self.failed {
            return Ok(());
        }

        // Twice as far for a solver, so that rising questions describe the rules seldom.
        let top = if G::OPEN {
            top + top.abs() * i128::from(meter.keep)
        } else {
            FAR
        };
        let mut description = Description::new(top, turns);
        let described = game.__describe(&mut description);
        let partial = description.partial;
        let spent = description.is_spent();

        let form = match described.map_err(|stop| stop.at::<G>(None)) {
            Ok(()) => Form::new(description, G::NATURAL),
            Err(None) => None,
            Err(Some(error)) => {
                self.failed = 0;
                return Err(error);
            }
        };
        let Some(form) = form else {
            // Another try needs twice the turns, and only a lack of turns is worth one.
            let doubled = turns.saturating_mul(2).min(MOST_TURNS - 1).max(turns);
            self.failed = if spent { doubled } else { u64::MAX };
            return Ok(());
        };

        let kept = self
            .table
            .take()
            .filter(|table| table.form.origin == form.origin);
        let values = kept.map(|table| table.values).unwrap_or_default();
        self.table = Some(Box::new(HeapTable::new(
            form,
            partial.then_some(top),
            values,
        )));
        Ok(())
    }

    /// In a debug build, checks a sample of the new heaps and the one asked about. A table that
    /// fails is dropped.
    fn audit(
        &mut self,
        game: &G,
        asked: Option<&G::Position>,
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
            let heap = table.form.origin + i128::from(first + offset);
            G::__position(if G::NATURAL { heap } else { -heap })
        };
        let lookup = |state: &G::Position| table.get(G::__heap(state));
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
}

/// The steps for a search in place of a fill from `filled` to `len` heaps. There are none unless play may reach few of
/// those, because every move is a large take.
fn search_steps(form: &Form, len: i128, filled: usize) -> u64 {
    let amounts = || form.takes.iter().map(|take| i128::from(take.rule.amount));
    if amounts().any(|amount| amount < LARGE_TAKE.into())
        || !form.spans.is_empty()
        || !form.cuts.is_empty()
    {
        return 0;
    }
    let stride = amounts().fold(0, gcd);
    // A position that the search resumes lists its moves again.
    let steps_each = 2 * (form.takes.len() as i128 + 1);
    let enough = if stride >= LARGE_STRIDE {
        (len / stride + 1) * steps_each
    } else {
        0
    };
    let steps = enough
        .max((len - filled as i128) / HEAPS_PER_STEP)
        .min(MOST_SEARCH_STEPS);
    let shortest_line = amounts().max().map_or(0, |most| len / most);
    if shortest_line < steps {
        steps as u64
    } else {
        0
    }
}

/// Says in a `Limit` error how far the search for a period came.
fn stopped_at(heap: usize, error: Error) -> Error {
    if error.kind() != ErrorKind::Limit {
        return error;
    }
    let text = format!("the search for a period stopped at heap {heap}: {error}");
    Error::new(ErrorKind::Limit, text)
}
