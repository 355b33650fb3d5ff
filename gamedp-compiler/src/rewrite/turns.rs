//! A loop whose turns a cell shares with the cell before it in some direction.
//!
//! In `for k in 1..=a => (a - k, b)`, the turn `k` at `a` is the turn `k + 1` at `a + 1`. From one to the
//! next, the end `k <= a` stays where it is, and the end `k >= 1` lets one more turn in.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::slopes::Slopes;
use crate::analyze::symbols::Symbols;
use crate::program::passes::{Source, Step, Way};

/// A loop with ends closer than this is not worth more than its turns.
const FEW_TURNS: i128 = 8;

/// A way, taken apart at its loops.
pub(super) struct SharedTurns {
    pub sym: Sym,
    /// The loops, with what only the turn decides of the gain. It has the guards that are the same at both cells.
    pub turn: Way,
    /// The rest, which has yet to get its source.
    pub user: Way,
    /// The guards of `turn` that differ between the cells: each one's place, its constraint and its slope.
    pub moving: Vec<(usize, Affine, i128)>,
    /// Whether the checks of a turn are the same at both cells. If not, they hold no less at the later one.
    pub are_checks_steady: bool,
}

/// The loops of `way` that go over a range of more than a few values, by their places.
pub(super) fn long_loops(way: &Way) -> Vec<usize> {
    let rows: Vec<&Affine> = way.steps.iter().filter_map(Step::row).collect();
    let is_short = |sym: Sym| {
        let ends = |sign: i128| rows.iter().filter(move |row| row.factor(sym) == sign);
        let mut spans = ends(1).flat_map(|first| ends(-1).map(move |last| *first + *last));
        spans.any(|span| span.as_constant().is_some_and(|span| span < FEW_TURNS))
    };
    let loops = way
        .loops()
        .filter(|(_, turns)| turns.extremes.is_empty() && !is_short(turns.sym));
    loops.map(|it| it.0).collect()
}

/// The loop at this place of `way`, for a step that changes the state by `direction` and the value of `place` by one.
pub(super) fn shared_turns(
    symbols: &Symbols,
    way: &Way,
    at: usize,
    direction: &[i128],
    place: &Affine,
) -> impl Iterator<Item = SharedTurns> + use<> {
    let found = [0, 1, -1]
        .into_iter()
        .filter_map(|shift| with_shift(symbols, way, (at, shift), direction, place));
    found.collect::<Vec<SharedTurns>>().into_iter()
}

/// The same where a turn's value changes by `shift`.
fn with_shift(
    symbols: &Symbols,
    way: &Way,
    (at, shift): (usize, i128),
    direction: &[i128],
    place: &Affine,
) -> Option<SharedTurns> {
    let loops: Vec<Sym> = way.loops().map(|it| it.1.sym).collect();
    let (first, sym) = (
        way.loops().next()?.0,
        way.loops().find(|it| it.0 == at)?.1.sym,
    );
    let shifts = loops
        .iter()
        .map(|&it| (it, if it == sym { shift } else { 0 }));
    let slopes = Slopes::new(symbols, direction).with(shifts);

    if let Source::Cells { parts, .. } = &way.source {
        parts
            .iter()
            .flatten()
            .all(|part| slopes.of(part) == Some(0))
            .then_some(())?;
    }
    let is_shared = |step: &&Step| matches!(step, Step::Guard(cond) if slopes.is_steady(cond));
    let mut steps: Vec<Step> = way.steps[..first]
        .iter()
        .filter(is_shared)
        .cloned()
        .collect();
    let (ends, mut moving) = (way.ends(at, symbols, &slopes), Vec::new());
    let has_loop = |it: Sym| symbols.uses(it, &|part| loops.contains(&part));
    let mut own_steps = way.steps[..first].to_vec();
    for step in &way.steps[first..] {
        match step {
            // The cell makes this check once, even if it has no turn. That can only send it to the rules as written.
            Step::Check(cond)
                if !slopes.is_steady(cond)
                    && !cond.rows().into_iter().flat_map(Affine::syms).any(has_loop) =>
            {
                own_steps.push(step.clone());
                continue;
            }
            Step::Guard(Cond::Holds(row)) if ends.contains(&row) && slopes.of(row) != Some(0) => {
                (row.factor(sym).abs() == 1).then_some(())?;
                moving.push((steps.len(), row.clone(), slopes.of(row)?));
            }
            Step::Guard(cond) => slopes.is_steady(cond).then_some(())?,
            Step::Check(cond) => cond
                .rows()
                .into_iter()
                .all(|row| slopes.of(row).is_some_and(|slope| slope >= 0))
                .then_some(())?,
            Step::Loop(_) => {}
        }
        steps.push(step.clone());
    }

    let own = |gain: &Affine| {
        let part = gain.part(has_loop);
        Some(part.plus(-slopes.of(&part)?, place))
    };
    let gain = [own(&way.gain[0])?, own(&way.gain[1])?];
    let user = Way {
        steps: own_steps,
        gain: [0, 1].map(|side| &way.gain[side] - &gain[side]),
        bounded: Vec::new(),
        ..way.clone()
    };
    let mut checks = steps
        .iter()
        .filter(|step| step.is_check())
        .filter_map(Step::cond);
    let are_checks_steady = checks.all(|cond| slopes.is_steady(cond));
    Some(SharedTurns {
        sym,
        turn: Way {
            steps,
            gain,
            ..way.clone()
        },
        user,
        moving,
        are_checks_steady,
    })
}

impl SharedTurns {
    /// The value of the loop's variable at which the constraint `end` has this much room.
    pub(super) fn turn_at(&self, end: &Affine, room: i128) -> Affine {
        &(&Affine::constant(room) - &end.without(self.sym)) * end.factor(self.sym)
    }
}
