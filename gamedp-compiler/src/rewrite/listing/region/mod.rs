//! The cells of a table for one question, as loops that need no runtime.
//!
//! The library works out its region as it runs, and leaves a cell empty where a rule fails. A solver for reading does
//! neither. So its loops get their ends here, and it fills every cell only where [`proof`] shows that none can fail.

mod axes;
mod cells;
mod proof;

pub use cells::{Axis, Region, needed};

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::heap::largest_take;
use crate::analyze::polytope::{HalfSpace, unbounded};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::steps::size;
use crate::analyze::symbols::{Def, Deps, Formula};
use crate::check::model::Model;
use crate::program::{Fill, Side};
use cells::Source;

fn source(fill: &Fill) -> Source {
    let sides = fill
        .table
        .sides
        .iter()
        .map(|side| (side.bound.form.clone(), side.bound.fixed));
    (
        fill.table.order.forms.clone(),
        sides.collect(),
        fill.symbols().next(),
        fill.table.reach.is_some(),
    )
}

impl Region {
    /// `None` if plain loops cannot fill this table: its order is a guess, or its sides have no formulas.
    pub fn of(model: &Model, fill: &Fill) -> Option<Self> {
        (!fill.geometry.is_order_guessed).then_some(())?;
        // A question past a wall, such as heap 0 where 1 ends the game, has an answer too. And loops are simpler without
        // the slanted sides. So each is kept only if the proof needs it.
        let choices = |is_it: &dyn Fn(&Side) -> bool| {
            [false, true]
                .into_iter()
                .skip(usize::from(!fill.table.sides.iter().any(is_it)))
        };
        let (walls, slants) = (
            choices(&|side| is_wall(fill, side)),
            choices(&|side| is_slant(fill, side)),
        );
        let mut kept = walls.flat_map(|has_walls| {
            slants
                .clone()
                .map(move |has_slants| [has_walls, has_slants])
        });
        let whole = |kept: [bool; 2]| {
            proof::prove(model, fill, Self::new(model, fill, kept).bounded(fill)?)?
                .finish(model, fill)
        };
        kept.find_map(whole).or_else(|| {
            proof::may_mark(fill).then_some(())?;
            let mut marked = Self::new(model, fill, [true; 2]);
            // A move may jump a wall where an amount is 0.
            if fill.table.sides.iter().any(|side| is_wall(fill, side)) {
                proof::assume_positive(model, fill, &mut marked);
            }
            marked.finish(model, fill)
        })
    }

    /// Whether no rewrite has changed what it rests on.
    pub fn is_of(&self, fill: Option<&Fill>) -> bool {
        fill.is_some_and(|fill| self.source == source(fill))
    }

    /// `self`, if its sides enclose it.
    fn bounded(self, fill: &Fill) -> Option<Self> {
        let side = |row: &Affine| HalfSpace {
            form: (0..self.asked.len())
                .map(|index| -row.factor(Sym(index)))
                .collect(),
            limit: None,
            fixed: false,
        };
        let sides: Vec<HalfSpace> = self.inside.iter().map(side).collect();
        unbounded(&sides, &fill.table.order)
            .is_none()
            .then_some(self)
    }

    /// The region with its sides, and no loops yet.
    fn new(model: &Model, fill: &Fill, [has_walls, has_slants]: [bool; 2]) -> Self {
        let mut symbols = fill.symbols().clone();
        let state = symbols.state();
        let asked = (0..state.len()).map(Sym).map(|own| {
            let sym = symbols.add(Def::Hidden, Deps::new(), symbols[own].ty, String::new());
            symbols[sym].facts = symbols[own]
                .facts
                .iter()
                .map(|fact| fact.replace(own, &Affine::of(sym)))
                .collect();
            sym
        });
        let asked: Vec<Sym> = asked.collect();
        let question: Vec<Affine> = asked.iter().map(|&sym| Affine::of(sym)).collect();

        let (mut inside, mut assumed) = (Vec::new(), Vec::new());
        for (index, variable) in model.variables.iter().enumerate() {
            let is_narrow = variable.shape.small().is_some_and(|int| int.bits < 32);
            inside.extend(symbols.type_facts(Sym(index), is_narrow));
            inside.extend(symbols[Sym(index)].facts.clone());
        }
        let is_left_out = |side: &&Side| {
            side.bound
                .limit
                .iter()
                .any(|limit| !proof::is_safe(fill.symbols(), limit))
        };
        for side in fill.table.sides.iter().filter(|side| {
            !is_left_out(side)
                && (has_walls || !is_wall(fill, side))
                && (has_slants || !is_slant(fill, side))
        }) {
            let [own, asked] =
                [&state, &question].map(|position| Affine::combine(&side.bound.form, position));
            let limit = match side.bound.limit.clone() {
                Some(limit) if side.bound.fixed && !side.is_pinned => {
                    assumed.push(&limit - &asked);
                    limit
                }
                // Moves set bits beside those that the question has.
                Some(limit)
                    if fill
                        .geometry
                        .masks
                        .iter()
                        .any(|&mask| side.bound.form[mask] > 0) =>
                {
                    &limit + &asked
                }
                Some(limit) => symbols.formula(Formula::Max(limit, asked)),
                None => asked,
            };
            inside.push(&limit - &own);
        }
        Self {
            source: source(fill),
            lengths: proof::lengths(model, &mut symbols),
            symbols,
            asked,
            axes: Vec::new(),
            assumed,
            positive_lists: Vec::new(),
            rectangles: Vec::new(),
            is_whole: false,
            is_in_ranges: false,
            has_sides_of_fill: false,
            rows: None,
            largest_take: None,
            inside,
        }
    }

    /// Adds the loops, and all that follows from them.
    fn finish(mut self, model: &Model, fill: &Fill) -> Option<Self> {
        self.assumed = needed(&self.symbols, &self.lengths, self.assumed, Types::Signs);
        self.settle_barriers();
        self.add_axes(fill)?;

        let fuel = Fuel::new();
        let (prover, known) = (
            Prover::new(&self.symbols, &fuel, Types::Signs),
            self.known(self.axes.len()),
        );
        self.is_in_ranges = fill
            .geometry
            .reading
            .ranges
            .iter()
            .all(|range| prover.implies(&known, range));
        let mut sides = fill
            .table
            .sides
            .iter()
            .filter_map(|side| side.bound.condition(&self.symbols));
        self.has_sides_of_fill =
            self.is_whole && self.is_in_ranges && sides.all(|side| prover.implies(&known, &side));

        let question: Vec<Affine> = self.asked.iter().map(|&sym| Affine::of(sym)).collect();
        let [level, last] = [&self.symbols.state(), &question]
            .map(|it| Affine::combine(&fill.table.order.forms[0], it));
        let ends_at_question = prover.implies(&known, &Cond::at_most(&level, &last));
        let span = &self.axes[0].last - &self.axes[0].first;
        if let Some(reach) = fill.table.reach.as_ref().filter(|it| {
            self.is_whole && ends_at_question && proof::is_safe(&self.symbols, &it.levels)
        }) {
            let levels = self
                .symbols
                .formula(Formula::Max(reach.levels.clone(), Affine::default()));
            self.rows = Some(self.at_most(levels, &span) + 1);
        }

        let Axis {
            ends,
            first,
            is_reversed,
            is_signed,
            ..
        } = &self.axes[0];
        let starts = ends
            .iter()
            .filter(|row| row.factor(Sym(0)) > 0)
            .map(|row| row.without(Sym(0)).as_constant());
        if let ([_], Some(0), false) = (
            &self.axes[..],
            first.as_constant(),
            *is_reversed || *is_signed,
        ) && let Some(starts) = starts.collect::<Option<Vec<i128>>>()
            && self.is_whole
            && self.is_in_ranges
            && !model.goal.scores()
        {
            let start = starts.into_iter().map(|it| -it).max().unwrap_or(0);
            let most = largest_take(&fill.geometry.reading, &mut self.symbols, start);
            let most = most.filter(|most| proof::is_safe(&self.symbols, most));
            self.largest_take = most.map(|most| self.at_most(most, &span));
        }
        Some(self)
    }

    /// `value` without the choices that the assumptions decide, and no greater than `most` unless it is a number.
    fn at_most(&mut self, value: Affine, most: &Affine) -> Affine {
        match self.decided(&value) {
            value if value.as_constant().is_some() => value,
            value => self.symbols.formula(Formula::Min(value, most.clone())),
        }
    }

    /// `value` with each minimum or maximum as its operand, where the assumptions say which.
    fn decided(&self, value: &Affine) -> Affine {
        let (fuel, given) = (Fuel::new(), self.given());
        let prover = Prover::new(&self.symbols, &fuel, Types::Signs);
        value
            .terms
            .iter()
            .fold(Affine::constant(value.constant), |sum, &(sym, factor)| {
                let (own, operands) = (
                    Affine::of(sym),
                    self.symbols.formula_of(sym).and_then(Formula::cases),
                );
                let is_it = |it: &&Affine| prover.implies(&given, &Cond::equal(&own, it));
                let operand = operands
                    .into_iter()
                    .flat_map(|(_, a, b)| [a, b])
                    .find(is_it);
                sum.plus(factor, &operand.map_or(own.clone(), |it| self.decided(it)))
            })
    }

    fn settle_barriers(&mut self) {
        self.inside = self.inside.iter().map(|row| self.decided(row)).collect();
    }
}

/// Whether `side` fixes one variable in a way that neither its type nor a declared range does.
fn is_wall(fill: &Fill, side: &Side) -> bool {
    let (reading, fuel) = (&fill.geometry.reading, Fuel::new());
    let is_declared = |cond: Cond| {
        Prover::new(&reading.symbols, &fuel, Types::Signs).implies(&reading.ranges, &cond)
    };
    size(&side.bound.form) == 1
        && !side.is_pinned
        && side
            .bound
            .condition(&reading.symbols)
            .is_some_and(|it| !is_declared(it))
}

/// Whether `side` goes through the question, and bounds a sum of variables that no loop counts.
fn is_slant(fill: &Fill, Side { bound, .. }: &Side) -> bool {
    !bound.fixed && size(&bound.form) > 1 && fill.table.order.is_slanted(&bound.form)
}
