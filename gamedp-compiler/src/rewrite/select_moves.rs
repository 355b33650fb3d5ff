//! Turns the guard and the early exit of a loop over an input's list into arithmetic.
//!
//! ```text
//! for &to in &next[town] {                        for &to in &next[town] {
//!     if open[day][to] {                              wins |= open[day][to] & !dp[day + 1][to];
//!         if !dp[day + 1][to] { return win }    =>    now and then: if wins { return win }
//!     }                                           }
//! }
//! ```
//!
//! The processor cannot predict a branch on data, and a wrong guess costs several moves. The move then runs where
//! its guard fails, so it must be harmless, and its failure counts only where the loop as written would meet it.

use super::context::{Context, Explanation};
use crate::goals::Ending;
use crate::program::{Block, Call, Expr, Program, Stmt, walk};
use crate::shape::{bare, conjuncts, diverges, is_comparison, is_place};
use crate::syntax::tree::Target;
use syn::{BinOp, UnOp};

pub(super) const EXPLANATION: Explanation = Explanation {
    title: "Weigh moves without branches",
    text: "A processor cannot predict which items of a list {moves} will refuse. So each is worked out, and counts \
           only if its guard holds.",
};

pub(super) fn rewrite(program: &mut Program, context: &Context<'_>) -> Option<()> {
    let (model, calls) = (context.model, &context.facts.reading.calls);
    // Passes have no such branches, and leave few cells to the rules as written.
    let fill = program.fill.as_mut().filter(|it| it.passes.is_none())?;
    (model.goal.ending != Ending::Fixed).then_some(())?;
    let mut is_changed = false;

    walk(fill.cell()?, &mut |stmt| {
        let Stmt::ForEach(found) = stmt else { return };
        let (rule, exits_early) = (found.rule, model.goal.exits_early);
        let is_simple = matches!(
            &model.moves[rule].target,
            Target::Next(next) | Target::Again(_, next) if !diverges(next)
        );
        if is_simple
            && is_list(&found.binding.value)
            && !calls.unsure_moves.contains(&rule)
            && select(&mut found.body, exits_early).is_some()
        {
            is_changed = true;
            if exits_early {
                // A later move may call the user's code, which a win has to spare.
                let exit = (rule + 1 < model.moves.len()).then_some(Stmt::Call(Call::ExitIfWon));
                let counted = [Stmt::Call(Call::CountTurns), stmt.clone()];
                *stmt = Stmt::block(counted.into_iter().chain(exit).collect());
            }
        }
    });

    is_changed.then(|| {
        program.applied(
            "no branches",
            "a loop over a list weighs each move without a branch on its guard or its result",
        )
    })
}

/// Replaces the move that ends `body`, if that spares a branch on data.
fn select(body: &mut Block, exits_early: bool) -> Option<()> {
    let last = body.last_mut()?;
    *last = match last {
        Stmt::Move(rule) if exits_early => Stmt::MoveIf(None, *rule),
        Stmt::If(Expr::User(guard), yes, no) => match (&yes[..], &no[..]) {
            // A `while` has a `Break` too.
            ([Stmt::Move(rule)], [_]) if reads_data(guard) => {
                Stmt::MoveIf(Some(guard.clone()), *rule)
            }
            _ => return select(yes, exits_early),
        },
        _ => return None,
    };
    Some(())
}

/// Whether `iterable` runs over items that are stored.
fn is_list(iterable: &syn::Expr) -> bool {
    match bare(iterable) {
        syn::Expr::Reference(reference) => is_list(&reference.expr),
        syn::Expr::MethodCall(call) => call.args.is_empty() && is_list(&call.receiver),
        syn::Expr::Array(_) => false,
        place => is_place(place, true),
    }
}

/// Whether each part of `guard` tests an item. An equality does not count, as it seldom holds.
fn reads_data(guard: &syn::Expr) -> bool {
    let is_item = |expr: &syn::Expr| matches!(bare(expr), syn::Expr::Index(_));
    conjuncts(bare(guard))
        .into_iter()
        .all(|part| match bare(part) {
            syn::Expr::Unary(unary) => matches!(unary.op, UnOp::Not(_)) && is_item(&unary.expr),
            syn::Expr::Binary(test) => {
                is_comparison(&test.op)
                    && !matches!(test.op, BinOp::Eq(_))
                    && (is_item(&test.left) || is_item(&test.right))
            }
            part => is_item(part),
        })
}

#[cfg(test)]
mod tests {
    use crate::tests::steps::{changes, keeps};

    fn rules(moves: &str) -> String {
        format!(
            "struct G(next: &[Vec<usize>], open: &[bool]); state: (day in 0..9, at in 0..next.len());
            terminal: day == 8; moves: for &to in &next[at] {moves};"
        )
    }

    #[test]
    fn a_guard_on_data_and_an_early_exit_go() {
        for moves in [
            "if open[to] => (day + 1, to)",
            "if !open[to] => (day + 1, to); gain: to",
            "if to != at => (day + 1, to)",
        ] {
            changes("select_moves", &rules(moves), &[], &[".add_if("]);
        }
    }

    #[test]
    fn code_of_the_user_stays_under_its_guard() {
        for moves in [
            "if open[to] => (day + 1, f(to))",
            "if open[to] => (day + 1, to); gain: f(to)",
            "if f(to) => (day + 1, to)",
        ] {
            keeps("select_moves", &rules(moves));
        }
    }

    #[test]
    fn a_predictable_guard_stays() {
        keeps(
            "select_moves",
            &rules("if to != at => (day + 1, to); gain: to"),
        );
    }
}
