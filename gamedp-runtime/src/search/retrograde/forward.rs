//! Lists the positions that a question reaches, and their moves.

use super::backward::{NEVER, Node, WINNING, yielded};
use super::graph::PositionGraph;
use super::links::Incoming;
use crate::base::fault::Stop;
use crate::base::value::Outcome;
use crate::base::weigh::weigh;
use crate::goal::Step;
use crate::search::choices::Choices;
use crate::search::gauge::Gauge;
use crate::store::allowance::{Allowance, make_space};
use crate::store::keyed::Store;

/// A move keeps the number of a position and two bits more in a `u32`.
const MOST_NODES: usize = 1 << 30;
/// A position with fewer open moves than this is not worth a look at the other moves to their targets.
const MANY_MOVES: u32 = 32;

/// How much a question needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Its outcome alone. The graph is then of no use to the next.
    Outcome,
    /// Its distance too, and those of the positions that best play passes.
    Distances,
    /// The same for all that it reaches, from a list of every move, for the reference.
    EveryMove,
}

/// The moves of the position being listed.
struct Prospects {
    /// Those that lead to undecided positions.
    open: u32,
    /// Whether one is known to draw.
    draws: bool,
    /// The distances of the fastest known win and of the slowest known loss.
    win: u32,
    loss: u32,
}

impl Prospects {
    const NONE: Self = Self {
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

    /// The open moves and the distance of a [`Node`]. A draw stays open for ever, and having no move is a loss at distance 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn summary(&self) -> (u32, u32) {
        if self.win == NEVER {
            (self.open + u32::from(self.draws), self.loss)
        } else {
            (WINNING, self.win)
        }
    }
}

/// The work of one question.
struct Analysis<'a, G: Choices> {
    game: &'a G,
    graph: &'a mut PositionGraph<G::State, G::Store>,
    gauge: Gauge<'a>,
    /// A win within this distance makes the other moves of its position irrelevant.
    soon_enough: u32,
}

/// The outcome of `root`, which `graph` has not solved.
///
/// A paused search goes on first, as it may get to `root`. So a failure can be of a position that `root` does not reach.
#[inline]
pub fn analyse<G: Choices<Value = Outcome>>(
    game: &G,
    graph: &mut PositionGraph<G::State, G::Store>,
    limits: &dyn Allowance,
    root: &G::State,
    need: Need,
) -> Result<Outcome, Stop> {
    graph.tidy();
    graph.is_partial = true;
    // No move wins sooner than at distance 1.
    let soon_enough = [NEVER - 1, 1, 0][need as usize];
    let gauge = Gauge::up_to(u64::MAX, limits);
    let mut analysis = Analysis {
        game,
        graph,
        gauge,
        soon_enough,
    };
    let number = analysis.solve(root, need)?;
    // Library only.
    analysis.gauge.settle()?;
    graph.is_partial = need == Need::Outcome;
    Ok(graph.nodes[number].outcome())
}

impl<G: Choices<Value = Outcome>> Analysis<'_, G> {
    /// Lists level after level until `root` is solved. Returns its number.
    #[inline]
    fn solve(&mut self, root: &G::State, need: Need) -> Result<usize, Stop> {
        let (key, mut number) = (self.game.key(root)?, None);
        loop {
            if self.graph.is_paused() {
                number = number.or_else(|| self.graph.place_of::<G>(&key));
            } else {
                number = Some(self.discover(&key, root)?);
            }
            self.list_level(need == Need::Outcome, number)?;

            let (is_finished, graph) = (!self.graph.is_paused(), &mut *self.graph);
            let horizon = if is_finished { NEVER } else { graph.depth - 1 };
            graph
                .backward
                .decide(horizon, &mut graph.nodes, &mut self.gauge)?;
            if is_finished {
                graph.commit(self.gauge.limits);
            }
            let may_stop = is_finished || need != Need::EveryMove;
            if let Some(number) = number.filter(|&it| may_stop && graph.is_solved(it)) {
                return Ok(number);
            }
        }
    }

    /// Lists the next level. If it `is_hasty`, it decides all that it can on the way, and leaves off once it has the `root`.
    #[inline]
    fn list_level(&mut self, is_hasty: bool, root: Option<usize>) -> Result<(), Stop> {
        self.graph.levels.swap(0, 1);
        self.graph.depth += 1;
        let mut level = std::mem::take(&mut self.graph.levels[0]);
        for (state, number) in level.iter().zip(self.graph.nodes.len() - level.len()..) {
            let is_ripe = self.list_one(state, number)?;
            let graph = &mut *self.graph;
            // Library only.
            if weigh(state) > 0 {
                graph.weight -= weigh(state);
                self.gauge.limits.release(weigh(state));
            }
            if is_hasty && is_ripe {
                graph
                    .backward
                    .decide(NEVER, &mut graph.nodes, &mut self.gauge)?;
                if root.is_some_and(|root| graph.is_solved(root)) {
                    break;
                }
            }
        }
        level.clear();
        self.graph.levels[0] = level;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn node_of(&mut self, state: &G::State) -> Result<usize, Stop> {
        let key = self.game.key(state)?;
        match self.graph.place_of::<G>(&key) {
            Some(number) => Ok(number),
            None => self.discover(&key, state),
        }
    }

    /// Numbers a new position, and queues it to be listed.
    #[inline]
    fn discover(&mut self, key: &G::Key, state: &G::State) -> Result<usize, Stop> {
        let (graph, limits) = (&mut *self.graph, self.gauge.limits);
        let number = graph.nodes.len();
        if number == MOST_NODES {
            return Err(Stop::TOO_MANY);
        }
        // Library only.
        self.gauge.positions += 1;
        // Library only.
        self.gauge.toll(1)?;
        graph
            .numbers
            .put(self.game, key, number as u64 + 1, limits)?;
        make_space(&mut graph.nodes, 1, limits)?;
        graph.nodes.push(Node {
            open: 1,
            distance: 0,
            depth: graph.depth,
            incoming: Incoming::EMPTY,
        });
        // Library only.
        if weigh(state) > 0 {
            graph.weight += weigh(state);
            limits.claim(weigh(state))?;
        }
        make_space(&mut graph.levels[1], 1, limits)?;
        graph.levels[1].push(state.clone());
        Ok(number)
    }

    /// Lists the moves of `state`, which has the number `from`. Returns whether that gives it a time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_one(&mut self, state: &G::State, from: usize) -> Result<bool, Stop> {
        let (game, mut prospects) = (self.game, Prospects::NONE);
        let over = game.each_choice::<false>(
            state,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |_, _, step| {
                // Library only.
                self.gauge.toll(1)?;
                match &step {
                    Step::Next(next) | Step::Again(next) => {
                        self.link(from, next, matches!(step, Step::Again(_)), &mut prospects)?
                    }
                    Step::End(outcome) => prospects.add(*outcome, 1),
                }
                Ok(prospects.win > self.soon_enough)
            },
        )?;
        if let Some(outcome) = over {
            prospects.add(outcome, 0);
        }

        let (node, agenda) = (&mut self.graph.nodes[from], &mut self.graph.backward.agenda);
        (node.open, node.distance) = prospects.summary();
        if !node.is_ripe() {
            return Ok(false);
        }
        // With no open move and none that leads here, there is nothing to wait for or to pass on.
        if prospects.open == 0 && node.incoming.is_unlinked() {
            node.close();
        } else {
            agenda.add(node.depth + node.distance, from as u32, self.gauge.limits)?;
        }
        Ok(true)
    }

    /// Adds a move to `next`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn link(
        &mut self,
        from: usize,
        next: &G::State,
        again: bool,
        prospects: &mut Prospects,
    ) -> Result<(), Stop> {
        let number = self.node_of(next)?;
        let is_solved = self.graph.is_solved(number);
        let node = &mut self.graph.nodes[number];
        if is_solved {
            prospects.add(yielded(node.outcome(), again), node.distance + 1);
            return Ok(());
        }
        prospects.open += 1;
        self.graph.backward.links.add(
            (from as u32, again, prospects.open > MANY_MOVES),
            &mut node.incoming,
            self.gauge.limits,
        )
    }
}
