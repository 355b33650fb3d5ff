//! Keeping small variables, such as the turn, out of the innermost loop.
//!
//! One that the order does not need goes in front of the wide variables that it does not need either.
//! Any that still end the order become planes of the row before them.

use super::{Cell, Context, Table};
use crate::analyze::order::Basis;
use crate::analyze::polytope::{HalfSpace, unbounded};
use crate::analyze::steps::{Form, negated, size};
use std::ops::RangeInclusive;

/// A variable with at most this many values would make rows too short for vector code, and adds only
/// a constant factor to the cost.
const SMALL: i128 = 16;
/// The most planes of a row, so that a block of it stays in the cache.
const MOST_PLANES: usize = 32;

pub(super) fn arrange(table: &mut Table, context: &mut Context<'_>) {
    if !matches!(table.cell, Cell::Checked) {
        return;
    }
    let mut forms = table.order.forms.clone();
    forms[table.order.decisive..].sort_by_key(|form| !table.is_small(form));
    let Some(order) = Basis::complete(&forms, forms.len()) else {
        return;
    };
    table.order = order;

    for form in forms[1..].iter().rev() {
        let Some(values) = table.values(form) else {
            break;
        };
        let count = table.plane_count() * values.clone().count();
        let Some(half_spaces) =
            with_own_sides(table, context, form).filter(|_| count <= MOST_PLANES)
        else {
            break;
        };
        table.half_spaces = half_spaces;
        table.planes.insert(0, values);
    }
}

/// The sides of the table, if the coordinate `form` can have two fixed ones and be in no other.
fn with_own_sides(table: &Table, context: &Context<'_>, form: &Form) -> Option<Vec<HalfSpace>> {
    let coordinate = table.order.forms.iter().position(|it| it == form)?;
    let values = table.values(form)?;
    let mut sides = Vec::new();
    for side in &table.half_spaces {
        let normal = table.order.normal(&side.form);
        let is_fixed_elsewhere = table
            .half_spaces
            .iter()
            .any(|it| it.fixed && it.form == side.form);
        match &side.limit {
            _ if normal[coordinate] == 0 => sides.push(side.clone()),
            Some(limit) if size(&normal) == 1 && side.fixed => {
                limit.as_constant()?;
                sides.push(side.clone());
            }
            _ if side.fixed => return None,
            // A question past this side is answered from its moves, which have to lead back.
            Some(limit) if size(&normal) == 1 && !is_fixed_elsewhere => {
                let is_flag = values.clone().count() == 2;
                (is_flag || context.geometry.lands_within(&side.form, limit)).then_some(())?;
                sides.push(HalfSpace {
                    fixed: true,
                    ..side.clone()
                });
            }
            _ => {}
        }
    }
    unbounded(&sides, &table.order).is_none().then_some(sides)
}

impl Table {
    /// The values of `form`, if they lie between two constants that are close.
    fn values(&self, form: &[i128]) -> Option<RangeInclusive<i128>> {
        let limit = |form: &[i128]| {
            let sides = self.half_spaces.iter().filter(|side| side.form == form);
            let limits =
                sides.filter_map(|side| Some((!side.fixed, side.limit.as_ref()?.as_constant()?)));
            limits.min().map(|(_, limit)| limit)
        };
        let first = -limit(&negated(form))?;
        let last = limit(form)?;
        let is_small = (0..SMALL).contains(&(last - first)) && first.abs() < 1 << 32;
        is_small.then_some(first..=last)
    }

    pub(super) fn is_small(&self, form: &[i128]) -> bool {
        self.values(form).is_some()
    }

    pub fn plane_count(&self) -> usize {
        self.planes
            .iter()
            .map(|values| values.clone().count())
            .product()
    }

    /// The coordinate along which a row runs.
    pub fn row(&self) -> usize {
        self.order.forms.len() - 1 - self.planes.len()
    }
}
