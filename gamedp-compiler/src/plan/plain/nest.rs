//! The loops that fill a table in plain code, with their bounds as formulas.
//!
//! The sides of the table are linear constraints. Those with the last coordinate in them bound the
//! innermost loop, and eliminating that coordinate leaves constraints for the loops around it.
//!
//! # Example
//!
//! The stone game has the sides `i >= i_min`, `j <= j_max` and `j >= i`. The last two bound `j`, and
//! their sum is `i <= j_max`:
//!
//! ```text
//! for i in (i_min..=j_max).rev() {
//!     for j in i..=j_max {
//! ```

use super::{density, sieve};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::geometry::Geometry;
use crate::analyze::order::Basis;
use crate::analyze::polytope::{HalfSpace, unbounded};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::read::Reading;
use crate::analyze::steps::{Form, size};
use crate::analyze::symbols::{Def, Deps, Formula, Symbols};
use crate::analyze::windows::{self, Loads, Windows};
use crate::check::model::Model;
use crate::plan::table::layout;

/// The most constraints on one loop and those around it. Each elimination can square their number.
const MOST_ROWS: usize = 48;
/// The most levels that a rolling table keeps. A game whose moves go further keeps them all.
const MOST_LEVELS: i128 = 64;

/// A variable with at most this many values is small.
const SMALL: i128 = 16;

pub struct Nest {
    pub symbols: Symbols,
    pub order: Basis,
    /// The sides that the question moves.
    pub limits: Vec<Limit>,
    /// The fixed sides that a question may be outside of. It then gets no table.
    pub walls: Vec<Affine>,
    /// Outermost first.
    pub loops: Vec<Loop>,
    /// The variables that no loop runs over, each as a sum of those that one does.
    pub derived: Vec<(usize, Affine)>,
    /// For each variable, its bounds over the whole table.
    pub extents: Vec<Vec<Affine>>,
    /// How many values of the outermost variable `value_at` keeps, if not all.
    pub levels: Option<i128>,
    pub windows: Option<Windows>,
    /// Whether each lost heap marks those that it wins, in place of the moves of every heap.
    pub sieves: bool,
    /// Whether the rules call the user's code with the position.
    pub calls_user: bool,
    /// Whether the loops cover positions outside the declared ranges.
    pub tests_ranges: bool,
}

/// The side `form . state <= sign * sym`.
pub struct Limit {
    pub sym: Sym,
    pub sign: i128,
    pub form: Form,
    /// The limit is at least this, and at least what the question needs.
    pub barrier: Option<Affine>,
}

pub struct Loop {
    /// A state variable, or a symbol for a sum of them.
    pub sym: Sym,
    pub descends: bool,
    /// Constraints on it, and on the variables of the loops around it.
    pub rows: Vec<Affine>,
}

impl Nest {
    /// The loops, or why there are none.
    pub fn new(model: &Model) -> Result<Self, String> {
        let is_open = || "its loops have no simple bounds".to_owned();
        let mut geometry = Geometry::new(model);
        let (order, half_spaces) =
            layout::lexicographic(model, &mut geometry).map_err(|_| is_open())?;
        if !density::is_dense(model, &geometry) {
            return Err("play may reach few of the cells".to_owned());
        }

        // The library has play show that these calls are safe, where no range allows them.
        let source = layout::source(model, &mut geometry).ok().flatten();
        let calls = &geometry.reading.calls;
        let forbidden = calls.forbidden.iter().filter(|_| source.is_none());
        let unproven = forbidden.chain(&calls.awaited).next();
        if let Some(call) = unproven.filter(|_| !layout::is_eager(model)) {
            return Err(format!(
                "a table would run `{call}` at positions that play may not reach"
            ));
        }
        let calls_user = calls.forbidden.is_some();

        let levels = levels(&mut geometry, &order);
        let sieves = sieve::applies(model, &geometry.reading);
        let found = windows::windows(model, &mut geometry.reading, &order, Loads::Checked);
        let has_lines = found.lines().next().is_some();
        let windows = has_lines.then_some(found);

        let mut nest = Self {
            symbols: Symbols::new(0),
            order,
            limits: Vec::new(),
            walls: Vec::new(),
            loops: Vec::new(),
            derived: Vec::new(),
            extents: Vec::new(),
            levels: levels.filter(|_| windows.is_none() && !sieves),
            sieves: sieves && windows.is_none(),
            windows,
            calls_user,
            tests_ranges: false,
        };
        let mut rows = nest
            .choose_sides(&mut geometry.reading, half_spaces)
            .ok_or_else(is_open)?;
        rows.extend(type_sides(model));
        if let Some(source) = source {
            let distance = &Affine::of(Sym(0)) - &source;
            nest.walls.extend([-&distance, distance]);
        }

        let ranges = std::mem::take(&mut geometry.reading.ranges);
        nest.symbols = geometry.reading.symbols;
        nest.bound_loops(&rows, &ranges).ok_or_else(is_open)?;
        Ok(nest)
    }

    /// Sets the limits and the walls, and returns the sides.
    fn choose_sides(
        &mut self,
        reading: &mut Reading,
        mut all: Vec<HalfSpace>,
    ) -> Option<Vec<Affine>> {
        let symbols = &mut reading.symbols;
        let is_hull = |sym: Sym| matches!(symbols.formula_of(sym), Some(Formula::Hull(..)));
        all.retain(|side| {
            let mut syms = side.limit.iter().flat_map(Affine::syms);
            !syms.any(|sym| symbols.uses(sym, &is_hull))
        });
        unbounded(&all, &self.order).is_none().then_some(())?;
        drop_needless(&self.order, &mut all);
        let rows: Vec<Affine> = all.iter().map(|side| self.side(symbols, side)).collect();

        let fuel = Fuel::new();
        let prover = Prover::new(symbols, &fuel, Types::Limits);
        let fixed = rows.iter().zip(&all).filter(|it| it.1.fixed).map(|it| it.0);
        let is_kept = |row: &Affine| prover.implies(&reading.ranges, &Cond::holds(row.clone()));
        self.walls = fixed.filter(|row| !is_kept(row)).cloned().collect();
        Some(rows)
    }

    /// A side as a constraint. One that is not fixed gets a limit.
    fn side(&mut self, symbols: &mut Symbols, side: &HalfSpace) -> Affine {
        let reached = Affine::combine(&side.form, &symbols.state());
        if let Some(limit) = side.limit.as_ref().filter(|_| side.fixed) {
            return limit - &reached;
        }

        let sym = symbols.add(Def::Hidden, Deps::new(), None, String::new());
        let is_lower = side.form.iter().all(|&factor| factor <= 0);
        let sign = if is_lower { -1 } else { 1 };
        self.limits.push(Limit {
            sym,
            sign,
            form: side.form.clone(),
            barrier: side.limit.clone(),
        });
        (-&reached).plus(sign, &Affine::of(sym))
    }

    fn bound_loops(&mut self, rows: &[Affine], ranges: &[Cond]) -> Option<()> {
        let count = self.order.forms.len();
        let mut coordinates = Vec::new();
        for form in &self.order.forms {
            let (sym, sign) = match form.iter().position(|&factor| factor != 0) {
                Some(index) if size(form) == 1 => (Sym(index), form[index]),
                _ => (
                    self.symbols
                        .add(Def::Hidden, Deps::new(), None, String::new()),
                    1,
                ),
            };
            coordinates.push(&Affine::of(sym) * sign);
            self.loops.push(Loop {
                sym,
                descends: sign < 0,
                rows: Vec::new(),
            });
        }
        for (index, form) in self.order.inverse.iter().enumerate() {
            if self.loops.iter().all(|it| it.sym != Sym(index)) {
                self.derived
                    .push((index, Affine::combine(form, &coordinates)));
            }
        }

        let fuel = Fuel::new();
        let prover = Prover::new(&self.symbols, &fuel, Types::Signs);
        let region: Vec<Cond> = rows.iter().cloned().map(Cond::holds).collect();

        self.tests_ranges = !ranges.iter().all(|range| prover.implies(&region, range));

        let prover = Prover::new(&self.symbols, &fuel, Types::Nothing);
        let in_loops = |row: &Affine| {
            self.derived.iter().fold(row.clone(), |row, (index, sum)| {
                row.replace(Sym(*index), sum)
            })
        };
        let syms: Vec<Sym> = self.loops.iter().map(|it| it.sym).collect();
        let bounds = project(prover, rows.iter().map(in_loops).collect(), &syms)?;
        for (found, rows) in self.loops.iter_mut().zip(bounds) {
            found.rows = rows;
        }

        for index in 0..count {
            let others = (0..count).filter(|&other| other != index);
            let syms: Vec<Sym> = [index].into_iter().chain(others).map(Sym).collect();
            self.extents
                .push(project(prover, rows.to_vec(), &syms)?.swap_remove(0));
        }
        Some(())
    }
}

/// Drops the sides that would add more to the code than they take from the table: one that is the
/// sum of two others, or that ties a small variable, such as a turn, to another.
fn drop_needless(order: &Basis, sides: &mut Vec<HalfSpace>) {
    let is_free = |side: &HalfSpace| !side.fixed && side.limit.is_none();
    for index in (0..sides.len()).rev() {
        let side = sides.remove(index);
        let free = || sides.iter().filter(|side| is_free(side));
        let add_up = |a: &HalfSpace, b: &HalfSpace| {
            let sum = a.form.iter().zip(&b.form).map(|(a, b)| a + b);
            sum.eq(side.form.iter().copied())
        };
        let is_sum = is_free(&side) && free().any(|a| free().any(|b| add_up(a, b)));

        let has_small =
            (0..side.form.len()).any(|index| side.form[index] != 0 && is_small(sides, index));
        let is_needless = is_sum || (has_small && !side.fixed && unbounded(sides, order).is_none());
        if !is_needless || size(&side.form) == 1 {
            sides.insert(index, side);
        }
    }
}

/// Whether fixed sides leave the variable with this index at most [`SMALL`] values.
fn is_small(sides: &[HalfSpace], index: usize) -> bool {
    let end = |sign: i128| {
        let mut own = sides
            .iter()
            .filter(|side| side.fixed && size(&side.form) == 1);
        own.find(|side| side.form[index] == sign)?
            .limit
            .as_ref()?
            .as_constant()
    };
    end(1)
        .zip(end(-1))
        .is_some_and(|(most, least)| most + least < SMALL)
}

/// How many levels are enough, as a power of two, if the outermost loop is over a variable.
fn levels(geometry: &mut Geometry, order: &Basis) -> Option<i128> {
    let reach = geometry.reach(order)?.as_constant()?;
    let levels = (reach.max(1) as u128 + 1).next_power_of_two() as i128;
    (size(&order.forms[0]) == 1 && levels <= MOST_LEVELS).then_some(levels)
}

/// The ends of the types that are narrower than the loops' counters.
fn type_sides(model: &Model) -> Vec<Affine> {
    let mut rows = Vec::new();
    for (index, variable) in model.variables.iter().enumerate() {
        if let Some(int) = variable.shape.small().filter(|int| int.bits < 64) {
            let value = Affine::of(Sym(index));
            rows.extend([-&value + int.max(), value + -int.min()]);
        }
    }
    rows
}

/// For each of `syms`, constraints on it and those before it, which together are `rows`. `None` if
/// one has no bound on some side.
fn project(prover: Prover<'_>, mut rows: Vec<Affine>, syms: &[Sym]) -> Option<Vec<Vec<Affine>>> {
    let mut bounds = Vec::new();
    for &sym in syms.iter().rev() {
        rows.sort();
        rows.dedup_by(|weaker, stronger| weaker.terms == stronger.terms);
        let (own, rest): (Vec<Affine>, Vec<Affine>) =
            rows.into_iter().partition(|row| row.factor(sym) != 0);

        rows = rest;
        for lower in own.iter().filter(|row| row.factor(sym) > 0) {
            for upper in own.iter().filter(|row| row.factor(sym) < 0) {
                rows.push(
                    (lower * -upper.factor(sym))
                        .plus(lower.factor(sym), upper)
                        .reduced(),
                );
            }
        }
        (rows.len() <= MOST_ROWS && rows.iter().all(Affine::is_small)).then_some(())?;
        bounds.push(own);
    }
    bounds.reverse();

    // What is left holds, as the table has the question in it.
    let mut known: Vec<Cond> = rows.into_iter().map(Cond::holds).collect();
    for (own, &sym) in bounds.iter_mut().zip(syms) {
        let mut index = 0;
        while let Some(row) = own.get(index) {
            let sign = row.factor(sym).signum();
            let others = own
                .iter()
                .filter(|&other| other != row && other.factor(sym).signum() == sign);
            let context: Vec<Cond> = known
                .iter()
                .cloned()
                .chain(others.clone().cloned().map(Cond::holds))
                .collect();
            // The prover knows that a `bool` is 0 or 1, but a loop does not.
            let is_known = prover.implies(&[], &Cond::holds(row.clone()));
            if others.count() > 0
                && !is_known
                && prover.implies(&context, &Cond::holds(row.clone()))
            {
                own.remove(index);
            } else {
                index += 1;
            }
        }

        let is_bounded = |sign: i128| own.iter().any(|row| row.factor(sym).signum() == sign);
        (is_bounded(1) && is_bounded(-1)).then_some(())?;
        known.extend(own.iter().cloned().map(Cond::holds));
    }
    Some(bounds)
}
