//! A region once it is found: its loops, its assumptions, and what holds of its cells.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::steps::Form;
use crate::analyze::symbols::Symbols;

pub struct Region {
    /// Those of the fill, and more.
    pub symbols: Symbols,
    /// For each variable, its value in the question.
    pub asked: Vec<Sym>,
    /// Outermost first.
    pub axes: Vec<Axis>,
    /// What the question and the inputs have to satisfy, and the lists, by field, whose items have to be positive.
    pub assumed: Vec<Affine>,
    pub positive_lists: Vec<usize>,
    /// The lists of rows, each with the field that no row may be shorter than.
    pub rectangles: Vec<(usize, usize)>,
    /// Whether the rules can run at every cell. Otherwise only those that play reaches may be filled.
    pub is_whole: bool,
    /// Whether every cell is inside the declared ranges.
    pub is_in_ranges: bool,
    /// Whether it is whole, and all that the rewrites know of a cell holds.
    pub has_sides_of_fill: bool,
    /// How many levels are enough, if the table keeps no more.
    pub rows: Option<Affine>,
    /// For one heap with a provable period: no move takes more, and from this heap on the rules stay the same.
    pub largest_take: Option<Affine>,
    pub(super) source: Source,
    /// What the `let`s above `state` say of the lengths of the inputs.
    pub(super) lengths: Vec<Cond>,
    /// The constraints on a cell's variables.
    pub(super) inside: Vec<Affine>,
}

pub struct Axis {
    /// A variable, or a symbol for a sum of several.
    pub sym: Sym,
    pub form: Form,
    pub is_reversed: bool,
    pub is_signed: bool,
    /// The constraints that end its loop, beside what its type says.
    pub ends: Vec<Affine>,
    /// The value at the first and the last index of the table.
    pub first: Affine,
    pub last: Affine,
    /// Each variable that is no axis and is known from here on, with its value.
    pub completes: Vec<(usize, Affine)>,
}

/// All of a fill that a rewrite can change and a region rests on: its order, its sides, its symbols, and whether it rolls.
pub(super) type Source = (Vec<Form>, Vec<(Form, bool)>, Sym, bool);

impl Region {
    /// What holds of the question and the inputs.
    pub(super) fn given(&self) -> Vec<Cond> {
        let is_narrow = |sym: Sym| self.symbols.largest(sym) < i32::MAX.into();
        let types = self
            .asked
            .iter()
            .flat_map(|&sym| self.symbols.type_facts(sym, is_narrow(sym)));
        let rows = self.assumed.iter().cloned().chain(types).map(Cond::holds);
        rows.chain(self.lengths.iter().cloned()).collect()
    }

    /// What holds inside the first `depth` loops.
    pub fn known(&self, depth: usize) -> Vec<Cond> {
        let mut known = self.given();
        for axis in &self.axes[..depth] {
            known.extend(axis.ends.iter().cloned().map(Cond::holds));
            known.extend(
                axis.completes
                    .iter()
                    .map(|(index, value)| Cond::equal(&Affine::of(Sym(*index)), value)),
            );
        }
        known
    }

    /// The conditions for `position` to have a cell.
    pub fn contains(&self, position: &[Affine]) -> Vec<Cond> {
        let at = |row: &Affine| {
            let form: Form = (0..position.len())
                .map(|index| row.factor(Sym(index)))
                .collect();
            &Affine::combine(&form, position)
                + &(row.part(|sym| !self.symbols.is_state(sym)) + row.constant)
        };
        self.inside.iter().map(|row| Cond::holds(at(row))).collect()
    }

    /// What holds of the first cell of a row and of no other: one step back would pass an end.
    pub fn starts_row(&self) -> Cond {
        let axis = &self.axes[self.axes.len() - 1];
        let sign = if axis.is_reversed { -1 } else { 1 };
        let mut ends = [
            axis.ends.clone(),
            self.symbols.type_facts(axis.sym, false),
            self.symbols[axis.sym].facts.clone(),
        ]
        .concat();
        ends.retain(|row| row.factor(axis.sym) * sign > 0);
        let ends = needed(
            &self.symbols,
            &self.known(self.axes.len() - 1),
            ends,
            Types::Nothing,
        );
        Cond::any(ends.iter().map(|row| match row.factor(axis.sym).abs() {
            1 => Cond::equal(row, &Affine::default()),
            step => Cond::below(row, &Affine::constant(step)),
        }))
    }

    /// Whether the question is the lower end of the variable with this index, and whether it is the upper one.
    pub fn ends_at_question(&self, index: usize) -> [bool; 2] {
        let gap = &Affine::of(Sym(index)) - &Affine::of(self.asked[index]);
        [self.inside.contains(&gap), self.inside.contains(&-&gap)]
    }
}

/// Those of `rows` that do not follow from the others and from what is `known`.
pub fn needed(
    symbols: &Symbols,
    known: &[Cond],
    mut rows: Vec<Affine>,
    types: Types,
) -> Vec<Affine> {
    let fuel = Fuel::new();
    let prover = Prover::new(symbols, &fuel, types);
    rows.sort_by_key(|row| row.terms.len());
    for index in (0..rows.len()).rev() {
        let row = rows.remove(index);
        let others: Vec<Cond> = known
            .iter()
            .cloned()
            .chain(rows.iter().cloned().map(Cond::holds))
            .collect();
        if !prover.implies(&others, &Cond::holds(row.clone())) {
            rows.insert(index, row);
        }
    }
    rows
}
