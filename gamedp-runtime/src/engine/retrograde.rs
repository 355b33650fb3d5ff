//! Retrograde analysis, for `forever => draw`: list the reachable positions, nearest first, and
//! work back from the decided ones.
//!
//! Each move is listed once and followed backward once. Positions are decided in order of their
//! distance from the end, which makes wins fastest and losses slowest; those never decided are
//! draws.
//!
//! For example, take the moves `a -> b`, `b -> a` and `b -> c`, where `c` has none. Then `c` is
//! lost at distance 0. That makes `b` won at distance 1, and `a`, whose last open move that was,
//! lost at distance 2.
//!
//! A question whose table is not kept needs no distances. It works back after each position that it
//! lists, takes any winning move as the last of its position, and stops once it has its answer.

use super::Engine;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path};
use crate::base::value::Outcome;
use crate::base::weigh::weigh;
use crate::goal::Gain;
use crate::rules::{Rules, Step, Visitor};
use crate::store::graph::{Budget, Incoming, Links, PositionGraph, Predecessor};
use crate::store::key_check::KeyCheck;
use crate::store::memo::Memo;

/// The moves of one position that are reported to the meter together: enough to hide the cost, and
/// far fewer than lie between two progress reports.
const BATCH: u64 = 1 << 10;
/// Lists up to this size stay for the next question, so that a small one allocates nothing.
const KEPT_BYTES: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Node {
    /// A draw until it is decided.
    outcome: Outcome,
    /// Until then, the moves not yet known to lose. Afterward, the distance from the end.
    count: u32,
    incoming: Incoming,
}

/// The fact, for a position, that one of its moves ends in `outcome` for its mover, `distance`
/// moves from it.
#[derive(Clone, Copy)]
struct Verdict {
    node: u32,
    outcome: Outcome,
    distance: u32,
}

/// What only the question in progress needs.
struct Lists<S> {
    links: Links,
    /// The positions being listed, and the new ones that they lead to, both in order of number.
    level: Vec<S>,
    next_level: Vec<S>,
    verdicts: Vec<Verdict>,
    /// The positions whose result is to be passed backward, in order of distance.
    decided: Vec<u32>,
}

impl<S> Default for Lists<S> {
    fn default() -> Self {
        Self {
            links: Links::default(),
            level: Vec::new(),
            next_level: Vec::new(),
            verdicts: Vec::new(),
            decided: Vec::new(),
        }
    }
}

impl<S> Lists<S> {
    #[inline]
    fn bytes(&self) -> usize {
        self.links.bytes()
            + (self.level.capacity() + self.next_level.capacity()) * size_of::<S>()
            + self.verdicts.capacity() * size_of::<Verdict>()
            + self.decided.capacity() * size_of::<u32>()
    }
}

/// The positions solved so far.
pub struct Retrograde<G: Rules> {
    graph: PositionGraph<G::Key>,
    nodes: Vec<Node>,
    /// The nodes before this one were solved by questions that have ended.
    solved: usize,
    /// Set during a question. One that a panic ended leaves a half-solved graph behind.
    busy: bool,
    /// What the keys hold on the heap.
    owned: usize,
    lists: Lists<G::State>,
}

impl<G: Rules> Default for Retrograde<G> {
    fn default() -> Self {
        Self {
            graph: PositionGraph::default(),
            nodes: Vec::new(),
            solved: 0,
            busy: false,
            owned: 0,
            lists: Lists::default(),
        }
    }
}

impl<G: Rules> Retrograde<G> {
    #[inline(always)]
    fn node(&self, game: &G, state: &G::State) -> Option<&Node> {
        let Ok(key) = &game.__key(state) else {
            return None;
        };
        let number = self.graph.find_dense(key, G::__coordinates)?;
        self.nodes[..self.solved].get(number)
    }

    /// Keeps the results of a question for the next.
    fn commit(&mut self) {
        self.solved = self.nodes.len();
        self.busy = false;
        self.lists.links.clear();
        if self.lists.bytes() > KEPT_BYTES {
            self.lists = Lists::default();
        }
    }
}

impl<G: Rules<Value = Outcome>> Engine<G> for Retrograde<G> {
    fn value(
        &mut self,
        game: &G,
        state: &G::State,
        memo: &mut Memo<G>,
        meter: &mut Meter<'_>,
    ) -> Result<Outcome, Error> {
        if let Some(outcome) = self.known(game, state) {
            return Ok(outcome);
        }
        if self.busy {
            *self = Self::default();
        }
        self.busy = true;
        meter.took(Path::Retrograde);

        let plain = meter.settings.plain;
        let hasty = !plain && !meter.keep;
        let bytes = self.bytes();
        let mut analysis = Analysis {
            game,
            budget: Budget { meter, bytes },
            key_check: &mut memo.key_check,
            hasty,
            // No move wins sooner than at distance 1. The plain search lists them all.
            soon_enough: if hasty { NEVER - 1 } else { u32::from(!plain) },
            current: self.solved,
            options: Options::NONE,
            failure: None,
            table: self,
        };

        let outcome = analysis.solve(state);
        if outcome.is_ok() && !hasty {
            self.commit();
        } else {
            *self = Self::default();
        }
        outcome.map_err(|error| super::too_large::<G>(state, &error))
    }

    #[inline(always)]
    fn known(&self, game: &G, state: &G::State) -> Option<Outcome> {
        self.node(game, state).map(|node| node.outcome)
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.graph.bytes()
            + self.nodes.capacity() * size_of::<Node>()
            + self.owned
            + self.lists.bytes()
    }

    fn distance(&self, game: &G, state: &G::State) -> Option<usize> {
        self.node(game, state).map(|node| match node.outcome {
            Outcome::Draw => 0,
            _ => node.count as usize,
        })
    }
}

/// Farther than any distance, since there are fewer positions.
const NEVER: u32 = u32::MAX;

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
    #[inline(always)]
    fn add(&mut self, outcome: Outcome, distance: u32) {
        match outcome {
            Outcome::Win => self.win = self.win.min(distance),
            Outcome::Draw => self.draws = true,
            Outcome::Lose => self.loss = self.loss.max(distance),
        }
    }

    /// The best of those ways, which stands for them all. Having no move is a loss at distance 0.
    #[inline(always)]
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
struct Analysis<'a, 'm, G: Rules> {
    game: &'a G,
    budget: Budget<'a, 'm>,
    key_check: &'a mut KeyCheck<G>,
    table: &'a mut Retrograde<G>,
    /// Whether only the outcome of the first position matters.
    hasty: bool,
    /// A win within this distance makes the other moves of its position irrelevant.
    soon_enough: u32,
    current: usize,
    options: Options,
    failure: Option<Error>,
}

impl<G: Rules<Value = Outcome>> Analysis<'_, '_, G> {
    fn solve(&mut self, root: &G::State) -> Result<Outcome, Error> {
        let root = self.number(root)?;
        let mut level = std::mem::take(&mut self.table.lists.level);

        while !self.table.lists.next_level.is_empty() {
            std::mem::swap(&mut level, &mut self.table.lists.next_level);
            for state in &level {
                self.list(state)?;
                self.current += 1;

                if self.hasty && !self.table.lists.verdicts.is_empty() {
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

    #[inline(always)]
    fn number(&mut self, state: &G::State) -> Result<usize, Error> {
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
    fn discover(&mut self, key: &G::Key, state: &G::State) -> Result<usize, Error> {
        let Self { table, budget, .. } = self;
        budget.meter.count_one()?;
        let number = table.graph.add_dense(key, G::__coordinates, budget)?;

        budget.reserve(&mut table.nodes)?;
        table.nodes.push(Node {
            outcome: Outcome::Draw,
            count: 0,
            incoming: Incoming::EMPTY,
        });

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
    #[inline(always)]
    fn list(&mut self, state: &G::State) -> Result<(), Error> {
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
            self.budget.reserve(&mut self.table.lists.verdicts)?;
            self.table.lists.verdicts.push(Verdict {
                node: self.current as u32,
                outcome,
                distance,
            });
        }
        self.work(1 + self.options.moves % BATCH)
    }

    /// Adds a move of the current position.
    #[inline(always)]
    fn follow(&mut self, step: &Step<G::State, Outcome>) -> Result<(), Error> {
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
        if node.outcome != Outcome::Draw || number < table.solved {
            let outcome = for_mover(node.outcome, again);
            self.options.add(outcome, node.count.saturating_add(1));
            return Ok(());
        }

        let from = self.current;
        let links = &mut table.lists.links;
        links.add(
            Predecessor { from, again },
            &mut node.incoming,
            &mut self.budget,
        )?;
        self.options.open += 1;
        Ok(())
    }

    #[inline(always)]
    fn work(&mut self, steps: u64) -> Result<(), Error> {
        self.budget.meter.work(steps, self.budget.bytes)
    }

    /// Passes the verdicts backward along the moves, the nearest to the end first.
    fn decide(&mut self) -> Result<(), Error> {
        let budget = &mut self.budget;
        let nodes = &mut self.table.nodes[..];
        let Lists {
            links,
            verdicts,
            decided,
            ..
        } = &mut self.table.lists;
        verdicts.sort_unstable_by_key(|verdict| std::cmp::Reverse(verdict.distance));

        let mut passed = 0;
        loop {
            let next = decided.get(passed).map(|&number| nodes[number as usize]);
            let distance = next.map_or(NEVER, |node| node.count + 1);
            let mut steps = 1;

            if let Some(verdict) = verdicts.pop_if(|verdict| verdict.distance <= distance) {
                verdict.apply(nodes, decided, budget)?;
            } else if let Some(node) = next {
                passed += 1;
                for Predecessor { from, again } in links.predecessors(node.incoming) {
                    let verdict = Verdict {
                        node: from as u32,
                        outcome: for_mover(node.outcome, again),
                        distance,
                    };
                    verdict.apply(nodes, decided, budget)?;
                    steps += 1;
                }
            } else {
                decided.clear();
                return Ok(());
            }
            budget.meter.work(steps, budget.bytes)?;
        }
    }
}

impl Verdict {
    /// One winning move decides a position, but a loss needs all of them.
    #[inline(always)]
    fn apply(
        self,
        nodes: &mut [Node],
        decided: &mut Vec<u32>,
        budget: &mut Budget<'_, '_>,
    ) -> Result<(), Error> {
        let node = &mut nodes[self.node as usize];
        if node.outcome != Outcome::Draw {
            return Ok(());
        }

        node.count -= 1;
        if self.outcome == Outcome::Win || node.count == 0 {
            node.outcome = self.outcome;
            node.count = self.distance;
            budget.reserve(decided)?;
            decided.push(self.node);
        }
        Ok(())
    }
}

/// What a move yields if it leads to a position with this outcome.
#[inline(always)]
fn for_mover(outcome: Outcome, again: bool) -> Outcome {
    if again { outcome } else { !outcome }
}

impl<G: Rules<Value = Outcome>> Visitor<G> for Analysis<'_, '_, G> {
    #[inline(always)]
    fn over(&mut self, value: Outcome) {
        self.options.add(value, 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, _: usize, _: Gain, step: Step<G::State, Outcome>) -> Result<(), Stop> {
        match self.follow(&step) {
            Ok(()) if self.options.win > self.soon_enough => return Ok(()),
            Ok(()) => {}
            Err(error) => self.failure = Some(error),
        }
        Err(Stop::HALTED)
    }

    /// The macro allows a split only under `grundy`.
    fn split(&mut self, _: usize, _: Gain, _: &[G::State]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    #[inline(always)]
    fn moved(&self) -> bool {
        self.options.moves > 0
    }
}
