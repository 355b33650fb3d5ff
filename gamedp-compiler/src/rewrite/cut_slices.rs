//! Cuts what a pass reads to slices of one length, so that its loop has no test of an index and becomes vector code.
//!
//! ```text
//! for i in run { xs[i + 1] - dp[len - 1][i] }    =>    let (xs, next) = (&xs[1..][..m], &dp[len - 1][..m]);
//!                                                      for i in 0..m { xs[i] - next[i] }
//! ```

use super::context::{Context, Explanation};
use super::interchange::improve;
use crate::program::Program;

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Read through slices",
    text: "What a pass reads lies side by side along {along}. Cut to slices of one length, it needs no test of an \
           index, and the loop becomes vector code.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    improve(program, context, "slices", |passes, _, _| {
        passes.has_slices = true;
        vec!["reads are cut to slices where they can be, so that a pass is vector code".to_owned()]
    })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    #[test]
    fn a_pass_reads_slices() {
        let rules = "struct G(xs: &[i32]); state: (a, b); moves: try (a - 1, b); gain: xs[b];";
        changes(
            "cut_slices",
            rules,
            &["dp.cell("],
            &["dp.row(", "span.slice("],
        );
    }

    #[test]
    fn a_double_step_stays() {
        keeps(
            "cut_slices",
            "struct G(xs: &[i32]); state: n; moves: try n - 1; gain: xs[2 * n];",
        );
    }
}
