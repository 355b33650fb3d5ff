//! The normal form of a one-heap game: what a move takes and what it leaves, however the rules
//! spell it.
//!
//! Heaps are counted from the least one that a move can leave, so they index a table.

use super::choice::{Choice, Slope};
use super::description::{Clause, Description, Effect};
use super::domain::{BEYOND, Linear, OUT, Polyhedron, constrain, eliminate, extremes, negated};
use crate::base::limits::push;

/// An interval of takes up to this long is listed. A longer one slides, which costs a few reads per
/// heap whatever its length.
const LISTED: i128 = 32;
/// The most amounts that one splitting loop may take, since each becomes a rule that every heap
/// runs.
const MOST_TAKES: i128 = 1 << 12;
/// The end of a rule that holds up to the greatest position.
pub(super) const ALWAYS: u64 = u64::MAX;

/// A rule for the heaps `first..=last`.
#[derive(Clone)]
pub(super) struct During<T> {
    pub first: u64,
    pub last: u64,
    pub rule: T,
}

/// What is known of a heap without reading others. A value is 0, 1 or 2 for a loss, a draw or a
/// win.
#[derive(Clone, Copy)]
pub(super) enum Fixed {
    Over(u8),
    Stuck(u8),
    End(u8),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Take {
    pub amount: u64,
    pub again: bool,
}

#[derive(Default)]
pub struct Form {
    /// The user's heap that is 0 here.
    pub(crate) origin: i128,
    /// The greatest position.
    pub(crate) last: i128,
    /// Below this heap no rule fails, and every move leaves smaller heaps.
    pub(super) ceiling: i128,
    pub(super) fixed: Vec<During<Fixed>>,
    /// By rising amount.
    pub(super) takes: Vec<During<Take>>,
    pub(super) spans: Vec<During<Choice>>,
    /// By rising take.
    pub(super) cuts: Vec<During<Choice>>,
    /// Where each entry of `moves` has moves, in terms of its own loops, and the first heap that they leave.
    // Only with stretches.
    pub(crate) loops: Vec<(usize, Polyhedron, Linear)>,
}

/// The rules for a run of heaps that ends before `end`.
#[derive(Default)]
pub(super) struct Phase {
    pub end: u64,
    pub over: Option<u8>,
    pub stuck: u8,
    /// The best move that ends the game.
    pub ends: Option<u8>,
    /// Rising. One that is larger than the heap is no move.
    pub takes: Vec<usize>,
    pub agains: Vec<usize>,
    /// Each with its index in [`Form::spans`].
    pub spans: Vec<(usize, Choice)>,
    pub cuts: Vec<Choice>,
}

impl Form {
    /// `None` if a move fits none of the kinds. With `natural`, the heaps include 0 if that is a
    /// position.
    pub(super) fn new(description: Description, natural: bool) -> Option<Self> {
        let parts = description.clauses.iter().flat_map(|clause| {
            clause
                .effect
                .parts()
                .filter_map(move |part| clause.polyhedron.range_of(part))
        });
        let least = parts
            .map(|(least, _)| least)
            .chain(natural.then_some(0))
            .min()?;
        let origin = least.max(description.positions.0);
        let faults = description.faults.iter().filter(|heaps| heaps.1 >= origin);
        let ceiling = faults.map(|heaps| heaps.0 - origin).min().unwrap_or(BEYOND);
        let mut form = Self {
            origin,
            last: description.positions.1 - origin,
            ceiling,
            ..Self::default()
        };

        for clause in description.clauses {
            form.add(clause)?;
        }
        form.takes.sort_unstable_by_key(|take| take.rule);
        // Only with splits.
        form.cuts.sort_by_key(|cut| cut.rule.take);
        Some(form)
    }

    // Library only.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.fixed[..])
            + 2 * size_of_val(&self.takes[..])
            + 256 * (self.spans.len() + self.cuts.len() + self.loops.len())
    }

    fn add(
        &mut self,
        Clause {
            rule,
            mut polyhedron,
            effect,
        }: Clause,
    ) -> Option<()> {
        let origin = self.origin;
        let shifted = |mut row: Linear| {
            row[4] += row[0] * origin;
            row
        };

        polyhedron.first = (polyhedron.first - origin).max(0);
        polyhedron.last -= origin;
        polyhedron
            .rows
            .iter_mut()
            .for_each(|row| *row = shifted(*row));
        let mut parts = effect
            .parts()
            .map(shifted)
            .map(|part| raised(part, -origin));
        let parts = (parts.next(), parts.next());

        for part in parts.0.into_iter().chain(parts.1) {
            for wrong in [
                raised(negated(part), -1),
                [part[0] - 1, part[1], part[2], 0, part[4]],
            ] {
                let mut polyhedron = polyhedron.clone();
                polyhedron.add(wrong);
                self.ceiling = self
                    .ceiling
                    .min(polyhedron.heaps().map_or(self.ceiling, |(first, _)| first));
            }
        }

        let code = |value: i128| (value.signum() + 1) as u8;
        match (effect, parts) {
            (Effect::Over(value), _) => self.fix(&polyhedron, Fixed::Over(code(value))),
            (Effect::Stuck(value), _) => self.fix(&polyhedron, Fixed::Stuck(code(value))),
            (Effect::End(value), _) => self.fix(&polyhedron, Fixed::End(code(value))),
            (Effect::Varies(..), _) => None,
            // Only with splits. Otherwise `(_, (_, Some(_))) => None,`
            (_, (Some(left), Some(right))) => self.split(&polyhedron, left, right),
            (_, (part, _)) => self.leave(&polyhedron, part?, matches!(effect, Effect::Again(_))),
        }?;
        // Only with stretches.
        if !polyhedron.rows.is_empty() {
            push(
                &mut self.loops,
                (rule, polyhedron, parts.0.unwrap_or_default()),
            )
            .ok()?;
        }
        Some(())
    }

    fn during<T>(&self, heaps: Option<(i128, i128)>, rule: T) -> Option<During<T>> {
        let (first, last) = heaps.filter(|&(first, last)| first.max(0) <= last.min(self.last))?;
        Some(During {
            first: first.max(0) as u64,
            last: if last >= self.last {
                ALWAYS
            } else {
                last as u64
            },
            rule,
        })
    }

    fn fix(&mut self, polyhedron: &Polyhedron, rule: Fixed) -> Option<()> {
        let fixed = self.during(exact_heaps(polyhedron)?, rule);
        add_rule(&mut self.fixed, fixed)
    }

    fn leave(&mut self, polyhedron: &Polyhedron, part: Linear, again: bool) -> Option<()> {
        let taken = [1 - part[0], -part[1], -part[2], 0, -part[4]];
        let Some((least, most)) = polyhedron.range_of(taken) else {
            return Some(());
        };

        if most - least >= LISTED {
            // Only with spans. Otherwise `return None;`
            let span = self.choice(polyhedron, part, 1, again)?;
            // Only with spans.
            return add_rule(&mut self.spans, span);
        }

        for amount in least.max(1)..=most {
            let heaps = exact_heaps(&polyhedron.pinned(raised(taken, -amount)))?;
            let heaps = heaps.map(|(first, last)| (first.max(amount), last));
            let mut take = self.during(
                heaps,
                Take {
                    amount: amount as u64,
                    again,
                },
            );
            // A take that starts as soon as it fits needs no phase of its own.
            if let Some(take) = take
                .as_mut()
                .filter(|take| !again && take.first == take.rule.amount)
            {
                take.first = 0;
            }
            add_rule(&mut self.takes, take)?;
        }
        Some(())
    }

    fn split(&mut self, polyhedron: &Polyhedron, left: Linear, right: Linear) -> Option<()> {
        let taken: Linear = std::array::from_fn(|c| i128::from(c == 0) - left[c] - right[c]);
        let Some((least, most)) = polyhedron.range_of(taken) else {
            return Some(());
        };
        if least < 0 || most - least >= MOST_TAKES || self.cuts.len() >= 16 * MOST_TAKES as usize {
            return None;
        }
        for take in least..=most {
            let cut = self.choice(&polyhedron.pinned(raised(taken, -take)), left, take, false)?;
            add_rule(&mut self.cuts, cut)?;
        }
        Some(())
    }

    /// The values of `part`, which is at most the heap less `take`. The inner `None` is for a
    /// polyhedron with no moves.
    fn choice(
        &self,
        polyhedron: &Polyhedron,
        mut part: Linear,
        take: i128,
        again: bool,
    ) -> Option<Option<During<Choice>>> {
        part[OUT] = -1;
        let mut rows = shadow(&polyhedron.pinned(part))?;
        // The top of a type or a range would look like a change of rules that lies ahead.
        let corners = [(0, 0), (self.last, 0), (self.last, self.last)];
        rows.retain(|row| {
            corners
                .iter()
                .any(|&(heap, left)| row[0] * heap + row[OUT] * left + row[4] < 0)
        });
        constrain(&mut rows, [0, 0, 0, 1, 0]);
        constrain(&mut rows, [1, 0, 0, -1, -take]);
        let edges = |sign: i128| {
            let edge = |row: &Linear| {
                let divisor = row[OUT].abs();
                let offset = if sign > 0 {
                    divisor - 1 - row[4]
                } else {
                    row[4]
                };
                let offset = offset.clamp(-1 << 62, 1 << 62) as i64;
                Slope {
                    slope: (-sign * row[0]) as i64,
                    offset,
                    divisor: divisor as i64,
                }
            };

            rows.iter()
                .filter(|row| row[OUT].signum() == sign)
                .map(edge)
                .collect()
        };

        Some(self.during(
            extremes(&rows, 0),
            Choice {
                lows: edges(1),
                highs: edges(-1),
                take: take as u64,
                again,
            },
        ))
    }

    /// The rules at `heap`.
    pub(super) fn phase(&self, heap: u64) -> Phase {
        fn active<'r, T>(rules: &'r [During<T>], heap: u64, end: &mut u64) -> Vec<(usize, &'r T)> {
            let mut found = Vec::with_capacity(rules.len());
            for (index, during) in rules.iter().enumerate() {
                if during.first > heap {
                    *end = during.first.min(*end);
                } else if during.last >= heap {
                    *end = during.last.saturating_add(1).min(*end);
                    found.push((index, &during.rule));
                }
            }

            found
        }
        let mut phase = Phase {
            end: ALWAYS,
            ..Phase::default()
        };

        for (_, &fixed) in active(&self.fixed, heap, &mut phase.end) {
            match fixed {
                Fixed::Over(value) => phase.over = Some(value),
                Fixed::Stuck(value) => phase.stuck = value,
                Fixed::End(value) => phase.ends = phase.ends.max(Some(value)),
            }
        }

        for (_, take) in active(&self.takes, heap, &mut phase.end) {
            // A take past `usize` is larger than any heap of a table.
            let amount = usize::try_from(take.amount).unwrap_or(usize::MAX);
            if take.again {
                &mut phase.agains
            } else {
                &mut phase.takes
            }
            .push(amount);
        }

        phase.takes.dedup();
        // Only with spans.
        phase.spans = active(&self.spans, heap, &mut phase.end)
            .into_iter()
            .map(|(index, span)| (index, span.clone()))
            .collect();
        // Only with splits.
        phase.cuts = active(&self.cuts, heap, &mut phase.end)
            .into_iter()
            .map(|(_, cut)| cut.clone())
            .collect();
        phase
    }

    /// The parity that all splitting takes share, if they do.
    pub(super) fn parity(&self) -> Option<usize> {
        let parity = self.cuts.last()?.rule.take % 2;
        let lasting = self.cuts.iter().filter(|cut| cut.last == ALWAYS);
        let parity = lasting
            .clone()
            .next()
            .map_or(parity, |cut| cut.rule.take % 2);
        lasting
            .into_iter()
            .all(|cut| cut.rule.take % 2 == parity)
            .then_some(parity as usize)
    }
}

/// Adds `rule` if there is one. `None` where the system refuses memory.
fn add_rule<T>(rules: &mut Vec<T>, rule: Option<T>) -> Option<()> {
    rule.map_or(Some(()), |rule| push(rules, rule).ok())
}

fn raised(mut row: Linear, constant: i128) -> Linear {
    row[4] += constant;
    row
}

/// The first and last heap of a polyhedron, if they can be said exactly. The inner `None` is for an
/// empty polyhedron.
fn exact_heaps(polyhedron: &Polyhedron) -> Option<Option<(i128, i128)>> {
    // Only with loops.
    if !polyhedron.rows.is_empty() {
        return Some(extremes(&shadow(polyhedron)?, 0));
    }
    Some(polyhedron.heaps())
}

/// The polyhedron without its loops' variables, if that can be said exactly.
fn shadow(polyhedron: &Polyhedron) -> Option<Vec<Linear>> {
    [[1, 2], [2, 1]].iter().find_map(|order| {
        order
            .iter()
            .try_fold(polyhedron.constraints(), |rows, &variable| {
                let (rows, exact) = eliminate(&rows, variable);
                exact.then_some(rows)
            })
    })
}
