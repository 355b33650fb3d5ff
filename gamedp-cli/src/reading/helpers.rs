//! The items of a file that a game's rules use, which its solver needs to compile by itself.

use crate::scan::Game;
use crate::source::Source;
use gamedp_runtime::__private::embed::{ITEMS, module};
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::spanned::Spanned;
use syn::{Item, Stmt, TraitItem, Type, UseTree, Visibility};

type Words = BTreeSet<String>;

/// An item, or one import.
struct Helper {
    /// It is needed once all of these are mentioned.
    names: Vec<String>,
    text: String,
    item: Option<Item>,
}

impl Helper {
    /// A trait is used without its name.
    fn is_needed(&self, mentioned: &Words) -> bool {
        let is_called = |member: &TraitItem| matches!(member, TraitItem::Fn(it) if mentioned.contains(&it.sig.ident.to_string()));
        self.names.iter().all(|name| mentioned.contains(name))
            || matches!(&self.item, Some(Item::Trait(it)) if it.items.iter().any(is_called))
    }

    fn is_impl(&self) -> bool {
        matches!(self.item, Some(Item::Impl(_)))
    }
}

pub(super) struct Helpers {
    /// Those in the game's scope and in the scopes around it, outermost first.
    all: Vec<Helper>,
    in_rules: Words,
}

/// Every name in `code`, those that a format string takes included.
fn words(code: &str) -> Words {
    let mut words = Words::new();
    let mut streams: Vec<TokenStream> = code.parse().into_iter().collect();
    while let Some(stream) = streams.pop() {
        for token in stream {
            match token {
                TokenTree::Group(group) => streams.push(group.stream()),
                TokenTree::Ident(name) => drop(words.insert(name.to_string())),
                TokenTree::Literal(text) => {
                    let text = text.to_string();
                    let fields = text.split('{').skip(1);
                    words.extend(
                        fields.filter_map(|it| it.split([':', '}']).next().map(str::to_owned)),
                    );
                }
                TokenTree::Punct(_) => {}
            }
        }
    }
    words
}

impl Helpers {
    pub(super) fn new(source: &Source, file: &syn::File, game: &Game) -> Self {
        let mut helpers = Self {
            all: Vec::new(),
            in_rules: words(&source.text[game.bytes.clone()]),
        };
        helpers.gather(source, game, file.items.iter().collect());

        // An `impl` waits only for the names that are the file's own.
        let items = helpers
            .all
            .iter()
            .filter(|it| it.item.is_some() && !it.is_impl());
        let defined: Words = items.flat_map(|it| it.names.clone()).collect();
        helpers.all.retain_mut(|helper| {
            // The import of a trait of the file's own changes what a method means, and no rule names it.
            let imported = helper
                .text
                .trim_end_matches(';')
                .trim_end_matches(" as _")
                .rsplit(':')
                .next();
            if helper.item.is_none()
                && imported.is_some_and(|name| source.text.contains(&format!("trait {name}")))
            {
                helper.names.clear();
            }
            let is_impl = helper.is_impl();
            helper
                .names
                .retain(|name| !is_impl || defined.contains(name));
            !is_impl || !helper.names.is_empty()
        });
        helpers
    }

    fn gather(&mut self, source: &Source, game: &Game, items: Vec<&Item>) {
        let text = |node: &dyn Spanned| source.text[node.span().byte_range()].to_owned();
        let mut inner = Vec::new();
        for item in items {
            let has_game = item.span().byte_range().contains(&game.head.start);
            let name = match item {
                Item::Mod(module) if has_game => {
                    inner.extend(module.content.iter().flat_map(|it| &it.1));
                    continue;
                }
                Item::Fn(function) if has_game => {
                    inner.extend(function.block.stmts.iter().filter_map(|stmt| match stmt {
                        Stmt::Item(item) => Some(item),
                        _ => None,
                    }));
                    continue;
                }
                Item::Use(import) => {
                    self.import(&import.tree, "");
                    continue;
                }
                Item::Impl(block) => {
                    let head =
                        item.span().byte_range().start..block.self_ty.span().byte_range().end;
                    self.all.push(Helper {
                        names: Vec::from_iter(words(&source.text[head])),
                        text: text(item),
                        item: Some(item.clone()),
                    });
                    continue;
                }
                _ => name(item),
            };
            if let Some(name) = name {
                // An inner item hides an outer one.
                self.all
                    .retain(|it| it.is_impl() || it.names != [name.clone()]);
                self.all.push(Helper {
                    names: vec![name],
                    text: published(item, text(item)),
                    item: Some(item.clone()),
                });
            }
        }
        if !inner.is_empty() {
            self.gather(source, game, inner);
        }
    }

    /// Adds each leaf of `tree`, which stands behind `path`. One from a scope around the game is here anyway.
    fn import(&mut self, tree: &UseTree, path: &str) {
        let (names, leaf) = match tree {
            UseTree::Path(inner)
                if ["super", "crate", "self"]
                    .iter()
                    .any(|it| inner.ident == it) =>
            {
                return self.import(&inner.tree, path);
            }
            UseTree::Path(inner) => {
                return self.import(&inner.tree, &format!("{path}{}::", inner.ident));
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.import(it, path));
            }
            _ if path.is_empty() => return,
            UseTree::Glob(_) if path == "gamedp::" => {
                let items = ITEMS.iter().filter_map(|name| syn::parse_str(name).ok());
                return items.for_each(|item: UseTree| self.import(&item, path));
            }
            UseTree::Glob(_) => (Vec::new(), "*".to_owned()),
            UseTree::Name(leaf) if leaf.ident == "self" => {
                let module = path.trim_end_matches(':').rsplit(':').next();
                (
                    Vec::from_iter(module.map(str::to_owned)),
                    "{self}".to_owned(),
                )
            }
            UseTree::Name(leaf) => (vec![leaf.ident.to_string()], leaf.ident.to_string()),
            UseTree::Rename(leaf) => (
                vec![leaf.rename.to_string()],
                format!("{} as {}", leaf.ident, leaf.rename),
            ),
        };
        self.all.push(Helper {
            names,
            text: format!("use {path}{leaf};"),
            item: None,
        });
    }

    /// Whether a type that the file may define is `Copy`.
    pub(super) fn is_copy(&self, ty: &Type) -> bool {
        self.is_copy_within(ty, self.all.len())
    }

    /// No more `aliases` are followed, as they may go round in a circle.
    fn is_copy_within(&self, ty: &Type, aliases: usize) -> bool {
        let Some(name) = last_name(ty) else {
            return false;
        };
        let is_copy = |ty: &Type| aliases > 0 && self.is_copy_within(ty, aliases - 1);
        let mut items = self.all.iter().filter(|it| it.names.contains(&name));
        items.any(|helper| match &helper.item {
            Some(Item::Type(alias)) => gamedp_compiler::is_copy(&alias.ty, &is_copy),
            Some(Item::Struct(_) | Item::Enum(_) | Item::Impl(_)) => {
                let head = helper.text.split('{').next().unwrap_or_default();
                words(head).contains("Copy")
            }
            None => helper.text.starts_with("use gamedp::"),
            Some(_) => false,
        })
    }

    /// `code` with the imports that it needs above it, and the items below.
    pub(super) fn complete(&self, code: &str) -> String {
        let mut mentioned = &words(code) & &self.in_rules;
        let mut needed = vec![false; self.all.len()];
        while let Some(index) =
            (0..needed.len()).find(|&index| !needed[index] && self.all[index].is_needed(&mentioned))
        {
            needed[index] = true;
            mentioned.extend(words(&self.all[index].text));
        }

        let imported = words(
            code.lines()
                .next()
                .filter(|it| it.starts_with("use "))
                .unwrap_or_default(),
        );
        let (mut above, mut below) = (BTreeSet::new(), String::new());
        for (helper, _) in self.all.iter().zip(needed).filter(|it| it.1) {
            match helper.item {
                None if helper.text.starts_with("use std::collections::")
                    && helper.names.iter().any(|it| imported.contains(it)) => {}
                None => drop(above.insert(helper.text.clone() + "\n")),
                // A macro has to come before its use.
                Some(Item::Macro(_)) => drop(above.insert(helper.text.clone() + "\n")),
                Some(_) => below += &format!("\n\n{}", helper.text),
            }
        }
        let gap = if above.is_empty() || code.starts_with("use ") {
            ""
        } else {
            "\n"
        };
        let text = format!("{}{gap}{code}{below}", String::from_iter(above));

        // The user's own code may work with gamedp's values.
        let names = words(&text);
        if !names.contains("gamedp") {
            return text;
        }
        let items = ITEMS.iter().copied().filter(|item| names.contains(*item));
        format!("{text}\n\n{}", module(items, Some(&names)).trim_end())
    }
}

/// The `text` of `item`, with `pub` on a type that has none, since `solve` has that and may name the type.
fn published(item: &Item, mut text: String) -> String {
    let keyword = match item {
        Item::Enum(it) if matches!(it.vis, Visibility::Inherited) => it.enum_token.span,
        Item::Struct(it) if matches!(it.vis, Visibility::Inherited) => it.struct_token.span,
        _ => return text,
    };
    text.insert_str(
        keyword.byte_range().start - item.span().byte_range().start,
        "pub ",
    );
    text
}

fn name(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Macro(it) => it.ident.as_ref()?,
        Item::Mod(it) => &it.ident,
        Item::Static(it) => &it.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        _ => return None,
    };
    Some(name.to_string())
}

fn last_name(ty: &Type) -> Option<String> {
    let Type::Path(path) = ty else { return None };
    Some(path.path.segments.last()?.ident.to_string())
}
