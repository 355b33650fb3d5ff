//! The table of a game whose state is one heap and a turn.

use super::diagram::{Diagram, Scores, Way};
use crate::base::error::{Error, tolerate};
use crate::base::period::Pattern;
use crate::base::player::Player;
use crate::base::value::Outcome;
use crate::heap::pattern::refusal::NoPattern;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use std::collections::BTreeMap;

/// The heaps in which the table looks for a pattern: few enough that it does not wait for one.
const PATTERN_HEAPS: usize = 1 << 12;

/// The cell of a position at which a rule fails.
pub(super) const FAILED: &str = "! ";

/// Every heap from the least up, with each player to move.
#[derive(Clone)]
pub(crate) struct Turns {
    /// The name of the heap.
    pub variable: &'static str,
    /// Who is to move when the turn is 0, and when it is 1.
    names: [String; 2],
    /// Each heap, with its value and outcome for both, unless a rule fails there.
    heaps: BTreeMap<i128, [Option<(Scores, Outcome)>; 2]>,
    pub pattern: Option<Pattern>,
}

impl<G: Rules> Question<'_, G> {
    /// `diagram` by heap and turn. `index` is the variable that is the heap.
    pub(super) fn turns(
        &mut self,
        diagram: &Diagram,
        index: usize,
        names: [String; 2],
    ) -> Result<Turns, Error> {
        let solved = diagram
            .nodes
            .iter()
            .map(|it| (&it.parts, Some((it.value, it.outcome))));
        let failed = diagram.failures.iter().map(|it| (&it.parts, None));

        let mut heaps = BTreeMap::new();
        for (parts, cell) in solved.chain(failed) {
            let turn = &parts[1 - index];
            let side = usize::from(if G::OUTLINE.has_turn() {
                *turn == names[1]
            } else {
                turn == "true"
            });
            if let Ok(heap) = parts[index].parse() {
                heaps.entry(heap).or_insert([None; 2])[side] = Some(cell);
            }
        }
        // Where the view is cut, a heap may have only one of its turns.
        let whole =
            |(heap, [first, second]): (i128, [Option<_>; 2])| Some((heap, [first?, second?]));

        let pattern = match self.pattern(PATTERN_HEAPS) {
            Err(NoPattern::Failed(error)) => tolerate(Err(error))?,
            found => found.ok().flatten(),
        };
        Ok(Turns {
            variable: G::OUTLINE.variables[index].name,
            names,
            heaps: heaps.into_iter().filter_map(whole).collect(),
            pattern,
        })
    }
}

/// The two players, or the two values of a `bool` that changes just when the turn does.
pub(crate) fn turn_names<G: Rules>(reached: &Diagram) -> Option<[String; 2]> {
    let outline = G::OUTLINE;
    let index = 1_usize
        .checked_sub(G::HEAP.ok()?)
        .filter(|_| outline.variables.len() == 2)?;
    if outline.has_turn() {
        return Some([Player::First, Player::Second].map(|it| outline.player(it).to_owned()));
    }

    let turn = |node: usize| reached.nodes[node].parts[index].parse::<bool>().ok();
    let alternates = |node: usize| {
        reached.nodes[node].moves.iter().all(|edge| {
            let mut targets = edge.targets.iter().filter_map(|arrow| arrow.node);
            targets.all(|next| (turn(next) == turn(node)) == (edge.way == Way::Again))
        })
    };
    let name = outline.variables[index].name;
    let is_turn = turn(0).is_some() && !reached.goal.impartial;
    (is_turn && (0..reached.nodes.len()).all(alternates))
        .then(|| [format!("!{name}"), name.to_owned()])
}

impl Turns {
    pub(super) fn heaps(&self) -> Vec<i128> {
        self.heaps.keys().copied().collect()
    }

    /// Each row's title and cells, and the line that explains them.
    pub(super) fn rows(&self, diagram: &Diagram) -> (Vec<(String, Vec<String>)>, String) {
        if diagram.goal.has_gains {
            let row = |side: usize| {
                let cells = self.heaps.values().map(|cells| match cells[side] {
                    Some((value, _)) => diagram.goal.show(value) + " ",
                    None => FAILED.to_owned(),
                });
                (self.names[side].clone(), cells.collect())
            };
            return (
                vec![row(0), row(1)],
                "a row has the values with that player to move".to_owned(),
            );
        }

        let winner = |side: usize, outcome: Outcome| match outcome {
            Outcome::Win => &self.names[side],
            Outcome::Lose => &self.names[1 - side],
            Outcome::Draw => "draw",
        };
        let cell = |cells: &[Option<(Scores, Outcome)>; 2]| match cells.map(|it| Some(it?.1)) {
            [Some(Outcome::Win), Some(Outcome::Win)] => "(mover) ".to_owned(),
            [Some(Outcome::Lose), Some(Outcome::Lose)] => "(other) ".to_owned(),
            [Some(first), Some(second)] if first == !second => format!("{} ", winner(0, first)),
            [None, None] => FAILED.to_owned(),
            [first, second] => {
                let name = |side: usize, outcome: Option<Outcome>| {
                    outcome.map_or(FAILED.trim_end(), |outcome| winner(side, outcome))
                };
                format!("{}/{} ", name(0, first), name(1, second))
            }
        };
        let cells: Vec<String> = self.heaps.values().map(cell).collect();

        let mut legend =
            "a name wins whoever starts; (mover) is whoever starts, and (other) whoever does not"
                .to_owned();
        if cells.iter().any(|cell| cell.contains('/')) {
            let [first, second] = &self.names;
            legend += &format!("\na/b is a if {first} starts, and b if {second} does");
        }
        (vec![("wins".to_owned(), cells)], legend)
    }
}
