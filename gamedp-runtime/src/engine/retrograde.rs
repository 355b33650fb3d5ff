//! Retrograde analysis, for `forever => draw`: list every reachable position, then work back from the decided ones.
//!
//! Each move is listed once and followed backward once. Positions are decided in order of their distance from the end,
//! which makes wins fastest and losses slowest; those never decided are draws.

use super::Engine;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path, push, refused};
use crate::base::value::Outcome;
use crate::base::weigh::weigh;
use crate::goal::Gain;
use crate::rules::{Rules, Step, Visitor};
use crate::store::hash::{HashTable, hash};
use crate::store::key_check::KeyCheck;
use crate::store::memo::Memo;

const NONE: usize = usize::MAX;

#[derive(Clone, Copy)]
struct Node {
    outcome: Outcome,
    distance: usize,
    /// The moves not yet known to lose.
    hopes: usize,
    /// The first of the moves that lead here.
    arrivals: usize,
}

struct Arrival {
    from: usize,
    next: usize,
    again: bool,
}

/// The positions solved so far.
pub struct Retrograde<G: Rules> {
    numbers: HashTable<G::Key, usize>,
    nodes: Vec<Node>,
    owned: usize,
}

impl<G: Rules> Default for Retrograde<G> {
    fn default() -> Self {
        Self {
            numbers: HashTable::default(),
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
        self.numbers
            .find(key, hash(&**key))
            .1
            .map(|&number| self.nodes[number])
    }

    fn size(&self) -> usize {
        self.numbers.bytes() + self.nodes.capacity() * size_of::<Node>() + self.owned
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
        let (unlisted, arrivals, news) = (Vec::new(), Vec::new(), Vec::new());
        let mut graph = Graph {
            game,
            meter,
            key_check: &mut memo.key_check,
            solved,
            first,
            unlisted,
            arrivals,
            news,
            current: first,
            failure: None,
        };
        graph
            .list(state)
            .and_then(|()| graph.decide())
            .map_err(|error| super::too_large::<G>(state, &error))?;
        *self = graph.solved;
        Ok(self.nodes[first].outcome)
    }

    fn bytes(&self) -> usize {
        self.size()
    }

    fn distance(&self, game: &G, state: &G::State) -> Option<usize> {
        self.node(game, state).map(|node| node.distance)
    }
}

/// Word for a position that one of its moves ends in `outcome` for its mover, `distance` moves from it.
#[derive(Clone, Copy)]
struct News {
    node: usize,
    outcome: Outcome,
    distance: usize,
}

struct Graph<'a, 'm, G: Rules> {
    game: &'a G,
    meter: &'a mut Meter<'m>,
    key_check: &'a mut KeyCheck<G>,
    solved: Retrograde<G>,
    /// The nodes before this one were solved by earlier questions.
    first: usize,
    unlisted: Vec<(usize, G::State)>,
    arrivals: Vec<Arrival>,
    news: Vec<News>,
    current: usize,
    failure: Option<Error>,
}

impl<G: Rules<Value = Outcome>> Graph<'_, '_, G> {
    fn bytes(&self) -> usize {
        self.solved.size()
            + self.unlisted.capacity() * size_of::<(usize, G::State)>()
            + self.arrivals.capacity() * size_of::<Arrival>()
            + self.news.capacity() * size_of::<News>()
    }

    fn number(&mut self, state: &G::State) -> Result<usize, Error> {
        let key = self.game.__key(state);
        let key: &G::Key = match key {
            Ok(ref key) => key,
            Err(stop) => return Err(stop.into_error::<G>(Some(state))),
        };
        self.key_check.see(self.game, state, self.meter.room())?;
        if self.solved.numbers.is_full() {
            self.meter
                .hold(self.bytes().saturating_add(self.solved.numbers.growth()))?;
            self.solved.numbers.grow()?;
        }
        let hash = hash(key);
        let slot = match self.solved.numbers.find(key, hash) {
            (_, Some(&number)) => return Ok(number),
            (slot, None) => slot,
        };
        let number = self.solved.nodes.len();
        push(
            &mut self.solved.nodes,
            Node {
                outcome: Outcome::Draw,
                distance: 0,
                hopes: 0,
                arrivals: NONE,
            },
        )?;
        self.solved.numbers.put(slot, hash, key, number);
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
            self.news.try_reserve(1).map_err(refused)?;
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
        self.solved.nodes[self.current].hopes += 1;
        if outcome == Outcome::Draw {
            return Ok(());
        }
        push(
            &mut self.news,
            News {
                node: self.current,
                outcome,
                distance,
            },
        )
    }

    fn link(&mut self, state: &G::State, again: bool) -> Result<(), Error> {
        let number = self.number(state)?;
        let node = self.solved.nodes[number];
        if number < self.first {
            return self.end(
                if again {
                    node.outcome
                } else {
                    node.outcome.reversed()
                },
                node.distance + 1,
            );
        }
        self.solved.nodes[self.current].hopes += 1;
        self.solved.nodes[number].arrivals = self.arrivals.len();
        push(
            &mut self.arrivals,
            Arrival {
                from: self.current,
                next: node.arrivals,
                again,
            },
        )
    }

    fn decide(&mut self) -> Result<(), Error> {
        let bytes = self.bytes();
        let mut waiting = std::mem::take(&mut self.news);
        waiting.sort_unstable_by_key(|news| std::cmp::Reverse(news.distance));
        let (mut now, mut later): (Vec<News>, Vec<News>) = (Vec::new(), Vec::new());
        while let Some(distance) = now.last().or(waiting.last()).map(|news| news.distance) {
            while let Some(news) = now
                .pop()
                .or_else(|| waiting.pop_if(|news| news.distance == distance))
            {
                self.meter.work(1, bytes)?;
                let node = &mut self.solved.nodes[news.node];
                node.hopes -= 1;
                if node.outcome != Outcome::Draw
                    || (news.outcome == Outcome::Lose && node.hopes > 0)
                {
                    continue;
                }
                (node.outcome, node.distance) = (news.outcome, distance);
                let mut next = node.arrivals;
                while let Some(arrival) = self.arrivals.get(next) {
                    let outcome = if arrival.again {
                        news.outcome
                    } else {
                        news.outcome.reversed()
                    };
                    push(
                        &mut later,
                        News {
                            node: arrival.from,
                            outcome,
                            distance: distance + 1,
                        },
                    )?;
                    next = arrival.next;
                }
                self.meter
                    .hold(bytes + (now.capacity() + later.capacity()) * size_of::<News>())?;
            }
            std::mem::swap(&mut now, &mut later);
        }
        Ok(())
    }
}

impl<G: Rules<Value = Outcome>> Visitor<G> for Graph<'_, '_, G> {
    fn over(&mut self, value: Outcome) {
        self.solved.nodes[self.current].hopes += 1;
        if value != Outcome::Draw {
            self.news.push(News {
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
        self.solved.nodes[self.current].hopes > 0
    }
}
