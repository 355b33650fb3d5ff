//! The words `win`, `lose` and `draw`, which the later stages see as paths into the runtime.

use crate::shape::{name, word};
use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, parse_quote_spanned};

/// Each word, its variant of `Outcome`, and the number that the analysis counts it as.
const OUTCOMES: [(&str, &str, i128); 3] =
    [("win", "Win", 1), ("lose", "Lose", -1), ("draw", "Draw", 0)];

/// The path for `expr`, if it is one of the words.
pub fn spell(expr: &Expr) -> Option<Expr> {
    let Expr::Path(_) = expr else { return None };
    let name = name(expr)?;
    let (_, variant, _) = OUTCOMES.into_iter().find(|(word, ..)| name == word)?;
    let variant = Ident::new(variant, name.span());
    Some(parse_quote_spanned!(name.span()=> __gd::Outcome::#variant))
}

/// The number for `expr`, if it is a path from [`spell`].
pub fn score(expr: &Expr) -> Option<i128> {
    let Expr::Path(path) = expr else { return None };
    let segments = || {
        path.path
            .segments
            .iter()
            .map(|segment| word(&segment.ident))
    };
    let is_spelled = |variant: &str| segments().eq(["__gd", "Outcome", variant]);
    let (.., score) = OUTCOMES
        .into_iter()
        .find(|(_, variant, _)| is_spelled(variant))?;
    Some(score)
}

/// Spells out the words anywhere inside `value`, except those that are among the game's
/// `variables`.
pub fn spell_within(value: &mut Expr, variables: &[String]) {
    Speller { variables }.visit_expr_mut(value);
}

struct Speller<'a> {
    variables: &'a [String],
}

impl VisitMut for Speller<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_variable = name(expr).is_some_and(|name| self.variables.contains(&word(name)));
        match (spell(expr), expr) {
            (Some(spelled), expr) if !is_variable => *expr = spelled,
            // A function may have such a name.
            (_, Expr::Call(call)) => {
                for arg in &mut call.args {
                    self.visit_expr_mut(arg);
                }
            }
            (_, expr) => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
