//! The theorems for a game that is one heap and no more, under the goals `outcome` and `grundy`.

use super::all_but::AllBut;
use super::heaps::Heaps;
use super::interval::Interval;
use super::law::Law;
use super::moves::Loops;
use super::rows::{Repeat, Rows, Solve};
use super::theorem::{Check, Effort, Finding, Proof, Regular, Theorem, check_faults, describe};
use crate::base::limits::{Meter, with_capacity};
use crate::engine::heap::description::most_turns;
use crate::engine::heap::form::Form;
use crate::engine::heap::proof::Hypotheses;
use crate::engine::heap::sequence::Sequence;
use crate::engine::heap::table::{Aim, HeapTable};
use crate::engine::interface::NoPattern;
use crate::goal::{Goal, Value};
use std::cell::RefCell;
use std::marker::PhantomData;

/// The theorems for an impartial game whose table is an `S`.
pub struct Impartial<S>(PhantomData<S>);

impl<G: Regular, S: Sequence<Value = G::Payoff>> Theorem<G> for Impartial<S> {
    fn prove(
        game: &G,
        heaps: &mut Heaps<G>,
        effort: Effort,
        meter: &mut Meter<'_>,
        _: Solve<'_, G>,
    ) -> Result<Finding<Proof>, NoPattern> {
        let state = heaps.state(heaps.first, 0);
        let description = match describe(game, &state, &mut most_turns(meter)) {
            Err(NoPattern::Unsupported(_)) if G::SHARED => return Ok(Finding::Plain),
            description => description?,
        };
        let loops = Loops::of(&description);
        let form = Form::new(description, true)
            .ok_or_else(|| NoPattern::because("its takes are not a list of intervals"))?;

        let ceiling = form.ceiling + form.origin;
        match check_faults(heaps, ceiling) {
            // That engine tells a real fault from a suspected one.
            Err(_) if G::SHARED => return Ok(Finding::Plain),
            checked => checked?,
        }

        let interval = Interval::of(&form, G::Goal::NOTATION.impartial);
        let found = match interval.filter(|_| form.origin == heaps.first) {
            Some(interval) => {
                let pace = (interval.reach(), heaps.first + interval.reach());
                Some((Law::Interval(interval), 0, Some(pace)))
            }
            None if G::SHARED && Hypotheses::of(&form).is_ok() => return Ok(Finding::Plain),
            None => Self::all_but(heaps, form, effort, meter)?,
        };
        let Some((law, needs, pace)) = found else {
            return Ok(Finding::Unproven);
        };
        Ok(Finding::Proven(Proof {
            ceiling: if law.pattern().is_some() {
                ceiling
            } else {
                needs + 1
            },
            law,
            needs,
            pace,
            loops: Some(loops),
        }))
    }
}

/// A law, with the `needs` and the `pace` of its [`Proof`].
type Found = (Law, i128, Option<(i128, i128)>);

impl<S: Sequence<Value: Value>> Impartial<S> {
    fn all_but<G: Regular<Payoff = S::Value>>(
        heaps: &Heaps<G>,
        form: Form,
        effort: Effort,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Found>, NoPattern> {
        let origin = form.origin;
        let last = heaps.last.min(form.ceiling + origin - 1);
        let rules = AllBut::of(&form).map_err(NoPattern::because)?;
        let is_long = rules.floor.is_some();
        let check = Check {
            from: rules.from + origin,
            modulus: 1,
            width: if is_long {
                2 * rules.reach + 1
            } else {
                rules.reach.max(1)
            },
            rising: is_long && G::Goal::NOTATION.impartial,
        };

        // The description fills its own table in linear time, where the rules as written may not.
        let table = RefCell::new(HeapTable::new(form, None, S::default()));
        let filled = |heap: i128| {
            let value = table.borrow().get(heap);
            value.expect("the table has every heap up to the last row")
        };
        let mut solve = |state: &G::Position, meter: &mut Meter<'_>| {
            let heap = G::__size(state);
            let len = heap - origin + 1;
            if !table.borrow().has_room(len, meter) {
                return Err(meter.refusal(len as u128, len as u128));
            }
            table
                .borrow_mut()
                .advance(len as usize, Aim::Heap, u64::MAX, meter)?;
            Ok(filled(heap))
        };
        let carries_over = |rows: &Rows, repeat: Repeat| {
            let next = heaps.first + rows.len() as i128 - origin;
            rules.carries_over(next, repeat, &|heap| filled(heap + origin).scores().mover)
        };

        let top = effort.last(|heap| heap).min(last);
        if let Some((rows, repeat)) = check.search(heaps, top, meter, &mut solve, &carries_over)? {
            let needs = check.needs(heaps.first + repeat.start as i128, repeat.length);
            let pace = rules.is_finite().then_some((check.width, check.from));
            return Ok(Some((Law::listed(rows, repeat), needs, pace)));
        }

        // The engines below do not see the bans, and would try every take of every heap. This table
        // goes half as far again as the question, so that rising questions need few of them.
        let (Effort::For(heap), false) = (effort, G::SHARED) else {
            return Ok(None);
        };
        let bytes = |top: i128| (top - heaps.first + 1) as u128 * size_of::<i32>() as u128;
        let fits = |&top: &i128| {
            (heap..=last).contains(&top)
                && 2 * bytes(top) <= meter.room() as u128
                && table.borrow().fits(top - origin + 1, meter)
        };
        let Some(top) = [last.min(heap + heap / 2), heap].into_iter().find(fits) else {
            return Ok(None);
        };

        meter.lists += bytes(top) as usize;
        solve(&heaps.state(top, 0), meter)?;
        let mut values = with_capacity((top - heaps.first + 1) as usize)?;
        for heap in heaps.first..=top {
            let Ok(value) = i32::try_from(filled(heap).scores().mover) else {
                return Ok(None);
            };
            values.push(value);
        }
        Ok(Some((Law::Filled(values), top, None)))
    }
}
