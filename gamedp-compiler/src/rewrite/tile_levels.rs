//! Lets the library fill many levels of a long row in tiles that stay in the cache, and on several threads.
//!
//! ```text
//! for len in levels {                  for band in levels, for tile in row {
//!     for i in row { .. }        =>        for len in band { for i in tile { .. } }
//! ```

use super::context::{Context, Explanation};
use crate::program::Program;
use crate::program::passes::{Lean, Source};

/// With moves that go further than this, in levels or in cells for each, most of a tile would be its margin.
const MOST_LEAN: i128 = 4;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Fill in tiles",
    text: "A move goes only a few cells along {along}, so a stretch of many rows can be filled at once, while it is \
           in the cache.",
};

pub(super) fn rewrite(program: &mut Program, _: &Context<'_>) -> Option<()> {
    let is_shared = program.has("shared rows");
    let fill = program.fill.as_mut()?;
    let (table, symbols) = (&fill.table, &fill.geometry.reading.symbols);
    let passes = fill
        .passes
        .as_mut()
        .filter(|_| is_shared && table.reach.is_some() && table.parity.is_none())?;

    let mut lean = Lean::default();
    let ways = passes.passes.iter().flatten();
    for way in ways.filter(|way| !matches!(way.source, Source::End)) {
        let [levels @ 1..=MOST_LEAN, cells] = way.distance(symbols, &table.order)?[..] else {
            return None;
        };
        let each = |cells: i128| (cells.max(0) + levels - 1) / levels;
        lean.reach = lean.reach.max(levels);
        lean.back = lean.back.max(each(cells));
        lean.ahead = lean.ahead.max(each(-cells));
    }
    (lean.reach > 0 && lean.back + lean.ahead <= MOST_LEAN).then_some(())?;

    passes.lean = Some(lean);
    program.applied(
        "tiles",
        "a long row is filled in tiles of many levels, which stay in the cache",
    );
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn short_steps_are_tiled() {
        let rules = "state: (i, j); moves: (i + 1, j), (i, j - 1); gain: 1; terminal: i == j;";
        changes(
            "tile_levels",
            rules,
            &[],
            &["// the library fills long rows in tiles"],
        );
    }

    #[test]
    fn a_long_step_is_not() {
        keeps(
            "tile_levels",
            "state: (a, b); moves: try (a - 1, b), try (a - 1, b - 50); gain: b;",
        );
    }
}
