//! Answering a question about one heap: describe the rules, then fill up to the heap or a period.

use super::description::{Description, LONGEST_DESCRIPTION, most_turns};
use super::domain::{BEYOND, gcd};
use super::form::Form;
use super::proof::Cycle;
use super::sequence::Sequence;
use super::table::{Aim, HeapTable};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::{Meter, Path};
use crate::base::period::Pattern;

/// Below this heap, the rules as written are faster than describing them.
pub(crate) const SMALL_HEAP: i128 = 64;
/// A heap too large for a table gets a search for a period, of this many heaps or steps: about a
/// second, after which a refusal is more useful than a wait.
pub(crate) const SHORT_HEAPS: i128 = 1 << 24;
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
    // Library only. Otherwise `TooLarge,`
    TooLarge { searched: Option<usize> },
    /// The same, in a game with splits.
    // Library only. Otherwise `SplitsTooLarge,`
    SplitsTooLarge {
        error: Error,
        searched: Option<usize>,
    },
    /// The question was cancelled.
    // Library only.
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

/// A game of one heap, whatever its types.
pub(crate) struct HeapRules<'a> {
    /// Reports every terminal entry and move, or gives false where it cannot.
    pub describe: &'a dyn Fn(&mut Description) -> Result<bool, Error>,
    /// Whether the heap is the position. Otherwise play counts up, and the heap is its negative.
    pub is_natural: bool,
    /// Whether the heap decides how long a loop runs.
    pub is_open: bool,
    /// Whether its takes may be an interval, or all but a few.
    pub has_patterns: bool,
    /// The greatest value of the position's type.
    pub largest: i128,
}

/// The values of a game's heaps, in the table `S`.
#[derive(Default)]
pub(crate) struct HeapSolver<S> {
    pub table: Option<Box<HeapTable<S>>>,
    /// The turns with which a description last failed.
    failed: u64,
}

impl<S: Sequence> HeapSolver<S> {
    /// The value of `heap`, if the table or its period has it.
    #[inline]
    pub(crate) fn get(&self, heap: i128) -> Option<S::Value> {
        self.table.as_ref()?.get(heap)
    }

    /// The same as a number of any size.
    // Only with intervals.
    #[inline]
    pub(crate) fn code_at(&self, heap: i128) -> Option<i128> {
        self.table.as_ref()?.code_at(heap)
    }

    /// Describes the rules up to `heap`, with an effort in proportion to it. Returns the steps that a search gets
    /// before a fill.
    pub(crate) fn describe_for(
        &mut self,
        rules: &HeapRules<'_>,
        heap: i128,
        meter: &Meter<'_>,
    ) -> u64 {
        let turns = (4 * heap.abs()).clamp(LEAST_TURNS, LONGEST_DESCRIPTION.into()) as u64;
        // Only with open.
        let turns = if rules.is_open && heap.unsigned_abs() > meter.positions_left().into() {
            VAST_TURNS
        } else {
            turns
        };

        // A rule that fails here may be one that play never reaches.
        let _ = self.redescribe(rules, heap, turns, meter);
        // Only with lists.
        let Some(table) = &self.table else { return 0 };
        // Only with lists.
        let len = table
            .len_through(heap)
            .filter(|_| table.code_at(heap).is_none());
        // Only with lists. Otherwise `0`
        len.map_or(0, |len| search_steps(&table.form, len, table.values.len()))
    }

    /// Fills up to `heap`, or until a pattern covers it.
    pub(crate) fn fill_to(&mut self, heap: i128, meter: &mut Meter<'_>) -> Result<(), HeapGaveUp> {
        let table = self.table.as_mut().ok_or(HeapGaveUp::NotCovered)?;
        let len = table.len_through(heap).ok_or(HeapGaveUp::NotCovered)?;

        // Only with intervals.
        if table.closed.is_some() {
            // Library only.
            for path in [Path::Heap, Path::Period] {
                meter.took(path);
            }
            return Ok(());
        }
        // Only with fills. Otherwise `Err(HeapGaveUp::NotCovered)`
        Self::extend_to(table, heap, len, meter)
    }

    /// The same in a `table` that then has `len` heaps.
    fn extend_to(
        table: &mut HeapTable<S>,
        heap: i128,
        len: i128,
        meter: &mut Meter<'_>,
    ) -> Result<(), HeapGaveUp> {
        // Questions that climb one heap at a time would each pay for starting a fill.
        // Only with tuning.
        let is_next = meter.keep && len > 16 * AHEAD && len == table.values.len() as i128 + 1;
        // Only with tuning.
        let ahead = table
            .len_through(heap + AHEAD)
            .filter(|&len| is_next && table.fits(len, meter));
        // Only with tuning.
        let len = ahead.unwrap_or(len);

        let filled = if table.fits(len, meter) {
            // Library only.
            meter.total = u64::try_from(len - table.values.len() as i128).ok();
            table.advance(len as usize, Aim::Heap, u64::MAX, meter)
        } else {
            // Only with periods. Otherwise `Ok(())`
            Self::short_search(table, len, meter)
        };
        if table.code_at(heap).is_some() {
            return Ok(());
        }
        // Library only.
        if let Some(error) = filled.err().filter(|it| it.kind() != ErrorKind::Limit) {
            return Err(HeapGaveUp::Failed(error));
        }

        // Library only.
        let searched = table.hypotheses.is_ok().then(|| table.values.len());
        if table.form.cuts.is_empty() || table.values.len() == 0 {
            // Library only. Otherwise `return Err(HeapGaveUp::TooLarge);`
            return Err(HeapGaveUp::TooLarge { searched });
        }
        // Library only.
        let bytes = table.values.bytes_for(&table.form, len as u128);
        // Library only.
        let error = meter.refusal(len as u128, bytes);
        // Library only. Otherwise `Err(HeapGaveUp::SplitsTooLarge)`
        Err(HeapGaveUp::SplitsTooLarge { error, searched })
    }

    /// Looks for a period in the first of `len` heaps.
    fn short_search(
        table: &mut HeapTable<S>,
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

        let filled = table.advance(len as usize, Aim::Repetition, SHORT_STEPS, meter);
        table.seek_period(meter);
        filled
    }

    /// The pattern that the heaps up to `up_to` prove.
    pub(crate) fn prove_period(
        &mut self,
        rules: &HeapRules<'_>,
        up_to: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pattern>, NoPeriod> {
        // High enough to see a finite loop end, and low enough to give up soon on an endless one.
        let top = (up_to as i128).clamp(1 << 10, 1 << 16);
        self.redescribe(rules, top, LONGEST_DESCRIPTION, meter)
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
        if ceiling <= last && ceiling + origin <= rules.largest / 4 {
            return Err(NoPeriod::MayFailAt(ceiling.max(0) + origin));
        }
        // Only with intervals.
        if let Some(interval) = &table.closed {
            // Library only.
            meter.took(Path::Period);
            let (start, length, step) = interval.repetition();
            return Pattern::fitted(start + origin, length, step)
                .map(Some)
                .map_err(NoPeriod::Failed);
        }
        let hypotheses = table.hypotheses.map_err(NoPeriod::Unsupported)?;

        let len = (up_to as i128 - origin + 1).min(last + 1).min(ceiling);
        // Only with fills.
        if hypotheses.needs(Cycle::SHORTEST) <= len {
            // Library only.
            meter.total = None;
            let filled = table.advance(
                usize::try_from(len).unwrap_or(usize::MAX),
                Aim::Repetition,
                u64::MAX,
                meter,
            );
            // Library only. Otherwise `filled.map_err(NoPeriod::Failed)?;`
            filled.map_err(|error| NoPeriod::Failed(stopped_at(table.values.len(), error)))?;
            table.seek_period(meter);
        }

        let cycle = table.cycle.filter(|&cycle| hypotheses.needs(cycle) <= len);
        let pattern = |it: Cycle| {
            Pattern::fitted(
                (i128::from(it.start) + origin).max(0),
                it.length.into(),
                it.step,
            )
        };
        cycle.map(pattern).transpose().map_err(NoPeriod::Failed)
    }

    /// Makes a table whose form covers the heaps up to `top`, if that takes at most `turns`.
    fn redescribe(
        &mut self,
        rules: &HeapRules<'_>,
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
        // Only with open. Otherwise `let top = BEYOND;`
        let top = if rules.is_open {
            top + top.abs() * i128::from(meter.keep)
        } else {
            BEYOND
        };
        let mut description = Description::new(top, turns);
        let is_described = (rules.describe)(&mut description)?;
        let (partial, spent) = (description.partial, description.is_spent());

        let form = is_described
            .then(|| Form::new(description, rules.is_natural))
            .flatten();
        let Some(form) = form else {
            // Another try needs twice the turns, and only a lack of turns is worth one.
            let doubled = turns
                .saturating_mul(2)
                .min(LONGEST_DESCRIPTION - 1)
                .max(turns);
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
            rules.has_patterns,
        )));
        Ok(())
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
