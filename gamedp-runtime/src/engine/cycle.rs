//! The error for play that repeats a position.

use crate::base::error::{Error, ErrorKind};

use crate::rules::{Game, position};

/// The most positions of a cycle that its error lists, so that it stays a line or two.
const LISTED: usize = 12;

/// The error for the move `rule`, which leads from the end of `line` back to `repeated`.
pub(super) fn cycle<G: Game>(
    game: &G,
    line: &[G::Position],
    repeated: &G::Position,
    rule: usize,
) -> Error {
    let key = game.__key(repeated);
    let repeats =
        |state: &G::Position| matches!((&game.__key(state), &key), (Ok(a), Ok(b)) if a == b);
    let first = line.iter().position(repeats).unwrap_or(0);
    let round = &line[first..];
    let mut listed: Vec<String> = round
        .iter()
        .take(LISTED)
        .map(|state| game.__brief(state))
        .collect();
    if round.len() > LISTED {
        listed.push(format!("({} more)", round.len() - LISTED));
    }

    listed.push(game.__brief(repeated));
    let outline = game.__outline();
    let (text, line) = outline.sites[outline.moves[rule].site];
    let place = outline.place(line);
    let position = position(game, round.last().unwrap_or(repeated));
    let text = format!(
        "`{text}` ({place}) at position {position}: the move closes a cycle, {}; guard it, or \
         allow endless play with `terminal: forever => draw` under the goal `outcome`",
        listed.join(" -> ")
    );
    Error::new(ErrorKind::Cycle, text)
}
