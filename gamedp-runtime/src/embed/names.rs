//! The names by which a file asks for something of the module.

/// The items that a user may name. The others in the module are not for `use gamedp::*` to bring in.
pub const ITEMS: [&str; 13] = [
    "Error", "Move", "Nimber", "Outcome", "Pattern", "Period", "Player", "Solver", "Sum", "Target",
    "Totals", "game", "mex",
];

/// What a game may need or lack. A file asks for one with a `+` before its name.
pub(super) const PARTS: &[&str] = &[
    // Numbers of 128 bits, the goals with scores, and a table that is a band along a diagonal.
    "integers128",
    "scores",
    "bands",
    // What only saves a constant share of the time, and is left out of a file that would be too long.
    "tuning",
    // The mex with stamps and the hints to inline. A file does without where a heap's own table answers nearly every question.
    "quickness",
    // A `Pattern` that the user sees.
    "patterns",
    // The small search as a game's own method.
    "retracing",
    // Play that may go on for ever.
    "cycles",
    // A solver, which asks one table many questions.
    "solver",
    // Of one heap: a loop that stays a symbol, which may leave an interval of heaps or split one, and a listing that skips along it.
    "loops",
    "spans",
    "splits",
    "stretches",
    // The theorems on plain periods, an interval, banned takes and remainders of the heap; and the sparse mex.
    "periods",
    "intervals",
    "bans",
    "remainders",
    "sparse",
    // Cells for nimbers that are narrower than 32 bits.
    "bytes",
    // A table of the heaps, which the closed form does without.
    "fills",
    // The winning move of a sum.
    "winning",
    // Of one heap: takes alone, in a list; and a loop that only the heap ends.
    "lists",
    "open",
];
