//! Proving patterns when they are asked for or a heap is large, and answering from them.

use super::heaps::Heaps;
use super::rows::Solve;
use super::theorem::{Effort, Finding, Proof, Regular, Theorem};
use crate::arith::numbering::Numbers;
use crate::base::error::{Error, ErrorKind, tolerate};
use crate::base::limits::Meter;
use crate::base::period::Pattern;
use crate::base::value::{Wide, narrowed};
use crate::engine::audit::{self, Audit};
use crate::engine::interface::{MoveHints, NoPattern, Stretch};
use crate::engine::speculation::{Speculation, failed_assumptions, goes_on};
use crate::goal::Goal;
use crate::rules::grid::Grid;
use std::collections::HashMap;

/// From this heap on no search could finish, so the user's code may run for moves that play does
/// not make.
const BEYOND_SEARCH: i128 = 1 << 24;
/// The most proofs that are kept. Each covers the sides that play reaches from one question.
const MOST_PROOFS: usize = 64;

struct Proven<G: Regular> {
    heaps: Heaps<G>,
    proof: Proof,
    /// Whether it covers every side, as `pattern` has to.
    is_whole: bool,
}

/// The engine for a [`Regular`] game.
pub(crate) struct PatternEngine<G: Regular> {
    proven: Vec<Proven<G>>,
    made: u64,
    /// For each side whose search failed, the heap that it was for.
    searched: HashMap<Numbers, i128>,
    speculation: Speculation,
}

impl<G: Regular> Default for PatternEngine<G> {
    #[inline]
    fn default() -> Self {
        Self {
            proven: Vec::new(),
            made: 0,
            searched: HashMap::new(),
            speculation: Speculation::default(),
        }
    }
}

impl<G: Regular> Proven<G> {
    /// The value of `state` for its mover, if the proof covers it.
    fn get(&self, state: &G::Position) -> Option<Wide> {
        let (heap, side) = self.heaps.place(state);
        if !(self.heaps.first..=self.heaps.last.min(self.proof.ceiling - 1)).contains(&heap) {
            return None;
        }
        let [mover, opponent] = self.proof.law.value(heap - self.heaps.first, side?);
        let is_low = G::OUTLINE.is_minimiser(G::__turn(state));
        Some([if is_low { -mover } else { mover }, opponent])
    }

    fn pattern(&self) -> Result<Finding<Pattern>, Error> {
        let Some((start, period, step)) = self.proof.law.pattern() else {
            return Ok(Finding::Unproven);
        };
        let preperiod = usize::try_from(self.heaps.first + start);
        let (Ok(preperiod), Ok(period)) = (preperiod, usize::try_from(period)) else {
            let text = format!("the period {period} or its start does not fit a `usize`");
            return Err(Error::new(ErrorKind::Arithmetic, text));
        };
        Ok(Finding::Proven(Pattern {
            preperiod,
            period,
            step,
        }))
    }

    /// In a debug build, checks a sample of the heaps, as far again as the proof looked.
    fn audit(&self, game: &G, meter: &Meter<'_>) -> Result<(), Error> {
        if !audit::ENABLED {
            return Ok(());
        }
        let heaps = &self.heaps;
        let width = heaps.width() as u64;
        let top = heaps.last.min(2 * self.proof.needs + 256);
        let count = (top - heaps.first + 1).max(0) as u64 * width;

        let position = |at: u64| {
            Some(heaps.state(heaps.first + i128::from(at / width), (at % width) as usize))
        };
        let lookup = |state: &G::Position| narrowed(self.get(state)?);
        Audit::default().sample(game, count, &position, &lookup, meter.room())
    }
}

impl<G: Regular> PatternEngine<G> {
    /// The value of `state` for its mover, if a proof covers it.
    #[inline]
    pub(crate) fn get(&self, state: &G::Position) -> Option<Wide> {
        self.proven.iter().find_map(|proven| proven.get(state))
    }

    fn covering(&self, state: &G::Position) -> Option<&Proven<G>> {
        self.proven
            .iter()
            .find(|proven| proven.get(state).is_some())
    }

    pub(crate) fn bytes(&self) -> usize {
        let bytes = |Proven { heaps, proof, .. }: &Proven<G>| {
            let loops = proof.loops.as_ref().map_or(0, |loops| loops.bytes());
            heaps.bytes() + proof.law.bytes() + loops
        };
        let searched = 2 * self.searched.capacity() * size_of::<(Numbers, i128)>();
        self.proven.iter().map(bytes).sum::<usize>() + searched
    }

    /// How many proofs it has made, and whether the latest is of a pattern.
    pub(crate) fn latest(&self) -> (u64, bool) {
        let law = self.proven.last().map(|proven| &proven.proof.law);
        (self.made, law.is_some_and(|law| law.pattern().is_some()))
    }

    /// Whether the heap of `state` is large enough for a search.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_large(state: &G::Position) -> bool {
        G::UNASKED.is_some_and(|least| G::__size(state) >= least)
    }

    /// Looks for a pattern that covers the large position `state`, unless that was tried. A rule
    /// that fails meanwhile may be one that play never reaches.
    pub(crate) fn prepare(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
        solve: Solve<'_, G>,
    ) -> Result<(), Error> {
        let heap = G::__size(state);
        let Some(side) = side::<G>(state) else {
            return Ok(());
        };
        if self
            .searched
            .get(&side)
            .is_some_and(|&searched| heap / 2 < searched)
        {
            return Ok(());
        }
        if !self.speculation.allows(game, state) && (heap < BEYOND_SEARCH || !goes_on(game, state))
        {
            return Ok(());
        }

        let positions_left = meter.positions_left();
        let found = Heaps::around(game, state, meter)
            .and_then(|heaps| self.prove(game, heaps, Effort::For(heap), meter, solve));
        let searched = match found {
            Ok(Finding::Proven(_)) if self.get(state).is_some() => return Ok(()),
            Ok(Finding::Unproven) => heap,
            Err(NoPattern::Failed(error)) => tolerate(Err(error))?.unwrap_or(heap),
            _ => i128::MAX,
        };
        meter.refund(positions_left);
        self.searched.insert(side, searched);
        Ok(())
    }

    /// Whether a search for a pattern that covers `state` has ended with no verdict.
    pub(crate) fn is_undecided(&self, state: &G::Position) -> bool {
        let searched = side::<G>(state).and_then(|side| self.searched.get(&side));
        searched.is_some_and(|&searched| searched < i128::MAX)
    }

    /// The pattern of every side that the heaps up to `up_to` prove.
    pub(crate) fn pattern(
        &mut self,
        game: &G,
        up_to: usize,
        meter: &mut Meter<'_>,
        solve: Solve<'_, G>,
    ) -> Result<Finding<Pattern>, NoPattern> {
        let up_to = up_to as i128;
        let index = match self.proven.iter().position(|proven| proven.is_whole) {
            Some(index) => index,
            None => match self.prove(
                game,
                Heaps::new(game, meter)?,
                Effort::UpTo(up_to),
                meter,
                solve,
            )? {
                Finding::Proven(index) => index,
                Finding::Unproven => return Ok(Finding::Unproven),
                Finding::Plain => return Ok(Finding::Plain),
            },
        };

        let proven = &mut self.proven[index];
        proven.is_whole = true;
        if proven.proof.needs > up_to {
            return Ok(Finding::Unproven);
        }
        Ok(proven.pattern()?)
    }

    /// Gives the index of the new proof.
    fn prove(
        &mut self,
        game: &G,
        mut heaps: Heaps<G>,
        effort: Effort,
        meter: &mut Meter<'_>,
        solve: Solve<'_, G>,
    ) -> Result<Finding<usize>, NoPattern> {
        let failed_assumptions = failed_assumptions(game);
        if failed_assumptions.facts.is_some() {
            let why = "a name in its rules is not the standard one; `.plan()` says which";
            return Err(NoPattern::because(why));
        }
        if let Some(why) = failed_assumptions.pattern {
            return Err(NoPattern::because(why));
        }

        let proof = match G::Theorem::prove(game, &mut heaps, effort, meter, solve)? {
            Finding::Proven(proof) => proof,
            Finding::Unproven => return Ok(Finding::Unproven),
            Finding::Plain => return Ok(Finding::Plain),
        };
        let proven = Proven {
            heaps,
            proof,
            is_whole: false,
        };
        proven.audit(game, meter)?;

        if self.proven.len() == MOST_PROOFS {
            self.proven.retain(|proven| proven.is_whole);
        }
        // A proof that is only a table is covered by any later one.
        self.proven
            .retain(|proven| proven.proof.law.pattern().is_some());
        self.proven.push(proven);
        self.made += 1;
        Ok(Finding::Proven(self.proven.len() - 1))
    }

    /// What the proof that covers `state` says about its moves.
    pub(crate) fn move_hints(&self, state: &G::Position) -> Option<MoveHints> {
        let proof = &self.covering(state)?.proof;
        let heap = G::__size(state);
        Some(MoveHints {
            moves: proof.loops.as_ref().map_or(0, |loops| loops.count(heap)),
            line: proof.pace.map_or(0, |(most, end)| (heap - end) / most),
            stretches: None,
        })
    }

    /// The parts of the loops of `state` that hold its first move, and its first one worth `value`.
    pub(crate) fn stretches(
        &self,
        state: &G::Position,
        value: Option<i128>,
    ) -> Option<Vec<Stretch>> {
        let Proven { heaps, proof, .. } = self.covering(state)?;
        // What a move to an outcome is worth depends on whether it keeps the turn.
        let values = if G::Goal::NOTATION.impartial {
            Vec::from_iter(value)
        } else {
            vec![-1, 0, 1]
        };

        let first = heaps.first;
        let targets = |(low, high): (i128, i128)| {
            let rows = ((low - first).max(0), high - first);
            let found = values
                .iter()
                .filter_map(|&value| proof.law.extremes(value, rows));
            let found = found.flat_map(|(earliest, latest)| [earliest + first, latest + first]);
            // The law does not reach below zero, where a signed heap may end.
            found.chain(low..first.min(high + 1)).collect()
        };
        Some(proof.loops.as_ref()?.stretches(G::__size(state), &targets))
    }
}

/// The variables of `state`, with 0 for the heap.
fn side<G: Regular>(state: &G::Position) -> Option<Numbers> {
    let mut side = Grid::<G>::new()?.numbers(state);
    side[G::HEAP.ok()?] = 0;
    Some(side)
}
