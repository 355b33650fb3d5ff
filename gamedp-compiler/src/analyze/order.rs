//! The fill order: coordinates in which every move leads to a lexicographically earlier point.
//!
//! # Example
//!
//! A player takes a pile from either end of a row, so `(i, j)` leads to `(i + 1, j)` and to
//! `(i, j - 1)`. The form `j - i` falls on both moves, so it can be the level: the table is filled
//! by the length of the row, and the cells of one level do not depend on each other. One variable completes the [`Basis`], as in `(j - i, i)`.
//!
//! A [`lexicographic`] order needs less. The form `-i` never rises and falls on the first move,
//! which settles that move. The second leaves `i` as it is and lowers `j`, so `(-i, j)` is an order
//! too.

use super::affine::{Affine, Cond};
use super::prove::Prover;
use super::steps::{Form, Step, dot, negated, size, unit};
use super::symbols::Def;
use std::cmp::Reverse;

/// The largest sum of factors in a row of the inverse. A more skewed basis would leave most of the
/// table's box empty.
const LARGEST_INVERSE: i128 = 32;

/// Coordinates for the state that reach every integer point, and the way back.
#[derive(Clone)]
pub struct Basis {
    /// Each coordinate as a form of the state. The first is the level.
    pub forms: Vec<Form>,
    /// Each state variable as a form of the coordinates.
    pub inverse: Vec<Form>,
    /// How many of the coordinates decide the order. The rest may come in any.
    pub decisive: usize,
}

impl Basis {
    /// Whether `form` has more than one coordinate.
    pub fn is_slanted(&self, form: &[i128]) -> bool {
        self.normal(form).iter().filter(|&&it| it != 0).count() > 1
    }

    /// `forms` and enough single variables for a basis, if there is one with an integer inverse.
    pub fn complete(forms: &[Form], variables: usize) -> Option<Self> {
        // Gauss-Jordan with pivots of 1 or -1, on rows of a form followed by how it is made from
        // the coordinates.
        let mut all: Vec<Form> = Vec::new();
        let mut rows: Vec<(usize, Form)> = Vec::new();
        let extra = (0..variables).map(|index| (unit(variables, index), false));

        for (form, needed) in forms.iter().map(|form| (form.clone(), true)).chain(extra) {
            let mut row: Form = [form.clone(), unit(variables, all.len())].concat();

            let subtract = |row: &mut Form, pivot: usize, other: &Form| {
                let factor = row[pivot];
                row.iter_mut().zip(other).for_each(|(entry, other)| {
                    *entry = entry.saturating_sub(factor.saturating_mul(*other))
                });
            };
            rows.iter()
                .for_each(|(pivot, other)| subtract(&mut row, *pivot, other));

            let pivot = match (0..variables).rfind(|&index| row[index].saturating_abs() == 1) {
                Some(pivot) => pivot,
                None if needed => return None,
                None => continue,
            };
            let row = if row[pivot] < 0 { negated(&row) } else { row };
            rows.iter_mut()
                .for_each(|(_, other)| subtract(other, pivot, &row));
            rows.push((pivot, row));
            all.push(form);
        }

        rows.sort();
        let inverse: Vec<Form> = rows
            .into_iter()
            .map(|(_, row)| row[variables..].to_vec())
            .collect();
        (all.len() == variables && inverse.iter().all(|form| size(form) <= LARGEST_INVERSE))
            .then_some(Self {
                forms: all,
                inverse,
                decisive: forms.len(),
            })
    }

    /// How the state variables change with this `step` of the coordinates.
    pub fn change(&self, step: &[i128]) -> Form {
        self.inverse.iter().map(|form| dot(form, step)).collect()
    }

    /// The same from one cell of a row to the next.
    pub fn along_row(&self) -> Form {
        self.change(&unit(self.forms.len(), self.forms.len() - 1))
    }

    /// The coordinates of the position with these variables.
    pub fn point(&self, position: &[Affine]) -> Vec<Affine> {
        self.forms
            .iter()
            .map(|form| Affine::combine(form, position))
            .collect()
    }

    /// A form of the state as a form of the coordinates.
    pub fn normal(&self, form: &[i128]) -> Form {
        (0..form.len())
            .map(|c| {
                dot(
                    form,
                    &self.inverse.iter().map(|row| row[c]).collect::<Form>(),
                )
            })
            .collect()
    }
}

/// A basis in which every step falls lexicographically, or the index of a step that no candidate
/// makes fall.
///
/// With `lenient`, a step that never rises, by an amount that unread code decides, is trusted to
/// fall.
pub fn lexicographic(
    prover: Prover<'_>,
    steps: &[Step],
    candidates: &[Form],
    lenient: bool,
) -> Result<Basis, usize> {
    let variables = prover.symbols.variables;
    let mut forms: Vec<Form> = Vec::new();
    let mut left: Vec<(usize, Step)> = steps.iter().cloned().enumerate().collect();
    let is_unread = |value: &Affine| {
        value
            .syms()
            .any(|sym| matches!(prover.symbols[sym].def, Def::Code { .. }))
    };

    while let Some(&(first, _)) = left.first() {
        let fits = |form: &&Form| {
            forms.len() < variables
                && Basis::complete(&[&forms[..], &[(*form).clone()]].concat(), variables).is_some()
        };
        let never_rises = |form: &&Form| left.iter().all(|(_, step)| step.falls(prover, form, 0));
        let Some(simplest) = candidates
            .iter()
            .filter(never_rises)
            .find(fits)
            .map(|form| size(form))
        else {
            return Err(culprit(prover, &left, candidates.iter().filter(fits)).unwrap_or(first));
        };

        // Prefer a form that settles every step, then one that falls by constants and so allows a
        // rolling window.
        let rating = |form: &&Form| {
            let open = left
                .iter()
                .filter(|(_, step)| !step.falls(prover, form, 1))
                .count();
            let varying = left
                .iter()
                .any(|(_, step)| Affine::combine(form, &step.drop).as_constant().is_none());
            (open > 0, open == left.len(), varying)
        };

        let best = candidates
            .iter()
            .filter(|form| size(form) == simplest)
            .filter(never_rises)
            .filter(fits)
            .min_by_key(rating);
        let form = best.ok_or(first)?.clone();
        left.retain_mut(|(_, step)| {
            let fall = Affine::combine(&form, &step.drop);
            if step.falls(prover, &form, 1) || (lenient && is_unread(&fall)) {
                return false;
            }
            step.assume(Cond::holds(-&fall));
            true
        });
        forms.push(form);
    }
    Basis::complete(&forms, variables).ok_or(0)
}

/// The step that spoils the form which comes closest to never rising. On a tie, the earlier moves
/// set the direction.
fn culprit<'f>(
    prover: Prover<'_>,
    steps: &[(usize, Step)],
    forms: impl Iterator<Item = &'f Form>,
) -> Option<usize> {
    let rising_steps = |form: &Form| -> Vec<usize> {
        let rising = steps
            .iter()
            .filter(|(_, step)| !step.falls(prover, form, 0));
        rising.map(|(index, _)| *index).collect()
    };
    let fewest = forms
        .map(rising_steps)
        .min_by_key(|rising| (rising.len(), Reverse(rising.first().copied())))?;
    fewest.first().copied()
}
