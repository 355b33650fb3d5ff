//! The rules as passes over a *run*: cells that follow one another in a row.
//!
//! A pass gives each cell of the run one move, or a few with the same guards, and keeps the best so far. Its
//! formulas have no checks: what could fail is proven, tested at the ends of the run, or bounded by
//! [`magnitudes`](super::magnitudes). Where passes cannot vouch for a run, its cells run the rules as written.
//!
//! ```text
//! for each line:   add each cell's newest move to the running best of its line
//! for each pass:   for cell in the part of the run that its guards allow { best[cell] = max(best[cell], ..) }
//! the scan:        for cell in run { the moves that read the run itself; the value if there is no move }
//! ```

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::order::Basis;
use crate::analyze::slopes::Slopes;
use crate::analyze::steps::Form;
use crate::analyze::symbols::{Formula, Symbols};
use crate::analyze::trace::Position;

#[derive(Clone)]
pub struct Passes {
    /// How the state variables change from one cell of a run to the next.
    pub step: Form,
    /// The remainders that rise by one with each cell, as a run ends before they wrap.
    pub rings: Vec<Sym>,
    pub lines: Vec<Line>,
    /// The ways of each pass have the same loops, and the same guards before the loop over the cells.
    pub passes: Vec<Vec<Way>>,
    /// The ways that have to go cell by cell, after the passes.
    pub scan: Vec<Way>,
    pub stuck: Way,
    /// The linear constraints before whose change a run ends, and whether those are all that the scans have.
    pub peeled: Vec<Affine>,
    pub is_peeled: bool,
    /// Whether the scan passes over the cells that are won already.
    pub skips_wins: bool,
    /// Whether reads are cut to slices before the loop over the cells.
    pub has_slices: bool,
    /// How far the moves go, if tiles may fill many levels at once.
    pub lean: Option<Lean>,
    /// How many notes the program had before the passes.
    pub first_note: usize,
}

/// The most levels that a move goes back, and for each of them the most cells toward each end of the row.
#[derive(Clone, Copy, Default)]
pub struct Lean {
    pub reach: i128,
    pub back: i128,
    pub ahead: i128,
}

/// One way through the rules, to a terminal entry or a move. An entry's guards rule out all other ways.
#[derive(Clone)]
pub struct Way {
    /// The index of the move; none for a terminal entry.
    pub rule: Option<usize>,
    pub steps: Vec<Step>,
    pub source: Source,
    pub gain: [Affine; 2],
    /// Values that it does not compute, but that have to be small or to exist.
    pub bounded: Vec<Affine>,
    /// Whether its targets are in earlier rows, and whether they are at least far from its cell.
    pub leaves_row: bool,
    pub is_far: bool,
}

#[derive(Clone, PartialEq)]
pub enum Step {
    /// A loop. That over a range takes its ends from the guards that follow.
    Loop(Turns),
    Guard(Cond),
    /// The rules fail unless this holds.
    Check(Cond),
}

#[derive(Clone, PartialEq)]
pub struct Turns {
    pub sym: Sym,
    /// How much one turn's value changes from one cell to the next.
    pub shift: i128,
    /// For a loop over a list, the symbols of the extremes of that.
    pub extremes: Vec<Sym>,
}

/// What a way adds its gain to.
#[derive(Clone)]
pub enum Source {
    /// Nothing, as the game ends.
    End,
    /// The worst of these positions, where the mover may move `again`.
    Cells { parts: Vec<Position>, again: bool },
    /// The same for the cell so far `back` in the run, which the scan keeps in a local.
    Local { back: usize, again: bool },
    /// The running best of the line with this index.
    Line(usize),
    /// A running best along the row: what each cell adds to it, and what the cells before the run did.
    Carried { newest: Vec<Way>, older: Box<Way> },
    /// The best of what `turn` yields at this cell and the next, `width` in all.
    Window { turn: Box<Way>, width: Affine },
}

/// A running best for each line of cells in one direction, which crosses the rows.
#[derive(Clone)]
pub struct Line {
    /// In coordinates. The first that changes does so by one.
    pub direction: Form,
    /// The one move that a cell has and the cell before it on its line lacks.
    pub newest: Way,
}

impl Step {
    pub fn cond(&self) -> Option<&Cond> {
        match self {
            Self::Guard(cond) | Self::Check(cond) => Some(cond),
            Self::Loop(_) => None,
        }
    }

    /// Its constraint, if it is a guard with just one.
    pub fn row(&self) -> Option<&Affine> {
        match self {
            Self::Guard(Cond::Holds(row)) => Some(row),
            _ => None,
        }
    }

    pub fn is_check(&self) -> bool {
        matches!(self, Self::Check(_))
    }
}

impl Source {
    /// The ways inside it.
    pub fn ways(&self) -> Vec<&Way> {
        match self {
            Self::Carried { newest, older } => newest.iter().chain([&**older]).collect(),
            Self::Window { turn, .. } => vec![turn],
            _ => Vec::new(),
        }
    }
}

impl Way {
    /// Its loops, each with its place among the steps.
    pub fn loops(&self) -> impl Iterator<Item = (usize, &Turns)> {
        self.steps
            .iter()
            .enumerate()
            .filter_map(|(at, step)| match step {
                Step::Loop(turns) => Some((at, turns)),
                _ => None,
            })
    }

    pub fn has_loops(&self) -> bool {
        self.loops().next().is_some()
    }

    pub fn guards(&self) -> impl Iterator<Item = &Cond> {
        self.steps
            .iter()
            .filter(|step| !step.is_check())
            .filter_map(Step::cond)
    }

    pub fn is_carried(&self) -> bool {
        matches!(self.source, Source::Carried { .. })
    }

    /// The formulas of its steps, its target and its gain.
    pub fn formulas(&self) -> Vec<&Affine> {
        let rows = self
            .steps
            .iter()
            .filter_map(Step::cond)
            .flat_map(Cond::rows);
        let source = match &self.source {
            Source::Cells { parts, .. } => parts.iter().flatten().collect(),
            Source::Window { width, .. } => vec![width],
            _ => Vec::new(),
        };
        rows.chain(source).chain(&self.gain).collect()
    }

    /// The same way with `sym` replaced, and no loop over it.
    pub fn with(&self, symbols: &mut Symbols, sym: Sym, value: &Affine) -> Self {
        let mut change = |it: &Affine| symbols.substitute(it, sym, value);
        let mut way = self.clone();
        for step in &mut way.steps {
            if let Step::Guard(cond) | Step::Check(cond) = step {
                *cond = cond.map(&mut |row| Cond::holds(change(row)));
            }
        }
        way.steps.retain(|step| match step {
            Step::Loop(turns) => turns.sym != sym,
            step => step.cond() != Some(&Cond::TRUE),
        });
        if let Source::Cells { parts, .. } = &mut way.source {
            parts.iter_mut().flatten().for_each(|it| *it = change(it));
        }
        way.gain
            .iter_mut()
            .chain(&mut way.bounded)
            .for_each(|it| *it = change(it));
        way
    }

    /// The guards that bound the variable of the loop at this place by what is known before it. One after a
    /// check does not count, as to skip a turn must not hide a failure.
    pub fn ends(&self, at: usize, symbols: &Symbols, slopes: &Slopes<'_>) -> Vec<&Affine> {
        let mut loops = self.loops().filter(|it| it.0 >= at).map(|it| it.1.sym);
        let Some(sym) = loops.next() else {
            return Vec::new();
        };
        let inner: Vec<Sym> = loops.chain([sym]).collect();
        let is_end = |row: &&Affine| {
            let rest = row.without(sym);
            row.factor(sym) != 0
                && slopes.of(row).is_some()
                && !inner.iter().any(|&it| symbols.mentions(&rest, it))
        };
        let guards = self.steps[at..].iter().take_while(|step| !step.is_check());
        guards.filter_map(Step::row).filter(is_end).collect()
    }

    /// The steps that run once for all the cells, and those that each cell runs.
    pub fn split(&self, slopes: &Slopes<'_>) -> [Vec<Step>; 2] {
        let (mut once, mut each) = (Vec::new(), Vec::<Step>::new());
        for step in &self.steps {
            // A guard must not take cells away from a check before it.
            let is_once = !each.iter().any(Step::is_check)
                && match step {
                    Step::Loop(_) => true,
                    Step::Guard(cond) => slopes.is_steady(cond) || cut(cond, slopes).is_some(),
                    Step::Check(cond) => slopes.is_linear(cond),
                };
            if is_once { &mut once } else { &mut each }.push(step.clone());
        }
        [once, each]
    }

    /// How far its one target is from its position, in coordinates, if that is a constant.
    pub fn distance(&self, symbols: &Symbols, order: &Basis) -> Option<Form> {
        let Source::Cells { parts, .. } = &self.source else {
            return None;
        };
        let [target] = &parts[..] else {
            return None;
        };
        let (from, to) = (order.point(&symbols.state()), order.point(target));
        from.iter()
            .zip(&to)
            .map(|(from, to)| (from - to).as_constant())
            .collect()
    }
}

/// A guard that holds in an interval of a run: a linear constraint, and what makes it needless for the whole run.
pub fn cut<'c>(cond: &'c Cond, slopes: &Slopes<'_>) -> Option<(&'c Affine, Cond)> {
    let parts = match cond {
        Cond::Any(parts) => &parts[..],
        cond => std::slice::from_ref(cond),
    };
    let (steady, moving): (Vec<&Cond>, Vec<&Cond>) =
        parts.iter().partition(|it| slopes.is_steady(it));
    let [Cond::Holds(row)] = moving[..] else {
        return None;
    };
    slopes.of(row)?;
    Some((row, Cond::any(steady.into_iter().cloned())))
}

impl Passes {
    /// How the formulas of `way` change along a run.
    pub fn slopes<'a>(&self, symbols: &'a Symbols, way: &Way) -> Slopes<'a> {
        let loops = way.loops().map(|(_, turns)| (turns.sym, turns.shift));
        let rings = self.rings.iter().map(|&sym| (sym, 1));
        Slopes::new(symbols, &self.step).with(loops.chain(rings))
    }

    /// Every way, with whether a scan runs it.
    pub fn ways(&self) -> Vec<(&Way, bool)> {
        let lines = self
            .lines
            .iter()
            .map(|line| (&line.newest, line.newest.is_carried()));
        let passes = self.passes.iter().flatten().map(|way| (way, false));
        let scan = self.scan.iter().chain([&self.stuck]).map(|way| (way, true));
        let outer = lines.chain(passes).chain(scan);
        let all = outer.flat_map(|(way, is_scanned)| {
            let ways = [way].into_iter().chain(way.source.ways());
            ways.map(move |way| (way, is_scanned))
        });
        all.collect()
    }

    /// The move of each loop that a running best or a window stands in for.
    pub fn skipped_loops(&self) -> Vec<usize> {
        let skips =
            |way: &&Way| matches!(way.source, Source::Line(_)) || !way.source.ways().is_empty();
        let ways = self.ways().into_iter().map(|it| it.0);
        ways.filter(skips).filter_map(|way| way.rule).collect()
    }

    /// Whether they keep a running best from one run to the next.
    pub fn has_running(&self) -> bool {
        !self.lines.is_empty() || self.scan.iter().any(Way::is_carried)
    }

    /// Whether a run needs nothing but earlier rows.
    pub fn are_independent(&self) -> bool {
        self.scan.is_empty() && self.skipped_loops().is_empty()
    }

    /// Whether any move has a pass that can be vector code.
    pub fn has_vectors(&self) -> bool {
        self.has_slices && self.passes.iter().flatten().any(|way| way.rule.is_some())
    }

    /// About how many cells they fill in the time of one as written.
    pub fn speed(&self, symbols: &Symbols) -> usize {
        // No vector instruction divides.
        let divides = |way: &Way| {
            let (slopes, formulas) = (self.slopes(symbols, way), way.formulas());
            (0..symbols.next().0).map(Sym).any(|sym| {
                matches!(
                    symbols.formula_of(sym),
                    Some(Formula::Quotient(..) | Formula::Remainder(..) | Formula::Root(_))
                ) && slopes.of_sym(sym).is_none()
                    && formulas.iter().any(|it| symbols.mentions(it, sym))
            })
        };
        match self.ways().into_iter().any(|it| divides(it.0)) {
            true => 1,
            false if self.scan.is_empty() => 16,
            false => 4,
        }
    }
}
