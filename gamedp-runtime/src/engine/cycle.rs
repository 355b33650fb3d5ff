//! The error for play that repeats a position.

use crate::base::error::{Error, ErrorKind};
use crate::base::outline::Outline;
use crate::rules::Game;
use crate::rules::options::each_ruled_option;

/// The most positions of a cycle that its error lists, so that it stays a line or two.
const LISTED: usize = 12;

/// The error for a `line` of play, deepest first, if it has come back to a key.
#[cold]
pub(super) fn cycle<G: Game>(game: &G, line: &[(G::Position, i64)]) -> Option<Error> {
    let is_same = |a: &G::Position, b: &G::Position| match game.__key(a) {
        Ok(ref a) => matches!(game.__key(b), Ok(ref b) if **a == **b),
        Err(_) => false,
    };
    let rule_between = |from: usize, to: usize| {
        let mut found = 0;
        let _ = each_ruled_option(game, &line[from].0, usize::MAX, &mut |rule, parts| {
            found = rule;
            for part in parts {
                if is_same(part, &line[to].0) {
                    return Ok(false);
                }
            }
            Ok(true)
        });
        found
    };
    let line = Line {
        len: line.len(),
        is_same: &|a, b| is_same(&line[a].0, &line[b].0),
        brief: &|at| game.__brief(&line[at].0),
        rule_between: &rule_between,
    };
    line.error(game.__outline())
}

/// The same line without its types. A position is its index.
struct Line<'a> {
    len: usize,
    is_same: &'a dyn Fn(usize, usize) -> bool,
    brief: &'a dyn Fn(usize) -> String,
    /// The index of the first move from one to the key of another.
    rule_between: &'a dyn Fn(usize, usize) -> usize,
}

impl Line<'_> {
    /// The first position whose key comes again, and where it does.
    fn first_round(&self) -> Option<(usize, usize)> {
        // The deepest is on the cycle, unless positions with one key have their moves in different orders.
        let mark = self.len.checked_sub(1 + self.len.next_power_of_two() / 4)?;
        let from = |at: usize| {
            (at + 1..self.len)
                .find(|&other| (self.is_same)(at, other))
                .map(|other| other - at)
        };
        let to = |at: usize| {
            (0..at)
                .rfind(|&other| (self.is_same)(at, other))
                .map(|other| at - other)
        };
        let period = from(0).or_else(|| to(mark))?;
        let first = (period..self.len).rfind(|&at| (self.is_same)(at, at - period))?;
        Some((first, first - period))
    }

    fn error(&self, outline: &Outline) -> Option<Error> {
        let (first, again) = self.first_round()?;
        let round = (again + 1..=first).rev();
        let mut listed: Vec<String> = round.take(LISTED).map(self.brief).collect();
        if first - again > LISTED {
            listed.push(format!("({} more)", first - again - LISTED));
        }
        listed.push((self.brief)(again));

        let rule = (self.rule_between)(again + 1, again);
        let (text, line) = outline.sites[outline.moves[rule].site];
        let (place, position) = (
            outline.place(line),
            outline.labelled(&(self.brief)(again + 1)),
        );
        let text = format!(
            "`{text}` ({place}) at position {position}: the move closes a cycle, {}; guard it, or \
             allow endless play with `terminal: forever => draw` under the goal `outcome`",
            listed.join(" -> ")
        );
        Some(Error::new(ErrorKind::Cycle, text))
    }
}
