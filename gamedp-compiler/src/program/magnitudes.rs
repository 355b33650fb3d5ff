//! Bounds on all that the passes compute, from the extremes of the inputs and of the table.
//!
//! They are checked once, and then the passes need no test for overflow. For `gain: xs[i] * k + 1`, where `k`
//! is at most a coordinate, the bound is `largest(xs) * far + 1`.

use super::passes::{Passes, Source, Way};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::order::Basis;
use crate::analyze::steps::size;
use crate::analyze::symbols::{Access, Formula, Place, Symbols};
use crate::check::model::Model;
use crate::check::types::{Int, Layout};
use std::collections::BTreeMap;

/// The most cells of a run. The runtime keeps to it, and a test of `gamedp-cli` compares the two.
pub const LONGEST_RUN: i128 = 1 << 12;
/// The same for the moves of a window.
pub const WIDEST_WINDOW: i128 = 1 << 26;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Product(Size, Size),
    /// The largest value of the formula with this index in [`Magnitudes::scanned`], at any index.
    Scanned(usize),
    /// The absolute value of this symbol, which the inputs decide.
    Parameter(Sym),
    /// That of the largest coordinate.
    Far,
    One,
}

/// A sum of multiples of quantities, none of which is negative.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(pub BTreeMap<Quantity, i128>);

impl Size {
    fn of(quantity: Quantity, factor: i128) -> Self {
        Self(
            [(quantity, factor)]
                .into_iter()
                .filter(|_| factor != 0)
                .collect(),
        )
    }

    fn plus(mut self, factor: i128, other: Self) -> Self {
        for (quantity, times) in other.0 {
            let sum = self.0.entry(quantity).or_default();
            *sum = sum.saturating_add(times.saturating_mul(factor));
        }
        self
    }

    /// Raises it to cover `other` too.
    fn cover(&mut self, other: Self) {
        for (quantity, factor) in other.0 {
            let known = self.0.entry(quantity).or_default();
            *known = factor.max(*known);
        }
    }
}

#[derive(Default)]
pub struct Magnitudes {
    /// The items, lengths and running totals whose inputs have to be read through.
    pub scanned: Vec<Formula>,
    /// The gains that go into a cell untested.
    pub gains: Size,
    /// All that is computed in 64 bits.
    pub all: Size,
}

struct Bounder<'a> {
    model: &'a Model,
    symbols: &'a Symbols,
    /// The bounds of the state variables, and of the loops of the current way.
    known: BTreeMap<Sym, Size>,
    found: Magnitudes,
}

/// `None` if the passes have a formula that cannot be computed in 64 bits.
pub fn magnitudes(
    model: &Model,
    symbols: &Symbols,
    order: &Basis,
    passes: &Passes,
) -> Option<Magnitudes> {
    let ways = passes.ways();
    let has_window = ways
        .iter()
        .any(|it| matches!(it.0.source, Source::Window { .. }));
    let far = Size::of(Quantity::Far, 1).plus(
        1,
        Size::of(Quantity::One, WIDEST_WINDOW * i128::from(has_window)),
    );
    let variables = order
        .inverse
        .iter()
        .map(|form| Size::default().plus(size(form), far.clone()));
    let mut bounder = Bounder {
        model,
        symbols,
        known: (0..).map(Sym).zip(variables).collect(),
        found: Magnitudes::default(),
    };

    for (way, is_scanned) in ways {
        bounder.loops(passes, way)?;
        let points = match &way.source {
            Source::Cells { parts, .. } => {
                parts.iter().flat_map(|part| order.point(part)).collect()
            }
            _ => Vec::new(),
        };
        for value in way
            .formulas()
            .into_iter()
            .chain(&points)
            .chain(&way.bounded)
        {
            bounder.size(value, false)?;
        }
        for gain in way.gain.iter().filter(|_| !is_scanned) {
            let size = bounder.size(gain, true)?;
            bounder.found.gains.cover(size);
        }
    }
    Some(bounder.found)
}

impl Bounder<'_> {
    /// Bounds the variable of each loop of `way` by one of its ends on each side.
    fn loops(&mut self, passes: &Passes, way: &Way) -> Option<()> {
        let slopes = passes.slopes(self.symbols, way);
        for (at, turns) in way.loops() {
            let mut ends: Vec<Affine> = turns.extremes.iter().copied().map(Affine::of).collect();
            for sign in [1, -1].into_iter().filter(|_| turns.extremes.is_empty()) {
                let rows = way.ends(at, self.symbols, &slopes).into_iter();
                let rows = rows.filter(|row| row.factor(turns.sym).signum() == sign);
                // An input that only limits the loop may well be vast.
                let vastness = |row: &&Affine| {
                    (
                        row.constant.abs() > LONGEST_RUN,
                        row.syms().any(|it| self.symbols.is_parameter(it)),
                    )
                };
                ends.push(rows.min_by_key(vastness)?.without(turns.sym));
            }
            let mut size = Size::default();
            for end in &ends {
                size.cover(self.size(end, true)?);
            }
            // A turn has another value at each cell, also at those that it does not exist for.
            let steepest = ends
                .iter()
                .filter_map(|end| slopes.of(end))
                .map(i128::abs)
                .max()
                .unwrap_or(0);
            let drift = (steepest + 2 * turns.shift.abs()).saturating_mul(LONGEST_RUN);
            let size = size.plus(1, Size::of(Quantity::One, drift));
            self.known.insert(turns.sym, size);
        }
        Some(())
    }

    /// A bound on `value`. Unless it has to be `tight`, the type of an item may stand for the largest one.
    fn size(&mut self, value: &Affine, tight: bool) -> Option<Size> {
        (value.is_small() && value.constant.abs() < 1 << 61).then_some(())?;
        let mut size = Size::of(Quantity::One, value.constant.abs());
        for &(sym, factor) in &value.terms {
            size = size.plus(factor.abs(), self.symbol(sym, tight)?);
        }
        self.found.all.cover(size.clone());
        Some(size)
    }

    fn symbol(&mut self, sym: Sym, tight: bool) -> Option<Size> {
        if let Some(known) = self.known.get(&sym) {
            return Some(known.clone());
        }
        let (symbols, mut size) = (self.symbols, Size::default());
        let parameter = symbols
            .is_parameter(sym)
            .then(|| Size::of(Quantity::Parameter(sym), 1));
        let Some(formula) = symbols.formula_of(sym).filter(|it| it.has_machine_form()) else {
            return parameter;
        };
        match formula {
            Formula::Product(a, b) => {
                size = Size::of(
                    Quantity::Product(self.size(a, true)?, self.size(b, true)?),
                    1,
                );
            }
            Formula::Select(cond, a, b) => {
                for row in Cond::rows(cond) {
                    self.size(row, false)?;
                }
                size.cover(self.size(a, tight)?);
                size.cover(self.size(b, tight)?);
            }
            Formula::Len(_) | Formula::Load(_) | Formula::Prefix(..) => {
                for index in formula.operands() {
                    self.size(index, false)?;
                }
                size = parameter.unwrap_or_else(|| self.items(formula, tight));
            }
            // A minimum, a maximum, a quotient or a remainder is no larger than its operands.
            _ => {
                for operand in formula.operands() {
                    size.cover(self.size(operand, tight)?);
                }
            }
        }
        Some(size)
    }

    /// A bound on `formula` at any index.
    fn items(&mut self, formula: &Formula, tight: bool) -> Size {
        let bits = match formula {
            Formula::Load(place) => self.bits(place),
            _ => None,
        };
        if let Some(bits) = bits.filter(|&bits| bits <= if tight { 8 } else { 32 }) {
            return Size::of(Quantity::One, 1 << bits);
        }
        let anywhere = formula.map(&mut |_| Affine::default());
        let scanned = &mut self.found.scanned;
        let index = scanned
            .iter()
            .position(|it| *it == anywhere)
            .unwrap_or(scanned.len());
        scanned.extend((index == scanned.len()).then_some(anywhere));
        Size::of(Quantity::Scanned(index), 1)
    }

    /// The bits of the item at `place`.
    fn bits(&self, place: &Place) -> Option<u32> {
        let whole = Layout::of(&self.model.fields[place.field].ty)?;
        let item = place
            .path
            .iter()
            .try_fold(whole, |layout, access| match (layout, access) {
                (Layout::Tuple(members), Access::Member(at)) => members.get(*at).cloned(),
                (Layout::Text, Access::Bytes) => {
                    Some(Layout::Slice(Box::new(Layout::Int(Int::U8))))
                }
                (layout, _) => layout.item(),
            })?;
        match item {
            Layout::Int(int) => Some(int.bits),
            Layout::Bool => Some(0),
            Layout::Char => Some(21),
            _ => None,
        }
    }
}
