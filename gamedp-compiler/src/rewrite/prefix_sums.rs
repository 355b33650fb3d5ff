//! Stores the running totals of an input, so that a `sum` over it takes constant time.
//!
//! ```text
//! sum(xs[i..j])    =>    totals[j] - totals[i]
//! ```

use super::context::{Context, Explanation};
use crate::program::Program;
use crate::shape::word;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Store running totals",
    text: "{effect}: the list never changes, so each sum is the difference of two totals.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    // A table's reading writes out short loops, and so knows more sums to be short. The description
    // of a heap keeps those loops.
    let fill = program.fill.as_ref().filter(|_| !context.has_heap);
    let sums = fill
        .map_or(&context.facts.reading.sums, |fill| {
            &fill.geometry.reading.sums
        })
        .clone();
    let is_short =
        |sum: &String| context.facts.unreadable.is_none() && sums.get(sum) == Some(&true);

    for (index, field) in context.model.fields.iter().enumerate() {
        if !field.sums.iter().all(is_short) {
            program.prefix_sums.push(index);
            let effect = format!("`sum` over `{}` takes constant time", word(&field.name));
            program.applied("prefix sums", effect);
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_long_sum_reads_the_totals() {
        let rules = "struct G(xs: &[i64]); state: n; moves: try n - 1; gain: sum(xs[..n]);";
        changes(
            "prefix_sums",
            rules,
            &["sum(&(xs), ..n)"],
            &["self.totals0.sum(&xs, ..n)"],
        );
    }

    #[test]
    fn a_short_sum_stays() {
        keeps(
            "prefix_sums",
            "struct G(xs: &[i64]); state: n; moves: try n - 1; gain: sum(xs[n..n + 2]);",
        );
    }
}
