//! The commands of a game's program, and sets of them.
//!
//! To compile them all takes five times as long as the solver. So `gamedp run` builds only those that its command line
//! may mean, and names them to `cli!` in the environment.

/// Each one's name and help. The first is the default.
pub const COMMANDS: [(&str, &str); 10] = [
    (
        "solve",
        "The value, who wins, and the best line (the default)",
    ),
    (
        "explain",
        "The position's recurrence, with its numbers filled in",
    ),
    ("table", "The values of the positions that play can reach"),
    (
        "sequence",
        "A line for each position up to one, with its value",
    ),
    ("graph", "The positions and their moves, for Graphviz"),
    ("code", "The textbook solver, to read"),
    ("derive", "The steps from the rules to the fast solver"),
    ("learn", "Policy or value iteration, round by round"),
    ("play", "A game against the solver"),
    ("html", "An interactive page, as one file"),
];

/// The set that has the command with this name, as a bit, or else the empty one.
#[must_use]
pub const fn command_bit(name: &str) -> u32 {
    let mut index = 0;
    while index < COMMANDS.len() {
        let (known, name) = (COMMANDS[index].0.as_bytes(), name.as_bytes());
        if known.eq_ignore_ascii_case(name) {
            return 1 << index;
        }
        index += 1;
    }
    0
}

/// The commands that these words may mean. After a flag, the name of one may also be part of its value.
#[must_use]
pub fn commands_among(words: &[&str]) -> u32 {
    match words.first().map(|word| command_bit(word)) {
        Some(first @ 1..) => first,
        _ => words.iter().fold(1, |set, word| set | command_bit(word)),
    }
}

/// The set whose number is `text`, or else all commands.
#[must_use]
pub const fn commands_built(text: Option<&str>) -> u32 {
    match text {
        Some(text) => match u32::from_str_radix(text, 10) {
            Ok(set) => set,
            Err(_) => u32::MAX,
        },
        None => u32::MAX,
    }
}
