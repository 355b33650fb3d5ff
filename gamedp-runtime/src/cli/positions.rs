//! The positions that a command is about.

use super::{Context, Failure, Flags, Parser, Program, input};
use crate::goal::Goal;
use crate::rules::Rules;
use crate::views::reach::Extent;

/// The positions among which `--at` is looked for, when the state's type cannot be read. It is as
/// many as iteration covers.
const SEARCHED: Extent = Extent {
    positions: 100_000,
    moves: 1_000_000,
    sequence: false,
};

/// The positions of `--at`, or else the opening one.
pub(super) fn positions<G: Program>(
    flags: &Flags,
    context: &mut Context<'_, G>,
) -> Result<Vec<G::State>, Failure> {
    let states = match G::__parser() {
        Some(parse) => flags
            .values("at", |text| parse_sum::<G>(parse, text))?
            .concat(),
        None if flags.word("at").is_none() => Vec::new(),
        None => look_up(flags, context)?,
    };

    if states.len() > 1 && !G::Goal::NOTATION.impartial {
        let text = "--at: only a game with the goal `grundy` takes several positions";
        return Err(Failure::Usage(text.to_owned()));
    }
    if !states.is_empty() {
        return Ok(states);
    }

    match context.solver.game().__opening() {
        Some(start) => Ok(vec![start?]),
        None => Err(Failure::Usage(format!(
            "the game has no `start`, so it needs --at, with a value for `{}`",
            G::OUTLINE.names().join("`, `")
        ))),
    }
}

/// One position, or where single values add up, a list of them.
fn parse_sum<G: Rules>(parse: Parser<G::State>, text: &str) -> Result<Vec<G::State>, String> {
    let why = match parse(text) {
        Err(why) if G::Goal::NOTATION.impartial && G::OUTLINE.variables.len() == 1 => why,
        state => return state.map(|state| vec![state]),
    };

    let words = input::words(text)?;
    if words.len() <= 1 {
        return Err(why);
    }
    let places = words.iter().zip(1..);
    places
        .map(|(word, place)| parse(word).map_err(|why| format!("item {place}: {why}")))
        .collect()
}

/// For a state that cannot be parsed: the positions reached from `start` that print as `--at` says.
fn look_up<G: Program>(
    flags: &Flags,
    context: &mut Context<'_, G>,
) -> Result<Vec<G::State>, Failure> {
    let Some(start) = context.solver.game().__opening() else {
        let text = "--at: the state's type cannot be read from text; \
                    implement `FromStr` for it, or add `start`";
        return Err(Failure::Usage(text.to_owned()));
    };
    let start = start?;
    let (diagram, states) = context.ask(|question| question.diagram(&start, SEARCHED))?;

    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let find = |matches: &dyn Fn(&str) -> bool| {
        diagram
            .nodes
            .iter()
            .position(|node| matches(&node.label) || matches(&node.parts.join(",")))
    };
    flags.values("at", |text| {
        // Two positions may differ only in their spaces, so the exact text goes first.
        let exact = find(&|label| label == text);
        match exact.or_else(|| find(&|label| squeeze(label) == squeeze(text))) {
            Some(at) => Ok(states[at].clone()),
            None => Err(format!(
                "`{text}` is not among the positions that play reaches first; \
                 write it as `{}` is written",
                diagram.nodes[0].label
            )),
        }
    })
}
