//! The generated solver, for reading.

use crate::base::outline::Outline;
use crate::goal::Kind;
use crate::views::explain::recurrence;
use syn::{ImplItem, ImplItemConst, ImplItemFn, ImplItemType, Item, Meta};

const RENAMED: [(&str, &str); 9] = [
    ("$crate :: __private :: ", ""),
    (":: core :: primitive :: ", ""),
    ("__gd :: ", ""),
    ("primitive :: ", ""),
    ("'__gd_move", "'one_move"),
    ("'__gd_", "'"),
    ("__gd_", "_"),
    ("__GdVisitor", "V"),
    ("__GdLane", "L"),
];

/// What only forwards a call, or serves messages.
const OMITTED: [&str; 6] = [
    "value",
    "value_at",
    "plan",
    "solver",
    "__variables",
    "OUTLINE",
];

/// The recurrence and the plan as a comment, then the expansion without the prefixes that keep its names apart from the user's.
pub(super) fn show(outline: &Outline, kind: Kind, code: &str) -> String {
    let head = format!(
        "{}\n\n{}",
        recurrence(outline, kind).join("\n"),
        outline.plan
    );
    let plan: String = head
        .lines()
        .map(|line| format!("// {line}").trim_end().to_owned() + "\n")
        .collect();
    let spaced = code
        .replace("::", " :: ")
        .split_whitespace()
        .collect::<Vec<&str>>()
        .join(" ");
    let plain = RENAMED
        .into_iter()
        .fold(spaced, |code, (from, to)| code.replace(from, to));
    let Ok(mut file) = syn::parse_file(&plain) else {
        return format!("{plan}\n{code}");
    };
    for item in &mut file.items {
        if let Item::Impl(block) = item {
            block.attrs.clear();
            block.items.retain(|own| match own {
                ImplItem::Const(own) => !OMITTED.iter().any(|name| own.ident == name),
                ImplItem::Fn(own) => !OMITTED.iter().any(|name| own.sig.ident == name),
                _ => true,
            });
            for own in &mut block.items {
                if let ImplItem::Const(ImplItemConst { attrs, .. })
                | ImplItem::Fn(ImplItemFn { attrs, .. })
                | ImplItem::Type(ImplItemType { attrs, .. }) = own
                {
                    // `#[doc(hidden)]` says nothing about the solver.
                    attrs.retain(
                        |attr| !matches!(&attr.meta, Meta::List(list) if list.path.is_ident("doc")),
                    );
                }
            }
        }
    }
    let note = "// `__expand` is the rules, as every engine runs them. The impls after it are what the plan adds.\n// Names that are not defined here come from the runtime. A bare last argument numbers an expression for errors.";
    let items = std::mem::take(&mut file.items).into_iter();
    let items = items.map(|item| {
        prettyplease::unparse(&syn::File {
            items: vec![item],
            ..file.clone()
        })
    });
    // These lines only keep the compiler from warning of unused names.
    let code = items.collect::<Vec<String>>().join("\n");
    let lines = code
        .lines()
        .filter(|line| !(line.trim_start().starts_with("let _ = (&") && line.ends_with(");")));
    format!(
        "{plan}//\n{note}\n\n{}",
        lines.collect::<Vec<&str>>().join("\n")
    )
}
