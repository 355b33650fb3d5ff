//! Retrograde analysis, for `forever => draw`: list every reachable position, then work back from
//! the decided ones.
//!
//! Each move is listed once and followed backward once. Positions are decided in order of their
//! distance from the end, which makes wins fastest and losses slowest; those never decided are
//! draws.
//!
//! For example, take the moves `a -> b`, `b -> a` and `b -> c`, where `c` has none. Then `c` is
//! lost at distance 0. That makes `b` won at distance 1, and `a`, whose last open move that was,
//! lost at distance 2.

use super::Engine;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path, push, refused};
use crate::base::value::Outcome;
use crate::base::weigh::weigh;
use crate::goal::Gain;
use crate::rules::{Rules, Step, Visitor};
use crate::store::graph::PositionGraph;
use crate::store::key_check::KeyCheck;
use crate::store::memo::Memo;

#[derive(Clone, Copy)]
struct Node {
    outcome: Outcome,
    distance: usize,
    /// The moves not yet known to lose.
    open_moves: usize,
}

/// The positions solved so far.
pub struct Retrograde<G: Rules> {
    graph: PositionGraph<G::Key>,
    nodes: Vec<Node>,
    /// What the keys and the unlisted states hold on the heap.
    owned: usize,
}

impl<G: Rules> Default for Retrograde<G> {
    fn default() -> Self {
        Self {
            graph: PositionGraph::default(),
            nodes: Vec::new(),
            owned: 0,
        }
    }
}

impl<G: Rules> Retrograde<G> {
    fn node(&self, game: &G, state: &G::State) -> Option<Node> {
        let Ok(key) = &game.__key(state) else {
            return None;
        };
        self.graph.find(key).map(|number| self.nodes[number])
    }

    fn size(&self) -> usize {
        self.graph.bytes() + self.nodes.capacity() * size_of::<Node>() + self.owned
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
        if let Some(node) = self.node(game, state) {
            return Ok(node.outcome);
        }
        meter.took(Path::Retrograde);
        // Taken out, so that an error or a panic leaves no half-solved graph behind.
        let solved = std::mem::take(self);
        let first = solved.nodes.len();
        let mut analysis = Analysis {
            game,
            meter,
            key_check: &mut memo.key_check,
            solved,
            first,
            unlisted: Vec::new(),
            verdicts: Vec::new(),
            current: first,
            failure: None,
        };

        analysis
            .list(state)
            .and_then(|()| analysis.decide())
            .map_err(|error| super::too_large::<G>(state, &error))?;

        *self = analysis.solved;
        self.graph.forget_moves();
        Ok(self.nodes[first].outcome)
    }

    fn bytes(&self) -> usize {
        self.size()
    }

    fn distance(&self, game: &G, state: &G::State) -> Option<usize> {
        self.node(game, state).map(|node| node.distance)
    }
}

/// The fact, for a position, that one of its moves ends in `outcome` for its mover, `distance`
/// moves from it.
#[derive(Clone, Copy)]
struct Verdict {
    node: usize,
    outcome: Outcome,
    distance: usize,
}

/// The work of one question.
struct Analysis<'a, 'm, G: Rules> {
    game: &'a G,
    meter: &'a mut Meter<'m>,
    key_check: &'a mut KeyCheck<G>,
    solved: Retrograde<G>,
    /// The nodes before this one were solved by earlier questions.
    first: usize,
    unlisted: Vec<(usize, G::State)>,
    verdicts: Vec<Verdict>,
    current: usize,
    failure: Option<Error>,
}

impl<G: Rules<Value = Outcome>> Analysis<'_, '_, G> {
    fn bytes(&self) -> usize {
        self.solved.size()
            + self.unlisted.capacity() * size_of::<(usize, G::State)>()
            + self.verdicts.capacity() * size_of::<Verdict>()
    }

    fn number(&mut self, state: &G::State) -> Result<usize, Error> {
        let key = self.game.__key(state);
        let key: &G::Key = match key {
            Ok(ref key) => key,
            Err(stop) => return Err(stop.into_error::<G>(Some(state))),
        };
        self.key_check.see(self.game, state, self.meter.room())?;

        if let Some(growth) = self.solved.graph.growth() {
            self.meter.hold(self.bytes().saturating_add(growth))?;
        }
        let number = self.solved.graph.insert(key)?;
        if number < self.solved.nodes.len() {
            return Ok(number);
        }

        let undecided = Node {
            outcome: Outcome::Draw,
            distance: 0,
            open_moves: 0,
        };
        push(&mut self.solved.nodes, undecided)?;
        self.solved.owned += weigh(key) + weigh(state);
        push(&mut self.unlisted, (number, state.clone()))?;
        self.meter.count(1, self.bytes())?;
        if self.solved.owned > 0 {
            self.meter.keep_headroom(self.bytes(), 0)?;
        }
        Ok(number)
    }

    fn list(&mut self, root: &G::State) -> Result<(), Error> {
        self.number(root)?;
        while let Some((number, state)) = &self.unlisted.pop() {
            self.current = *number;
            // For `over`, which cannot fail.
            self.verdicts.try_reserve(1).map_err(refused)?;
            self.solved.owned -= weigh(state).min(self.solved.owned);
            if let Err(stop) = self.game.__expand(state, self) {
                return Err(self
                    .failure
                    .take()
                    .unwrap_or_else(|| stop.into_error::<G>(Some(state))));
            }
            if !self.moved() {
                self.end(Outcome::Lose, 0)?;
            }
        }
        Ok(())
    }

    /// Gives the current position a way to end whose result is known already.
    fn end(&mut self, outcome: Outcome, distance: usize) -> Result<(), Error> {
        self.solved.nodes[self.current].open_moves += 1;
        if outcome == Outcome::Draw {
            return Ok(());
        }
        push(
            &mut self.verdicts,
            Verdict {
                node: self.current,
                outcome,
                distance,
            },
        )
    }

    fn link(&mut self, state: &G::State, again: bool) -> Result<(), Error> {
        let number = self.number(state)?;
        if number < self.first {
            let node = self.solved.nodes[number];
            return self.end(for_mover(node.outcome, again), node.distance + 1);
        }

        self.solved.nodes[self.current].open_moves += 1;
        self.solved.graph.link(self.current, number, again)
    }

    /// Passes results backward along the moves, the nearest to the end first.
    fn decide(&mut self) -> Result<(), Error> {
        let bytes = self.bytes();
        let mut waiting = std::mem::take(&mut self.verdicts);
        waiting.sort_unstable_by_key(|verdict| std::cmp::Reverse(verdict.distance));

        // The results at this distance, and at the next.
        let mut now: Vec<Verdict> = Vec::new();
        let mut later: Vec<Verdict> = Vec::new();
        while let Some(distance) = now
            .last()
            .or(waiting.last())
            .map(|verdict| verdict.distance)
        {
            while let Some(verdict) = now
                .pop()
                .or_else(|| waiting.pop_if(|verdict| verdict.distance == distance))
            {
                self.meter.work(1, bytes)?;

                // One winning move decides a position, but a loss needs all of them.
                let node = &mut self.solved.nodes[verdict.node];
                node.open_moves -= 1;
                if node.outcome != Outcome::Draw
                    || (verdict.outcome == Outcome::Lose && node.open_moves > 0)
                {
                    continue;
                }
                node.outcome = verdict.outcome;
                node.distance = distance;

                for predecessor in self.solved.graph.predecessors(verdict.node) {
                    let result = Verdict {
                        node: predecessor.from,
                        outcome: for_mover(verdict.outcome, predecessor.again),
                        distance: distance + 1,
                    };
                    push(&mut later, result)?;
                }
                self.meter
                    .hold(bytes + (now.capacity() + later.capacity()) * size_of::<Verdict>())?;
            }
            std::mem::swap(&mut now, &mut later);
        }
        Ok(())
    }
}

/// What a move yields if it leads to a position with this outcome.
fn for_mover(outcome: Outcome, again: bool) -> Outcome {
    if again { outcome } else { outcome.reversed() }
}

impl<G: Rules<Value = Outcome>> Visitor<G> for Analysis<'_, '_, G> {
    fn over(&mut self, value: Outcome) {
        self.solved.nodes[self.current].open_moves += 1;
        if value != Outcome::Draw {
            self.verdicts.push(Verdict {
                node: self.current,
                outcome: value,
                distance: 0,
            });
        }
    }

    fn step(&mut self, _: usize, _: Gain, step: Step<G::State, Outcome>) -> Result<(), Stop> {
        let linked = match &step {
            Step::Next(state) => self.link(state, false),
            Step::Again(state) => self.link(state, true),
            Step::End(value) => self.end(*value, 1),
        };
        let bytes = self.bytes();
        linked
            .and_then(|()| self.meter.hold(bytes))
            .and_then(|()| self.meter.work(1, bytes))
            .map_err(|error| {
                self.failure = Some(error);
                Stop::HALTED
            })
    }

    /// The macro allows a split only under `grundy`.
    fn split(&mut self, _: usize, _: &[G::State]) -> Result<(), Stop> {
        Err(Stop::UNKNOWN)
    }

    fn room(&self) -> usize {
        0
    }

    fn moved(&self) -> bool {
        self.solved.nodes[self.current].open_moves > 0
    }
}
