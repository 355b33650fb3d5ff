//! The commands `table`, `graph` and `learn`.

use super::context::Context;
use super::{Failure, Flags, Program};
use std::io::{self, Write};

/// The commands that show what one position leads to.
pub(super) fn view<G: Program>(
    flags: &Flags,
    context: &mut Context<'_, G>,
    states: Vec<G::State>,
) -> Result<(), Failure> {
    let count = states.len();
    let size = |state: &G::State| format!("{state:?}").parse::<i128>().ok();
    let state = states
        .into_iter()
        .max_by_key(size)
        .ok_or_else(|| Failure::Usage("--at: expected a position".to_owned()))?;
    if count > 1 {
        writeln!(
            io::stderr(),
            "note: `{}` shows one position of the sum: {}",
            flags.command,
            G::OUTLINE.position(&state)
        )?;
    }

    let wants = |format: &str| flags.switch(format) || flags.word("format") == Some(format);
    let text = match &*flags.command {
        "table" if wants("csv") => context.solver.table(state)?.to_csv().trim_end().to_owned(),
        "table" if wants("json") => context.solver.table(state)?.to_json(),
        "table" => context.solver.table(state)?.to_string(),
        "graph" => context.solver.graph(state)?.to_string(),
        _ => return learn(flags, context, state),
    };
    Ok(context.say(&text)?)
}

fn learn<G: Program>(
    flags: &Flags,
    context: &mut Context<'_, G>,
    state: G::State,
) -> Result<(), Failure> {
    /// Value iteration may take a round for each position.
    const MOST_ROUNDS: usize = 200;

    let number = |text: &str| {
        text.trim()
            .parse::<f64>()
            .map_err(|_| format!("`{text}` is not a number such as 0.9"))
    };
    let discount = flags.values("discount", number)?.pop();

    let solver = &mut context.solver;
    let (title, rounds) = match flags.word("method") {
        Some("value") => (
            "Value iteration: each round applies the recurrence everywhere",
            solver.value_iteration(state.clone(), discount)?,
        ),
        _ => (
            "Policy iteration: each round improves the policy, then evaluates it",
            solver.policy_iteration(state.clone(), discount)?,
        ),
    };

    context.say(&format!("{title}. A * marks a change."))?;
    for round in rounds {
        if round.number() > MOST_ROUNDS {
            return Ok(context.say(&format!(
                "\ncut: only the first {MOST_ROUNDS} rounds are shown"
            ))?);
        }
        context.say(&format!(
            "\n{}",
            context.ink.marked(&round.to_string(), "* ")
        ))?;
    }

    let value = context.solver.value_at(state.clone())?;
    let undiscounted = if discount.is_some() {
        ", with no discount,"
    } else {
        ""
    };
    Ok(context.say(&format!(
        "\nThe solver's value{undiscounted} at {} is {value}.",
        G::OUTLINE.position(&state)
    ))?)
}
