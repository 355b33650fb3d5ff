//! Lists the positions that a question reaches, and their moves.

use super::backward::{NEVER, Node, Verdict, for_mover};
use super::table::Retrograde;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::Meter;
use crate::base::value::Outcome;
use crate::base::weigh::weigh;
use crate::goal::{Gain, Step};
use crate::rules::{Game, Visitor};
use crate::store::budget::Budget;
use crate::store::key_check::KeyCheck;

/// The moves of one position that are reported to the meter together: enough to hide the cost, and
/// far fewer than lie between two progress reports.
const BATCH: u64 = 1 << 10;

/// The moves of the position being listed.
struct Options {
    moves: u64,
    /// Those that lead to undecided positions.
    open: u32,
    /// Whether one is known to draw.
    draws: bool,
    /// The distances of the fastest known win and of the slowest known loss.
    win: u32,
    loss: u32,
}

impl Options {
    const NONE: Self = Self {
        moves: 0,
        open: 0,
        draws: false,
        win: NEVER,
        loss: 0,
    };

    /// Adds a way to end whose result is known already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(&mut self, outcome: Outcome, distance: u32) {
        match outcome {
            Outcome::Win => self.win = self.win.min(distance),
            Outcome::Draw => self.draws = true,
            Outcome::Lose => self.loss = self.loss.max(distance),
        }
    }

    /// The best of those ways, which stands for them all. Having no move is a loss at distance 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_known(&self) -> Option<(Outcome, u32)> {
        if self.win != NEVER {
            Some((Outcome::Win, self.win))
        } else if self.draws {
            Some((Outcome::Draw, 0))
        } else {
            (self.loss > 0 || self.open == 0).then_some((Outcome::Lose, self.loss))
        }
    }
}

/// The work of one question.
pub(super) struct Analysis<'a, 'm, G: Game> {
    game: &'a G,
    budget: Budget<'a, 'm>,
    key_check: &'a mut KeyCheck<G>,
    table: &'a mut Retrograde<G>,
    /// Whether only the outcome of the first position matters.
    hasty: bool,
    /// A win within this distance makes the other moves of its position irrelevant.
    soon_enough: u32,
    /// The nodes before this one were solved by earlier questions.
    first: usize,
    current: usize,
    options: Options,
    failure: Option<Error>,
}

impl<'a, 'm, G: Game<Payoff = Outcome>> Analysis<'a, 'm, G> {
    #[inline]
    pub(super) fn new(
        game: &'a G,
        table: &'a mut Retrograde<G>,
        key_check: &'a mut KeyCheck<G>,
        meter: &'a mut Meter<'m>,
        hasty: bool,
    ) -> Self {
        // No move wins sooner than at distance 1. The plain search lists them all.
        let soon_enough = if hasty {
            NEVER - 1
        } else {
            u32::from(!meter.settings.plain)
        };
        let bytes = table.size();
        Self {
            game,
            budget: Budget { meter, bytes },
            key_check,
            hasty,
            soon_enough,
            first: table.nodes.len(),
            current: table.nodes.len(),
            options: Options::NONE,
            failure: None,
            table,
        }
    }

    /// The outcome of `root`, which is a new position.
    pub(super) fn solve(&mut self, root: &G::Position) -> Result<Outcome, Error> {
        let root = self.number(root)?;
        let mut level = std::mem::take(&mut self.table.lists.level);

        while !self.table.lists.next_level.is_empty() {
            std::mem::swap(&mut level, &mut self.table.lists.next_level);
            for state in &level {
                self.list(state)?;
                self.current += 1;

                if self.hasty && self.table.lists.backward.has_verdicts() {
                    self.decide()?;
                    if self.table.nodes[root].outcome != Outcome::Draw {
                        return Ok(self.table.nodes[root].outcome);
                    }
                }
            }

            let freed: usize = level.iter().map(weigh).sum();
            self.budget.bytes -= freed;
            level.clear();
        }

        self.table.lists.level = level;
        self.decide()?;
        Ok(self.table.nodes[root].outcome)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, state: &G::Position) -> Result<usize, Error> {
        let key = self.game.__key(state);
        let key: &G::Key = match key {
            Ok(ref key) => key,
            Err(stop) => return Err(stop.into_error::<G>(Some(state))),
        };
        self.key_check
            .see(self.game, state, self.budget.meter.room())?;

        match self.table.graph.find_dense(key, G::__coordinates) {
            Some(number) => Ok(number),
            None => self.discover(key, state),
        }
    }

    /// Numbers a new position, and queues it to be listed.
    #[inline]
    fn discover(&mut self, key: &G::Key, state: &G::Position) -> Result<usize, Error> {
        let Self { table, budget, .. } = self;
        budget.meter.count_one()?;
        let number = table.graph.add_dense(key, G::__coordinates, budget)?;

        budget.reserve(&mut table.nodes)?;
        table.nodes.push(Node::UNLISTED);

        budget.reserve(&mut table.lists.next_level)?;
        table.lists.next_level.push(state.clone());

        let key_bytes = weigh(key);
        let owned = key_bytes + table.lists.next_level.last().map_or(0, weigh);
        if owned > 0 {
            table.owned += key_bytes;
            budget.bytes += owned;
            budget.meter.hold(budget.bytes)?;
            budget.meter.keep_headroom(budget.bytes, 0)?;
        }
        Ok(number)
    }

    /// Lists the moves of the current position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list(&mut self, state: &G::Position) -> Result<(), Error> {
        self.options = Options::NONE;
        if let Err(stop) = self.game.__expand(state, self)
            && self.options.win > self.soon_enough
        {
            let failure = self.failure.take();
            return Err(failure.unwrap_or_else(|| stop.into_error::<G>(Some(state))));
        }

        let known = self.options.best_known();
        let open = self.options.open;
        self.table.nodes[self.current].count = open + u32::from(known.is_some());

        if let Some((outcome @ (Outcome::Win | Outcome::Lose), distance)) = known {
            let verdict = Verdict {
                node: self.current as u32,
                outcome,
                distance,
            };
            self.table.lists.backward.add(verdict, &mut self.budget)?;
        }
        self.work(1 + self.options.moves % BATCH)
    }

    /// Adds a move of the current position.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow(&mut self, step: &Step<G::Position, Outcome>) -> Result<(), Error> {
        self.options.moves += 1;
        if self.options.moves.is_multiple_of(BATCH) {
            self.work(BATCH)?;
        }

        let (state, again) = match step {
            Step::Next(state) => (state, false),
            Step::Again(state) => (state, true),
            Step::End(outcome) => {
                self.options.add(*outcome, 1);
                return Ok(());
            }
        };

        let number = self.number(state)?;
        let table = &mut *self.table;
        let node = &mut table.nodes[number];
        if node.outcome != Outcome::Draw || number < self.first {
            let outcome = for_mover(node.outcome, again);
            self.options.add(outcome, node.count.saturating_add(1));
            return Ok(());
        }

        let links = &mut table.lists.backward.links;
        links.add(self.current, again, &mut node.incoming, &mut self.budget)?;
        self.options.open += 1;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decide(&mut self) -> Result<(), Error> {
        let Retrograde { nodes, lists, .. } = self.table;
        lists.backward.decide(nodes, &mut self.budget)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn work(&mut self, steps: u64) -> Result<(), Error> {
        self.budget.meter.work(steps, self.budget.bytes)
    }
}

impl<G: Game<Payoff = Outcome>> Visitor<G> for Analysis<'_, '_, G> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn over(&mut self, value: Outcome) {
        self.options.add(value, 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, _: usize, _: Gain, step: Step<G::Position, Outcome>) -> Result<(), Stop> {
        match self.follow(&step) {
            Ok(()) if self.options.win > self.soon_enough => return Ok(()),
            Ok(()) => {}
            Err(error) => self.failure = Some(error),
        }
        Err(Stop::HALTED)
    }

    /// The macro allows a split only under `grundy`.
    fn split(&mut self, _: usize, _: Gain, _: &[G::Position]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn moved(&self) -> bool {
        self.options.moves > 0
    }
}
