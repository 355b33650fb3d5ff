//! The proofs of patterns for a game of the library.

use super::engine::is_described;
use super::heaps::Numbered;
use crate::arith::numbering::Numbers;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::base::period::Pattern;
use crate::base::value::{Value, Wide, narrowed};
use crate::engine::audit::{self, Audit};
use crate::engine::speculation::{Speculation, failed_assumptions, goes_on};
use crate::goal::Goal;
use crate::heap::Description;
use crate::heap::hints::MoveHints;
use crate::heap::pattern::finite::Proof;
use crate::heap::pattern::proofs::Proofs;
use crate::heap::pattern::refusal::NoPattern;
use crate::heap::pattern::rows::Solve;
use crate::heap::pattern::subject::Subject;
use crate::heap::solver::SHORT_HEAPS;
use crate::rules::Game;
use crate::rules::grid::Grid;
use crate::rules::players::stated_scores;

/// A game of one heap whose rules can be described for all heaps at once.
pub trait Regular: Game {
    /// The least heap for which a question looks for a pattern, if any does.
    const UNASKED: Option<i128>;

    /// The heap of a position.
    fn __size(state: &Self::Position) -> i128;

    /// Reports every terminal entry and move, for the positions that differ from `state` only in
    /// their heap, and not in any remainder of it that the rules take.
    fn __describe_at(
        &self,
        state: &Self::Position,
        description: &mut Description,
    ) -> Result<(), Stop>;
}

/// Finds the value of a position, as the engines have it.
pub(crate) type SolveState<'s, G> =
    &'s mut dyn FnMut(&<G as Game>::Position, &mut Meter<'_>) -> Result<<G as Game>::Payoff, Error>;

/// The engine for a [`Regular`] game.
#[derive(Default)]
pub(crate) struct PatternEngine {
    proofs: Proofs,
    speculation: Speculation,
}

fn numbers<G: Regular>(state: &G::Position) -> Option<Numbers> {
    Some(Grid::<G>::new()?.numbers(state))
}

/// The value of `state` for its mover, from that in the user's terms.
fn for_mover<G: Regular>(state: &G::Position, [mover, opponent]: Wide) -> Wide {
    let is_low = G::OUTLINE.is_minimiser(G::__turn(state));
    [if is_low { -mover } else { mover }, opponent]
}

/// In a debug build, checks a sample of the heaps, as far again as the proof looked.
fn audit<G: Regular>(
    numbered: &Numbered<'_, G>,
    proven: &Proof,
    meter: &Meter<'_>,
) -> Result<(), Error> {
    if !audit::ENABLED {
        return Ok(());
    }
    let heaps = &proven.heaps;
    let width = heaps.width() as u64;
    let top = heaps.last.min(2 * proven.needs + 256);
    let count = (top - heaps.first + 1).max(0) as u64 * width;

    let position = |at: u64| {
        let heap = heaps.first + i128::from(at / width);
        Some(numbered.state(&heaps.position(heap, (at % width) as usize)))
    };
    let lookup =
        |state: &G::Position| narrowed(for_mover::<G>(state, proven.get(&numbers::<G>(state)?)?));
    Audit::default().sample(numbered.game, count, &position, &lookup, meter.room())
}

impl PatternEngine {
    /// The value of `state` for its mover, if a proof covers it.
    #[inline]
    pub(crate) fn get<G: Regular>(&self, state: &G::Position) -> Option<Wide> {
        self.proofs.latest()?;
        let value = self.proofs.get(&numbers::<G>(state)?)?;
        Some(for_mover::<G>(state, value))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.proofs.bytes()
    }

    /// How many proofs it has made.
    pub(crate) fn made(&self) -> u64 {
        self.proofs.made
    }

    /// Whether the heap of `state` is large enough for a search.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_large<G: Regular>(state: &G::Position) -> bool {
        G::UNASKED.is_some_and(|least| G::__size(state) >= least)
    }

    /// Looks for a pattern that covers the large position `state`, unless that was tried.
    pub(crate) fn prepare<G: Regular>(
        &mut self,
        game: &G,
        state: &G::Position,
        meter: &mut Meter<'_>,
        solve: SolveState<'_, G>,
    ) -> Result<(), Error> {
        let Some(position) =
            numbers::<G>(state).filter(|it| self.proofs.is_new(it, G::HEAP.unwrap_or(0)))
        else {
            return Ok(());
        };
        // Where no search could finish, the user's code may run for moves that play does not make.
        let is_vast = G::__size(state) >= SHORT_HEAPS;
        if !self.speculation.allows(game, state) && (!is_vast || !goes_on(game, state)) {
            return Ok(());
        }

        let sought = self.search(game, meter, solve, &mut |proofs, subject, meter, solve| {
            proofs.seek_for(subject, &position, meter, solve)?;
            Ok(None)
        });
        match sought {
            Err(NoPattern::Failed(error)) => Err(error),
            _ => Ok(()),
        }
    }

    /// Whether a search for a pattern that covers `state` has ended with no verdict.
    pub(crate) fn is_undecided<G: Regular>(&self, state: &G::Position) -> bool {
        numbers::<G>(state).is_some_and(|it| self.proofs.is_undecided(&it, G::HEAP.unwrap_or(0)))
    }

    /// The pattern of every side that the heaps up to `up_to` prove.
    pub(crate) fn pattern<G: Regular>(
        &mut self,
        game: &G,
        up_to: usize,
        meter: &mut Meter<'_>,
        solve: SolveState<'_, G>,
    ) -> Result<Option<Pattern>, NoPattern> {
        self.search(game, meter, solve, &mut |proofs, subject, meter, solve| {
            proofs.prove_pattern(subject, up_to, meter, solve)
        })
    }

    /// Shows the game to `work`, and audits what that proves. Proofs that fail the audit are dropped.
    fn search<G: Regular>(
        &mut self,
        game: &G,
        meter: &mut Meter<'_>,
        solve: SolveState<'_, G>,
        work: Work<'_>,
    ) -> Result<Option<Pattern>, NoPattern> {
        let numbered = Numbered::new(game)?;
        let failed_assumptions = failed_assumptions(game);
        if failed_assumptions.facts.is_some() {
            let why = "a name in its rules is not the standard one; `.plan()` says which";
            return Err(NoPattern::because(why));
        }
        if let Some(why) = failed_assumptions.pattern {
            return Err(NoPattern::because(why));
        }

        let subject = Subject {
            game: &numbered,
            describe: &|position, description| {
                is_described::<G>(game.__describe_at(&numbered.state(position), description))
            },
            has_pairs: G::Goal::NOTATION.columns.len() == 2,
            keeps_step: G::OUTLINE.has_common_score() || G::Goal::KEEPS_STEP,
        };
        let made = self.proofs.made;
        let found = work(&mut self.proofs, &subject, meter, &mut |position, meter| {
            let state = numbered.state(position);
            stated_scores::<G>(&state, solve(&state, meter)?.scores())
        });
        if let Some(proven) = self.proofs.latest().filter(|_| self.proofs.made > made) {
            audit(&numbered, proven, meter).inspect_err(|_| self.proofs = Proofs::default())?;
        }
        found
    }

    /// What the proof that covers `state` says about its moves.
    pub(crate) fn move_hints<G: Regular>(&self, state: &G::Position) -> Option<MoveHints> {
        self.proofs.move_hints(&numbers::<G>(state)?)
    }
}

type Work<'w> = &'w mut dyn FnMut(
    &mut Proofs,
    &Subject<'_>,
    &mut Meter<'_>,
    Solve<'_>,
) -> Result<Option<Pattern>, NoPattern>;
