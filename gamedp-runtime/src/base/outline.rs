//! The text of a game's rules, for messages.

use super::player::Player;
use std::fmt::{self, Debug, Write};

/// The most characters of a position that a message shows.
const LONGEST_POSITION: usize = 200;

/// What the macro records about a game for people to read.
pub struct Outline {
    /// The name of the game's type.
    pub name: &'static str,
    /// The clauses other than `moves`, `gain` and `terminal`.
    pub clauses: &'static [&'static str],
    /// The ordinary terminal entries: each one's condition and value.
    pub terminals: &'static [(&'static str, &'static str)],
    /// The value of the entry `stuck`, if there is one.
    pub stuck: Option<&'static str>,
    /// Whether the rules say `forever => draw`.
    pub forever: bool,
    /// The source file.
    pub file: &'static str,
    /// The state variables.
    pub variables: &'static [Variable],
    /// The names in `players`. With two, the last variable is the turn.
    pub players: &'static [&'static str],
    /// With a common score, whether each player wants it low.
    pub minimises: &'static [bool],
    /// The moves, in declaration order.
    pub moves: &'static [MoveText],
    /// The expressions that can fail, each with its line.
    pub sites: &'static [(&'static str, u32)],
    /// The text of `.plan()`.
    pub plan: &'static str,
    /// Why the game can have no period, where the macro can tell.
    pub aperiodic: &'static str,
}

/// A state variable.
pub struct Variable {
    /// Its name.
    pub name: &'static str,
    /// Its declared range, or nothing.
    pub range: &'static str,
    /// The line that declares it.
    pub line: u32,
}

/// One entry of `moves`.
pub struct MoveText {
    /// Its name, or the text of its target.
    pub name: &'static str,
    /// The names of its `for` variables.
    pub args: &'static [&'static str],
    /// Whether the rules give it a name.
    pub named: bool,
    /// Its qualifiers, each with its keyword.
    pub qualifiers: &'static [&'static str],
    /// Its gain, or nothing.
    pub gain: &'static str,
    /// What it yields, in symbols.
    pub formula: &'static str,
    /// The site of its target.
    pub site: usize,
}

impl Outline {
    /// That of a stand-in for other games.
    pub(crate) const EMPTY: Self = Self {
        name: "",
        file: "",
        clauses: &[],
        variables: &[],
        players: &[],
        minimises: &[],
        moves: &[],
        terminals: &[],
        stuck: None,
        forever: false,
        sites: &[],
        plan: "",
        aperiodic: "",
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_common_score(&self) -> bool {
        !self.minimises.is_empty()
    }

    pub(crate) fn has_turn(&self) -> bool {
        self.players.len() == 2
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_minimiser(&self, player: Player) -> bool {
        self.minimises.get(player as usize) == Some(&true)
    }

    /// `alice`, or in a game with no `players`, `first`.
    pub(crate) fn player(&self, player: Player) -> &'static str {
        let index = player as usize;
        self.players
            .get(index)
            .unwrap_or(&["first", "second"][index])
    }

    /// `state`, which is a position as `Debug` prints it, with the player's name for its turn.
    pub(crate) fn named(&self, state: String) -> String {
        for player in [Player::First, Player::Second]
            .into_iter()
            .filter(|_| self.has_turn())
        {
            if let Some(rest) = state.strip_suffix(&format!("{player:?})")) {
                return format!("{rest}{})", self.player(player));
            }
        }
        state
    }

    /// A position, cut to a readable length.
    pub(crate) fn brief(&self, state: &dyn Debug) -> String {
        self.named(brief(state))
    }

    pub(crate) fn place(&self, line: u32) -> String {
        format!("{}, line {line}", self.file)
    }

    /// The names of the state variables.
    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.variables
            .iter()
            .map(|variable| variable.name)
            .collect()
    }

    /// `(i, j) = (0, 3)`.
    pub(crate) fn position(&self, state: &dyn Debug) -> String {
        self.labelled(&self.brief(state))
    }

    /// The same, for a position that is text already.
    pub(crate) fn labelled(&self, state: &str) -> String {
        let names = self.names();
        match names[..] {
            [name] => format!("{name} = {state}"),
            _ => format!("({}) = {state}", names.join(", ")),
        }
    }
}

/// The `Debug` form of `value`, cut to a readable length.
pub(crate) fn brief(value: &dyn Debug) -> String {
    struct Capped(String);
    impl Write for Capped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for character in text.chars() {
                if self.0.len() >= LONGEST_POSITION {
                    return Err(fmt::Error);
                }
                self.0.push(character);
            }
            Ok(())
        }
    }

    let mut text = Capped(String::new());
    if write!(text, "{value:?}").is_err() {
        text.0.push_str("...");
    }
    text.0
}

/// How a game is solved and why. Print it.
#[derive(Clone, Copy, Debug)]
pub struct Plan(pub(crate) &'static str);

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
