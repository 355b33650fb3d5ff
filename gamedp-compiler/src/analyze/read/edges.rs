//! Reading the edges of the state: zero for unsigned variables, and the declared ranges.

use super::calls::Guarded;
use super::value::{last_of, within};
use super::{Entry, Reader, Unguarded};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Def, Formula};
use crate::analyze::trace::{Event, Position};
use crate::check::types::Int;
use crate::shape::{bare, word};
use syn::Expr;

impl Reader<'_> {
    /// The conditions for `position` to be inside the edges: its ranges, and with `signs` also
    /// zero.
    pub(super) fn edges(&mut self, position: &Position, signs: bool) -> Vec<Cond> {
        let fields = self
            .scope
            .iter()
            .take_while(|entry| entry.field.is_some())
            .count();
        let inner: Vec<Entry> = self.scope.drain(fields..).collect();
        let outside = self.unguarded;
        let mut edges = Vec::new();
        let first_event = self.events.len();
        self.in_range = true;

        for (index, (variable, value)) in self.model.variables.iter().zip(position).enumerate() {
            let int = variable.shape.small();
            if signs && int.is_some_and(|int| !int.signed) {
                edges.push(Cond::holds(value.clone()));
            }

            if let Some(range) = &variable.range {
                // A range is evaluated only once the variables before it are known to be inside.
                // Its code of the inputs has run for every position that is asked about.
                self.unguarded = Unguarded {
                    events: self.events.len(),
                    path: self.path.len() + 1,
                    floor: Guarded::Never,
                };
                let inside = self.under(Cond::all(edges.clone()), |this| {
                    this.in_declared_range(value, range, int)
                });
                // No one can tell the ends of such a range from its text, but they can be found by
                // trying.
                for sign in [1, -1].into_iter().filter(|_| int.is_some() && !signs) {
                    let is_end = |row: &&Affine| row.factor(Sym(index)) * sign <= 0;
                    if inside
                        .rows()
                        .into_iter()
                        .filter(is_end)
                        .any(|row| self.symbols.linear(row).is_none())
                    {
                        edges.push(Cond::holds(
                            &self.symbols.formula(Formula::Hull(index, sign)) - &(value * sign),
                        ));
                    }
                }
                edges.push(inside);
            }

            let deps = self.symbols.deps(value);
            let value = self.shaped(value.clone(), &variable.shape);
            self.scope.push(Entry {
                name: word(&variable.name),
                value,
                deps,
                field: None,
            });
        }

        // Unread code in a range names the variables of the target, which generated code has no
        // names for.
        for event in &self.events[first_event..] {
            if let Event::Eval(sym, _) = event
                && matches!(self.symbols[*sym].def, Def::Code { closed: false, .. })
            {
                self.symbols[*sym].def = Def::Hidden;
            }
        }

        self.scope.truncate(fields);
        self.scope.extend(inner);
        self.unguarded = outside;
        self.in_range = false;
        edges
    }

    /// The condition for `value`, of the type `int` if it is an integer, to be in `range`.
    fn in_declared_range(&mut self, value: &Affine, range: &Expr, int: Option<Int>) -> Cond {
        let (Expr::Range(ends), Some(int)) = (bare(range), int) else {
            let inside = self.hidden(range);
            for sym in inside.syms() {
                let deps = self.symbols.deps(value);
                self.symbols[sym].deps.extend(deps);
            }
            return Cond::holds(inside + -1);
        };

        let mut read_end = |end: &Expr| {
            if self.model.is_self_typed(end) {
                self.widened(end)
            } else {
                self.typed(end, int)
            }
        };
        let first = ends.start.as_deref().map(&mut read_end);
        let end = ends.end.as_deref().map(read_end);
        within(value, first, last_of(ends, end))
    }
}
