//! The page's plot: the values of one heap with their pattern, or the lost positions of two.
//!
//! The rules run at a position that play does not reach only where it is sure to be one: any other
//! could make the user's own code fail.

use super::scene::Scene;
use super::stretches::stretches;
use super::values::{number, pair};
use crate::arith::numbering::Numbers;
use crate::base::error::{Error, tolerate};
use crate::base::outline::Variable;
use crate::base::period::Pattern;
use crate::base::value::Outcome;
use crate::cli::context::Context;
use crate::cli::patterns::Findings;
use crate::engine::Engine;
use crate::engine::speculation::Speculation;
use crate::goal::Value;
use crate::rules::grid::Grid;
use crate::rules::players::notation;
use crate::solve::solver::Rules;
use crate::views::diagram::Diagram;
use crate::views::layout::Layout;
use crate::views::text::{json, json_list, json_object, or_null};
use crate::views::turns::turn_names;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// The most series of points that their colours tell apart.
const MOST_SIDES: usize = 4;
/// The largest heap in a plot of two: about two pixels for each.
const LARGEST_OF_TWO: i128 = 300;
/// Where it may, a plot of two goes this far at least, so that lines of lost positions show.
const SMALLEST_OF_TWO: i128 = 50;

/// The plot as JSON, if the game has one. `plot.js` reads it.
pub(super) fn plot<G: Rules>(
    context: &mut Context<'_, G>,
    scene: &Scene<G>,
    asked: &[G::State],
    findings: &Findings,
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
        && let Some(heaps) = plotter.heaps(index, &asked[0], findings)?
    {
        return Ok(Some(json_object([("heaps", heaps)])));
    }

    let is_grid = matches!(scene.diagram.layout(), Layout::Grid(..));
    if !is_grid || G::OUTLINE.has_turn() || notation::<G>().has_gains {
        return Ok(None);
    }
    Ok(Some(json_object([("lost", plotter.lost(&asked[0])?)])))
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
    fn heaps(
        &mut self,
        index: usize,
        state: &G::State,
        findings: &Findings,
    ) -> Result<Option<String>, Error> {
        let (turn, players) = turn::<G>(&self.scene.diagram, index).unzip();
        let drawn = sides(&self.shown, index, turn);
        if drawn.len() > MOST_SIDES {
            return Ok(None);
        }

        let pattern = findings.proven.or(findings.guessed);
        // A proof covers every heap.
        let may_list = findings.proven.is_some()
            || self.context.ask(|question| Ok(question.may_list(state)))?;
        let (mut first, mut last) = span(&self.shown, index).into_inner();
        if may_list {
            first = first.min(0);
            last = last.max(*span(&self.asked, index).end());
        }

        let mut listed = Vec::new();
        for heaps in stretches(first..=last, pattern) {
            let mut sides = Vec::new();
            for &side in &drawn {
                sides.push(json_object([
                    ("name", json(&self.settings(&side, [Some(index), turn]))),
                    ("mover", turn.map_or(0, |turn| side[turn]).to_string()),
                    ("values", self.values(side, index, heaps.clone(), may_list)?),
                ]));
            }
            listed.push(json_object([
                ("first", heaps.start().to_string()),
                ("sides", json_list(sides)),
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
            ("stretches", json_list(listed)),
            ("pattern", or_null(pattern.map(pattern_json))),
            ("isProven", findings.proven.is_some().to_string()),
            ("unproven", or_null(findings.unproven.as_deref().map(json))),
            ("examined", number(findings.examined)),
        ])))
    }

    /// The values at `point` with each of `heaps` as the variable with this index.
    fn values(
        &mut self,
        mut point: Numbers,
        index: usize,
        heaps: RangeInclusive<i128>,
        may_list: bool,
    ) -> Result<String, Error> {
        let mut values = Vec::new();
        for heap in heaps {
            point[index] = heap;
            let is_safe = may_list || self.shown.contains(&point);
            let state = self.grid.state(&point).filter(|_| is_safe);
            let value = state.map(|state| tolerate(self.context.solver.value_at(state)));
            let value = value.transpose()?.flatten();
            values.push(or_null(value.map(|value| pair(value.scores()))));
        }
        Ok(json_list(values))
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

    /// Whether the rules may run past the question at `state`. They may if they have a table and none
    /// of the user's code, and play counts both heaps down.
    fn may_extend(&mut self, state: &G::State) -> Result<bool, Error> {
        let Scene {
            diagram, states, ..
        } = self.scene;
        let point = |node: usize| self.grid.numbers(&states[node]);
        let counts_down = diagram.nodes.iter().enumerate().all(|(at, node)| {
            let is_below = |next| (0..2).all(|index| point(next)[index] <= point(at)[index]);
            node.successors().all(is_below)
        });

        let is_permitted = self
            .context
            .ask(|question| Ok(Speculation::default().allows(question.game, state)))?;
        Ok(counts_down && G::Engine::FILLS_FREELY && G::AWAITED.is_none() && is_permitted)
    }

    /// The lost positions on the page. If that shows every pair of two small heaps, those of the
    /// question's heaps, and where it may, of more.
    fn lost(&mut self, state: &G::State) -> Result<String, Error> {
        let mut spans = [0, 1].map(|index| span(&self.shown, index));
        let is_full = spans.iter().all(|span| (0..=1).contains(span.start()))
            && rectangle(&spans).all(|point| self.shown.contains(&point));

        let nodes = self.scene.diagram.nodes.iter().zip(&self.scene.states);
        let lost = nodes.filter(|(node, _)| node.outcome == Outcome::Lose);
        let mut lost: Vec<G::State> = lost.map(|(_, state)| state.clone()).collect();

        // The wider plot fails where the game has an edge, as at the end of an input.
        let wide = (is_full && self.may_extend(state)?).then_some(SMALLEST_OF_TWO);
        let asked = (is_full && self.scene.is_smaller).then_some(0);
        for least in wide.into_iter().chain(asked) {
            let last = |index| *span(&self.asked, index).end();
            let tried = [0, 1].map(|at| *spans[at].start()..=last(at).clamp(least, LARGEST_OF_TWO));
            let states = rectangle(&tried).filter_map(|point| self.grid.state(&point));
            if let Some(found) = tolerate(self.context.solver.lost(states))? {
                lost = found;
                spans = tried;
                break;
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
        ("step", json(&pattern.step.to_string())),
        ("text", json(&pattern.to_string())),
    ])
}
