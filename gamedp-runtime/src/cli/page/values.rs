//! Numbers, texts and scores, as the page's data has them.

use crate::views::diagram::Scores;
use crate::views::text::{json, json_list, or_null};

pub(super) fn number(value: Option<usize>) -> String {
    or_null(value.map(|value| value.to_string()))
}

pub(super) fn texts<'t>(texts: impl IntoIterator<Item = &'t str>) -> String {
    json_list(texts.into_iter().map(json))
}

/// As text, since a script's numbers do not hold 64 bits.
pub(super) fn pair(scores: Scores) -> String {
    texts([&*scores.mover.to_string(), &scores.opponent.to_string()])
}
