//! The expansion of `game!`, for reading.

use crate::base::outline::Outline;
use crate::goal::Notation;
use crate::views::explain::recurrence;
use proc_macro2::{Group, Ident, Spacing, TokenStream, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, File, ImplItem, ItemImpl, Meta, Pat, Stmt};

/// What the private prefixes of lifetimes, types and variables become. The first match applies.
const RENAMED: [(&str, &str); 2] = [("__GdVisitor", "V"), ("__gd_", "_")];

/// Paths whose only job is to keep a name apart from the user's.
const PREFIXES: &[&[&str]] = &[
    &["crate", "__private", "arith"],
    &["crate", "__private"],
    &["__gd", "arith"],
    &["__gd", "goal"],
    &["__gd", "heap"],
    &["__gd", "rules"],
    &["__gd", "search"],
    &["__gd", "table"],
    &["__gd"],
    &["core", "primitive"],
    &["primitive"],
];

const NOTE: &str = "\
`__expand` is the rules, as every engine runs them. The impls after it are what the plan adds.
Names that are not defined here come from the runtime. The number in `at` is that of an expression,
for errors.";

/// What only forwards a call, or serves messages.
const OMITTED: [&str; 6] = [
    "value",
    "value_at",
    "plan",
    "solver",
    "__variables",
    "OUTLINE",
];

/// The recurrence and the plan as a comment, then the expansion made plain.
pub(super) fn show(outline: &Outline, goal: &Notation, code: &str) -> String {
    let recurrence = recurrence(outline, goal).join("\n");
    let head = format!("{recurrence}\n\n{}\n\n{NOTE}", outline.plan.trim_end());
    let comment: String = head
        .lines()
        .map(|line| format!("// {line}").trim_end().to_owned() + "\n")
        .collect();

    let code = tidy(code).unwrap_or_else(|| code.to_owned());
    format!("{comment}\n{}", code.trim_end())
}

/// `code` without its private names and its plumbing, formatted. `None` if it does not parse.
fn tidy(code: &str) -> Option<String> {
    let mut file: File = syn::parse2(plain(code.parse().ok()?)).ok()?;
    Tidy.visit_file_mut(&mut file);

    // One at a time, for a blank line between them.
    let items = std::mem::take(&mut file.items).into_iter();
    let items = items.map(|item| {
        prettyplease::unparse(&File {
            items: vec![item],
            ..file.clone()
        })
    });
    Some(items.collect::<Vec<String>>().join("\n"))
}

/// `tokens` with plain names. It works on tokens, so it reaches into macros and leaves literals
/// alone.
fn plain(tokens: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut kept: Vec<TokenTree> = Vec::new();
    let mut rest = &tokens[..];

    while let [first, after @ ..] = rest {
        // A prefix starts a path, so it follows no `::` that is kept.
        let is_inside_path = matches!(&kept[..], [.., a, b] if is_separator(a, b));
        if let Some(after) = strip_prefix(rest).filter(|_| !is_inside_path) {
            rest = after;
            continue;
        }

        let is_label = kept.last().is_some_and(|token| is_punct(token, '\''));
        kept.push(match first {
            TokenTree::Group(group) => Group::new(group.delimiter(), plain(group.stream())).into(),
            TokenTree::Ident(name) => rename(name, is_label).into(),
            token => token.clone(),
        });
        rest = after;
    }
    kept.into_iter().collect()
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

/// Whether two tokens are `::`, and not the colons in `x: ::core`.
fn is_separator(first: &TokenTree, second: &TokenTree) -> bool {
    let is_joint = matches!(first, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    is_joint && is_punct(first, ':') && is_punct(second, ':')
}

/// What follows one of the [`PREFIXES`], with the `$` or `::` in front of it.
fn strip_prefix(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (is_rooted, path) = match tokens {
        [dollar, path @ ..] if is_punct(dollar, '$') => (false, path),
        [a, b, path @ ..] if is_separator(a, b) => (true, path),
        path => (false, path),
    };

    let mut prefixes = PREFIXES
        .iter()
        .filter(|prefix| is_rooted == (prefix[0] == "core"));
    prefixes.find_map(|prefix| {
        prefix.iter().try_fold(path, |rest, segment| match rest {
            [TokenTree::Ident(name), a, b, rest @ ..] if name == segment && is_separator(a, b) => {
                Some(rest)
            }
            _ => None,
        })
    })
}

fn rename(name: &Ident, is_label: bool) -> Ident {
    let text = name.to_string();
    let renamed = match text.strip_prefix("__gd_").filter(|_| is_label) {
        // `move` is a keyword.
        Some("move") => Some("one_move".to_owned()),
        Some(label) => Some(label.to_owned()),
        None => RENAMED
            .iter()
            .find_map(|(from, to)| Some(format!("{to}{}", text.strip_prefix(from)?))),
    };
    renamed.map_or_else(|| name.clone(), |text| Ident::new(&text, name.span()))
}

/// Drops what says nothing about the solver.
struct Tidy;

impl VisitMut for Tidy {
    fn visit_item_impl_mut(&mut self, block: &mut ItemImpl) {
        block.attrs.clear();
        block.items.retain_mut(|item| {
            let (name, attrs) = match item {
                ImplItem::Const(item) => (&item.ident, &mut item.attrs),
                ImplItem::Fn(item) => (&item.sig.ident, &mut item.attrs),
                ImplItem::Type(item) => (&item.ident, &mut item.attrs),
                _ => return true,
            };
            // That is `#[doc(hidden)]`.
            attrs.retain(
                |attr| !matches!(&attr.meta, Meta::List(list) if list.path.is_ident("doc")),
            );
            !OMITTED.iter().any(|omitted| name == omitted)
        });
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        block.stmts.retain(|statement| !marks_as_used(statement));
        visit_mut::visit_block_mut(self, block);
    }
}

/// Whether it is `let _ = (&a, &b);`, which only keeps rustc from warning of unused names.
fn marks_as_used(statement: &Stmt) -> bool {
    let Stmt::Local(local) = statement else {
        return false;
    };
    let Some(Expr::Tuple(tuple)) = local.init.as_ref().map(|init| &*init.expr) else {
        return false;
    };

    let borrows_name = |item: &Expr| match item {
        Expr::Reference(borrow) => matches!(*borrow.expr, Expr::Path(_)),
        _ => false,
    };
    matches!(local.pat, Pat::Wild(_)) && tuple.elems.iter().all(borrows_name)
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn only_the_generated_parts_change() {
        let code = r#"
            fn f(__gd_n: ::core::primitive::u8) -> __gd::primitive::u8 {
                let _ = (&a, &b);
                let _ = (&call(),);
                '__gd_move: { shapes::primitive::area("a::b  __gd_c") }
            }"#;
        let tidied = tidy(code).unwrap();
        assert!(!tidied.contains("&a"), "{tidied}");
        for part in [
            "fn f(_n: u8) -> u8 {",
            "let _ = (&call(),);",
            "'one_move: {",
            r#"shapes::primitive::area("a::b  __gd_c")"#,
        ] {
            assert!(tidied.contains(part), "no `{part}` in:\n{tidied}");
        }
    }
}
