//! The reference: a memoized search of the rules as written. Every faster method falls back on it, and every error is
//! its own.

use super::descent::{Search, Tactic};
use super::gauge::Gauge;
use super::line::Call;
use crate::base::fault::Stop;
use crate::store::allowance::Allowance;
use crate::store::keyed::{Keyed, Valued};
use crate::store::memo::Memo;

/// A game that can combine the values of its moves.
pub trait Recurrence: Valued + Sized {
    /// The value of `state`, from the `value` of each position that a move leads to.
    fn recurrence(
        &self,
        state: &Self::State,
        value: impl FnMut(&Self::State) -> Result<Self::Value, Stop>,
    ) -> Result<Self::Value, Stop>;

    /// The last word on the `answer` of a search, which has left these positions open, deepest first.
    fn conclude(
        &self,
        _line: Vec<Call<Self>>,
        _: Gauge<'_>,
        answer: Result<Self::Value, Stop>,
    ) -> Result<Self::Value, Stop> {
        answer
    }
}

/// The value of `state`, or [`Stop::SPENT`] once the `steps` are used up. A new position is a step, and a move `each_move`.
#[inline(never)]
pub fn as_written<G: Recurrence + Keyed>(
    game: &G,
    memo: &mut Memo<G::Store>,
    limits: &dyn Allowance,
    state: &G::State,
    steps: &mut u64,
    each_move: u64,
) -> Result<G::Value, Stop> {
    let mut search = Search::with(
        AsWritten(each_move),
        game,
        memo,
        Gauge::up_to(*steps, limits),
    );
    let answer = search.exact_value(state);
    *steps = steps.saturating_sub(search.gauge.steps);
    // Library only. Otherwise `answer`
    game.conclude(search.line, search.gauge, answer)
}

/// The tactic that finds exact values, and tries the moves in the order of the rules. A move counts as this many steps.
struct AsWritten(u64);

impl<G: Recurrence + Keyed> Search<'_, G, AsWritten> {
    /// The value of `state`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn exact_value(&mut self, state: &G::State) -> Result<G::Value, Stop> {
        if let Some(value) = self.memo.solved::<G>(&*self.game.key(state)?) {
            self.burn(self.tactic.0)?;
            return Ok(value);
        }
        self.gauge.steps += self.tactic.0;
        self.open(state, 0)
    }
}

impl<G: Recurrence + Keyed> Tactic<G> for AsWritten {
    #[inline]
    fn evaluate(
        search: &mut Search<'_, G, Self>,
        state: &G::State,
        _: i64,
    ) -> Result<G::Value, Stop> {
        let game = search.game;
        let value = game.recurrence(
            state,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |next| search.exact_value(next),
        )?;
        search
            .memo
            .put_solved(game, &*game.key(state)?, value, search.gauge.limits)?;
        Ok(value)
    }
}
