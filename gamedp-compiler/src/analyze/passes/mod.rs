//! The rules as *passes*: for each move, one loop over the cells of a row that have it.
//!
//! The loop over cells is innermost, so it has no branch and vectorises. A guard that is linear in
//! the cell cuts the stretch that the loop covers, one that is the same along the row skips the
//! loop, and any other becomes a mask. The move's own `for` goes outside.
//!
//! `for k in i + 1..j => (k, j)` with `gain: xs[k]`, in rows of equal `j - i` along `i`, becomes
//!
//! ```text
//! for d in 1..len {                 // k = i + d, so that the targets of one turn share a row
//!     for i in first..=last {
//!         best[i] = max(best[i], xs[i + d] - table[len - d][i + d]);
//!     }
//! }
//! ```

mod lower;
pub mod rays;

use super::affine::{Affine, Cond, Sym};
use super::order::Basis;
use super::polytope::HalfSpace;
use super::prove::Fuel;
use super::read::Reading;
use super::symbols::{Access, Def, Deps, Formula, Place, Symbols};
use super::trace::{List, To, Trace};
use crate::check::model::Model;
use lower::Lowering;

/// More passes than this take longer to compile than they are likely to save.
const MOST_PASSES: usize = 40;

pub struct Passes {
    /// A symbol for each coordinate of the table. The passes use these in place of the state.
    pub coordinates: Vec<Sym>,
    /// The one that runs along a row, and its index.
    pub row: usize,
    pub along: Sym,
    /// The lists that loops run over, which are the same at every position.
    pub lists: Vec<List>,
    pub passes: Vec<Pass>,
    pub rays: Vec<rays::Ray>,
    /// The value of a position with no move.
    pub stuck: [Affine; 2],
}

pub struct Pass {
    /// The index of its move; none for a terminal entry.
    pub rule: Option<usize>,
    /// What comes before the loop over cells, outermost first.
    pub steps: Vec<Step>,
    /// Which of the cells have the effect.
    pub mask: Cond,
    pub effect: Effect,
}

#[derive(Clone)]
pub enum Step {
    /// A loop over the integers for which each of `bounds` holds at some cell.
    Range { variable: Sym, bounds: Vec<Affine> },
    /// A loop over the list with this index.
    List(usize),
    /// Goes on only if this holds. It is the same at every cell.
    Keep(Cond),
    /// Goes on with the cells at which this linear constraint holds.
    Cut(Affine),
    /// The same, and the other cells are done with the innermost loop.
    While(Vec<Affine>),
    /// A rule fails at a cell where all of these linear constraints hold.
    Fails(Vec<Affine>),
    /// A rule may fail unless the size of this constraint's terms is within its constant.
    Limit(Affine),
}

pub enum Effect {
    /// The moves of the ray with this index, which all have this much gain beside their own.
    Ray { index: usize, gain: [Affine; 2] },
    /// A rule fails.
    Fails,
    /// The game is over.
    Over([Affine; 2]),
    /// A move ends the game.
    End {
        value: [Affine; 2],
        gain: [Affine; 2],
    },
    /// A move leads to one cell, or to the sum of two.
    Move {
        targets: Vec<Target>,
        again: bool,
        gain: [Affine; 2],
    },
}

pub struct Target {
    pub point: Vec<Affine>,
    pub stride: Stride,
    /// Whether it is in the row of the cell that moves.
    pub same_row: bool,
}

/// How an index changes from one cell of a row to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    Fixed,
    /// By one, up or down.
    Unit(i128),
    Irregular,
}

/// If a split has one part that is a fixed cell of the row being filled, and one that moves along
/// another row: those two.
pub fn beside_row(targets: &[Target]) -> Option<[&Target; 2]> {
    let [a, b] = targets else { return None };
    [[a, b], [b, a]].into_iter().find(|[fixed, along]| {
        fixed.same_row
            && fixed.stride == Stride::Fixed
            && !along.same_row
            && along.stride == Stride::Unit(1)
    })
}

/// The passes for rows along the coordinate `row`, or what stands in their way.
pub fn passes(
    model: &Model,
    reading: &mut Reading,
    order: &Basis,
    half_spaces: &[HalfSpace],
    row: usize,
) -> Result<Passes, String> {
    let symbols = &mut reading.symbols;
    let coordinates: Vec<Sym> = (0..order.forms.len())
        .map(|_| {
            let deps = Deps::from([symbols.next()]);
            symbols.add(Def::Hidden, deps, None, String::new())
        })
        .collect();

    let state = symbols.state();
    let inside = |half_space: &HalfSpace| {
        let limit = half_space.limit.as_ref().filter(|_| half_space.fixed)?;
        Some(Cond::holds(
            limit - &Affine::combine(&half_space.form, &state),
        ))
    };
    let mut given: Vec<Cond> = half_spaces.iter().filter_map(inside).collect();
    given.extend(reading.ranges.iter().cloned());

    let mut lowering = Lowering {
        model,
        symbols,
        fuel: &Fuel::new(),
        order,
        given,
        result: Passes {
            along: coordinates[row],
            coordinates,
            lists: Vec::new(),
            passes: Vec::new(),
            rays: Vec::new(),
            stuck: [
                Affine::constant(model.goal.default_score),
                Affine::default(),
            ],
            row,
        },
    };
    for trace in &reading.traces {
        lowering.trace(trace)?;
        if lowering.result.passes.len() > MOST_PASSES {
            return Err(format!("the rules have more than {MOST_PASSES} cases"));
        }
    }
    if let Some(
        trace @ Trace {
            to: To::End(value), ..
        },
    ) = &reading.stuck
    {
        let terminal = reading.traces.iter().rfind(|it| it.rule.is_none());
        lowering.stuck(trace, value, terminal)?;
    }
    Ok(lowering.result)
}

impl Passes {
    /// How many levels back they read, if they have rays and that is a constant.
    pub fn reach(&self) -> Option<i128> {
        self.rays.first()?;
        let all = self
            .passes
            .iter()
            .chain(self.rays.iter().map(|ray| &ray.feed));
        let level = Affine::of(self.coordinates[0]);
        let mut drops = all
            .flat_map(Pass::targets)
            .map(|target| (&level - &target.point[0]).as_constant());
        drops
            .try_fold(0, |most, drop| Some(drop?.max(most)))
            .filter(|&most| most < 1 << 20)
    }

    /// Whether `value` differs between the cells of a row.
    pub fn varies(&self, symbols: &Symbols, value: &Affine) -> bool {
        symbols.deps(value).contains(&self.along)
    }

    pub fn stride(&self, symbols: &Symbols, index: &Affine) -> Stride {
        match index.factor(self.along) {
            _ if self.varies(symbols, &index.without(self.along)) => Stride::Irregular,
            0 => Stride::Fixed,
            factor @ (1 | -1) => Stride::Unit(factor),
            _ => Stride::Irregular,
        }
    }

    /// If the cells of a row read neighbouring items at `place`: where in its path their index is.
    pub fn slice_at(&self, symbols: &Symbols, place: &Place) -> Option<usize> {
        let strides = place.path.iter().map(|access| match access {
            Access::Index(index) => Some(self.stride(symbols, index)),
            _ => None,
        });
        let strides: Vec<Option<Stride>> = strides.collect();
        let last = strides.iter().rposition(Option::is_some)?;
        let is_fixed = |stride: &Option<Stride>| stride.is_none_or(|it| it == Stride::Fixed);
        let is_slice = matches!(strides[last], Some(Stride::Unit(_)));
        (is_slice && strides[..last].iter().all(is_fixed)).then_some(last)
    }

    /// Whether `pass` yields the same at all its cells, so that it needs no loop over them.
    pub fn is_uniform(&self, symbols: &Symbols, pass: &Pass) -> bool {
        let is_fixed = |value: &Affine| !self.varies(symbols, value);
        let is_move = matches!(pass.effect, Effect::Move { .. } | Effect::End { .. });
        is_move && pass.values().into_iter().all(is_fixed)
    }

    /// The reads of one turn of every pass that go cell by cell, which vector code gains little on.
    pub fn irregular_reads(&self, symbols: &Symbols) -> usize {
        let is_irregular = |sym: Sym| match symbols.formula_of(sym) {
            Some(Formula::Load(place)) => {
                self.varies(symbols, &Affine::of(sym)) && self.slice_at(symbols, place).is_none()
            }
            Some(Formula::Prefix(_, count)) => self.stride(symbols, count) == Stride::Irregular,
            _ => false,
        };
        let reads = |pass: &Pass| {
            let syms = pass.values().into_iter().flat_map(Affine::syms);
            let loads = syms.filter(|&sym| symbols.uses(sym, &is_irregular)).count();
            let targets = pass.targets().iter();
            loads + targets.filter(|it| it.stride == Stride::Irregular).count()
        };
        self.passes.iter().map(reads).sum()
    }
}

impl Pass {
    pub fn targets(&self) -> &[Target] {
        match &self.effect {
            Effect::Move { targets, .. } => targets,
            _ => &[],
        }
    }

    pub fn has_loop(&self) -> bool {
        let is_loop = |step: &Step| matches!(step, Step::Range { .. } | Step::List(_));
        self.steps.iter().any(is_loop)
    }

    /// What its loop over cells computes.
    fn values(&self) -> Vec<&Affine> {
        let mut values = self.mask.rows();
        match &self.effect {
            Effect::Fails => {}
            Effect::Over(value) => values.extend(value),
            Effect::End { value, gain } => values.extend(value.iter().chain(gain)),
            Effect::Move { gain, .. } | Effect::Ray { gain, .. } => values.extend(gain),
        }
        values.extend(self.targets().iter().flat_map(|target| &target.point));
        values
    }
}
