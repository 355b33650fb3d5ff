//! One position as a [`Node`]: its moves, with the values that the solver gives them.

use super::diagram::{Arrow, Edge, Node, Way};
use super::recorder::{Absent, Recorder, Seen};
use super::text::printable;
use crate::base::error::Error;
use crate::base::fault::Stop;
use crate::base::limits::{push, refused, with_capacity};
use crate::base::moves::Move;
use crate::base::value::Outcome;
use crate::engine::Engine;
use crate::goal::split_worth;
use crate::goal::{Goal, Value, Worth};
use crate::rules::players::stated_scores;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;

/// A position, before its targets have numbers.
pub(crate) struct Recorded<G: Rules> {
    pub node: Node,
    /// The positions of the node's arrows, in order.
    pub targets: Vec<G::State>,
    pub absent: Vec<Absent>,
    /// The moves with absent ones that `absent` leaves out.
    pub skipped: Vec<usize>,
}

fn debug(value: &dyn std::fmt::Debug) -> String {
    printable(format!("{value:?}"))
}

/// The text of each variable of `state`.
pub(super) fn parts<G: Rules>(state: &G::State) -> Vec<String> {
    let mut parts = Vec::new();
    G::__variables(state, &mut |part| parts.push(debug(part)));
    if let Some(turn) = parts.last_mut().filter(|_| G::OUTLINE.has_turn()) {
        *turn = G::OUTLINE.player(G::__turn(state)).to_owned();
    }
    parts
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
        let standard = self.standard(state, value);
        let Recorder {
            entry,
            seen,
            more,
            absent,
            skipped,
            ..
        } = Recorder::run(self, state, most, explains)?;

        let parts = parts::<G>(state);
        let mover = G::__turn(state);
        let rank = if G::OUTLINE.forever {
            let is_endless = G::Goal::outcome(value) == Outcome::Draw && !seen.is_empty();
            vec![is_endless.into(), standard.to_end.unwrap_or(0).into()]
        } else {
            G::Engine::rank(state)
        };
        let node = Node {
            label: G::OUTLINE.named(debug(state)),
            parts,
            value: stated_scores::<G>(state, value.scores())?,
            mover,
            outcome: G::Goal::outcome(value),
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
            if recorded.node.best.is_none() && self.meets(standard, worth, target) {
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
        let mut values = with_capacity(seen.targets.len())?;
        let mut targets = with_capacity(seen.targets.len())?;
        for target in &seen.targets {
            let value = self.value(target)?;
            let arrow = Arrow {
                label: G::OUTLINE.named(debug(target)),
                value: stated_scores::<G>(target, value.scores())?,
                node: None,
            };
            self.charge("view", arrow.bytes())?;
            values.push(value);
            targets.push(arrow);
        }

        let whole = values.iter().copied().reduce(G::Value::beside);
        let next = whole.unwrap_or(seen.end);
        let worth = match seen.way {
            Way::Next => G::Value::pass(seen.gain, next).ok_or_else(Stop::score_overflow),
            Way::Split if whole.is_none() => split_worth(seen.gain, &[], |(): &()| Ok(next)),
            _ => G::Value::keep(seen.gain, next).ok_or_else(Stop::score_overflow),
        };
        let worth = worth.map_err(|stop| {
            stop.located(G::OUTLINE.moves[seen.rule].site)
                .into_error::<G>(Some(state))
        })?;

        let is_alone = G::OUTLINE.players.len() == 1;
        let way = match seen.way {
            Way::Split if is_alone => {
                Way::Worst(values.iter().position(|&value| value == next).unwrap_or(0))
            }
            Way::Again if is_alone => Way::Next,
            way => way,
        };
        let facing = seen.targets.first().unwrap_or(state);
        let edge = Edge {
            rule: seen.rule,
            name: seen.name.clone(),
            way,
            targets,
            gain: stated_scores::<G>(state, seen.gain)?,
            next: stated_scores::<G>(facing, next.scores())?,
            worth: stated_scores::<G>(state, worth.scores())?,
        };
        Ok((edge, worth))
    }
}

impl<G: Rules> Recorded<G> {
    fn push(&mut self, edge: Edge, mut targets: Vec<G::State>) -> Result<(), Error> {
        self.targets.try_reserve(targets.len()).map_err(refused)?;
        self.targets.append(&mut targets);
        push(&mut self.node.moves, edge)
    }
}
