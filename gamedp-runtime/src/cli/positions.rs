//! The positions that a command is about.

use super::context::Context;
use super::{Failure, Flags, Parser, Program, input};
use crate::base::player::Player;
use crate::rules::players::notation;
use crate::solve::solver::Rules;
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

    if states.len() > 1 && !notation::<G>().impartial {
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

/// The one position of the flag with this name, if it is given.
pub(super) fn given<G: Program>(flags: &Flags, name: &str) -> Result<Option<G::State>, Failure> {
    let states = G::__parser().map(|parse| flags.values(name, parse));
    Ok(states.transpose()?.and_then(|mut states| states.pop()))
}

/// The one position of the flag `to`, or else the greatest of [`positions`].
pub(super) fn last<G: Program>(
    flags: &Flags,
    context: &mut Context<'_, G>,
) -> Result<G::State, Failure> {
    if let Some(state) = given::<G>(flags, "to")? {
        return Ok(state);
    }
    if flags.word("at").is_none() && context.solver.game().__opening().is_none() {
        let names = G::OUTLINE.names().join("`, `");
        return Err(Failure::Usage(format!(
            "`sequence` needs --to, with a value for `{names}`"
        )));
    }

    let size = |state: &G::State| format!("{state:?}").parse::<i128>().ok();
    let greatest = positions(flags, context)?.into_iter().max_by_key(size);
    greatest.ok_or_else(|| Failure::Usage("--at: expected a position".to_owned()))
}

/// The variables of a position, which `parse` reads, and its turn: a name at the end, or else the
/// first player's.
///
/// # Errors
/// When `text` is no position.
pub fn with_turn<G: Rules, T>(parse: Option<Parser<T>>, text: &str) -> Result<(T, Player), String> {
    let parse = parse.ok_or("the state's type cannot be read from text")?;
    let named = without_turn::<G>(text).and_then(|(rest, turn)| Some((parse(rest).ok()?, turn)));
    named
        .map_or_else(|| parse(text).map(|state| (state, Player::First)), Ok)
        .map_err(|why| {
            let names = G::OUTLINE.players.join("` or `");
            format!("{why}; a position may end with whose turn it is, `{names}`")
        })
}

/// What comes before the player that `text` ends with, and that player.
fn without_turn<G: Rules>(text: &str) -> Option<(&str, Player)> {
    let is_separator = |letter: char| letter.is_whitespace() || ",;".contains(letter);
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let inside = [('(', ')'), ('[', ']')]
        .into_iter()
        .find_map(inside)
        .unwrap_or(text);
    let (rest, last) = inside
        .trim_end_matches(is_separator)
        .rsplit_once(is_separator)?;

    // Two names may differ only in their case, and a player may be named `second`.
    let players = [Player::First, Player::Second];
    let find = |is_it: &dyn Fn(Player) -> bool| players.into_iter().find(|&player| is_it(player));
    let turn = find(&|player| G::OUTLINE.player(player) == last)
        .or_else(|| find(&|player| G::OUTLINE.player(player).to_lowercase() == last.to_lowercase()))
        .or_else(|| find(&|player| format!("{player:?}").eq_ignore_ascii_case(last)))?;
    Some((rest.trim_end_matches(is_separator), turn))
}

/// One position, or where single values add up, a list of them.
fn parse_sum<G: Rules>(parse: Parser<G::State>, text: &str) -> Result<Vec<G::State>, String> {
    let why = match parse(text) {
        Err(why) if notation::<G>().impartial && G::OUTLINE.variables.len() == 1 => why,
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
        diagram.nodes.iter().position(|node| {
            let is_first = G::OUTLINE.has_turn() && node.mover == Player::First;
            matches(&node.label)
                || matches(&node.parts.join(","))
                || (is_first && matches(&node.parts[..node.parts.len() - 1].join(",")))
        })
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
