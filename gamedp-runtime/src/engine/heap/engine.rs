//! The solver of one heap for a game of the library.

use super::one_heap::OneHeap;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::base::period::Pattern;
use crate::engine::audit::{self, Audit};
use crate::engine::speculation::{Speculation, failed_assumptions, goes_on};
use crate::heap::hints::{MoveHints, Stretch};
use crate::heap::sequence::Sequence;
use crate::heap::solver::{HeapGaveUp, HeapRules, HeapSolver, NoPeriod, SHORT_HEAPS, SMALL_HEAP};
use crate::rules::Game;

/// The engine for a [`OneHeap`] game.
pub(crate) struct HeapEngine<G: OneHeap> {
    solver: HeapSolver<G::Values>,
    speculation: Speculation,
    audit: Audit,
}

impl<G: OneHeap> Default for HeapEngine<G> {
    #[inline]
    fn default() -> Self {
        Self {
            solver: HeapSolver::default(),
            speculation: Speculation::default(),
            audit: Audit::default(),
        }
    }
}

/// Whether a description that ended so is whole. A rule that has failed in it is an error.
pub(super) fn is_described<G: Game>(ended: Result<(), Stop>) -> Result<bool, Error> {
    ended.map_or_else(
        |stop| stop.at::<G>(None).map_or(Ok(false), Err),
        |()| Ok(true),
    )
}

#[inline]
fn with_rules<G: OneHeap, T>(game: &G, work: impl FnOnce(&HeapRules<'_>) -> T) -> T {
    work(&HeapRules {
        describe: &|description| is_described::<G>(game.__describe(description)),
        is_natural: G::NATURAL,
        is_open: G::OPEN,
        has_patterns: G::HAS_PATTERNS,
        largest: G::LARGEST,
    })
}

impl<G: OneHeap> HeapEngine<G> {
    /// Whether its values may grow for ever.
    pub(crate) const CAN_RISE: bool = G::HAS_PATTERNS && G::Values::ARE_NIMBERS;

    /// The value of `state`, if the table or its period has it.
    #[inline]
    pub(crate) fn get(&self, state: &G::Position) -> Option<G::Payoff> {
        self.solver.get(G::__heap(state))
    }

    /// Its Grundy value, if that may pass 32 bits.
    #[inline]
    pub(crate) fn nimber(&self, state: &G::Position) -> Option<i128> {
        Self::CAN_RISE.then(|| self.solver.code_at(G::__heap(state)))?
    }

    pub(crate) fn stretches(
        &self,
        state: &G::Position,
        value: Option<i128>,
    ) -> Option<Vec<Stretch>> {
        self.solver
            .table
            .as_ref()?
            .stretches_at(G::__heap(state), value)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.solver.table.as_ref().map_or(0, |table| table.bytes())
    }

    pub(crate) fn clear(&mut self) {
        self.solver.table = None;
    }

    pub(crate) fn move_hints(&self, state: &G::Position) -> Option<MoveHints> {
        self.solver.table.as_ref()?.move_hints(G::__heap(state))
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
        let is_small = G::FROM.is_none_or(|from| G::NATURAL && heap < from.max(SMALL_HEAP));
        if is_small || failed_assumptions(game).pattern.is_some() {
            return false;
        }

        // Where only a description can answer, it may run code for moves that play does not make.
        self.speculation.allows(game, state)
            || (heap >= SHORT_HEAPS
                && failed_assumptions(game).facts.is_none()
                && goes_on(game, state))
    }

    /// Describes the rules up to `state`, and returns the steps that a search gets before a fill.
    #[inline]
    pub(crate) fn prepare(&mut self, game: &G, state: &G::Position, meter: &Meter<'_>) -> u64 {
        with_rules(game, |rules| {
            self.solver.describe_for(rules, G::__heap(state), meter)
        })
    }

    /// Fills up to `state`, or until a period covers it.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
    ) -> Result<(), HeapGaveUp> {
        self.solver.fill_to(G::__heap(state), meter)?;
        self.audit(game, Some(state), meter)
            .map_err(HeapGaveUp::Failed)
    }

    /// The period that the heaps up to `up_to` prove.
    pub(crate) fn period(
        &mut self,
        game: &G,
        up_to: usize,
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

        if let Some(why) = failed_assumptions(game).pattern {
            return Err(NoPeriod::Unsupported(why));
        }

        let period = with_rules(game, |rules| self.solver.prove_period(rules, up_to, meter))?;
        self.audit(game, None, meter).map_err(NoPeriod::Failed)?;
        Ok(period)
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
        let Some(table) = &self.solver.table else {
            return Ok(());
        };

        // A period is checked as far again past the filled heaps.
        let covered = (table.values.len() as u64) << u32::from(table.cycle.is_some());
        // A closed form has none, and is checked at the least heaps.
        let is_closed = covered == 0 && table.code_at(table.form.origin).is_some();
        let covered = if is_closed {
            (table.form.last + 1).min(256) as u64
        } else {
            covered
        };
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
        checked.inspect_err(|_| self.clear())
    }
}
