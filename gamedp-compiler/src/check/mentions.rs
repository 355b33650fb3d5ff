//! The names that a rule takes from outside itself.

use super::walk::Walk;
use crate::shape::{bound_names, word};
use crate::syntax::tree::{Binding, Qualifier};
use proc_macro2::{Ident, TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Lit, Pat};

#[derive(Default)]
pub struct Mentions {
    pub free: BTreeSet<String>,
    /// The free names that stand for a value, and are neither called nor inside a macro.
    pub values: Vec<Ident>,
    /// Every name that it binds, in any scope.
    pub binders: Vec<Ident>,
    bound: Vec<String>,
}

pub fn mentions(expr: &Expr) -> BTreeSet<String> {
    let mut mentions = Mentions::default();
    mentions.visit_expr(expr);
    mentions.free
}

/// The names that `qualifiers` bring into scope, those of a `let` in a condition included.
pub fn bound_by(qualifiers: &[Qualifier]) -> Vec<String> {
    let mut mentions = Mentions::default();
    qualifiers
        .iter()
        .for_each(|qualifier| mentions.qualifier(qualifier));
    mentions.bound
}

/// The `for` variables among `qualifiers`.
pub fn loop_names(qualifiers: &[Qualifier]) -> Vec<Ident> {
    let names = qualifiers.iter().flat_map(|qualifier| match qualifier {
        Qualifier::For(binding) => bound_names(&binding.pattern),
        _ => Vec::new(),
    });
    names.collect()
}

/// The names that a format string takes from its scope: `n`, `width` and `digits` in
/// `{n:0width$.digits$}`.
fn captures(format: &str) -> Vec<String> {
    // A name never starts with a digit: that is the flag `0`, or the number of an argument.
    let name = |text: &str| {
        text.trim_start_matches(|letter: char| letter.is_ascii_digit())
            .to_owned()
    };
    let is_break =
        |letter: char| letter.is_whitespace() || (letter.is_ascii_punctuation() && letter != '_');

    let mut names = Vec::new();
    let mut rest = format;
    while let Some((_, field)) = rest.split_once('{') {
        if let Some(after) = field.strip_prefix('{') {
            rest = after;
            continue;
        }
        let (argument, after) = field.split_at(field.find([':', '}']).unwrap_or(field.len()));
        names.push(name(argument.trim()));

        // The fill before an alignment may be any character, a brace too.
        let mut spec = after.strip_prefix(':').unwrap_or_default().chars();
        let filled = spec.next().is_some() && spec.as_str().starts_with(['<', '^', '>']);
        let after = if filled { spec.as_str() } else { after };
        let (spec, after) = after.split_once('}').unwrap_or((after, ""));
        let counts = spec
            .split_inclusive('$')
            .filter_map(|part| part.strip_suffix('$')?.rsplit(is_break).next());
        names.extend(counts.map(name));
        rest = after;
    }
    names.retain(|name| !name.is_empty());
    names
}

impl Mentions {
    fn see(&mut self, name: String) {
        if !self.bound.contains(&name) {
            self.free.insert(name);
        }
    }

    fn bind(&mut self, names: &[Ident]) {
        self.bound.extend(names.iter().map(word));
        self.binders.extend_from_slice(names);
    }

    /// A macro's arguments may be anything, so every name in them counts, and so do those in a
    /// format string.
    fn tokens(&mut self, stream: TokenStream) {
        for token in stream {
            match token {
                TokenTree::Ident(name) => self.see(word(&name)),
                TokenTree::Group(group) => self.tokens(group.stream()),
                TokenTree::Literal(literal) => {
                    if let Lit::Str(text) = Lit::new(literal) {
                        captures(&text.value())
                            .into_iter()
                            .for_each(|name| self.see(name));
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
}

impl Walk for Mentions {
    fn scoped(&mut self, inner: impl FnOnce(&mut Self)) {
        let outer = self.bound.len();
        inner(self);
        self.bound.truncate(outer);
    }

    fn binding(&mut self, binding: &Binding) {
        self.visit_expr(&binding.value);
        self.bind(&bound_names(&binding.pattern));
    }

    fn let_pattern(&mut self, pattern: &Pat) {
        self.bind(&bound_names(pattern));
    }

    fn arm_pattern(&mut self, pattern: &Pat) {
        self.bind(&bound_names(pattern));
        self.visit_pat(pattern);
    }
}

impl Visit<'_> for Mentions {
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        if let Some(name) = path.path.get_ident() {
            self.see(word(name));
            self.values
                .extend((!self.bound.contains(&word(name))).then(|| name.clone()));
        }
    }

    fn visit_expr_call(&mut self, call: &syn::ExprCall) {
        match crate::shape::name(&call.func) {
            Some(_) if crate::shape::sum(&Expr::Call(call.clone())).is_some() => {}
            Some(callee) => self.see(word(callee)),
            None => self.visit_expr(&call.func),
        }
        call.args.iter().for_each(|arg| self.visit_expr(arg));
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.tokens(call.tokens.clone());
    }

    fn visit_block(&mut self, block: &Block) {
        self.scoped(|this| visit::visit_block(this, block));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        local
            .init
            .iter()
            .for_each(|init| self.visit_local_init(init));
        self.bind(&bound_names(&local.pat));
    }

    fn visit_expr_let(&mut self, binding: &syn::ExprLet) {
        self.visit_expr(&binding.expr);
        self.bind(&bound_names(&binding.pat));
    }

    fn visit_expr_if(&mut self, branch: &syn::ExprIf) {
        self.scoped(|this| {
            this.visit_expr(&branch.cond);
            this.visit_block(&branch.then_branch);
        });
        branch
            .else_branch
            .iter()
            .for_each(|(_, other)| self.visit_expr(other));
    }

    fn visit_expr_while(&mut self, repeat: &syn::ExprWhile) {
        self.scoped(|this| visit::visit_expr_while(this, repeat));
    }

    fn visit_expr_for_loop(&mut self, repeat: &syn::ExprForLoop) {
        self.visit_expr(&repeat.expr);
        self.scoped(|this| {
            this.arm_pattern(&repeat.pat);
            this.visit_block(&repeat.body);
        });
    }

    fn visit_expr_closure(&mut self, closure: &syn::ExprClosure) {
        self.scoped(|this| {
            closure
                .inputs
                .iter()
                .for_each(|input| this.bind(&bound_names(input)));
            this.visit_expr(&closure.body);
        });
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(|this| {
            this.arm_pattern(&arm.pat);
            this.visit_expr(&arm.body);
        });
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_format_string_names_arguments_widths_and_precisions() {
        for (format, names) in [
            ("{n:0width$}", "n width"),
            ("{:w$.p$?} and {x }", "w p x"),
            ("{0:1$} {:.*} {x:.*}", "x"),
            ("{:x<+#0w2$x}{:}>é$}{:$^a$}", "w2 é a"),
            ("{{a}} {{{b}}} c$", "b"),
            ("{a:", "a"),
        ] {
            assert_eq!(super::captures(format).join(" "), names, "{format}");
        }
    }
}
