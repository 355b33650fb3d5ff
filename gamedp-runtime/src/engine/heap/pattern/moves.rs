//! Finding the earliest move to a value, in a loop too long to run.

use crate::engine::heap::description::Description;
use crate::engine::heap::domain::{Polyhedron, Row, span};
use crate::engine::interface::Stretch;

/// A loop with no more values than this is run whole, which is quicker than a look at the law.
const SHORT: i128 = 64;

/// Gives the heaps in a range at which the earliest wanted move may end: the first and the last of
/// each wanted value.
pub(super) type Targets<'t> = &'t dyn Fn((i128, i128)) -> Vec<i128>;

/// The clauses of a description that have loops: each one's move, its points, and the heap that it
/// leaves.
pub(super) struct Loops(Vec<(usize, Polyhedron, Option<Row>)>);

impl Loops {
    pub(super) fn of(description: &Description) -> Self {
        let clauses = description.clauses.iter();
        let looping = clauses.filter(|clause| !clause.polyhedron.rows.is_empty());
        let kept = looping.map(|it| (it.rule, it.polyhedron.clone(), it.effect.parts().next()));
        Self(kept.collect())
    }

    pub(super) fn bytes(&self) -> usize {
        256 * self.0.len()
    }

    /// Each clause with moves at `heap`, and the values of its loops there.
    fn at(&self, heap: i128) -> impl Iterator<Item = (usize, Vec<(i128, i128)>, Option<Row>)> {
        self.0.iter().filter_map(move |(rule, polyhedron, part)| {
            let rows = polyhedron.pinned([1, 0, 0, 0, -heap]).constraints();
            let slots = (1..=2).filter(|&slot| rows.iter().any(|row| row[slot] != 0));
            let spans: Option<Vec<_>> = slots.map(|slot| span(&rows, slot)).collect();
            Some((*rule, spans?, *part))
        })
    }

    /// `heap` has at least this many moves.
    pub(super) fn count(&self, heap: i128) -> i128 {
        let single = self.at(heap).filter(|(_, spans, _)| spans.len() == 1);
        single
            .map(|(_, spans, _)| spans[0].1 - spans[0].0)
            .max()
            .unwrap_or(0)
    }

    /// The parts of the loops of `heap` that hold its first move, and its first to each of `targets`.
    pub(super) fn stretches(&self, heap: i128, targets: Targets<'_>) -> Vec<Stretch> {
        let mut stretches = Vec::new();
        for (rule, spans, part) in self.at(heap) {
            let mut add = |slot: usize, (first, last): (i128, i128)| {
                stretches.push(Stretch {
                    rule,
                    slot,
                    first,
                    last,
                });
            };
            let part = part.unwrap_or_default();
            let (first, last) = match spans[..] {
                [(first, last)] if last - first > SHORT && part[1].abs() <= 1 => (first, last),
                _ => {
                    spans
                        .iter()
                        .enumerate()
                        .for_each(|(slot, &span)| add(slot, span));
                    continue;
                }
            };

            let base = part[0] * heap + part[4];
            let ends = [first, last].map(|value| base + part[1] * value);
            let found = targets((ends[0].min(ends[1]), ends[0].max(ends[1])));
            let values = found.into_iter().map(|target| (target - base) * part[1]);
            for value in values.filter(|_| part[1] != 0).chain([first, last]) {
                add(0, (value, value));
            }
        }
        stretches
    }
}
