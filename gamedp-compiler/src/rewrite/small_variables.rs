//! Keeps a variable with few values, such as the turn, from widening the table or shortening its rows.
//!
//! ```text
//! for n in .. {                          for n in .. {
//!     for m in .. {                          for turn in 0..=1 {
//!         for turn in 0..=1 {      =>            for m in .. {
//! ```
//!
//! Where moves keep such a variable small, the question need not: `last` may be `usize::MAX` before
//! the first take. The table keeps its size, and that question is answered from its moves.

use super::context::{Context, Explanation};
use crate::analyze::order::Basis;
use crate::analyze::phrase::Words;
use crate::analyze::polytope::{HalfSpace, unbounded};
use crate::analyze::steps::{Form, size};
use crate::program::{Fill, Program, Side};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Keep a small variable small",
    text: "{effect}, so it neither widens the table nor cuts its rows short.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let fill = program.fill.as_mut()?;
    let Basis {
        mut forms,
        decisive,
        ..
    } = fill.table.order.clone();
    // The coordinates after the decisive ones may come in any order.
    forms[decisive..].sort_by_key(|form| !fill.table.is_small(form));
    fill.table.order = Basis {
        decisive,
        ..Basis::complete(&forms, forms.len())?
    };

    let mut names = Vec::new();
    for form in &forms[1..] {
        if let Some(sides) = own_sides(fill, form) {
            fill.table.sides = sides;
            let words = Words {
                model: context.model,
                symbols: fill.symbols(),
            };
            names.push(words.coordinate(form));
        }
    }

    for name in names {
        let effect = format!("the table has only the few values of {name} that moves lead to");
        program.applied("small variable", effect);
    }
    Some(())
}

/// The sides of the table, if the coordinate `form` can have two fixed ones and be in no other.
fn own_sides(
    Fill {
        table, geometry, ..
    }: &Fill,
    form: &Form,
) -> Option<Vec<Side>> {
    let coordinate = table.order.forms.iter().position(|it| it == form)?;
    table.few_values(form)?;

    let mut sides = Vec::new();
    for side in &table.sides {
        let HalfSpace { form, limit, fixed } = &side.bound;
        let normal = table.order.normal(form);
        let has_fixed_twin = table
            .sides
            .iter()
            .any(|it| it.bound.fixed && it.bound.form == *form);
        match limit {
            _ if normal[coordinate] == 0 || *fixed => sides.push(side.clone()),
            Some(limit) if size(&normal) == 1 && !has_fixed_twin => {
                geometry.lands_within(form, limit).then_some(())?;
                let bound = HalfSpace {
                    fixed: true,
                    ..side.bound.clone()
                };
                sides.push(Side {
                    bound,
                    is_pinned: true,
                    is_implied: false,
                });
            }
            _ => {}
        }
    }

    let bounds: Vec<HalfSpace> = sides.iter().map(|side| side.bound.clone()).collect();
    unbounded(&bounds, &table.order).is_none().then_some(sides)
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn the_last_take_does_not_widen_the_table() {
        let rules = "state: (n, last); moves: for k in 1..=4 if k != last && k <= n => (n - k, k);";
        changes(
            "small_variables",
            rules,
            &["Side::movable(&[1, 1], None)"],
            &[],
        );
    }

    #[test]
    fn two_long_variables_stay() {
        keeps(
            "small_variables",
            "state: (a, b); moves: try (a - 1, b), try (a, b - 1);",
        );
    }
}
