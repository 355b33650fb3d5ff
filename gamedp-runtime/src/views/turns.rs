//! The table of a game whose state is one heap and a turn.

use super::diagram::{Diagram, Scores, Way};
use crate::base::error::{Error, tolerate};
use crate::base::limits::push;
use crate::base::period::Pattern;
use crate::base::player::Player;
use crate::base::value::Outcome;
use crate::engine::NoPattern;
use crate::engine::heap::pattern::Heaps;
use crate::goal::{Goal, Value};
use crate::rules::Rules;
use crate::rules::players::stated_scores;
use crate::solve::solver::Question;

/// The heaps in which the table looks for a pattern: few enough that it does not wait for one.
const PATTERN_HEAPS: usize = 1 << 12;

/// Every heap from the least up, with each player to move.
#[derive(Clone)]
pub(crate) struct Turns {
    /// The name of the heap.
    pub variable: &'static str,
    /// Who is to move when the turn is 0, and when it is 1.
    names: [String; 2],
    /// Each heap, with its value and outcome for both.
    heaps: Vec<(i128, [(Scores, Outcome); 2])>,
    pub pattern: Option<Pattern>,
    pub notice: Option<String>,
}

impl<G: Rules> Question<'_, G> {
    /// The heaps up to that of `state`, as far as `most` of them, if the game has a turn beside its
    /// heap and no more. `reached` is its diagram.
    pub(super) fn turns(
        &mut self,
        state: &G::State,
        reached: &Diagram,
        most: usize,
    ) -> Result<Option<Turns>, Error> {
        let (Ok(index), Some(names)) = (G::HEAP, turn_names::<G>(reached)) else {
            return Ok(None);
        };
        let heaps = Heaps::new(self.game).ok();
        let Some(heaps) = heaps.filter(|it| it.width() == 2 && self.may_list(state)) else {
            return Ok(None);
        };

        let asked = heaps.place(state).0;
        let last = asked.min(heaps.first + most as i128 - 1);
        let mut listed = Vec::new();
        for heap in heaps.first..=last {
            let mut cell = |side: usize| {
                let state = heaps.state(heap, side);
                let value = self.value(&state)?;
                let scores = stated_scores::<G>(&state, value.scores())?;
                Ok((scores, G::Goal::outcome(value)))
            };
            // A rule that fails at a position which play does not reach leaves a gap.
            if let (Some(first), Some(second)) = (tolerate(cell(0))?, tolerate(cell(1))?) {
                self.charge("view", 2 * size_of::<(i128, [(Scores, Outcome); 2])>())?;
                push(&mut listed, (heap, [first, second]))?;
            }
        }

        let pattern = match self.pattern(PATTERN_HEAPS) {
            Err(NoPattern::Failed(error)) => tolerate(Err(error))?,
            found => found.ok().flatten(),
        };
        Ok((!listed.is_empty()).then(|| Turns {
            variable: G::OUTLINE.variables[index].name,
            names,
            heaps: listed,
            pattern,
            notice: (last < asked).then(|| format!("cut: only the first {most} heaps are shown")),
        }))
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
        self.heaps.iter().map(|&(heap, _)| heap).collect()
    }

    /// Each row's title and cells, and the line that explains them.
    pub(super) fn rows(&self, diagram: &Diagram) -> (Vec<(String, Vec<String>)>, String) {
        if diagram.goal.has_gains {
            let row = |side: usize| {
                let values = self.heaps.iter().map(|(_, cells)| cells[side].0);
                let cells = values.map(|value| diagram.goal.show(value) + " ");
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
        let cell = |&(_, [(_, first), (_, second)]): &(i128, [(Scores, Outcome); 2])| match (
            first, second,
        ) {
            (Outcome::Win, Outcome::Win) => "(mover) ".to_owned(),
            (Outcome::Lose, Outcome::Lose) => "(other) ".to_owned(),
            _ if first == !second => format!("{} ", winner(0, first)),
            _ => format!("{}/{} ", winner(0, first), winner(1, second)),
        };
        let cells: Vec<String> = self.heaps.iter().map(cell).collect();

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
