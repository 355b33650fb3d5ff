//! Asks each step of a game's derivation about a few positions.
//!
//! A step has Rust's own arithmetic and no limits. So it gets only small questions at which no rule fails, and it may
//! refuse one by an `assert!`, or by an overflow at the top of a type. Any other panic is a mismatch.

use crate::compare::{Compiled, Mode};
use crate::game::{Game, Inputs, TURN};
use crate::panics::caught;
use crate::reach::allow;
use crate::solve::Solution;
use crate::tally::Tally;
use std::collections::BTreeSet;

/// The largest number in a position or an amount, which keeps a table small.
const LARGEST: i128 = 150;
/// With more positions in reach, plain recursion may take too long.
const MOST_FOR_RECURSION: usize = 7;
const QUESTIONS: usize = 6;
/// A score past this is so near the end of its type that a sum in another order may pass that.
const HUGE: i128 = 1 << 60;
const REFUSALS: [&str; 4] = [
    "assertion failed",
    "attempt to add with overflow",
    "attempt to multiply with overflow",
    "attempt to shift left with overflow",
];

/// `asked` has the indices of positions in `solution`, in the order in which to try them.
pub(crate) fn compare_steps(
    (game, inputs, compiled): (&Game, &Inputs, Compiled),
    solution: &Solution,
    asked: &[usize],
    tally: &mut Tally,
    titles: &mut BTreeSet<String>,
) -> Result<(), String> {
    let is_small =
        |numbers: &[i128], largest: i128| numbers.iter().all(|number| number.abs() <= largest);
    if !is_small(&inputs.ks, LARGEST) || !is_small(&[inputs.p, inputs.q], LARGEST) {
        return Ok(());
    }
    let largest = if game.state.len() > 1 {
        LARGEST / 5
    } else {
        LARGEST
    };
    let is_fit = |&&at: &&usize| {
        solution.verdicts[at].faults == 0 && is_small(&solution.states[at], largest)
    };
    let mut asked: Vec<usize> = asked.iter().filter(is_fit).copied().collect();
    asked.truncate(8 * QUESTIONS);
    allow(None);
    let mut scores = solution
        .verdicts
        .iter()
        .flat_map(|verdict| verdict.value)
        .flatten();
    let is_extreme = !is_small(&inputs.xs, HUGE) || scores.any(|score| score.abs() > HUGE);
    let is_refusal = |panic: &str| {
        REFUSALS.iter().any(|it| panic.contains(it))
            || is_extreme && panic.ends_with("with overflow")
    };

    for index in 0.. {
        let mut step = compiled(inputs, Mode::Once(index));
        let Some(title) = step.paths().pop() else {
            break;
        };
        let is_quick = |&&at: &&usize| {
            title != "Plain recursion" || solution.reachable(at).len() <= MOST_FOR_RECURSION
        };
        for &at in asked.iter().filter(is_quick).take(QUESTIONS) {
            // A step has the turn right after the variables.
            let mut state = solution.states[at];
            state.swap(game.state.len(), TURN);
            tally.add("questions to a step", 1);
            match caught(|| step.value(state)) {
                Ok(Ok(value)) if Some(value) == solution.verdicts[at].value => {
                    titles.insert(title.clone());
                }
                Err(panic) if is_refusal(&panic) => tally.add("questions that a step refuses", 1),
                answer => {
                    let expected = solution.verdicts[at].value;
                    return Err(format!(
                        "the step `{title}` at {state:?} gives {answer:?}; the evaluator has {expected:?}"
                    ));
                }
            }
        }
    }
    Ok(())
}
