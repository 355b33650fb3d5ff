//! The rounds of value iteration and policy iteration, in the game's own types.

use super::diagram::Diagram;
use super::index::Index;
use super::iterate::{Iteration, Method, Stage};
use super::reach::Extent;
use super::text::{LINE_WIDTH, columns, shorten};
use crate::base::error::{Error, ErrorKind};
use crate::goal::{Notation, Value};
use crate::rules::players::notation;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use std::fmt;
use std::sync::Arc;

/// Each round visits every move, and the diagram holds a few hundred bytes for each.
const EXTENT: Extent = Extent {
    positions: 100_000,
    moves: 1_000_000,
    sequence: false,
};
/// The most positions that a round prints: about one screen.
const MOST_ROWS: usize = 40;

pub(crate) struct Subject<G: Rules> {
    pub diagram: Diagram,
    states: Vec<G::State>,
    graph: Index<G::State>,
}

/// The rounds of [value iteration](crate::Solver::value_iteration) or
/// [policy iteration](crate::Solver::policy_iteration).
///
/// Round 0 is the first guess, and the last round is the first that changes nothing.
pub struct Rounds<G: Rules> {
    pub(crate) subject: Arc<Subject<G>>,
    iteration: Iteration,
}

/// V and the policy after one round. It displays as a table, with a `*` on what changed.
pub struct Round<G: Rules> {
    subject: Arc<Subject<G>>,
    pub(crate) stage: Stage,
}

/// Refuses a discount that means nothing for this goal.
pub(crate) fn check_discount(goal: &Notation, discount: Option<f64>) -> Result<(), Error> {
    let text = match discount {
        Some(discount) if !(0.0..=1.0).contains(&discount) => {
            format!("the discount, {discount}, is not between 0 and 1")
        }
        Some(_) if goal.impartial => {
            "a Grundy value cannot be discounted; leave the discount out, or use the goal `outcome`"
                .to_owned()
        }
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::Unsupported, text))
}

impl<G: Rules> Question<'_, G> {
    pub(crate) fn rounds(
        &mut self,
        state: &G::State,
        method: Method,
        discount: Option<f64>,
    ) -> Result<Rounds<G>, Error> {
        check_discount(notation::<G>(), discount)?;
        let (diagram, states) = self.diagram(state, EXTENT)?;
        if diagram.notice.is_some() {
            let position = G::OUTLINE.position(state);
            let Extent {
                positions, moves, ..
            } = EXTENT;
            let text = format!(
                "the position {position} is too large: iteration covers at most {positions} \
                 positions and {moves} moves; start from a smaller one"
            );
            return Err(Error::new(ErrorKind::Limit, text));
        }

        self.charge("view", Iteration::bytes(&diagram))?;
        let iteration = Iteration::new(&diagram, method, discount);
        let graph = Index::of(&states)?;
        Ok(Rounds {
            subject: Arc::new(Subject {
                diagram,
                states,
                graph,
            }),
            iteration,
        })
    }
}

impl<G: Rules> Iterator for Rounds<G> {
    type Item = Round<G>;

    fn next(&mut self) -> Option<Round<G>> {
        self.iteration
            .next(&self.subject.diagram)
            .map(|stage| Round {
                subject: Arc::clone(&self.subject),
                stage,
            })
    }
}

impl<G: Rules> Round<G> {
    /// How many rounds came before it.
    #[must_use]
    pub fn number(&self) -> usize {
        self.stage.number
    }

    /// Every position that play can reach, starting with the one asked about.
    #[must_use]
    pub fn positions(&self) -> &[G::State] {
        &self.subject.states
    }

    /// V at `state`. `None` if it is not one of the positions, under a discount, or past the range
    /// of `i64`.
    pub fn value(&self, state: &G::State) -> Option<G::Value> {
        self.stage.values[self.subject.graph.find(state)?]
            .exact()
            .map(G::Value::scored)
    }

    /// V at `state` as a number, with or without a discount: 1 for a win and -1 for a loss; for
    /// totals, the mover's.
    pub fn estimate(&self, state: &G::State) -> Option<f64> {
        Some(self.stage.values[self.subject.graph.find(state)?].real()[0])
    }

    /// The policy's move at `state`, as an index into [`Solver::moves`](crate::Solver::moves).
    /// `None` once the game is over.
    pub fn policy(&self, state: &G::State) -> Option<usize> {
        self.stage.policy[self.subject.graph.find(state)?]
    }

    /// The positions whose value or move differs from the round before.
    pub fn changed(&self) -> impl Iterator<Item = &G::State> {
        self.stage
            .changed
            .iter()
            .map(|&node| &self.subject.states[node])
    }
}

fn show(diagram: &Diagram, stage: &Stage) -> String {
    let title = match stage.changed.len() {
        _ if stage.number == 0 => "the first guess".to_owned(),
        0 => "nothing changed".to_owned(),
        count => format!("{count} of {} positions changed", diagram.nodes.len()),
    };

    let changed = |node: usize| stage.changed.binary_search(&node).is_ok();
    let mut nodes: Vec<usize> = (0..diagram.nodes.len()).collect();
    nodes.sort_by_key(|&node| (node != diagram.root, !changed(node)));
    nodes.truncate(MOST_ROWS);
    nodes.sort_by_cached_key(|&node| (diagram.nodes[node].coordinates(diagram.outline), node));

    let mut rows = vec![["  position", "V", "policy"].map(str::to_owned).to_vec()];
    for &at in &nodes {
        let node = &diagram.nodes[at];
        let mark = if changed(at) { '*' } else { ' ' };
        let policy = stage.policy[at].map_or("-", |index| &node.moves[index].name);
        rows.push(vec![
            format!("{mark} {}", shorten(&node.label, LINE_WIDTH)),
            stage.values[at].show(diagram.goal),
            policy.to_owned(),
        ]);
    }

    let mut lines = vec![format!("round {}: {title}", stage.number)];
    lines.extend(columns(&rows, |column| column == 1));
    let hidden = diagram.nodes.len() - nodes.len();
    lines.extend((hidden > 0).then(|| format!("  (cut: {hidden} more positions)")));
    lines.join("\n")
}

impl<G: Rules> fmt::Display for Round<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&show(&self.subject.diagram, &self.stage))
    }
}

impl<G: Rules> fmt::Debug for Round<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Round")
            .field("number", &self.stage.number)
            .finish_non_exhaustive()
    }
}

impl<G: Rules> fmt::Debug for Rounds<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rounds")
            .field("positions", &self.subject.states.len())
            .finish_non_exhaustive()
    }
}
