//! The strategy ladder: which engine a question goes to, and what happens when that one gives up.
//!
//! The macro names the highest rung that the rules allow, and a question climbs down from there.
//!
//! | Rung | Engine | Gives up with |
//! |---|---|---|
//! | [`Patterned`] | A proven pattern, for a large heap | [`NoPattern`], or no proof yet |
//! | [`Heap`] | One heap, from a description of its moves | [`HeapGaveUp`] |
//! | [`Sweep`] | A table, filled bottom-up | [`NoTable`], [`FillGaveUp`] |
//! | [`Memoized`] | Depth-first search, pruned where that pays | Nothing: its errors are the answer |
//!
//! A table may cover positions that play cannot reach. So a rule that fails there is not an error
//! until the search meets it too. For the same reason a large table is filled only if
//! [`choice`](super::choice) does not find the search to be less work.
//!
//! Retrograde analysis stands apart: nothing else can solve a game with cycles.

use super::choice::{Fate, LAST_CHANCE, Offer, search_if_sparse, without_table};
use super::heap::pattern::{Finding, PatternEngine, Regular, Solve};
use super::heap::{HeapEngine, HeapGaveUp, NoPeriod, OneHeap};
use super::interface::{Engine, MoveHints, NoPattern, Stretch, too_large};
use super::memoized::{known, probe};
use super::race::Memoized;
use super::root::from_moves;
use super::sweep::{FillGaveUp, Kernel, Lattice, NoTable, SMALL_FILL, Sweep};
use crate::base::error::{Error, ErrorKind, tolerate};
use crate::base::limits::{Meter, Path};
use crate::base::period::Pattern;
use crate::base::value::{Wide, narrowed};
use crate::goal::Goal;
use crate::rules::Rules;
use crate::store::memo::Memo;

/// The search gets a step for this many heaps, which the sieve fills far faster than cells.
const HEAPS_PER_STEP: i128 = 1024;
/// And at most this many, since a period may end the fill long before the heap that was asked for.
const MOST_HEAP_STEPS: i128 = 1 << 22;

/// The top rung, for a [`Regular`] game. `E` is the rung below.
pub struct Patterned<G: Regular, E> {
    patterns: PatternEngine<G>,
    below: E,
}

impl<G: Regular, E: Default> Default for Patterned<G, E> {
    #[inline]
    fn default() -> Self {
        Self {
            patterns: PatternEngine::default(),
            below: E::default(),
        }
    }
}

impl<G: Regular, E: Engine<G>> Engine<G> for Patterned<G, E> {
    const FILLS_FREELY: bool = E::FILLS_FREELY;

    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        match self.wide(game, state, memo, meter)? {
            Some(wide) => narrowed(wide).ok_or_else(|| too_wide::<G>(state, wide)),
            None => self
                .below
                .value(game, state, memo, meter)
                .map_err(|error| self.without_pattern(state, error)),
        }
    }

    #[inline]
    fn wide(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Wide>, Error> {
        let found = self.patterns.get(state);
        if found.is_some()
            || !PatternEngine::<G>::is_large(state)
            || self.below.known(game, state).is_some()
        {
            return Ok(found);
        }
        self.apart(game, memo, meter, |patterns, meter, solve| {
            patterns.prepare(game, state, meter, solve)
        })?;
        Ok(self.patterns.get(state))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::State) -> Option<G::Value> {
        let found = self.below.known(game, state);
        found.or_else(|| narrowed(self.patterns.get(state)?))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solve_small(game: &G, state: &G::State) -> Option<G::Value> {
        E::solve_small(game, state)
    }

    fn bytes(&self) -> usize {
        self.patterns.bytes() + self.below.bytes()
    }

    fn move_hints(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<MoveHints, Error> {
        self.wide(game, state, memo, meter)?;
        if let Some(hints) = self.patterns.move_hints(state) {
            return Ok(hints);
        }

        // The loops have their slots from this rung's description.
        let mut hints = self.below.move_hints(game, state, memo, meter)?;
        hints.stretches = hints.stretches.filter(|_| G::SHARED);
        Ok(hints)
    }

    fn stretches(&self, state: &G::State, value: Option<i128>) -> Option<Vec<Stretch>> {
        self.patterns.stretches(state, value)
    }

    fn rank(state: &G::State) -> Vec<i64> {
        E::rank(state)
    }

    fn heaps_up_to(state: &G::State, most: usize) -> Vec<G::State> {
        E::heaps_up_to(state, most)
    }

    fn pattern(
        &mut self,
        game: &G,
        up_to: usize,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pattern>, NoPattern> {
        let found = self.apart(game, memo, meter, |patterns, meter, solve| {
            patterns.pattern(game, up_to, meter, solve)
        });
        match found? {
            Finding::Proven(pattern) => Ok(Some(pattern)),
            Finding::Unproven => Ok(None),
            Finding::Plain => self.below.pattern(game, up_to, memo, meter),
        }
    }
}

impl<G: Regular, E: Engine<G>> Patterned<G, E> {
    /// Runs a search for a pattern. Its values come from a rung below of its own, which is then
    /// dropped, so that a search in vain leaves the question as it was.
    #[inline(never)]
    fn apart<T>(
        &mut self,
        game: &G,
        memo: &Memo<G>,
        meter: &mut Meter<'_>,
        search: impl FnOnce(&mut PatternEngine<G>, &mut Meter<'_>, Solve<'_, G>) -> T,
    ) -> T {
        let Meter {
            keep,
            held,
            lists,
            total,
            paths,
            ..
        } = *meter;
        let (proofs, _) = self.patterns.latest();
        meter.keep = true;
        meter.held = 0;
        meter.lists += self.bytes() + memo.bytes();

        let mut below = E::default();
        let mut memo = Memo::default();
        let found = search(&mut self.patterns, meter, &mut |state, meter| {
            below.value(game, state, &mut memo, meter)
        });

        meter.keep = keep;
        meter.held = held;
        meter.lists = lists;
        meter.total = total;
        meter.paths = paths;
        let (made, is_pattern) = self.patterns.latest();
        if made != proofs {
            meter.took(if is_pattern { Path::Period } else { Path::Heap });
        }
        found
    }

    /// Adds to a `Limit` error that a pattern would have helped.
    #[cold]
    fn without_pattern(&self, state: &G::State, error: Error) -> Error {
        if error.kind() != ErrorKind::Limit || !self.patterns.is_undecided(state) {
            return error;
        }
        let advice = "`pattern(up_to)` searches further";
        let text = format!("{error}. A brief search proved no pattern; {advice}");
        Error::new(ErrorKind::Limit, text)
    }
}

/// The error for a value that a pattern gives, and that its type cannot hold.
#[cold]
fn too_wide<G: Rules>(state: &G::State, [value, _]: Wide) -> Error {
    let position = G::OUTLINE.position(state);
    let text = if G::Goal::NOTATION.impartial {
        format!(
            "the Grundy value {value} at position {position} passes the 32 bits of a `Nimber`; \
             `grundy_at` and `move_to` work with 64"
        )
    } else {
        format!("the score at position {position} overflows `i64`; scale the gains down")
    };
    Error::new(ErrorKind::Arithmetic, text)
}

/// The rung for a [`OneHeap`] game. `E` is the rung below.
pub struct Heap<G: OneHeap, E> {
    heaps: HeapEngine<G>,
    below: E,
}

impl<G: OneHeap, E: Default> Default for Heap<G, E> {
    #[inline]
    fn default() -> Self {
        Self {
            heaps: HeapEngine::default(),
            below: E::default(),
        }
    }
}

impl<G: OneHeap, E: Engine<G>> Engine<G> for Heap<G, E> {
    const FILLS_FREELY: bool = E::FILLS_FREELY;

    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        match self.heaps.get(state) {
            Some(value) => Ok(value),
            None if self.heaps.accepts(game, state) => self.climb_down(game, state, memo, meter),
            None => self.below.value(game, state, memo, meter),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::State) -> Option<G::Value> {
        self.heaps
            .get(state)
            .or_else(|| self.below.known(game, state))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solve_small(game: &G, state: &G::State) -> Option<G::Value> {
        HeapEngine::<G>::is_small(state).then(|| E::solve_small(game, state))?
    }

    fn bytes(&self) -> usize {
        self.heaps.bytes() + self.below.bytes()
    }

    fn move_hints(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<MoveHints, Error> {
        // If this fails, the values of the moves decide whether it matters.
        tolerate(self.value(game, state, memo, meter))?;
        Ok(self.heaps.move_hints(state).unwrap_or_default())
    }

    fn rank(state: &G::State) -> Vec<i64> {
        E::rank(state)
    }

    fn heaps_up_to(state: &G::State, most: usize) -> Vec<G::State> {
        HeapEngine::<G>::heaps_up_to(state, most)
    }

    fn pattern(
        &mut self,
        game: &G,
        up_to: usize,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Pattern>, NoPattern> {
        let held = self.below.bytes() + memo.bytes();
        match self.heaps.period(game, up_to, held, meter) {
            Ok(period) => Ok(period),
            Err(NoPeriod::Failed(error)) => Err(error.into()),
            // Where the macro sees the reason too, it can name the rule.
            Err(NoPeriod::Unsupported(_)) if !G::OUTLINE.aperiodic.is_empty() => {
                Err(NoPattern::because(G::OUTLINE.aperiodic))
            }
            Err(NoPeriod::Unsupported(why)) => Err(NoPattern::because(why)),
            Err(NoPeriod::MayFailAt(heap)) => {
                // If the fault is real, the rules as written have the better message.
                if let Some(state) = G::__position(heap) {
                    self.below.value(game, &state, memo, meter)?;
                }
                Err(NoPattern::because(format!(
                    "a rule may fail at heap {heap}"
                )))
            }
        }
    }
}

impl<G: OneHeap, E: Engine<G>> Heap<G, E> {
    fn climb_down(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        let positions_left = meter.positions_left();
        self.heaps.prepare(game, state, meter);
        meter.held = self.below.bytes() + memo.bytes();

        let found = match self.heaps.sparse_work(state) {
            Some(work) => {
                let steps = work.search.unwrap_or(0).max(work.heaps / HEAPS_PER_STEP);
                let steps = steps.min(MOST_HEAP_STEPS);
                if work.shortest_line < steps {
                    probe(game, state, memo, meter, steps as u64)?
                } else {
                    known(game, state, memo)
                }
            }
            None => known(game, state, memo),
        };
        if let Some(value) = found {
            return Ok(value);
        }

        let searched = match self.heaps.fill(game, state, meter) {
            Ok(value) => return Ok(value),
            Err(HeapGaveUp::Failed(error)) => return Err(error),
            // The rules as written need a larger table for splits, and all of it.
            Err(HeapGaveUp::SplitsTooLarge { error, searched }) => {
                return Err(without_period(too_large::<G>(state, &error), searched));
            }
            Err(HeapGaveUp::TooLarge { searched }) => searched,
            Err(HeapGaveUp::NotCovered) => None,
        };

        // The rung below needs a table of its own, and the search one more.
        if self.heaps.bytes() > meter.memory() / 4 {
            self.heaps.clear();
        }
        meter.refund(positions_left);
        self.below
            .value(game, state, memo, meter)
            .map_err(|error| without_period(error, searched))
    }
}

/// Adds to a `Limit` error that a period would have helped.
fn without_period(error: Error, searched: Option<usize>) -> Error {
    let Some(heaps) = searched.filter(|_| error.kind() == ErrorKind::Limit) else {
        return error;
    };
    let advice = "`period(up_to)` searches further";
    let text = format!("{error}. No period was proven in the first {heaps} heaps; {advice}");
    Error::new(ErrorKind::Limit, text)
}

/// The middle rung.
impl<G: Lattice<D>, const D: usize, K: Kernel<G, D>> Engine<G> for Sweep<G, D, K> {
    const FILLS_FREELY: bool = !G::CALLS;

    #[inline]
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        match self.get(state) {
            Some(value) => Ok(value),
            None if const { G::PLANES.row + 1 < D }
                && G::PLANES.place(G::__point(state)).is_none() =>
            {
                // A first position may have a small variable at a value that no move gives it.
                from_moves(
                    game,
                    state,
                    meter.room(),
                    &mut |next| match self.get(next) {
                        Some(value) => Ok(value),
                        None => self.climb_down(game, next, memo, meter),
                    },
                )
            }
            None => self.climb_down(game, state, memo, meter),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn known(&self, game: &G, state: &G::State) -> Option<G::Value> {
        self.get(state).or_else(|| self.below.known(game, state))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn solve_small(game: &G, state: &G::State) -> Option<G::Value> {
        Self::small(game, state)
    }

    fn bytes(&self) -> usize {
        self.held() + self.below.bytes()
    }

    fn rank(state: &G::State) -> Vec<i64> {
        G::__point(state).to_vec()
    }
}

impl<G: Lattice<D>, const D: usize, K: Kernel<G, D>> Sweep<G, D, K> {
    fn climb_down(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        if let Some(value) = known(game, state, memo).or_else(|| self.below.known(game, state)) {
            return Ok(value);
        }

        let work = match self.plan(game, state, meter) {
            Ok(work) => work,
            Err(NoTable::NotPermitted | NoTable::Outside | NoTable::Blocked) => {
                return self.search_instead(game, state, memo, meter);
            }
            Err(NoTable::TooLarge { error, too_deep }) => {
                let scout = (!too_deep).then(|| Self::scout(game, state, LAST_CHANCE));
                meter.held = self.bytes();
                return match without_table(game, state, scout, memo, meter)? {
                    Fate::Answered(value) => Ok(value),
                    Fate::Search => self.search_instead(game, state, memo, meter),
                    Fate::Refuse => Err(too_large::<G>(state, &error)),
                };
            }
        };

        let bytes = Self::bytes_for(&work);
        if work.cells > SMALL_FILL && !G::FORCED && !work.is_extension() {
            let offer = Offer::new::<G, D, K>(work.cells, bytes);
            meter.held = self.bytes() + work.held();
            if let Some(answer) = self
                .search_first(game, state, &offer, memo, meter)
                .transpose()
            {
                self.abandon(work);
                return answer;
            }
        }

        if bytes + (memo.bytes() + self.below.bytes()) as u128 > meter.memory() as u128 {
            *memo = Memo::default();
            self.below = Memoized::default();
        }
        meter.held = memo.bytes() + self.below.bytes();
        match self.fill(game, state, work, meter) {
            Ok(value) => Ok(value),
            Err(FillGaveUp::Failed(error)) => Err(too_large::<G>(state, &error)),
            Err(FillGaveUp::Fault) => self.search_instead(game, state, memo, meter),
            Err(FillGaveUp::TryAnother) => self.climb_down(game, state, memo, meter),
        }
    }

    /// The value of `state`, if a search finds it sooner than the fill would.
    #[inline(never)]
    fn search_first(
        &mut self,
        game: &G,
        state: &G::State,
        offer: &Offer,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<G::Value>, Error> {
        if let Some(value) = probe(game, state, memo, meter, offer.first_steps())? {
            return Ok(Some(value));
        }
        let scout = Self::scout(game, state, offer.most_moves());
        search_if_sparse(game, state, (offer, scout), &mut self.searched, memo, meter)
    }

    fn search_instead(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<G::Value, Error> {
        // The search is owed half of the memory.
        if self.held() > meter.memory() / 2 {
            self.clear();
        }
        meter.held = 0;
        meter.total = None;

        // The two searches count each other's tables as held, so this one counts as a list.
        meter.lists += self.held();
        let answer = self.below.value(game, state, memo, meter);
        meter.lists -= self.held();

        answer.map_err(|error| match self.fault() {
            Some(fault) if error.kind() == ErrorKind::Limit && fault.kind() != ErrorKind::Limit => {
                let text = format!("{error}. A table would do, but for this fault: {fault}");
                Error::new(ErrorKind::Limit, text)
            }
            _ => error,
        })
    }
}
