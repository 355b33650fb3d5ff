//! Lists the positions that a question reaches, and their moves.

use super::backward::{Finding, NEVER, Node, yielded};
use super::graph::PositionGraph;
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
    /// The outcomes and the distances of all that it reaches.
    Distances,
    /// The same from a list of every move, for the reference.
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
struct Analysis<'a, G: Choices> {
    game: &'a G,
    graph: &'a mut PositionGraph<G::State, G::Store>,
    gauge: Gauge<'a>,
    /// A win within this distance makes the other moves of its position irrelevant.
    soon_enough: u32,
    /// The nodes before this one were solved by earlier questions.
    first: usize,
}

/// The outcome of `root`, which `graph` lacks.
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
    let (first, gauge) = (graph.nodes.len(), Gauge::up_to(u64::MAX, limits));
    let mut analysis = Analysis {
        game,
        graph,
        gauge,
        soon_enough,
        first,
    };
    analysis.list_all(root, need == Need::Outcome)?;
    analysis.gauge.settle()?;
    if need != Need::Outcome {
        graph.commit();
    }
    Ok(graph.nodes[first].outcome)
}

impl<G: Choices<Value = Outcome>> Analysis<'_, G> {
    /// Lists and decides what `root` reaches, or if it `is_hasty` only until that is decided.
    #[inline]
    fn list_all(&mut self, root: &G::State, is_hasty: bool) -> Result<(), Stop> {
        let mut current = self.node_of(root)?;
        let mut level = std::mem::take(&mut self.graph.levels[0]);
        while !self.graph.levels[1].is_empty() {
            std::mem::swap(&mut level, &mut self.graph.levels[1]);
            for state in &level {
                self.list_one(state, current)?;
                current += 1;
                if weigh(state) > 0 {
                    self.gauge.limits.release(weigh(state));
                }
                let PositionGraph {
                    nodes, backward, ..
                } = &mut *self.graph;
                if is_hasty && !backward.findings.is_empty() {
                    backward.decide(nodes, &mut self.gauge)?;
                    if nodes[self.first].outcome != Outcome::Draw {
                        return Ok(());
                    }
                }
            }
            level.clear();
        }
        self.graph.levels[0] = level;
        if self.graph.backward.findings.is_empty() {
            return Ok(());
        }
        self.graph
            .backward
            .decide(&mut self.graph.nodes, &mut self.gauge)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn node_of(&mut self, state: &G::State) -> Result<usize, Stop> {
        let key = self.game.key(state)?;
        match self.graph.numbers.code::<G>(&key) {
            0 => self.discover(&key, state),
            code => Ok(code as usize - 1),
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
        self.gauge.positions += 1;
        self.gauge.toll(1)?;
        graph
            .numbers
            .put(self.game, key, number as u64 + 1, limits)?;
        make_space(&mut graph.nodes, 1, limits)?;
        graph.nodes.push(Node::UNLISTED);
        if weigh(state) > 0 {
            limits.claim(weigh(state))?;
        }
        make_space(&mut graph.levels[1], 1, limits)?;
        graph.levels[1].push(state.clone());
        Ok(number)
    }

    /// Lists the moves of `state`, which has the number `from`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_one(&mut self, state: &G::State, from: usize) -> Result<(), Stop> {
        let (game, mut prospects) = (self.game, Prospects::NONE);
        let over = game.each_choice::<false>(
            state,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |_, _, step| {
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

        let known = prospects.best_known();
        // With no open move and none that leads here, there is nothing to wait for or to pass on.
        let node = &mut self.graph.nodes[from];
        if let (0, Some((outcome, distance)), true) =
            (prospects.open, known, node.incoming.is_unlinked())
        {
            (node.outcome, node.count) = (
                outcome,
                if outcome == Outcome::Draw {
                    1
                } else {
                    distance
                },
            );
            return Ok(());
        }
        self.graph.nodes[from].count = prospects.open + u32::from(known.is_some());
        if let Some((outcome @ (Outcome::Win | Outcome::Lose), distance)) = known {
            let findings = &mut self.graph.backward.findings;
            make_space(findings, 1, self.gauge.limits)?;
            findings.push(Finding {
                node: from as u32,
                outcome,
                distance,
            });
        }
        Ok(())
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
        let node = &mut self.graph.nodes[number];
        if node.outcome != Outcome::Draw || number < self.first {
            prospects.add(yielded(node.outcome, again), node.count.saturating_add(1));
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
