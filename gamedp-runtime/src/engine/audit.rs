//! A debug build's check of the fast paths: a sample of their cells, recomputed from the rules as
//! written.
//!
//! A cell passes if the rules give its value from the cells that its moves lead to. Where the table
//! has dropped those, they are searched. A cell that is too costly, or at which a rule fails, is
//! passed over: play may never reach it.

use super::fold_moves::fold_moves;
use crate::base::error::{Error, ErrorKind};
use crate::base::fault::Stop;
use crate::rules::{Game, position};
use crate::search::retrace::{ByHash, Retrace, ValueOf};
use crate::store::allowance::Allowance;
use std::cell::Cell;

/// Whether this build checks.
pub(crate) const ENABLED: bool = cfg!(debug_assertions);
/// The check gets this many steps and one more for each cell, so that it stays a fraction of a
/// small question.
const FIRST_STEPS: u64 = 1 << 11;
/// The most steps for one solver, which are some milliseconds, and for one cell.
const MOST_STEPS: u64 = 1 << 14;
const MOST_CELL_STEPS: u64 = 1 << 12;
/// The gap between samples is this fraction of the cells so far: about 100 samples in a million
/// cells.
const SPACING: u64 = 8;

/// Reads the value that a fast path gave a position.
pub(crate) type Lookup<'a, G> = &'a dyn Fn(&<G as Game>::Position) -> Option<<G as Game>::Payoff>;

/// How far the check of one solver has come.
#[derive(Default)]
pub(crate) struct Audit {
    /// The cells that fast paths have filled, and the number of the next one to check.
    seen: u64,
    next: u64,
    spent: u64,
    /// Once a fast path has been wrong, nothing more that it fills is believed.
    failure: Option<Error>,
}

impl Audit {
    /// The cells that it has been shown.
    pub(crate) fn seen(&self) -> u64 {
        self.seen
    }

    /// Takes note of `count` new cells, and checks those that fall in the sample.
    pub(crate) fn sample<G: Game>(
        &mut self,
        game: &G,
        count: u64,
        position: &dyn Fn(u64) -> Option<G::Position>,
        table: Lookup<'_, G>,
        room: usize,
    ) -> Result<(), Error> {
        let first = self.seen;
        self.pass_over(count);
        self.next = self.next.max(first);

        while self.next < self.seen {
            if let Some(state) = position(self.next - first) {
                self.check(game, &state, table, room)?;
            }
            self.next += 1 + self.next / SPACING;
        }
        self.verdict()
    }

    /// Takes note of `count` new cells. Returns whether the last of them falls in the sample.
    pub(crate) fn is_due(&mut self, count: u64) -> bool {
        self.seen += count;
        let is_due = self.seen > self.next;
        if is_due {
            self.next = self.seen + self.seen / SPACING;
        }
        is_due
    }

    /// How many more cells lead to the next of the sample.
    pub(crate) fn until_due(&self) -> u64 {
        self.next.saturating_sub(self.seen) + 1
    }

    /// The error, once a fast path has been wrong.
    pub(crate) fn verdict(&self) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Takes note of `count` new cells that cannot be read.
    pub(crate) fn pass_over(&mut self, count: u64) {
        self.seen += count;
    }

    /// Checks one position, in a small share of `room` bytes.
    pub(crate) fn check<G: Game>(
        &mut self,
        game: &G,
        state: &G::Position,
        table: Lookup<'_, G>,
        room: usize,
    ) -> Result<(), Error> {
        let allowed = (FIRST_STEPS + self.seen)
            .min(MOST_STEPS)
            .saturating_sub(self.spent)
            .min(MOST_CELL_STEPS);
        let steps = Cell::new(allowed);
        if allowed > 0
            && matches!(game.__admit(state), Ok(None))
            && let Some(found) = table(state)
            && let Some(expected) = plain_value(game, state, table, &steps, room / 16)
            && found != expected
        {
            self.failure = Some(mismatch(game, state, found, expected));
        }

        self.spent += allowed - steps.get();
        self.verdict()
    }
}

#[cold]
fn mismatch<G: Game>(
    game: &G,
    state: &G::Position,
    found: G::Payoff,
    expected: G::Payoff,
) -> Error {
    let position = position(game, state);
    let text = format!(
        "a fast plan gives {found} at position {position}, where the rules give {expected}. \
         This is a fault in gamedp, not in your rules: please report it, and add \
         `plan: memoized;` to get right answers"
    );
    Error::new(ErrorKind::Internal, text)
}

/// The value that the rules give `root`, unless one fails or that takes more than `steps` or
/// `room`.
fn plain_value<G: Game>(
    game: &G,
    root: &G::Position,
    table: Lookup<'_, G>,
    steps: &Cell<u64>,
    room: usize,
) -> Option<G::Payoff> {
    let limits = CellLimits { steps, room };
    let rules = |state: &G::Position, search: ValueOf<'_, G::Position, G::Payoff>| {
        fold_moves::<G, true>(game, state, &limits, |next| {
            limits.spend(0, 1)?;
            table(next).map_or_else(|| search(next), Ok)
        })
    };
    let mut search = Retrace {
        values: ByHash::default(),
        steps: (room / (2 * size_of::<(G::Position, G::Payoff)>())) as u64,
        each_move: 0,
    };
    // An unoptimised frame of the rules may be large.
    search
        .value_by(&rules, root, 1)
        .ok()
        .filter(|_| steps.get() > 0)
}

/// What the check of one cell may still use.
struct CellLimits<'a> {
    steps: &'a Cell<u64>,
    room: usize,
}

impl Allowance for CellLimits<'_> {
    fn unclaimed(&self) -> usize {
        self.room
    }

    fn spend(&self, _: u64, steps: u64) -> Result<u64, Stop> {
        let left = self.steps.get().saturating_sub(steps);
        self.steps.set(left);
        if left > 0 {
            Ok(left)
        } else {
            Err(Stop::HALTED)
        }
    }
}
