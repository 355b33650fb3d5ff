//! Table or search: which is less work for a question, and whether a search can succeed where the
//! table is too large.
//!
//! Work is counted in steps of the search, each a position or a move.

use super::any_game::AnyGame;
use super::reference::{Effort, LazyReference};
use super::scout::{Estimate, NoEstimate, Scout};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::goal::Gain;
use crate::table::{Coordinates, Layout};

/// Before anything else, the search gets a step for this many cells, to find an early win. A step
/// costs as much as some tens of cells, so a search that fails adds a fraction to the fill.
const CELLS_PER_STEP: u128 = 256;
/// It also gets at most a step for this many bytes of the table, since a step may add a hashed
/// entry, and a rolling table is chosen to save memory.
const BYTES_PER_STEP: u128 = 64;
/// That cap is never below this, whose entries are too few to matter beside any table.
const FREE_STEPS: u128 = 1 << 13;
/// The steps that the search and the scout each get before a question with no table is refused:
/// enough to find an early win, and few enough that the refusal is prompt.
const LAST_CHANCE: u64 = 1 << 20;

/// To plan a question and start a search takes as long as this many steps.
const QUESTION_STEPS: f64 = 16.0;
/// The moves that a fill weighs in the time of one step.
const FILL_SPEED: f64 = 16.0;
/// With windows or a sieve, a cell costs about this many moves however many it has.
const WINDOWED_MOVES: f64 = 6.0;
/// A step of the scout takes as long as this many of the search.
const SCOUT_COST: f64 = 4.0;
/// The scout may add this share to a fill before its estimate has to favour the search.
const SCOUT_SHARE: f64 = 1.0 / 256.0;
/// A search may add this share to a fill on the word of one estimate. Play often starts narrow and
/// widens, so any more has to be matched by steps of the scout.
const TRUSTED_SHARE: f64 = 1.0 / 64.0;
/// Even that share is at most this many times the work of the scout, whose first estimates are rough.
const MOST_TRUST: f64 = 16.0;
/// The scout visits at least about this many positions, as the first is often unlike the rest.
const FEWEST_VISITS: f64 = 4.0;
/// The scout gives up at a position with a move for this many cells. To list them would take a
/// good part of the time of a fill whose other cells have few.
const CELLS_PER_MOVE: u128 = 64;
/// Without windows it lists this many in any case, since then each cell may have as many.
const FREE_MOVES: u128 = 1 << 10;

/// The size of a fill that would answer a question.
pub(super) struct FillCost {
    /// The cells that it adds, and the memory of the whole table.
    pub cells: u128,
    pub bytes: u128,
    pub skips_moves: bool,
    /// How many of its cells take the time of one as written.
    pub speed: u8,
}

impl FillCost {
    /// The steps of the search that comes first.
    fn first_steps(&self) -> u64 {
        (self.cells / CELLS_PER_STEP / u128::from(self.speed))
            .min((self.bytes / BYTES_PER_STEP).max(FREE_STEPS)) as u64
    }

    /// The most moves of one position that are worth listing.
    fn most_moves(&self) -> u64 {
        if self.skips_moves {
            (self.cells / CELLS_PER_MOVE / CELLS_PER_MOVE) as u64
        } else {
            (self.cells / CELLS_PER_MOVE).max(FREE_MOVES) as u64
        }
    }

    /// Its work, if its cells are like the positions that the scout has seen.
    fn steps(&self, estimate: Estimate) -> f64 {
        let each = if self.skips_moves {
            estimate.steps_each.min(WINDOWED_MOVES)
        } else {
            estimate.steps_each.max(estimate.turns_each)
        };
        self.cells as f64 * each / FILL_SPEED / f64::from(self.speed)
    }
}

/// The value at `point`, if a search finds it with less work than a fill of this `cost`. `spent` is the work of
/// such searches for earlier questions, which one fill might have saved.
///
/// The scout goes twice as far in each round. While it expects the search to take under half the
/// work of the fill, the search gets as much time as the scout has had.
pub(super) fn search_first(
    game: &dyn AnyGame,
    layout: &Layout,
    point: &Coordinates,
    cost: &FillCost,
    (reference, spent): (&mut LazyReference, &mut f64),
    meter: &mut Meter<'_>,
) -> Result<Option<Gain>, Error> {
    // Each of many questions may be quick to search, and yet all of them slower than one fill.
    if *spent > cost.cells as f64 * WINDOWED_MOVES / FILL_SPEED / f64::from(cost.speed) {
        return Ok(None);
    }
    let before = meter.positions_left();
    let probe = Effort::Probe(cost.first_steps());
    if let Some(value) = reference.get().find(game, point, probe, meter)? {
        *spent += QUESTION_STEPS + (before - meter.positions_left()) as f64;
        return Ok(Some(value));
    }

    let mut scout = Scout::new(game, layout, *point, cost.most_moves());
    let (positions_left, paths, held) = (meter.positions_left(), meter.paths, meter.held);
    let is_fresh = reference.bytes() == 0;
    let mut tried = cost.first_steps() as f64;
    loop {
        meter.held = held + reference.bytes();
        let estimate = match scout.advance(game, 2 * scout.steps(), meter) {
            Ok(estimate) => estimate,
            Err(NoEstimate::Crowded | NoEstimate::Blocked) => break,
            Err(NoEstimate::Failed(error)) => return Err(error),
        };
        let fill = cost.steps(estimate);
        let search = estimate.positions * estimate.steps_each;
        let scouted = scout.steps() as f64 * SCOUT_COST;

        if *spent + 2.0 * search > fill {
            let has_looked = scout.steps() as f64 >= FEWEST_VISITS * estimate.steps_each;
            if estimate.is_exact || (has_looked && scouted >= fill * SCOUT_SHARE) {
                break;
            }
            continue;
        }

        // Positions that were left open are opened again, so a try has to be far longer than the last.
        let trusted = (4.0 * search).min(fill * TRUSTED_SHARE);
        let steps = if estimate.is_exact {
            fill.max(2.0 * tried)
        } else if trusted <= MOST_TRUST * scouted {
            scouted.max(trusted)
        } else {
            continue;
        };
        if steps >= 2.0 * tried {
            tried = steps;
            meter.held = held + scout.bytes();
            match reference
                .get()
                .find(game, point, Effort::Attempt(steps as u64), meter)
            {
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::Limit => break,
                answer => {
                    *spent += scouted + search.min(steps);
                    return answer;
                }
            }
        }
        if estimate.is_exact {
            break;
        }
    }

    meter.refund(positions_left);
    meter.paths = paths;
    if is_fresh {
        reference.clear();
    }
    Ok(None)
}

/// What becomes of a question whose table passes a limit.
pub(super) enum Verdict {
    Answered(Gain),
    /// A search may well fit.
    Search,
    /// A search would pass the limit too.
    Refuse,
}

/// Gives `point` a brief search, and judges whether a whole one is worth trying. It is not if a
/// single line of play `is_too_deep`.
///
/// A wrong refusal is worse than a slow one. So the first position and the estimate must both say
/// that play reaches too much.
pub(super) fn without_table(
    game: &dyn AnyGame,
    layout: &Layout,
    point: &Coordinates,
    is_too_deep: bool,
    reference: &mut LazyReference,
    meter: &mut Meter<'_>,
) -> Result<Verdict, Error> {
    let scout = (!is_too_deep).then(|| Scout::new(game, layout, *point, LAST_CHANCE));
    let held = meter.held;
    let mut is_hopeless = true;
    if let Some(mut first) = scout.clone() {
        meter.held = held + reference.bytes();
        match first.advance(game, 0, meter) {
            Err(NoEstimate::Failed(error)) => return Err(error),
            Err(NoEstimate::Crowded) => {}
            _ if !first.starts_densely() => return Ok(Verdict::Search),
            Ok(estimate) if estimate.is_exact => return Ok(Verdict::Search),
            estimate => is_hopeless = estimate.is_err(),
        }
    }

    meter.held = held;
    if let Some(value) = reference
        .get()
        .find(game, point, Effort::Probe(LAST_CHANCE), meter)?
    {
        return Ok(Verdict::Answered(value));
    }
    let Some(mut scout) = scout.filter(|_| !is_hopeless) else {
        return Ok(Verdict::Refuse);
    };

    // The search needs a byte for each position, at the very least.
    meter.held = held + reference.bytes();
    let most = meter.positions_left().min(meter.memory() as u64) as f64;
    loop {
        match scout.advance(game, 2 * scout.steps(), meter) {
            Ok(estimate) if !estimate.is_exact && scout.steps() < LAST_CHANCE => {}
            Ok(estimate) if estimate.positions <= most => return Ok(Verdict::Search),
            Err(NoEstimate::Failed(error)) => return Err(error),
            _ => return Ok(Verdict::Refuse),
        }
    }
}
