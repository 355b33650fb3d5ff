//! The generated solver, for reading.

use syn::{Expr, ImplItem, Item, Stmt};

/// The plan as a comment, then the expansion without the prefixes that keep its names apart from the user's.
pub(super) fn show(plan: &str, code: &str) -> String {
    let plan: String = plan.lines().map(|line| format!("// {line}\n")).collect();
    let renamed =
        [("__gd :: ", ""), ("__gd::", ""), ("'__gd_move", "'one_move"), ("'__gd_", "'"), ("__gd_", "_"), ("__Gd", "")];
    let plain = renamed.into_iter().fold(code.replace('\n', " "), |code, (from, to)| code.replace(from, to));
    let Ok(mut file) = syn::parse_file(&plain) else { return format!("{plan}\n{code}") };
    file.items = file.items.into_iter().flat_map(unwrapped).collect();
    for item in &mut file.items {
        if let Item::Impl(block) = item {
            block.attrs.clear();
            block.items.retain(|own| !matches!(own, ImplItem::Const(text) if text.ident == "OUTLINE"));
        }
    }
    let note = "// `__expand` is the rules, as every engine runs them. The impls after it are what the plan adds.\n// Names that are not defined here come from the runtime.";
    let items =
        file.items.iter().map(|item| prettyplease::unparse(&syn::File { items: vec![item.clone()], ..file.clone() }));
    format!("{plan}//\n{note}\n\n{}", items.collect::<Vec<String>>().join("\n").trim_end())
}

/// The items in `const _: () = { ... };`, without its imports.
fn unwrapped(item: Item) -> Vec<Item> {
    let Item::Const(syn::ItemConst { expr, .. }) = &item else { return vec![item] };
    let Expr::Block(block) = &**expr else { return vec![item] };
    let own = |statement: &Stmt| match statement {
        Stmt::Item(item) if !matches!(item, Item::Use(_)) => Some(item.clone()),
        _ => None,
    };
    block.block.stmts.iter().filter_map(own).collect()
}
