//! Table or search: which is less work for a question, and whether a search can succeed where the
//! table is too large.
//!
//! Work is counted in steps of the search, each a position or a move.

use super::memoized::{attempt, probe};
use super::sweep::{Kernel, Lattice, Lost, Outlook, Scout};
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::Meter;
use crate::store::memo::Memo;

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
pub(super) const LAST_CHANCE: u64 = 1 << 20;

/// The moves that a fill weighs in the time of one step, by the checked rules and by vector code.
const CHECKED_SPEED: f64 = 8.0;
const VECTOR_SPEED: f64 = 64.0;
/// With windows or rays, a cell costs about this many moves however many it has.
const WINDOWED_MOVES: f64 = 6.0;
/// A step of the scout takes as long as this many of the search.
const SCOUT_COST: f64 = 4.0;
/// The scout may add this share to a fill before its outlook has to favour the search.
const SCOUT_SHARE: f64 = 1.0 / 256.0;
/// A search may add this share to a fill on the word of one outlook. Play often starts narrow and
/// widens, so any more has to be matched by steps of the scout.
const TRUSTED_SHARE: f64 = 1.0 / 64.0;
/// Even that share is at most this many times the work of the scout, whose first outlooks are rough.
const MOST_TRUST: f64 = 16.0;
/// The scout visits at least about this many positions, as the first is often unlike the rest.
const FEWEST_VISITS: f64 = 4.0;
/// The scout gives up at a position with a move for this many cells. To list them would take a
/// good part of the time of a fill whose other cells have few.
const CELLS_PER_MOVE: u128 = 64;
/// Without windows it lists this many in any case, since then each cell may have as many.
const FREE_MOVES: u128 = 1 << 10;

/// A fill that would answer a question.
pub(super) struct Offer {
    cells: u128,
    bytes: u128,
    speed: f64,
    is_windowed: bool,
}

impl Offer {
    pub(super) fn new<G: Lattice<D>, const D: usize, K: Kernel<G, D>>(
        cells: u128,
        bytes: u128,
    ) -> Self {
        Self {
            cells,
            bytes,
            speed: if K::VECTOR {
                VECTOR_SPEED
            } else {
                CHECKED_SPEED
            },
            is_windowed: !G::LINES.is_empty() || !K::EXTENDS,
        }
    }

    /// The steps of the search that comes first.
    pub(super) fn first_steps(&self) -> u64 {
        (self.cells / CELLS_PER_STEP).min((self.bytes / BYTES_PER_STEP).max(FREE_STEPS)) as u64
    }

    /// The most moves of one position that are worth listing.
    pub(super) fn most_moves(&self) -> u64 {
        if self.is_windowed {
            (self.cells / CELLS_PER_MOVE / VECTOR_SPEED as u128) as u64
        } else {
            (self.cells / CELLS_PER_MOVE).max(FREE_MOVES) as u64
        }
    }

    /// Its work, if its cells are like the positions that the scout has seen.
    fn steps(&self, outlook: Outlook) -> f64 {
        let each = if self.is_windowed {
            outlook.steps_each.min(WINDOWED_MOVES)
        } else {
            outlook.steps_each
        };
        self.cells as f64 * each / self.speed
    }
}

/// The value of `state`, if a search finds it with less work than `offer`. `spent` is the work of
/// such searches for earlier questions, which one fill might have saved.
///
/// The scout goes twice as far in each round. While it expects the search to take under half the
/// work of the fill, the search gets as much time as the scout has had.
pub(super) fn search_if_sparse<G: Lattice<D>, const D: usize>(
    game: &G,
    state: &G::State,
    (offer, mut scout): (&Offer, Scout<D>),
    spent: &mut f64,
    memo: &mut Memo<G>,
    meter: &mut Meter<'_>,
) -> Result<Option<G::Value>, Error> {
    let (positions_left, paths, held) = (meter.positions_left(), meter.paths, meter.held);
    let is_fresh = memo.bytes() == 0;
    let mut tried = offer.first_steps() as f64;
    loop {
        meter.held = held + memo.bytes();
        let outlook = match scout.advance(game, 2 * scout.steps(), meter) {
            Ok(outlook) => outlook,
            Err(Lost::Crowded | Lost::Blocked) => break,
            Err(Lost::Failed(error)) => return Err(error),
        };
        let fill = offer.steps(outlook);
        let search = outlook.positions * outlook.steps_each;
        let scouted = scout.steps() as f64 * SCOUT_COST;

        if *spent + 2.0 * search > fill {
            let has_looked = scout.steps() as f64 >= FEWEST_VISITS * outlook.steps_each;
            if outlook.is_exact || (has_looked && scouted >= fill * SCOUT_SHARE) {
                break;
            }
            continue;
        }

        // Positions that were left open are opened again, so a try has to be far longer than the last.
        let trusted = (4.0 * search).min(fill * TRUSTED_SHARE);
        let steps = if outlook.is_exact {
            fill.max(2.0 * tried)
        } else if trusted <= MOST_TRUST * scouted {
            scouted.max(trusted)
        } else {
            continue;
        };
        if steps >= 2.0 * tried {
            tried = steps;
            meter.held = held + scout.bytes();
            match attempt(game, state, memo, meter, steps as u64) {
                Ok(None) => {}
                Err(error) if error.kind() == ErrorKind::Limit => break,
                answer => {
                    *spent += scouted + search.min(steps);
                    return answer;
                }
            }
        }
        if outlook.is_exact {
            break;
        }
    }

    meter.refund(positions_left);
    meter.paths = paths;
    if is_fresh {
        *memo = Memo::default();
    }
    Ok(None)
}

/// What becomes of a question whose table passes a limit.
pub(super) enum Fate<V> {
    Answered(V),
    /// A search may well fit.
    Search,
    /// A search would pass the limit too.
    Refuse,
}

/// Gives `state` a brief search, and judges whether a whole one is worth trying. There is no
/// `scout` if a single line of play is known to be too long.
///
/// A wrong refusal is worse than a slow one. So the first position and the outlook must both say
/// that play reaches too much.
pub(super) fn without_table<G: Lattice<D>, const D: usize>(
    game: &G,
    state: &G::State,
    scout: Option<Scout<D>>,
    memo: &mut Memo<G>,
    meter: &mut Meter<'_>,
) -> Result<Fate<G::Value>, Error> {
    let held = meter.held;
    let mut is_hopeless = true;
    if let Some(mut first) = scout.clone() {
        meter.held = held + memo.bytes();
        match first.advance(game, 0, meter) {
            Err(Lost::Failed(error)) => return Err(error),
            Err(Lost::Crowded) => {}
            _ if !first.starts_densely() => return Ok(Fate::Search),
            Ok(outlook) if outlook.is_exact => return Ok(Fate::Search),
            outlook => is_hopeless = outlook.is_err(),
        }
    }

    meter.held = held;
    if let Some(value) = probe(game, state, memo, meter, LAST_CHANCE)? {
        return Ok(Fate::Answered(value));
    }
    let Some(mut scout) = scout.filter(|_| !is_hopeless) else {
        return Ok(Fate::Refuse);
    };

    // The search needs a byte for each position, at the very least.
    meter.held = held + memo.bytes();
    let most = meter.positions_left().min(meter.memory() as u64) as f64;
    loop {
        match scout.advance(game, 2 * scout.steps(), meter) {
            Ok(outlook) if !outlook.is_exact && scout.steps() < LAST_CHANCE => {}
            Ok(outlook) if outlook.positions <= most => return Ok(Fate::Search),
            Err(Lost::Failed(error)) => return Err(error),
            _ => return Ok(Fate::Refuse),
        }
    }
}
