//! Finishing a trace, once every type is known.

use crate::analyze::affine::Cond;
use crate::analyze::symbols::Symbols;
use crate::analyze::trace::{Event, Trace};

/// Turns each `Fits` into what it means, now that the types are known.
pub(super) fn resolve(trace: &mut Trace, symbols: &Symbols) {
    for event in std::mem::take(&mut trace.events) {
        let Event::Fits {
            path,
            value,
            ty,
            wraps,
        } = event
        else {
            trace.events.push(event);
            continue;
        };

        let int = symbols.settled(ty);
        // Every integer type holds these.
        let (min, max) = int.map_or((0, 127), |int| (int.min(), int.max()));
        let wide = !wraps && int.is_some_and(|int| int.bits == 64);
        let [low, high] = [value.clone() + -min, -&value + max]
            .map(|row| Cond::any([path.not(), Cond::holds(row)]));
        let low = if !wraps && int.is_some_and(|int| !int.signed) {
            Event::Require(low)
        } else {
            Event::Limit {
                cond: low,
                wide,
                wraps,
            }
        };

        let events = [
            low,
            Event::Limit {
                cond: high,
                wide,
                wraps,
            },
        ];
        trace.events.extend(
            events
                .into_iter()
                .filter(|event| event.obligation() != Some(&Cond::TRUE)),
        );
    }
}
