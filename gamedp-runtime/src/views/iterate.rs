//! Value iteration and policy iteration on a [`Diagram`].
//!
//! Without cycles, both end at the true values. Call the longest line of play from a position its height. A position of
//! height 0 is right from the start, and once every position below some height is right and stays so, one round makes
//! those of that height right: value iteration applies the recurrence to them, and policy iteration picks a true best
//! move and then evaluates it. With cycles, the same induction runs on the distance to the end of the game, provided
//! that a faster win and a slower loss count as better.
//!
//! A mex is no maximum, so under `grundy` a policy is a set of moves, and evaluation takes the mex of those alone.
//! Improvement adds a move for each value that the mex lacks. Once it adds none, the mex is that of all the moves.

use super::diagram::{Diagram, Edge, Node, Scores, Way};
use crate::goal::fold::mex;
use crate::goal::{Kind, NO_GAIN};
use std::cmp::Ordering;

/// A value on the way to the true one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Estimate {
    /// The two scores, which a poor policy may take past `i64`; and where it counts, the moves to a win or a loss.
    Exact([i128; 2], usize),
    Discounted([f64; 2]),
}

impl Estimate {
    pub(crate) fn exact(self) -> Option<Scores> {
        let Self::Exact([mover, opponent], _) = self else {
            return None;
        };
        Some(Scores {
            mover: mover.try_into().ok()?,
            opponent: opponent.try_into().ok()?,
        })
    }

    pub(crate) fn real(self) -> [f64; 2] {
        match self {
            Self::Exact(scores, _) => scores.map(|score| score as f64),
            Self::Discounted(scores) => scores,
        }
    }

    /// The two scores as text.
    pub(crate) fn digits(self) -> [String; 2] {
        match self {
            Self::Exact(scores, _) => scores.map(|score| score.to_string()),
            Self::Discounted(scores) => scores.map(|score| format!("{:.3}", score + 0.0)),
        }
    }

    pub(crate) fn show(self, kind: Kind) -> String {
        match (self.exact(), self.digits()) {
            (Some(scores), _) => kind.show(scores),
            (_, [mover, opponent]) if kind == Kind::Totals => format!("({mover}, {opponent})"),
            (_, [mover, _]) => mover,
        }
    }

    /// Greater is better for the mover.
    fn compare(self, other: Self) -> Ordering {
        let key = |[mover, opponent]: [i128; 2], distance: usize| {
            (mover, -opponent, -mover.signum() * distance as i128)
        };
        match (self, other) {
            (Self::Exact(a, near), Self::Exact(b, far)) => key(a, near).cmp(&key(b, far)),
            _ => {
                let (a, b) = (self.real(), other.real());
                (a[0], -a[1])
                    .partial_cmp(&(b[0], -b[1]))
                    .unwrap_or(Ordering::Equal)
            }
        }
    }
}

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
    /// The most memory that it takes while it makes a round: the last stage, the new one, a copy, and the work on it.
    pub(crate) fn bytes(diagram: &Diagram) -> usize {
        let stage = size_of::<Estimate>() + size_of::<Option<usize>>() + size_of::<usize>();
        let moves: usize = diagram.nodes.iter().map(|node| node.moves.len()).sum();
        diagram.nodes.len() * (4 * stage + 2 * size_of::<Vec<usize>>())
            + 2 * moves * size_of::<usize>()
    }

    pub(crate) fn new(diagram: &Diagram, method: Method, discount: Option<f64>) -> Self {
        let order = diagram.postorder();
        let timed =
            diagram.kind == Kind::Outcome && (diagram.outline.forever || !diagram.descends(&order));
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

    /// The next round. Round 0 is the first guess, and the last round is the first that changes nothing.
    pub(crate) fn next(&mut self, diagram: &Diagram) -> Option<Stage> {
        let nodes = &diagram.nodes;
        let Some(last) = self.last.take() else {
            let policy: Vec<Option<usize>> = nodes
                .iter()
                .map(|node| (!node.moves.is_empty()).then_some(0))
                .collect();
            let values = if self.method == Method::Policy {
                self.evaluate(diagram, &policy)
            } else {
                self.blank(diagram)
            };
            return Some(
                self.last
                    .insert(Stage {
                        number: 0,
                        values,
                        policy,
                        changed: Vec::new(),
                    })
                    .clone(),
            );
        };
        // The bound is only reached where a discount has rounded distant values to zero.
        if (last.number > 0 && last.changed.is_empty()) || last.number > nodes.len() + 2 {
            self.last = Some(last);
            return None;
        }
        let backed: Vec<(Estimate, Option<usize>)> = (0..nodes.len())
            .map(|node| self.back_up(diagram, node, &last.values))
            .collect();
        let policy: Vec<Option<usize>> = backed.iter().map(|own| own.1).collect();
        let values = match self.method {
            Method::Value => backed.into_iter().map(|own| own.0).collect(),
            Method::Policy => self.evaluate(diagram, &policy),
        };
        let changed = (0..nodes.len())
            .filter(|&at| (values[at], policy[at]) != (last.values[at], last.policy[at]))
            .collect();
        Some(
            self.last
                .insert(Stage {
                    number: last.number + 1,
                    values,
                    policy,
                    changed,
                })
                .clone(),
        )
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
    pub(crate) fn worth(&self, kind: Kind, edge: &Edge, values: &[Estimate]) -> Estimate {
        let mut next = edge
            .targets
            .iter()
            .filter_map(|arrow| arrow.node)
            .map(|node| values[node]);
        if kind == Kind::Grundy {
            return Estimate::Exact(
                [
                    next.fold(0, |sum, part| sum ^ part.exact().map_or(0, |own| own.mover))
                        .into(),
                    0,
                ],
                0,
            );
        }
        let (next, discount) = next.next().map_or((self.constant(edge.next), 1.0), |next| {
            (next, self.discount.unwrap_or(1.0))
        });
        // The factors of the next position's two scores in each of the move's.
        let turn: [[i8; 2]; 2] = match (edge.way, kind) {
            (Way::Next, Kind::Totals) => [[0, 1], [1, 0]],
            (Way::Next, _) => [[-1, 0], [0, 0]],
            _ => [[1, 0], [0, 1]],
        };
        let gain = [edge.gain.mover, edge.gain.opponent];
        match next {
            Estimate::Exact([a, b], distance) => {
                let scores = [0, 1].map(|side| {
                    i128::from(gain[side])
                        + i128::from(turn[side][0]) * a
                        + i128::from(turn[side][1]) * b
                });
                Estimate::Exact(
                    scores,
                    if self.timed && scores[0] != 0 {
                        distance + 1
                    } else {
                        0
                    },
                )
            }
            Estimate::Discounted([a, b]) => Estimate::Discounted([0, 1].map(|side| {
                gain[side] as f64
                    + discount * (f64::from(turn[side][0]) * a + f64::from(turn[side][1]) * b)
            })),
        }
    }

    fn nimbers(
        &self,
        node: &Node,
        moves: impl Iterator<Item = usize>,
        values: &[Estimate],
    ) -> Vec<u32> {
        moves
            .map(|at| self.worth(Kind::Grundy, &node.moves[at], values).real()[0] as u32)
            .collect()
    }

    /// The recurrence at one node, and its first best move.
    fn back_up(
        &mut self,
        diagram: &Diagram,
        at: usize,
        values: &[Estimate],
    ) -> (Estimate, Option<usize>) {
        let node = &diagram.nodes[at];
        if diagram.kind != Kind::Grundy || node.moves.is_empty() {
            let worths = node
                .moves
                .iter()
                .map(|edge| self.worth(diagram.kind, edge, values))
                .enumerate();
            let best = worths.min_by(|a, b| b.1.compare(a.1));
            return best.map_or((values[at], None), |(index, worth)| (worth, Some(index)));
        }
        let nimbers = self.nimbers(node, 0..node.moves.len(), values);
        let least = mex(nimbers.iter().copied());
        let mut present = vec![false; least as usize];
        for (index, &nimber) in self.chosen[at]
            .clone()
            .into_iter()
            .map(|index| (index, &nimbers[index]))
            .chain(nimbers.iter().enumerate())
        {
            if present
                .get_mut(nimber as usize)
                .is_some_and(|own| !std::mem::replace(own, true))
                && !self.chosen[at].contains(&index)
            {
                self.chosen[at].push(index);
            }
        }
        (
            Estimate::Exact([least.into(), 0], 0),
            Some(nimbers.iter().position(|&nimber| nimber == 0).unwrap_or(0)),
        )
    }

    /// The values if both players follow `policy`. Play that never ends is a draw.
    fn evaluate(&self, diagram: &Diagram, policy: &[Option<usize>]) -> Vec<Estimate> {
        let (mut values, nodes) = (self.blank(diagram), &diagram.nodes);
        if diagram.kind == Kind::Grundy {
            for &at in &self.order {
                let least = mex(self.nimbers(&nodes[at], self.chosen[at].iter().copied(), &values));
                values[at] = Estimate::Exact([least.into(), 0], 0);
            }
            return values;
        }
        let mut seen = vec![false; nodes.len()];
        for start in 0..nodes.len() {
            let (mut line, mut next): (Vec<(usize, &Edge)>, Option<usize>) =
                (Vec::new(), Some(start));
            while let Some(at) = next.filter(|&at| !std::mem::replace(&mut seen[at], true)) {
                let edge = policy[at].map(|index| &nodes[at].moves[index]);
                line.extend(edge.map(|edge| (at, edge)));
                next = edge.and_then(|edge| edge.targets.first()?.node);
            }
            line.into_iter()
                .rev()
                .for_each(|(at, edge)| values[at] = self.worth(diagram.kind, edge, &values));
        }
        values
    }
}
