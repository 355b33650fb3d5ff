//! Some positions of a game with their moves and values, as plain data.

use crate::base::outline::Outline;
use crate::base::period::Period;
use crate::base::player::Player;
use crate::base::value::Outcome;
use crate::base::weigh::BLOCK;
use crate::goal::{Gain, Notation};

/// The value of any goal, as [`Value::scores`](crate::goal::Value::scores) gives it.
pub(crate) type Scores = Gain;

#[derive(Clone)]
pub(crate) struct Diagram {
    pub outline: &'static Outline,
    pub goal: &'static Notation,
    pub nodes: Vec<Node>,
    /// The position that was asked about; in a sequence that is cut before it, the last one.
    pub root: usize,
    /// What was left out, as a sentence.
    pub notice: Option<String>,
    pub period: Option<Period>,
    /// The heaps of a sequence that have no node.
    pub failures: Vec<Failure>,
}

/// A position at which a rule fails.
#[derive(Clone)]
pub(crate) struct Failure {
    /// Each of its variables, as in a [`Node`].
    pub parts: Vec<String>,
    pub error: String,
}

#[derive(Clone)]
pub(crate) struct Node {
    /// The position, and each of its variables, as `Debug` prints them.
    pub label: String,
    pub parts: Vec<String>,
    pub value: Scores,
    /// Who is to move, if the game has `players`, and how it ends for them.
    pub mover: Player,
    pub outcome: Outcome,
    /// The index of the terminal entry that ends the game here. A position with neither that nor
    /// moves is stuck.
    pub entry: Option<usize>,
    pub moves: Vec<Edge>,
    /// Whether there are moves that are not listed.
    pub more: bool,
    /// The index of the move that the solver plays.
    pub best: Option<usize>,
    /// Its place in the order in which the plan solves positions, where the plan has one.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub rank: Vec<i64>,
}

/// The kind of a move's target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Next,
    Again,
    End,
    Split,
    /// To the target with this index, which an adversary picks.
    Worst(usize),
}

#[derive(Clone)]
pub(crate) struct Edge {
    /// Its index in the `moves` clause.
    pub rule: usize,
    /// Its name and `for` variables.
    pub name: String,
    pub way: Way,
    pub targets: Vec<Arrow>,
    pub gain: Gain,
    /// The value of the target, of the sum or the worst of the targets, or of the ending.
    pub next: Scores,
    /// What it yields the mover.
    pub worth: Scores,
}

/// One position that a move leaves.
#[derive(Clone)]
pub(crate) struct Arrow {
    pub label: String,
    pub value: Scores,
    /// `None` for a position that was left out.
    pub node: Option<usize>,
}

impl Node {
    /// The memory that a diagram holds for it, with room to grow.
    pub(crate) fn bytes(&self) -> usize {
        let texts = self
            .parts
            .iter()
            .chain([&self.label])
            .map(|text| size_of::<String>() + BLOCK + text.capacity());
        2 * size_of::<Self>()
            + 4 * BLOCK
            + texts.sum::<usize>()
            + self.moves.iter().map(Edge::bytes).sum::<usize>()
    }

    /// Its variables as integers, if they all are. The turn counts as 0 or 1.
    pub(crate) fn coordinates(&self, outline: &Outline) -> Option<Vec<i128>> {
        let turn = outline.has_turn().then_some(self.mover as i128);
        let written = &self.parts[..self.parts.len() - usize::from(outline.has_turn())];
        written
            .iter()
            .map(|part| part.parse().ok())
            .chain(turn.map(Some))
            .collect()
    }

    pub(crate) fn best_move(&self) -> Option<&Edge> {
        self.moves.get(self.best?)
    }

    /// The nodes that its moves lead to.
    pub(crate) fn successors(&self) -> impl Iterator<Item = usize> + '_ {
        self.moves
            .iter()
            .flat_map(|edge| &edge.targets)
            .filter_map(|arrow| arrow.node)
    }
}

impl Arrow {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + BLOCK + self.label.capacity()
    }
}

impl Edge {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + 2 * BLOCK
            + self.name.capacity()
            + self.targets.iter().map(Arrow::bytes).sum::<usize>()
    }

    /// Where it leads, as the rules would write it.
    pub(crate) fn target(&self, goal: &Notation) -> String {
        let labels = || {
            self.targets
                .iter()
                .map(|arrow| &*arrow.label)
                .collect::<Vec<&str>>()
                .join(", ")
        };
        match self.way {
            Way::Next => labels(),
            Way::Again => format!("again({})", labels()),
            Way::End => format!("end({})", goal.show(self.next)),
            Way::Split => format!("split({})", labels()),
            Way::Worst(_) => format!("worst({})", labels()),
        }
    }
}

impl Diagram {
    /// The outcome that a node is drawn as. With a common score, `max` is drawn as won and `min` as lost.
    pub(crate) fn look(&self, node: &Node) -> Outcome {
        if self.outline.has_common_score() {
            Outcome::from(!self.outline.is_minimiser(node.mover))
        } else {
            node.outcome
        }
    }

    /// A value of the variable with this index, from its [coordinate](Node::coordinates).
    pub(crate) fn coordinate(&self, index: usize, value: i128) -> String {
        if self.outline.has_turn() && index + 1 == self.outline.variables.len() {
            self.outline.player(Player::__new(value == 1)).to_owned()
        } else {
            value.to_string()
        }
    }

    /// The nodes as a depth-first search finishes them: each after all that it leads to, cycles
    /// aside.
    pub(crate) fn postorder(&self) -> Vec<usize> {
        let mut order = Vec::new();
        let mut seen = vec![false; self.nodes.len()];

        for start in [self.root].into_iter().chain(0..self.nodes.len()) {
            let mut open = Vec::new();
            if !std::mem::replace(&mut seen[start], true) {
                open.push((start, self.nodes[start].successors()));
            }
            while let Some((node, successors)) = open.last_mut() {
                match successors.find(|&next| !std::mem::replace(&mut seen[next], true)) {
                    Some(next) => open.push((next, self.nodes[next].successors())),
                    None => {
                        order.push(*node);
                        open.pop();
                    }
                }
            }
        }
        order
    }

    /// Whether every move leads to a node that comes earlier in `order`.
    pub(crate) fn descends(&self, order: &[usize]) -> bool {
        let mut place = vec![0; order.len()];
        for (at, &node) in order.iter().enumerate() {
            place[node] = at;
        }

        order.iter().all(|&node| {
            self.nodes[node]
                .successors()
                .all(|next| place[next] < place[node])
        })
    }

    /// The nodes in the order in which the game's plan finds their values.
    #[cfg(feature = "cli")]
    pub(crate) fn fill_order(&self) -> Vec<usize> {
        let searched = self.postorder();
        let mut ranked = searched.clone();
        ranked.sort_by_key(|&node| &self.nodes[node].rank);
        if self.outline.forever || self.descends(&ranked) {
            ranked
        } else {
            searched
        }
    }
}
