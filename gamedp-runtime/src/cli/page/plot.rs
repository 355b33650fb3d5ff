//! The page's plot: the values of one heap with their pattern, or the lost positions of two.
//!
//! The rules run at a position that play does not reach only where it is sure to be one: any other
//! could make the user's own code fail.

use super::scene::Scene;
use super::values::{number, pair};
use crate::arith::numbering::Numbers;
use crate::base::error::{Error, tolerate};
use crate::base::outline::Variable;
use crate::base::period::Pattern;
use crate::base::value::Outcome;
use crate::cli::Context;
use crate::goal::Value;
use crate::rules::Rules;
use crate::rules::grid::Grid;
use crate::rules::players::notation;
use crate::views::diagram::Diagram;
use crate::views::layout::Layout;
use crate::views::text::{json, json_list, json_object, or_null};
use crate::views::turns::turn_names;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The most heaps of a plot: about one for each pixel.
const MOST_HEAPS: i128 = 1000;
/// A pattern is drawn this often, and over this many heaps at least.
const REPEATS: usize = 4;
const FEWEST_HEAPS: usize = 24;
/// A pattern is looked for in this many heaps at most, so that the page does not wait for it. A guess
/// goes as far as the question, and at least far enough not to be fooled by the first values.
const PATTERN_HEAPS: usize = 1 << 12;
const GUESS_HEAPS: usize = 128;
/// The most series of points that their colours tell apart.
const MOST_SIDES: usize = 4;
/// The largest heap in a plot of two: about two pixels for each.
const LARGEST_OF_TWO: i128 = 300;

/// The plot as JSON, if the game has one. `plot.js` reads it.
pub(super) fn plot<G: Rules>(
    context: &mut Context<'_, G>,
    scene: &Scene<G>,
    asked: &[G::State],
) -> Result<Option<String>, Error> {
    let Some(grid) = Grid::<G>::new() else {
        return Ok(None);
    };
    let numbers = |states: &[G::State]| states.iter().map(|state| grid.numbers(state)).collect();
    let mut plotter = Plotter {
        context,
        scene,
        asked: numbers(asked),
        shown: numbers(&scene.states),
        grid,
    };

    if let Ok(index) = G::HEAP
        && let Some(heaps) = plotter.heaps(index, &asked[0])?
    {
        return Ok(Some(json_object([("heaps", heaps)])));
    }

    let is_grid = matches!(scene.diagram.layout(), Layout::Grid(..));
    if !is_grid || G::OUTLINE.has_turn() || notation::<G>().has_gains {
        return Ok(None);
    }
    Ok(Some(json_object([("lost", plotter.lost()?)])))
}

struct Plotter<'p, 'b, G: Rules> {
    context: &'p mut Context<'b, G>,
    scene: &'p Scene<G>,
    grid: Grid<G>,
    /// The parts of the question, and the positions on the page.
    asked: BTreeSet<Numbers>,
    shown: BTreeSet<Numbers>,
}

/// The values that the variable with this index spans in `points`.
fn span(points: &BTreeSet<Numbers>, index: usize) -> RangeInclusive<i128> {
    let values = || points.iter().map(|point| point[index]);
    values().min().unwrap_or(0)..=values().max().unwrap_or(0)
}

/// The index of the variable that says whose turn it is, and the name of each player.
type Turn = (usize, [String; 2]);

/// The turn of `players`, or a `bool` beside the heap that acts as one.
fn turn<G: Rules>(diagram: &Diagram, heap: usize) -> Option<Turn> {
    if let [first, second] = G::OUTLINE.players {
        let names = [first, second].map(|&name| name.to_owned());
        return Some((G::OUTLINE.variables.len() - 1, names));
    }
    turn_names::<G>(diagram).map(|names| (1 - heap, names))
}

/// The values of the other variables in `points`, with 0 for the heap. Each comes with both turns.
fn sides(points: &BTreeSet<Numbers>, heap: usize, turn: Option<usize>) -> BTreeSet<Numbers> {
    let mut sides = BTreeSet::new();
    for mut side in points.iter().copied() {
        side[heap] = 0;
        sides.insert(side);
        if let Some(turn) = turn {
            side[turn] ^= 1;
            sides.insert(side);
        }
    }
    sides
}

impl<G: Rules> Plotter<'_, '_, G> {
    /// The values against the heap, which is the variable with this index. There is no such plot if
    /// the others have many values.
    fn heaps(&mut self, index: usize, state: &G::State) -> Result<Option<String>, Error> {
        let (turn, players) = turn::<G>(&self.scene.diagram, index).unzip();
        let drawn = sides(&self.shown, index, turn);
        if drawn.len() > MOST_SIDES {
            return Ok(None);
        }

        let may_list = self.context.ask(|question| Ok(question.may_list(state)))?;
        let proof = may_list.then(|| tolerate(self.context.solver.pattern(PATTERN_HEAPS)));
        let proven = proof.transpose()?.flatten().flatten();

        let asked = *span(&self.asked, index).end();
        let examined = asked.clamp(GUESS_HEAPS as i128, PATTERN_HEAPS as i128) as usize;
        let pattern = match proven {
            None if may_list => tolerate(self.context.solver.guess(examined))?.flatten(),
            proven => proven,
        };
        let heaps = self.drawn_heaps(index, may_list, pattern);

        let mut sides = Vec::new();
        for side in drawn {
            let mut values = Vec::new();
            for heap in heaps.clone() {
                let mut point = side;
                point[index] = heap;
                let is_safe = may_list || self.shown.contains(&point);
                let state = self.grid.state(&point).filter(|_| is_safe);
                let value = state.map(|state| tolerate(self.context.solver.value_at(state)));
                let value = value.transpose()?.flatten();
                values.push(or_null(value.map(|value| pair(value.scores()))));
            }
            sides.push(json_object([
                ("name", json(&self.settings(&side, [Some(index), turn]))),
                ("mover", turn.map_or(0, |turn| side[turn]).to_string()),
                ("values", json_list(values)),
            ]));
        }

        let goal = notation::<G>();
        let measure = if goal.columns.len() > 1 {
            "the mover's total"
        } else {
            goal.title
        };
        Ok(Some(json_object([
            ("variable", json(G::OUTLINE.variables[index].name)),
            ("measure", json(measure)),
            (
                "players",
                json_list(players.iter().flatten().map(|name| json(name))),
            ),
            ("first", heaps.start().to_string()),
            ("sides", json_list(sides)),
            ("pattern", or_null(pattern.map(pattern_json))),
            ("isProven", proven.is_some().to_string()),
            ("examined", number(may_list.then_some(examined))),
        ])))
    }

    /// From 0 to the question's heap, or enough to show `pattern`; or else those on the page.
    fn drawn_heaps(
        &self,
        index: usize,
        may_list: bool,
        pattern: Option<Pattern>,
    ) -> RangeInclusive<i128> {
        let (mut first, mut last) = span(&self.shown, index).into_inner();
        if may_list {
            first = first.min(0);
            last = last.max(*span(&self.asked, index).end());
        }
        if let Some(Pattern {
            preperiod, period, ..
        }) = pattern
        {
            // Far past the repeats, more heaps would only make them too small to see.
            let count = (preperiod + REPEATS * period).max(FEWEST_HEAPS) as i128;
            last = last.clamp(count - 1, 2 * count - 1);
        }
        first..=last.min(first.saturating_add(MOST_HEAPS - 1))
    }

    /// `last = 2, passed = true`: the variables of `side`, but for those `left_out`.
    fn settings(&self, side: &Numbers, left_out: [Option<usize>; 2]) -> String {
        let setting = |(at, variable): (usize, &Variable)| match self.grid.limits(at) {
            _ if left_out.contains(&Some(at)) => None,
            (0, 1) => Some(format!("{} = {}", variable.name, side[at] == 1)),
            _ => Some(format!("{} = {}", variable.name, side[at])),
        };
        let variables = G::OUTLINE.variables.iter().enumerate();
        variables
            .filter_map(setting)
            .collect::<Vec<String>>()
            .join(", ")
    }

    /// The lost positions on the page. If that shows every pair of two small heaps, those of the
    /// question's heaps.
    fn lost(&mut self) -> Result<String, Error> {
        let mut spans = [0, 1].map(|index| span(&self.shown, index));
        let is_full = spans.iter().all(|span| (0..=1).contains(span.start()))
            && rectangle(&spans).all(|point| self.shown.contains(&point));

        let nodes = self.scene.diagram.nodes.iter().zip(&self.scene.states);
        let lost = nodes.filter(|(node, _)| node.outcome == Outcome::Lose);
        let mut lost: Vec<G::State> = lost.map(|(_, state)| state.clone()).collect();

        if is_full && self.scene.is_smaller {
            let last = |index| *span(&self.asked, index).end();
            let wide = [0, 1].map(|at| *spans[at].start()..=last(at).min(LARGEST_OF_TWO));
            let states = rectangle(&wide).filter_map(|point| self.grid.state(&point));
            if let Some(found) = tolerate(self.context.solver.lost(states))? {
                lost = found;
                spans = wide;
            }
        }

        let two = |numbers: &[i128]| json_list(numbers[..2].iter().map(i128::to_string));
        let points = lost.iter().map(|state| two(&self.grid.numbers(state)));
        Ok(json_object([
            ("points", json_list(points)),
            ("low", two(&spans.each_ref().map(|span| *span.start()))),
            ("high", two(&spans.each_ref().map(|span| *span.end()))),
            ("isFull", is_full.to_string()),
        ]))
    }
}

/// Every point whose first two numbers are in `spans`.
fn rectangle([downs, acrosses]: &[RangeInclusive<i128>; 2]) -> impl Iterator<Item = Numbers> {
    let point = |down, across| {
        let mut point = Numbers::default();
        point[..2].copy_from_slice(&[down, across]);
        point
    };
    downs
        .clone()
        .flat_map(move |down| acrosses.clone().map(move |across| point(down, across)))
}

fn pattern_json(pattern: Pattern) -> String {
    json_object([
        ("preperiod", pattern.preperiod.to_string()),
        ("period", pattern.period.to_string()),
        ("text", json(&pattern.to_string())),
    ])
}
