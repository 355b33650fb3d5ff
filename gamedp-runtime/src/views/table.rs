//! The values of many positions, as aligned text.

use super::diagram::Diagram;
use super::layout::Layout;
use super::reach::Extent;
use super::text::{LINE_WIDTH, columns, shorten};
use super::turns::{FAILED, Turns, turn_names};
use crate::base::error::{Error, tolerate};
use crate::base::value::Outcome;
use crate::engine::Engine;
use crate::engine::heap::Heaps;
use crate::heap::pattern::refusal::NoPattern;
use crate::solve::solver::Question;
use crate::solve::solver::Rules;
use std::collections::BTreeMap;
use std::fmt;

/// A grid of 100 by 100, with 100 moves from each position.
const EXTENT: Extent = Extent {
    positions: 10_000,
    moves: 1_000_000,
    sequence: true,
};

/// The values of the positions that play can reach.
///
/// It displays as a sequence for one integer variable, a row of winners for a heap and a turn,
/// a grid for two integers, and a list otherwise. Past
/// 10,000 positions or a million moves it is cut, and says so.
#[derive(Clone)]
pub struct Table(pub(crate) Diagram, pub(crate) Option<Turns>);

impl<G: Rules> Question<'_, G> {
    pub(super) fn table(&mut self, state: &G::State) -> Result<Table, Error> {
        let start = std::slice::from_ref(state);
        if G::OUTLINE.variables.len() == 1 {
            let heaps = G::Engine::heaps_up_to(state, self.most_heaps(EXTENT));
            let heaps = if heaps.is_empty() {
                self.every_heap(state)?
            } else {
                heaps
            };
            return Ok(Table(self.diagram_with(start, heaps, EXTENT)?.0, None));
        }

        let lists = self.meter.lists;
        let reached = self.diagram(state, EXTENT)?.0;
        let (Ok(index), Some(names)) = (G::HEAP, turn_names::<G>(&reached)) else {
            return Ok(Table(reached, None));
        };
        let heaps = self.every_heap(state)?;
        if heaps.is_empty() {
            return Ok(Table(reached, None));
        }

        drop(reached);
        self.meter.lists = lists;
        let diagram = self.diagram_with(start, heaps, EXTENT)?.0;
        let turns = self.turns(&diagram, index, names)?;
        Ok(Table(diagram, Some(turns)))
    }

    /// The positions with a heap from the least up to that of `state`, if moves take from it.
    fn every_heap(&mut self, state: &G::State) -> Result<Vec<G::State>, Error> {
        if !G::TAKES && !self.may_list(state) {
            return Ok(Vec::new());
        }
        let heaps = match Heaps::new(self.game, &mut self.meter) {
            Ok(heaps) => heaps,
            Err(NoPattern::Failed(error)) => return Ok(tolerate(Err(error))?.unwrap_or_default()),
            Err(NoPattern::Unsupported(_)) => return Ok(Vec::new()),
        };

        let sides = |heap: i128| (0..heaps.width()).map(move |side| (heap, side));
        let all = (heaps.first..=heaps.place(state).0.min(heaps.last)).flat_map(sides);
        let all = all.take(self.most_heaps(EXTENT));
        Ok(all.map(|(heap, side)| heaps.state(heap, side)).collect())
    }
}

impl Table {
    /// The line that explains the marks of the heaps at which a rule fails.
    fn failure(&self) -> Option<String> {
        let first = self.0.failures.first()?;
        Some(format!("! marks where a rule fails, as in {}", first.error))
    }

    fn is_lost(&self, node: usize) -> bool {
        self.marks_losses() && self.0.nodes[node].outcome == Outcome::Lose
    }

    /// The sign of a common score says little.
    fn marks_losses(&self) -> bool {
        !self.0.outline.has_common_score()
    }

    /// The line under a grid or a list.
    fn legend(&self, has_blanks: bool) -> Option<String> {
        let losses = self
            .marks_losses()
            .then_some("lost positions are in brackets");
        let dots = has_blanks.then_some("a dot is a position that is not reached");
        let parts: Vec<&str> = losses.into_iter().chain(dots).collect();
        (!parts.is_empty()).then(|| format!("\n{}", parts.join("; ")))
    }

    /// A value, in brackets if it is lost. Others get a space, so that the digits line up.
    fn cell(&self, node: usize) -> String {
        let value = self.0.goal.show(self.0.nodes[node].value);
        if self.is_lost(node) {
            format!("[{value}]")
        } else {
            value + " "
        }
    }

    fn sequence(&self, points: &[(i128, usize)]) -> Vec<String> {
        let period = self.0.period;
        let solved = points.iter().map(|&(heap, node)| (heap, self.cell(node)));
        let failed = self
            .0
            .failures
            .iter()
            .filter_map(|it| it.parts[0].parse().ok());
        let failed = failed.map(|heap| (heap, FAILED.to_owned()));
        let all: BTreeMap<i128, String> = solved.chain(failed).collect();
        let (heaps, cells): (Vec<i128>, Vec<String>) = all.into_iter().unzip();
        let mut lines = wrapped(
            (self.0.outline.variables[0].name, &heaps),
            vec![("V".to_owned(), cells)],
            period.map(|found| (found.preperiod, found.period)),
        );

        let lost = points.iter().filter(|&&(_, node)| self.is_lost(node));
        let lost: Vec<String> = lost.map(|(heap, _)| heap.to_string()).collect();
        let lost = if lost.is_empty() {
            "none".to_owned()
        } else {
            shorten(&lost.join(", "), 4 * LINE_WIDTH)
        };
        lines.extend(
            self.marks_losses()
                .then(|| format!("lost, in brackets: {lost}")),
        );
        lines.extend(period.map(|period| format!("{period}; a bar starts each repeat")));
        lines
    }

    fn turns(&self, turns: &Turns) -> Vec<String> {
        let (rows, legend) = turns.rows(&self.0);
        let repeats = turns.pattern.map(|found| (found.preperiod, found.period));
        let mut lines = wrapped((turns.variable, &turns.heaps()), rows, repeats);
        lines.push(legend);
        lines.extend(
            turns
                .pattern
                .map(|found| format!("{found}; a bar starts each repeat")),
        );
        lines
    }

    fn grid(
        &self,
        [downs, acrosses]: &[Vec<i128>; 2],
        cells: &BTreeMap<(i128, i128), usize>,
    ) -> Vec<String> {
        let variables = self.0.outline.variables;
        let mut heading = vec![format!("{} \\ {}", variables[0].name, variables[1].name)];
        heading.extend(acrosses.iter().map(|&at| self.0.coordinate(1, at) + " "));

        let mut rows = vec![heading];
        for &down in downs {
            let mut row = vec![down.to_string()];
            for &across in acrosses {
                row.push(match cells.get(&(down, across)) {
                    Some(&node) => self.cell(node),
                    None => ". ".to_owned(),
                });
            }
            rows.push(row);
        }

        let has_blanks = cells.len() < downs.len() * acrosses.len();
        let mut lines = columns(&rows, |_| true);
        lines.extend(self.legend(has_blanks));
        lines
    }

    fn list(&self) -> Vec<String> {
        let heading = self
            .0
            .outline
            .names()
            .into_iter()
            .chain(["V ", "best move"]);
        let mut rows: Vec<Vec<String>> = vec![heading.map(str::to_owned).collect()];
        for at in self.0.sorted() {
            let node = &self.0.nodes[at];
            let best = node.best_move().map_or("-", |best| &best.name);
            let parts = node.parts.iter().map(|part| shorten(part, LINE_WIDTH));
            rows.push(parts.chain([self.cell(at), best.to_owned()]).collect());
        }

        let value_column = self.0.outline.variables.len();
        let mut lines = columns(&rows, |column| column == value_column);
        lines.extend(self.legend(false));
        lines
    }
}

/// A row of heaps above rows of cells, each with its title, wrapped into lines. `repeats` has the
/// start and the length of a period.
fn wrapped(
    (name, heaps): (&str, &[i128]),
    mut rows: Vec<(String, Vec<String>)>,
    repeats: Option<(usize, usize)>,
) -> Vec<String> {
    let starts_repeat = |heap: i128| {
        repeats.is_some_and(|(start, period)| {
            let past = heap - start as i128;
            past >= 0 && past % period as i128 == 0
        })
    };

    rows.insert(
        0,
        (
            name.to_owned(),
            heaps.iter().map(|heap| format!("{heap} ")).collect(),
        ),
    );
    let length = |text: &String| text.chars().count();
    let width = rows
        .iter()
        .flat_map(|(_, cells)| cells)
        .map(length)
        .max()
        .unwrap_or(0);
    let margin = rows
        .iter()
        .map(|(title, _)| length(title))
        .max()
        .unwrap_or(0);

    // A line holds whole periods where it can, so that the repeats line up.
    let mut per_line = (LINE_WIDTH / (width + 1)).max(1);
    if let Some((_, period)) = repeats.filter(|&(_, period)| period <= per_line) {
        per_line -= per_line % period;
    }

    let mut lines = Vec::new();
    for (index, heaps) in heaps.chunks(per_line).enumerate() {
        for (title, cells) in &rows {
            let mut row = String::new();
            for (&heap, cell) in heaps.iter().zip(&cells[index * per_line..]) {
                row.push(if starts_repeat(heap) { '|' } else { ' ' });
                row += &format!("{cell:>width$}");
            }
            lines.push(format!("{title:<margin$} {}", row.trim_end()));
        }
        lines.push(String::new());
    }
    lines
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = match (&self.1, self.0.layout()) {
            (Some(turns), _) => self.turns(turns),
            (_, Layout::Sequence(points)) => self.sequence(&points),
            (_, Layout::Grid(axes, cells)) => self.grid(&axes, &cells),
            (_, Layout::List) => self.list(),
        };
        lines.extend(self.failure());
        lines.extend(self.0.notice.clone());
        f.write_str(&lines.join("\n"))
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("positions", &self.0.nodes.len())
            .finish_non_exhaustive()
    }
}
