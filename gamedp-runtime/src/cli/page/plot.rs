//! The page's plot: the values of one heap with their pattern, or the lost positions of two.
//!
//! The rules run at a position that play does not reach only where it is sure to be one: any other
//! could make the user's own code fail.

use super::data::{number, pair};
use super::scene::Scene;
use crate::arith::numbering::Numbers;
use crate::base::error::{Error, tolerate};
use crate::base::limits::Progress;
use crate::base::period::Pattern;
use crate::base::value::Outcome;
use crate::goal::Value;
use crate::rules::Rules;
use crate::rules::grid::Grid;
use crate::rules::players::notation;
use crate::solve::solver::Solver;
use crate::views::layout::Layout;
use crate::views::text::{json, json_list, json_object, or_null};
use std::collections::BTreeSet;
use std::ops::{ControlFlow, RangeInclusive};

/// The most heaps of a plot: about one for each pixel.
const MOST_HEAPS: i128 = 1000;
/// A proven pattern is drawn this often, and over this many heaps at least.
const REPEATS: usize = 4;
const FEWEST_HEAPS: usize = 24;
/// The heaps in which a pattern is looked for: few enough that the page does not wait for it.
const PATTERN_HEAPS: i128 = 1 << 12;
/// The most series of points that their colours tell apart.
const MOST_SIDES: usize = 4;
/// The largest heap in a plot of two: about two pixels for each.
const LARGEST_OF_TWO: i128 = 300;

/// The plot as JSON, if the game has one. `plot.js` reads it.
pub(super) fn plot<G: Rules, P: FnMut(Progress) -> ControlFlow<()>>(
    solver: &mut Solver<G, P>,
    scene: &Scene<G>,
    asked: &[G::State],
) -> Result<Option<String>, Error> {
    let Some(grid) = Grid::<G>::new() else {
        return Ok(None);
    };
    let numbers = |states: &[G::State]| states.iter().map(|state| grid.numbers(state)).collect();
    let mut plotter = Plotter {
        solver,
        scene,
        asked: numbers(asked),
        shown: numbers(&scene.states),
        grid,
    };

    if let Ok(index) = G::HEAP
        && let Some(heaps) = plotter.heaps(index)?
    {
        return Ok(Some(json_object([("heaps", heaps)])));
    }

    let is_grid = matches!(scene.diagram.layout(), Layout::Grid(..));
    if !is_grid || G::OUTLINE.has_turn() || notation::<G>().has_gains {
        return Ok(None);
    }
    Ok(Some(json_object([("lost", plotter.lost()?)])))
}

struct Plotter<'p, G: Rules, P> {
    solver: &'p mut Solver<G, P>,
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

/// The values of the other variables in `points`, with 0 for the heap. Each comes with both turns.
fn sides<G: Rules>(points: &BTreeSet<Numbers>, heap: usize) -> BTreeSet<Numbers> {
    let mut sides = BTreeSet::new();
    for mut side in points.iter().copied() {
        side[heap] = 0;
        sides.insert(side);
        if G::OUTLINE.has_turn() {
            side[G::OUTLINE.variables.len() - 1] ^= 1;
            sides.insert(side);
        }
    }
    sides
}

impl<G: Rules, P: FnMut(Progress) -> ControlFlow<()>> Plotter<'_, G, P> {
    /// The values against the heap, which is the variable with this index. If the others have many
    /// values, that takes a proven pattern, and shows only their values in the question.
    fn heaps(&mut self, index: usize) -> Result<Option<String>, Error> {
        let proven = tolerate(self.solver.pattern(PATTERN_HEAPS as usize))?.flatten();
        let drawn = match sides::<G>(&self.shown, index) {
            shown if shown.len() <= MOST_SIDES => shown,
            _ if proven.is_some() => sides::<G>(&self.asked, index),
            _ => return Ok(None),
        };

        let asked = *span(&self.asked, index).end();
        let examined = asked.clamp(0, PATTERN_HEAPS) as usize;
        let pattern = match proven {
            None if G::ANY_HEAP => tolerate(self.solver.guess(examined))?.flatten(),
            proven => proven,
        };

        let is_any_heap = G::ANY_HEAP || proven.is_some();
        let (mut first, mut last) = span(&self.shown, index).into_inner();
        if is_any_heap {
            let repeated = |it: Pattern| (it.preperiod + REPEATS * it.period).max(FEWEST_HEAPS) - 1;
            let repeated = proven.map(|it| repeated(it) as i128);
            first = first.min(0);
            // Far past the repeats, more heaps would only make them too small to see.
            last = repeated.map_or(asked, |least| asked.clamp(least, 2 * least + 1));
        }
        let heaps = first..=last.min(first.saturating_add(MOST_HEAPS - 1));

        let mut sides = Vec::new();
        for side in drawn {
            let mut values = Vec::new();
            for heap in heaps.clone() {
                let mut point = side;
                point[index] = heap;
                let is_safe = is_any_heap || self.shown.contains(&point);
                let state = self.grid.state(&point).filter(|_| is_safe);
                let value = state.map(|state| tolerate(self.solver.value_at(state)));
                let value = value.transpose()?.flatten();
                values.push(or_null(value.map(|value| pair(value.scores()))));
            }
            sides.push(self.side(index, &side, values));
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
            ("first", first.to_string()),
            ("sides", json_list(sides)),
            ("pattern", or_null(pattern.map(pattern_json))),
            ("isProven", proven.is_some().to_string()),
            ("examined", number(G::ANY_HEAP.then_some(examined))),
        ])))
    }

    fn side(&self, index: usize, side: &Numbers, values: Vec<String>) -> String {
        let variables = G::OUTLINE.variables;
        let written = variables.len() - usize::from(G::OUTLINE.has_turn());
        let setting = |at: usize| match self.grid.limits(at) {
            (0, 1) => format!("{} = {}", variables[at].name, side[at] == 1),
            _ => format!("{} = {}", variables[at].name, side[at]),
        };

        let settings: Vec<String> = (0..written)
            .filter(|&at| at != index)
            .map(setting)
            .collect();
        let mover = side[written..variables.len()].first().unwrap_or(&0);
        json_object([
            ("name", json(&settings.join(", "))),
            ("mover", mover.to_string()),
            ("values", json_list(values)),
        ])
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
            if let Some(found) = tolerate(self.solver.lost(states))? {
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
