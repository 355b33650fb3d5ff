//! Value iteration and policy iteration on a [`Diagram`].
//!
//! Without cycles, both end at the true values. Call the longest line of play from a position its
//! height. A position of height 0 is right from the start, and once every position below some
//! height is right and stays so, one round makes those of that height right: value iteration
//! applies the recurrence to them, and policy iteration picks a true best move and then evaluates
//! it. With cycles, the same induction runs on the distance to the end of the game, provided that a
//! faster win and a slower loss count as better.
//!
//! A mex is no maximum, so under `grundy` a policy is a set of moves, and evaluation takes the mex
//! of those alone. Improvement adds a move for each value that the mex lacks. Once it adds none,
//! the mex is that of all the moves.

use super::diagram::{Diagram, Edge, Node, Scores, Way};
use super::estimate::Estimate;
use crate::goal::NO_GAIN;
use crate::goal::fold::mex;
use std::cmp::Ordering;

/// The factors of the next position's scores in those of a move that keeps the turn.
const SAME_TURN: [[i8; 2]; 2] = [[1, 0], [0, 1]];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Value,
    Policy,
}

/// V and the policy after some round.
#[derive(Clone)]
pub(crate) struct Stage {
    pub number: usize,
    pub values: Vec<Estimate>,
    /// For each node, the index of its move.
    pub policy: Vec<Option<usize>>,
    /// The nodes whose value or move is not that of the round before.
    pub changed: Vec<usize>,
}

/// Rounds in progress, on a diagram that is not cut.
pub(crate) struct Iteration {
    method: Method,
    discount: Option<f64>,
    /// Whether the distance to the end counts.
    timed: bool,
    order: Vec<usize>,
    /// Under `grundy`, each node's set of moves.
    chosen: Vec<Vec<usize>>,
    last: Option<Stage>,
}

impl Iteration {
    /// The most memory that it takes while it makes a round: the last stage, the new one, a copy,
    /// and the work on it.
    pub(crate) fn bytes(diagram: &Diagram) -> usize {
        let stage = size_of::<Estimate>() + size_of::<Option<usize>>() + size_of::<usize>();
        let moves: usize = diagram.nodes.iter().map(|node| node.moves.len()).sum();
        diagram.nodes.len() * (4 * stage + 2 * size_of::<Vec<usize>>())
            + 2 * moves * size_of::<usize>()
    }

    pub(crate) fn new(diagram: &Diagram, method: Method, discount: Option<f64>) -> Self {
        let order = diagram.postorder();
        let timed =
            diagram.goal.may_repeat && (diagram.outline.forever || !diagram.descends(&order));
        let chosen = diagram
            .nodes
            .iter()
            .map(|node| (0..node.moves.len()).take(1).collect())
            .collect();
        Self {
            method,
            discount,
            timed,
            order,
            chosen,
            last: None,
        }
    }

    /// The next round. Round 0 is the first guess, and the last round is the first that changes
    /// nothing.
    pub(crate) fn next(&mut self, diagram: &Diagram) -> Option<Stage> {
        let stage = match self.last.take() {
            None => self.first_guess(diagram),
            Some(last) => {
                let settled = last.number > 0 && last.changed.is_empty();
                // The bound is only reached where a discount has rounded distant values to zero.
                if settled || last.number > diagram.nodes.len() + 2 {
                    self.last = Some(last);
                    return None;
                }
                self.improve(diagram, &last)
            }
        };
        Some(self.last.insert(stage).clone())
    }

    /// The moves of a node's set, in the order in which they joined. Only `grundy` adds any to the
    /// first.
    #[cfg(feature = "cli")]
    pub(crate) fn set(&self, node: usize) -> &[usize] {
        &self.chosen[node]
    }

    fn first_guess(&self, diagram: &Diagram) -> Stage {
        let first_move = |node: &Node| (!node.moves.is_empty()).then_some(0);
        let policy: Vec<Option<usize>> = diagram.nodes.iter().map(first_move).collect();
        let values = match self.method {
            Method::Value => self.blank(diagram),
            Method::Policy => self.evaluate(diagram, &policy),
        };
        Stage {
            number: 0,
            values,
            policy,
            changed: Vec::new(),
        }
    }

    fn improve(&mut self, diagram: &Diagram, last: &Stage) -> Stage {
        let nodes = 0..diagram.nodes.len();
        let (backed_up, policy): (Vec<Estimate>, Vec<Option<usize>>) = nodes
            .clone()
            .map(|at| self.back_up(diagram, at, &last.values))
            .unzip();
        let values = match self.method {
            Method::Value => backed_up,
            Method::Policy => self.evaluate(diagram, &policy),
        };

        let changed = nodes
            .filter(|&at| values[at] != last.values[at] || policy[at] != last.policy[at])
            .collect();
        Stage {
            number: last.number + 1,
            values,
            policy,
            changed,
        }
    }

    fn constant(&self, scores: Scores) -> Estimate {
        let scores = [scores.mover, scores.opponent];
        if self.discount.is_some() {
            Estimate::Discounted(scores.map(|score| score as f64))
        } else {
            Estimate::Exact(scores.map(i128::from), 0)
        }
    }

    /// The values of the positions where the game is over, and zero or a draw for the rest.
    fn blank(&self, diagram: &Diagram) -> Vec<Estimate> {
        diagram
            .nodes
            .iter()
            .map(|node| {
                self.constant(if node.moves.is_empty() {
                    node.value
                } else {
                    NO_GAIN
                })
            })
            .collect()
    }

    /// Q: what a move yields if the positions are worth `values`.
    fn worth(&self, diagram: &Diagram, node: &Node, edge: &Edge, values: &[Estimate]) -> Estimate {
        let goal = diagram.goal;
        let targets = edge
            .targets
            .iter()
            .filter_map(|arrow| Some(values[arrow.node?]));
        let (next, discount) = match targets.min_by(|&a, &b| prefers(diagram, node, a, b)) {
            Some(worst) => (worst, self.discount.unwrap_or(1.0)),
            None => (self.constant(edge.next), 1.0),
        };
        let turn = if edge.way == Way::Next {
            goal.turn
        } else {
            SAME_TURN
        };
        let gain = [edge.gain.mover, edge.gain.opponent];

        match next {
            Estimate::Exact([mover, opponent], distance) => {
                let scores = [0, 1].map(|side| {
                    let [a, b] = turn[side].map(i128::from);
                    i128::from(gain[side]) + a * mover + b * opponent
                });
                let is_timed = self.timed && scores[0] != 0;
                Estimate::Exact(scores, if is_timed { distance + 1 } else { 0 })
            }
            Estimate::Discounted([mover, opponent]) => Estimate::Discounted([0, 1].map(|side| {
                let [a, b] = turn[side].map(f64::from);
                gain[side] as f64 + discount * (a * mover + b * opponent)
            })),
        }
    }

    /// The recurrence at one node, and its first best move.
    fn back_up(
        &mut self,
        diagram: &Diagram,
        at: usize,
        values: &[Estimate],
    ) -> (Estimate, Option<usize>) {
        let node = &diagram.nodes[at];
        if diagram.goal.impartial && !node.moves.is_empty() {
            return self.back_up_mex(node, at, values);
        }

        let worths = node
            .moves
            .iter()
            .map(|edge| self.worth(diagram, node, edge, values));
        match worths
            .enumerate()
            .min_by(|a, b| prefers(diagram, node, b.1, a.1))
        {
            Some((index, worth)) => (worth, Some(index)),
            None => (values[at], None),
        }
    }

    /// Also adds to the node's set a move for each value below the mex that the set lacks.
    fn back_up_mex(
        &mut self,
        node: &Node,
        at: usize,
        values: &[Estimate],
    ) -> (Estimate, Option<usize>) {
        let nimbers: Vec<u32> = node
            .moves
            .iter()
            .map(|edge| nim_sum(edge, values))
            .collect();
        let least = mex(nimbers.iter().copied());

        let chosen = &mut self.chosen[at];
        let mut present = vec![false; least as usize];
        for index in chosen.clone().into_iter().chain(0..nimbers.len()) {
            let nimber = nimbers[index] as usize;
            if present.get(nimber) == Some(&false) {
                present[nimber] = true;
                if !chosen.contains(&index) {
                    chosen.push(index);
                }
            }
        }

        let winning = nimbers.iter().position(|&nimber| nimber == 0);
        (Estimate::nimber(least), Some(winning.unwrap_or(0)))
    }

    /// The values if both players follow `policy`. Play that never ends is a draw.
    fn evaluate(&self, diagram: &Diagram, policy: &[Option<usize>]) -> Vec<Estimate> {
        let nodes = &diagram.nodes;
        let mut values = self.blank(diagram);

        if diagram.goal.impartial {
            for &at in &self.order {
                let moves = self.chosen[at].iter().map(|&index| &nodes[at].moves[index]);
                values[at] = Estimate::nimber(mex(moves.map(|edge| nim_sum(edge, &values))));
            }
            return values;
        }

        if !self.timed {
            for &at in &self.order {
                if let Some(edge) = policy[at].map(|index| &nodes[at].moves[index]) {
                    values[at] = self.worth(diagram, &nodes[at], edge, &values);
                }
            }
            return values;
        }

        let mut seen = vec![false; nodes.len()];
        for start in 0..nodes.len() {
            // Follow the policy to a node that has its value, then fill in the line backward.
            let mut line = Vec::new();
            let mut next = Some(start);
            while let Some(at) = next.filter(|&at| !std::mem::replace(&mut seen[at], true)) {
                let edge = policy[at].map(|index| &nodes[at].moves[index]);
                line.extend(edge.map(|edge| (at, edge)));
                next = edge.and_then(|edge| edge.targets.first()?.node);
            }
            for (at, edge) in line.into_iter().rev() {
                values[at] = self.worth(diagram, &nodes[at], edge, &values);
            }
        }
        values
    }
}

/// Greater if the mover at `node` would rather have `a` than `b`.
fn prefers(diagram: &Diagram, node: &Node, a: Estimate, b: Estimate) -> Ordering {
    if diagram.outline.is_minimiser(node.mover) {
        b.compare(a)
    } else {
        a.compare(b)
    }
}

/// The XOR of the positions that a move leaves, if they are worth `values`.
fn nim_sum(edge: &Edge, values: &[Estimate]) -> u32 {
    let parts = edge
        .targets
        .iter()
        .filter_map(|arrow| values[arrow.node?].exact());
    parts.fold(0, |sum, part| sum ^ part.mover as u32)
}
