//! Reading the rules and the solver's values into a [`Diagram`].

use super::diagram::{Arrow, Diagram, Edge, Node, Way};
use super::text::printable;
use crate::arith::exact::Wide;
use crate::arith::int::Int;
use crate::arith::steps::Steps;
use crate::base::error::{Error, tolerate};
use crate::base::fault::{Beyond, Stop};
use crate::base::limits::{push, refused, with_capacity};
use crate::base::moves::{Arg, Move, Target, label};
use crate::base::value::Outcome;
use crate::base::weigh::{BLOCK, weigh_all, weigh_hashed, weigh_listed};
use crate::engine::Engine;
use crate::goal::{Gain, Goal, NO_GAIN, Value};
use crate::rules::{Rules, Step, Visitor, admit};
use crate::solve::solver::Question;
use crate::store::graph::PositionGraph;
use std::slice::from_ref;

/// The most moves that do not exist which are kept for one position. More would bury those that do.
const MOST_ABSENT: usize = 24;
/// The values that a clamped loop still takes at each end, to show why they fail.
const SLACK: Wide = 3;
/// The heaps in which a view looks for a period: few enough that the view does not wait for it.
const PERIOD_HEAPS: usize = 1 << 12;

/// One position may take this fraction of a view's moves, so that others get into the view too.
const MOVES_SHARE: usize = 8;

/// How much a view holds.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub positions: usize,
    pub moves: usize,
    /// Whether a one-heap game gets every heap from 0 up, and not only those that play reaches.
    pub sequence: bool,
}

/// A move that the rules mention, and that does not exist at this position.
#[derive(Clone)]
pub(crate) struct Absent {
    pub rule: usize,
    pub name: String,
    /// How many moves come before it.
    pub after: usize,
    pub why: String,
}

/// A position, before its targets have numbers.
pub(crate) struct Recorded<G: Rules> {
    pub node: Node,
    /// The positions of the node's arrows, in order.
    pub targets: Vec<G::State>,
    pub absent: Vec<Absent>,
    /// The moves with absent ones that `absent` leaves out.
    pub skipped: Vec<usize>,
}

/// A move as the rules gave it, before its targets have values.
struct Seen<G: Rules> {
    rule: usize,
    name: String,
    way: Way,
    targets: Vec<G::State>,
    gain: Gain,
    end: G::Value,
}

/// Lists the moves of one position.
struct Recorder<'q, 'a, G: Rules> {
    question: &'q mut Question<'a, G>,
    failure: Option<Error>,
    most: usize,
    explains: bool,
    args: Vec<Arg>,
    entry: Option<usize>,
    seen: Vec<Seen<G>>,
    more: bool,
    absent: Vec<Absent>,
    skipped: Vec<usize>,
}

impl<'q, 'a, G: Rules> Recorder<'q, 'a, G> {
    fn run(
        question: &'q mut Question<'a, G>,
        state: &G::State,
        most: usize,
        explains: bool,
    ) -> Result<Self, Error> {
        let game = question.game;
        let mut recorder = Self {
            question,
            failure: None,
            most,
            explains,
            args: Vec::new(),
            entry: None,
            seen: Vec::new(),
            more: false,
            absent: Vec::new(),
            skipped: Vec::new(),
        };
        let fault = game
            .__expand(state, &mut recorder)
            .err()
            .and_then(|stop| stop.at::<G>(Some(state)));
        fault.or(recorder.failure.take()).map_or(Ok(recorder), Err)
    }

    fn name(&self, rule: usize, args: usize) -> String {
        let text = &G::OUTLINE.moves[rule];
        printable(label(
            text.name,
            text.args.iter().copied().zip(&self.args).take(args),
        ))
    }

    fn add(
        &mut self,
        rule: usize,
        way: Way,
        targets: &[G::State],
        gain: Gain,
        end: G::Value,
    ) -> Result<(), Stop> {
        self.more = self.seen.len() >= self.most;
        if self.more {
            return Err(Stop::ENOUGH);
        }

        let name = self.name(rule, usize::MAX);
        // The name and the targets are held twice, here and in the recorded position.
        let bytes = 2 * (size_of::<Seen<G>>() + BLOCK + name.len() + weigh_all(targets))
            + size_of::<Edge>();
        let charged = self.question.charge("view", bytes);
        let seen = charged.map(|()| Seen {
            rule,
            name,
            way,
            targets: targets.to_vec(),
            gain,
            end,
        });
        self.failure = seen.and_then(|seen| push(&mut self.seen, seen)).err();
        if self.failure.is_some() {
            Err(Stop::ENOUGH)
        } else {
            Ok(())
        }
    }

    fn lack(&mut self, rule: usize, args: usize, why: impl FnOnce() -> String) {
        if self.explains && self.absent.len() < MOST_ABSENT {
            self.absent.push(Absent {
                rule,
                name: self.name(rule, args),
                after: self.seen.len(),
                why: why(),
            });
        } else {
            self.leave_out(rule);
        }
    }

    fn leave_out(&mut self, rule: usize) {
        if self.skipped.last() != Some(&rule) {
            self.skipped.push(rule);
        }
    }
}

impl<G: Rules> Visitor<G> for Recorder<'_, '_, G> {
    const ARGS: bool = true;

    fn over(&mut self, _: G::Value) {}

    fn step(
        &mut self,
        rule: usize,
        gain: Gain,
        step: Step<G::State, G::Value>,
    ) -> Result<(), Stop> {
        match &step {
            Step::Next(state) => self.add(rule, Way::Next, from_ref(state), gain, G::Goal::STUCK),
            Step::Again(state) => self.add(rule, Way::Again, from_ref(state), gain, G::Goal::STUCK),
            Step::End(value) => self.add(rule, Way::End, &[], gain, *value),
        }
    }

    fn split(&mut self, rule: usize, parts: &[G::State]) -> Result<(), Stop> {
        self.add(rule, Way::Split, parts, NO_GAIN, G::Goal::STUCK)
    }

    fn room(&self) -> usize {
        self.question.room()
    }

    fn moved(&self) -> bool {
        !self.seen.is_empty()
    }

    fn arg(&mut self, index: usize, value: Arg) {
        self.args.truncate(index);
        self.args.push(value);
    }

    fn entry(&mut self, index: usize) {
        self.entry = Some(index);
    }

    fn refused(&mut self, rule: usize, qualifier: usize, args: usize) {
        self.lack(rule, args, || {
            format!(
                "`{}` does not hold",
                G::OUTLINE.moves[rule].qualifiers[qualifier]
            )
        });
    }

    fn dropped(&mut self, rule: usize, beyond: Beyond) {
        self.lack(rule, usize::MAX, || {
            format!("dropped by `try`: {}", beyond.describe(G::OUTLINE))
        });
    }

    fn clamp<T: Int>(&mut self, rule: usize, steps: &mut Steps<T>, end: Wide, above: bool) {
        let first = steps.first();
        let last = steps.last();
        let slack = if self.explains { SLACK } else { 0 };

        if above {
            steps.at_most(end.max(first - 1) + slack);
        } else {
            steps.at_least(end.min(last + 1) - slack);
        }
        if (first, last) != (steps.first(), steps.last()) {
            self.leave_out(rule);
        }
    }
}

fn debug(value: &dyn std::fmt::Debug) -> String {
    printable(format!("{value:?}"))
}

impl<G: Rules> Question<'_, G> {
    /// A position with its first `most` moves, and its best one if that comes later. With
    /// `explains`, also the moves that it lacks.
    pub(crate) fn record(
        &mut self,
        state: &G::State,
        most: usize,
        explains: bool,
    ) -> Result<Recorded<G>, Error> {
        let value = self.value(state)?;
        let Recorder {
            entry,
            seen,
            more,
            absent,
            skipped,
            ..
        } = Recorder::run(self, state, most, explains)?;

        let mut parts = Vec::new();
        G::__variables(state, &mut |part| parts.push(debug(part)));
        let rank = match self.engine().distance(self.game, state) {
            Some(distance) => vec![
                (G::Goal::outcome(value) == Outcome::Draw && !seen.is_empty()).into(),
                distance as i64,
            ],
            None => G::Engine::rank(state),
        };
        let node = Node {
            label: debug(state),
            parts,
            value: value.scores(),
            entry,
            moves: with_capacity(seen.len() + usize::from(more))?,
            more,
            best: None,
            rank,
        };
        let mut recorded = Recorded {
            node,
            targets: Vec::new(),
            absent,
            skipped,
        };

        for found in seen {
            let (edge, worth) = self.edge(state, &found)?;
            let target = found.targets.first().filter(|_| found.way != Way::Split);
            if recorded.node.best.is_none() && self.is_best(state, value, worth, target) {
                recorded.node.best = Some(recorded.node.moves.len());
            }
            recorded.push(edge, found.targets)?;
        }
        if more && recorded.node.best.is_none() {
            self.record_best(state, &mut recorded)?;
        }
        Ok(recorded)
    }

    fn record_best(&mut self, state: &G::State, recorded: &mut Recorded<G>) -> Result<(), Error> {
        let Some(best) = &self.best_move(state)? else {
            return Ok(());
        };
        let (edge, targets) = self.edge_of(state, best)?;
        recorded.node.best = Some(recorded.node.moves.len());
        recorded.push(edge, targets)
    }

    /// A move of `state`, and the positions that it leaves.
    pub(crate) fn edge_of(
        &mut self,
        state: &G::State,
        found: &Move<G::State, G::Value>,
    ) -> Result<(Edge, Vec<G::State>), Error> {
        self.charge("view", 2 * found.bytes())?;
        let seen = Seen::of(found);
        Ok((self.edge(state, &seen)?.0, seen.targets))
    }

    fn edge(&mut self, state: &G::State, seen: &Seen<G>) -> Result<(Edge, G::Value), Error> {
        let mut next = seen.end;
        let mut targets = Vec::new();
        for target in &seen.targets {
            let value = self.value(target)?;
            next = if seen.way == Way::Split {
                G::Goal::beside(next, value)
            } else {
                value
            };
            let arrow = Arrow {
                label: debug(target),
                value: value.scores(),
                node: None,
            };
            self.charge("view", arrow.bytes())?;
            push(&mut targets, arrow)?;
        }
        targets.shrink_to_fit();

        let worth = if seen.way == Way::Next {
            G::Goal::pass(seen.gain, next)
        } else {
            G::Goal::keep(seen.gain, next)
        };
        let overflow =
            || Stop::score_overflow(G::OUTLINE.moves[seen.rule].site).into_error::<G>(Some(state));
        let worth = worth.ok_or_else(overflow)?;

        Ok((
            Edge {
                rule: seen.rule,
                name: seen.name.clone(),
                way: seen.way,
                targets,
                gain: seen.gain,
                next: next.scores(),
                worth: worth.scores(),
            },
            worth,
        ))
    }
}

impl<G: Rules> Question<'_, G> {
    /// The positions that play reaches from `state`, nearest first, and the state of each node.
    pub(crate) fn diagram(
        &mut self,
        state: &G::State,
        extent: Extent,
    ) -> Result<(Diagram, Vec<G::State>), Error> {
        admit(self.game, state)?;
        self.value(state)?;

        let heaps = if extent.sequence {
            self.heaps(state, extent.positions)?
        } else {
            Vec::new()
        };
        let period = if heaps.is_empty() {
            None
        } else {
            tolerate(self.period(PERIOD_HEAPS))?.flatten()
        };

        let mut states = heaps;
        if states.is_empty() {
            states.push(state.clone());
        }
        let bytes = |state: &G::State| weigh_listed(state) + weigh_hashed(state);
        self.charge("view", states.iter().map(bytes).sum())?;
        let mut graph = PositionGraph::of(&states)?;

        let most_moves = (extent.moves / MOVES_SHARE).max(1);
        let mut nodes = Vec::<Node>::new();
        let mut moves = 0;
        let mut whole = true;
        while nodes.len() < states.len() && moves < extent.moves {
            let lists = self.meter.lists;
            let Recorded {
                mut node, targets, ..
            } = self.record(&states[nodes.len()], most_moves, false)?;
            // Of all that the record counted, only the node stays.
            self.meter.lists = lists;
            self.charge("view", node.bytes())?;

            let arrows = node.moves.iter_mut().flat_map(|edge| &mut edge.targets);
            for (arrow, target) in arrows.zip(&targets) {
                arrow.node = graph.find(target);
                if arrow.node.is_none() && states.len() < extent.positions {
                    self.charge("view", bytes(target))?;
                    arrow.node = Some(graph.insert(target)?);
                    push(&mut states, target.clone())?;
                }
                whole &= arrow.node.is_some();
            }

            moves += node.moves.len();
            whole &= !node.more;
            self.meter.work(node.moves.len() as u64, self.bytes())?;
            push(&mut nodes, node)?;
        }

        // Positions that got a number but no node are left out.
        let len = nodes.len();
        let root = graph.find(state).filter(|&root| root < len);
        let arrows = nodes
            .iter_mut()
            .flat_map(|node| &mut node.moves)
            .flat_map(|edge| &mut edge.targets);
        arrows.for_each(|arrow| arrow.node = arrow.node.filter(|&node| node < len));

        let notice = (!whole || len < states.len() || root.is_none()).then(|| {
            let Extent {
                positions, moves, ..
            } = extent;
            format!(
                "cut: only {len} positions are shown, as this view holds at most \
                 {positions} positions and {moves} moves"
            )
        });

        states.truncate(len);
        Ok((
            Diagram {
                outline: G::OUTLINE,
                goal: G::Goal::NOTATION,
                nodes,
                root: root.unwrap_or(len - 1),
                notice,
                period,
            },
            states,
        ))
    }

    /// For a one-heap game, the heaps from 0 up to `state` that have a value, as far as `most` of
    /// them.
    fn heaps(&mut self, state: &G::State, most: usize) -> Result<Vec<G::State>, Error> {
        let mut heaps = Vec::new();
        // No more than could be listed: one more than fits is enough for the view to be refused.
        for heap in G::Engine::heaps_up_to(state, most.min(self.room() / size_of::<Node>() + 1)) {
            let solved = admit(self.game, &heap).and_then(|()| self.value(&heap));
            heaps.extend(tolerate(solved)?.map(|_| heap));
        }
        Ok(heaps)
    }
}

impl<G: Rules> Recorded<G> {
    fn push(&mut self, edge: Edge, mut targets: Vec<G::State>) -> Result<(), Error> {
        self.targets.try_reserve(targets.len()).map_err(refused)?;
        self.targets.append(&mut targets);
        push(&mut self.node.moves, edge)
    }
}

impl<G: Rules> Seen<G> {
    fn of(found: &Move<G::State, G::Value>) -> Self {
        let (way, targets) = match found.target() {
            Target::Next(state) => (Way::Next, from_ref(state)),
            Target::Again(state) => (Way::Again, from_ref(state)),
            Target::Split(parts) => (Way::Split, &parts[..]),
            Target::End => (Way::End, &[][..]),
        };

        // A `Move` has the sum of its gain and its ending.
        let gain = found.gain;
        let worth = found.value().scores();
        let ending = Gain {
            mover: worth.mover.wrapping_sub(gain.mover),
            opponent: worth.opponent.wrapping_sub(gain.opponent),
        };
        let end = if way == Way::End {
            G::Value::scored(ending)
        } else {
            G::Goal::STUCK
        };
        Self {
            rule: found.rule,
            name: printable(found.to_string()),
            way,
            targets: targets.to_vec(),
            gain,
            end,
        }
    }
}
