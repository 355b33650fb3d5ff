//! What the file declares and imports, scope by scope.

pub mod imports;
mod items;
mod resolve;

pub use resolve::{Meaning, Namespace};

use crate::tokens::{Path, Tokens, back};
use gamedp_compiler::Surroundings;
use imports::{Import, imports};
use items::{item_names, macro_arguments};
use proc_macro2::{Delimiter, Group, Ident};
use std::collections::{BTreeSet, HashMap};

/// The traits through which an operator, an index or a `for` can run the user's code.
const OPERATORS: &str = "Add Sub Mul Div Rem Neg Not BitAnd BitOr BitXor Shl Shr Index IndexMut \
    Deref DerefMut Iterator IntoIterator PartialOrd PartialEq";

/// The index of the file's own scope.
pub const ROOT: usize = 0;

/// The file, or a pair of braces.
#[derive(Default)]
struct Scope {
    parent: Option<usize>,
    is_module: bool,
    /// Whether it is the body of an `impl` or a trait, whose items have no bare name.
    is_associated: bool,
    items: Vec<(String, Item)>,
    imports: Vec<Import>,
}

enum Item {
    Module(usize),
    /// `type X = path;`, and the byte at which it starts.
    Alias(Path, usize),
    Other,
}

#[derive(Default)]
pub struct Names {
    scopes: Vec<Scope>,
    /// The scope of the braces that open at each byte.
    opened: HashMap<usize, usize>,
    /// The names that `extern crate gamedp` gives to the crate, in every module.
    crate_names: BTreeSet<String>,
    has_macro_use: bool,
    variants: BTreeSet<String>,
    pub functions: BTreeSet<String>,
    /// Whether a macro defines functions, whose names are then unknown.
    pub has_unnamed_functions: bool,
    /// The file's own modules named `gamedp`.
    pub rivals: Vec<Ident>,
    /// All but `used`.
    pub around: Surroundings,
}

impl Names {
    pub fn new(file: &Tokens) -> Self {
        let mut names = Self::default();
        names.scopes.push(Scope {
            is_module: true,
            ..Scope::default()
        });
        names.read(file, ROOT);
        names.around.names = item_names(file);
        if names.has_unnamed_functions {
            names.around.defined.extend(macro_arguments(file));
        }
        names
    }

    /// The scope inside `group`, which stands in `outer`.
    pub fn inside(&self, group: &Group, outer: usize) -> usize {
        let opened = self.opened.get(&group.span().byte_range().start);
        opened.copied().unwrap_or(outer)
    }

    pub fn is_module(&self, scope: usize) -> bool {
        self.scopes[scope].is_module
    }

    /// The innermost module around a scope, which may be the scope itself.
    pub fn module(&self, mut scope: usize) -> usize {
        while !self.is_module(scope) {
            scope = self.scopes[scope].parent.unwrap_or(ROOT);
        }
        scope
    }

    /// The scope of the braces at this index, if there are any.
    fn open(&mut self, tokens: &Tokens, at: usize, parent: usize) -> Option<usize> {
        tokens.group(at, Delimiter::Brace)?;
        let scope = self
            .opened
            .entry(tokens.bytes(at).start)
            .or_insert_with(|| {
                self.scopes.push(Scope {
                    parent: Some(parent),
                    ..Scope::default()
                });
                self.scopes.len() - 1
            });
        Some(*scope)
    }

    fn read(&mut self, tokens: &Tokens, scope: usize) {
        for at in 0..tokens.len() {
            self.around.has_maps |= Surroundings::is_map(&tokens.word(at));
            if let Some(group) = tokens.any_group(at) {
                let inner = self.open(tokens, at, scope).unwrap_or(scope);
                self.read(&Tokens::new(group.stream()), inner);
            } else if let Some((leaves, _)) = imports(tokens, at) {
                for import in leaves {
                    self.import(tokens, at, import, scope);
                }
            } else if !tokens.is(back(at, 1), '$') {
                self.declare(tokens, at, scope);
            }
        }
    }

    fn import(&mut self, tokens: &Tokens, at: usize, import: Import, scope: usize) {
        let last = import.path.segments.last().map(Ident::to_string);
        if let (Some(name), Some(last)) = (&import.name, last) {
            if *name != last {
                self.around.defined.insert(name.clone());
                self.around.overloads |= is_operator(&last);
            }
            if tokens.word(at) == "extern" && last == "gamedp" {
                let attributes = tokens.attributes(tokens.before_visibility(at));
                let is_macro_use = |&at: &usize| tokens.attribute_name(at) == "macro_use";
                self.has_macro_use |= attributes.iter().any(is_macro_use);
                self.crate_names.insert(name.clone());
            }
        }
        self.scopes[scope].imports.push(import);
    }

    /// Records the item whose keyword is here, if this is one.
    fn declare(&mut self, tokens: &Tokens, at: usize, scope: usize) {
        let keyword = tokens.word(at);
        let keyword = keyword.as_str();
        let name = tokens.ident(at + 1);
        let item = match keyword {
            "impl" | "trait" => {
                let body = tokens.body(at);
                self.around.overloads |= implements_operator(tokens, at, body);
                // After `->`, it is a type, and the braces are a function's.
                if !tokens.is(back(at, 1), '>')
                    && let Some(body) = self.open(tokens, body, scope)
                {
                    self.scopes[body].is_associated = true;
                }
                if keyword == "impl" {
                    return;
                }
                Item::Other
            }
            "mod" => {
                self.rivals.extend(name.filter(|n| *n == "gamedp").cloned());
                let Some(body) = self.open(tokens, tokens.body(at), scope) else {
                    return;
                };
                self.scopes[body].is_module = true;
                Item::Module(body)
            }
            "fn" => {
                self.has_unnamed_functions |= tokens.is(at + 1, '$');
                self.functions.extend(name.map(Ident::to_string));
                Item::Other
            }
            "struct" | "enum" => {
                if let Some(body) = tokens.any_group(tokens.body(at))
                    && keyword == "enum"
                {
                    let body = Tokens::new(body.stream());
                    self.variants.extend((0..body.len()).map(|i| body.word(i)));
                }
                Item::Other
            }
            "type" => match tokens.path(at + 3) {
                Some((path, end)) if tokens.is(at + 2, '=') && tokens.is(end, ';') => {
                    Item::Alias(path, tokens.bytes(tokens.before_visibility(at)).start)
                }
                _ => Item::Other,
            },
            "const" | "static" if tokens.is(at + 2, ':') && !tokens.is(back(at, 1), '\'') => {
                let constant = (tokens.word(at + 1), Item::Other);
                return self.scopes[scope].items.push(constant);
            }
            _ => return,
        };

        if let Some(name) = name {
            self.around.defined.insert(name.to_string());
            self.scopes[scope].items.push((name.to_string(), item));
        }
    }
}

fn is_operator(name: &str) -> bool {
    let name = name.strip_suffix("Assign").unwrap_or(name);
    OPERATORS.split(' ').any(|operator| operator == name)
}

/// Whether the head of an `impl`, from `start` to `end`, may name one of the `OPERATORS` as its
/// trait.
fn implements_operator(tokens: &Tokens, start: usize, end: usize) -> bool {
    let mut depth = 0;
    let mut is_named = false;
    for at in start..end {
        if tokens.is(at, '<') {
            depth += 1;
        } else if tokens.is(at, '>') && !tokens.is(back(at, 1), '-') {
            depth -= 1;
        } else if depth == 0 && tokens.word(at) == "for" {
            return is_named;
        } else if depth == 0 {
            is_named |= tokens.is(at, '$') || is_operator(&tokens.word(at));
        }
    }
    false
}
