//! Turning the events of a trace into the items that a loop is cut by.

use super::cut::{Cutter, Item, Partial};
use super::piece::Op;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::symbols::{Def, Formula};
use crate::analyze::trace::{Event, Loop, To, Trace, knowledge, unwrapped};
use crate::check::mentions::{bound_by, mentions};
use crate::show::show;

impl Cutter<'_> {
    pub(super) fn trace(&mut self, ranges: &[Cond], trace: &Trace) -> Result<(), String> {
        let [(_, found)] = trace.loops()[..] else {
            return Err(
                "it has several loops; a move for each value of the outer one would do".to_owned(),
            );
        };
        self.variable = found.sym;
        self.nameable(trace)?;

        let mut items = Vec::new();
        let mut last = Vec::new();
        let unwrapped = unwrapped(trace.before_move());

        for (at, event) in trace.events.iter().enumerate().skip(trace.move_start) {
            match event {
                Event::Loop(found) => {
                    items.push(Item::Guard(found.bounds.clone()));
                    items.extend(
                        self.reach(found, &trace.events[at + 1..])
                            .into_iter()
                            .map(Item::Op),
                    );
                }
                Event::Eval(sym, cond) => items.push(Item::Eval(*sym, cond.clone())),
                Event::Modulus(_) => {}
                Event::Fact(cond) => items.push(Item::Fact(cond.clone())),
                Event::Guard(cond)
                | Event::While {
                    cond,
                    monotone: true,
                } => items.push(Item::Guard(cond.clone())),
                Event::While { .. } => {
                    return Err(
                        "its `while` is not a linear bound on the loop, as `k <= n` is".to_owned(),
                    );
                }
                // As in a clamped loop, the top of a 64-bit type does not matter to a move that
                // cannot exist.
                Event::Limit {
                    cond, wide: true, ..
                } if self.changes(cond) => last.push(Item::Check(cond.clone())),
                Event::Require(cond) | Event::Limit { cond, .. } => {
                    items.push(Item::Check(cond.clone()))
                }
                Event::Bind {
                    binding,
                    read: false,
                    ..
                } => return Err(unread(&show(&binding.value))),
                Event::Bind { .. } | Event::Fits { .. } => {}
            }
        }

        let items = items.into_iter().chain(last).rev().collect();
        let known = [ranges, &knowledge(trace.before_move(), false)].concat();

        // What is known rests on the casts before the move, so it cannot stand in for their test.
        let ops = if unwrapped == Cond::TRUE {
            Vec::new()
        } else {
            vec![Op::Check(unwrapped)]
        };
        self.cut(Partial {
            items,
            known,
            ops,
            at_target: Vec::new(),
            counts: Cond::TRUE,
            to: trace.to.clone(),
            gain: trace.gain.clone(),
        })
    }

    /// Refuses code that cannot run once, ahead of the move's own names.
    fn nameable(&self, trace: &Trace) -> Result<(), String> {
        let inner = bound_by(&self.rule.qualifiers);
        let mut computed = vec![self.variable];
        let mut values = trace.to.positions().concat();
        values.extend(unwrapped(trace.before_move()).rows().into_iter().cloned());

        for event in trace.move_events() {
            values.extend(
                event
                    .knowledge(true)
                    .into_iter()
                    .flat_map(Cond::rows)
                    .cloned(),
            );

            let Event::Eval(sym, path) = event else {
                continue;
            };
            let movable = match &self.symbols[*sym].def {
                Def::Code { expr, .. } => !mentions(expr).iter().any(|name| inner.contains(name)),
                _ => false,
            };
            if !movable || trace.shadows || self.varies(&Affine::of(*sym)) || self.changes(path) {
                return Err(unread(&self.symbols[*sym].text));
            }

            values.extend(path.rows().into_iter().cloned());
            computed.push(*sym);
        }

        if let To::End(value) = &trace.to {
            values.extend(value.iter().cloned());
        }

        let foreign = |sym: Sym| match &self.symbols[sym].def {
            _ if computed.contains(&sym) => false,
            Def::State(_) | Def::Formula(_) => false,
            Def::Code { calls, .. } => {
                trace.shadows || (*calls && self.symbols[sym].alias.is_none())
            }
            Def::Name(_) => trace.shadows || self.varies(&Affine::of(sym)),
            Def::Extreme(..) | Def::Hidden => true,
        };

        let mut syms = values.iter().chain(&trace.gain).flat_map(Affine::syms);
        let found = syms.find(|&sym| self.symbols.uses(sym, &foreign));
        found.map_or(Ok(()), |sym| {
            Err(unread(
                &self.symbols.culprit(&Affine::of(sym)).unwrap_or_default(),
            ))
        })
    }

    /// How far the loop runs: a `while` right after it lets it take one value too many, and no
    /// more.
    fn reach(&mut self, found: &Loop, after: &[Event]) -> Vec<Op> {
        let mut ops = Vec::new();
        let next = after.iter().find(|event| {
            matches!(
                event,
                Event::Guard(_) | Event::While { .. } | Event::Eval(..)
            )
        });
        if let Some(Event::While {
            cond,
            monotone: true,
        }) = next
        {
            for row in cond
                .rows()
                .into_iter()
                .filter(|row| row.factor(found.sym) != 0)
            {
                let (bound, above) = self.bound(row);
                let start = Affine::of(self.ends[usize::from(!above)]);
                let formula = if above {
                    Formula::Max(start, bound + 1)
                } else {
                    Formula::Min(start, bound + -1)
                };
                ops.push(Op::Cut(self.symbols.formula(formula), above));
            }
        }

        if found.open {
            ops.push(Op::Check(Cond::holds(
                -&Affine::of(self.ends[1]) + self.symbols.largest(found.sym),
            )));
        }
        ops
    }
}

fn unread(text: &str) -> String {
    format!(
        "`{text}` is not arithmetic on the state and the inputs; compute it in a `let` outside \
         the move, or into a `Vec` above `state`"
    )
}
