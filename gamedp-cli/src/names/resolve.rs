//! Following a path through the file's modules and imports.

use super::{Item, Names, ROOT};
use crate::api;
use crate::tokens::Path;
use std::collections::HashMap;

const INTEGERS: [&str; 12] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Macros,
    /// Types and values, which this program has no need to tell apart.
    Others,
}

#[derive(Clone, PartialEq)]
pub enum Meaning {
    /// The crate `gamedp`.
    Library,
    /// An item of that crate, or something inside the item.
    Api(String),
    Module(usize),
    /// A primitive integer type, and the byte at which its alias starts, if it has one.
    Integer(String, Option<usize>),
    Other,
}

impl Names {
    /// What a path means in a scope.
    pub fn resolve(&self, scope: usize, path: &Path, namespace: Namespace) -> Meaning {
        let mut search = Search {
            names: self,
            seen: HashMap::new(),
        };
        let meaning = search.path(scope, path, namespace);
        meaning.unwrap_or(Meaning::Other)
    }

    /// Whether this is a name of the crate `gamedp` in every module.
    pub fn is_crate(&self, name: &str) -> bool {
        name == "gamedp" || self.crate_names.contains(name)
    }
}

struct Search<'a> {
    names: &'a Names,
    /// Each lookup so far. One that is under way has no meaning yet, which ends a cycle of imports.
    seen: HashMap<(usize, String, Namespace), Option<Meaning>>,
}

impl Search<'_> {
    fn path(&mut self, scope: usize, path: &Path, last: Namespace) -> Option<Meaning> {
        let names = self.names;
        let mut meaning = Meaning::Module(names.module(scope));
        for (index, segment) in path.segments.iter().enumerate() {
            let name = segment.to_string();
            let is_last = index + 1 == path.segments.len();
            let namespace = if is_last { last } else { Namespace::Others };

            meaning = match (meaning, name.as_str()) {
                (Meaning::Module(_), "crate") => Meaning::Module(ROOT),
                (Meaning::Module(module), "self") => Meaning::Module(module),
                (Meaning::Module(module), "super") => {
                    Meaning::Module(names.module(names.scopes[module].parent?))
                }
                _ if index == 0 && path.rooted.is_some() => self.prelude(&name, namespace)?,
                _ if index == 0 => self.bare(scope, &name, namespace)?,
                (Meaning::Module(module), _) => self.within(module, &name, namespace)?,
                (Meaning::Library, _) => item(&name, namespace)?,
                (Meaning::Api(item), _) => Meaning::Api(item),
                _ => Meaning::Other,
            };
        }
        Some(meaning)
    }

    /// A name with nothing before it.
    fn bare(&mut self, mut scope: usize, name: &str, namespace: Namespace) -> Option<Meaning> {
        loop {
            if let Some(meaning) = self.within(scope, name, namespace) {
                return Some(meaning);
            }
            if self.names.is_module(scope) {
                return self.prelude(name, namespace);
            }
            scope = self.names.scopes[scope].parent?;
        }
    }

    fn prelude(&self, name: &str, namespace: Namespace) -> Option<Meaning> {
        match namespace {
            Namespace::Macros => item(name, namespace).filter(|_| self.names.has_macro_use),
            _ if self.names.is_crate(name) => Some(Meaning::Library),
            _ if INTEGERS.contains(&name) => Some(Meaning::Integer(name.to_owned(), None)),
            _ if ["std", "core", "alloc"].contains(&name) => Some(Meaning::Other),
            _ => None,
        }
    }

    /// What one scope declares or imports under a name.
    fn within(&mut self, scope: usize, name: &str, namespace: Namespace) -> Option<Meaning> {
        let key = (scope, name.to_owned(), namespace);
        if let Some(known) = self.seen.get(&key) {
            return known.clone();
        }

        self.seen.insert(key.clone(), None);
        let meaning = self.look_up(scope, name, namespace);
        self.seen.insert(key, meaning.clone());
        meaning
    }

    fn look_up(&mut self, scope: usize, name: &str, namespace: Namespace) -> Option<Meaning> {
        let names = self.names;
        let here = &names.scopes[scope];
        if here.is_associated {
            return None;
        }

        let items = here.items.iter().filter(|(declared, _)| declared == name);
        let items: Vec<&Item> = items.map(|(_, item)| item).collect();
        let imports = here.imports.iter();
        let named: Vec<_> = imports
            .filter(|i| i.name.as_deref() == Some(name))
            .collect();
        if namespace == Namespace::Others && !items.is_empty() {
            return Some(match items[..] {
                [&Item::Module(module)] => Meaning::Module(module),
                [Item::Alias(path, at)] if named.is_empty() => {
                    match self.path(scope, path, namespace) {
                        Some(Meaning::Integer(name, _)) => Meaning::Integer(name, Some(*at)),
                        _ => Meaning::Other,
                    }
                }
                _ => Meaning::Other,
            });
        }

        for import in &named {
            match self.path(scope, &import.path, namespace) {
                // A `cfg` chooses among the imports.
                Some(Meaning::Integer(..)) if named.len() > 1 => return Some(Meaning::Other),
                Some(meaning) => return Some(meaning),
                None => {}
            }
        }

        let globs = here.imports.iter().filter(|import| import.name.is_none());
        let mut meanings = globs.filter_map(|glob| {
            match self.path(scope, &glob.path, Namespace::Others)? {
                Meaning::Module(module) => self.within(module, name, namespace),
                // A variant is declared with a bare name, and hides nothing. Standalone code has
                // the library's item of that name, if it can.
                Meaning::Library if names.variants.contains(name) => {
                    item(name, namespace).filter(|_| api::ITEMS.contains(&name))
                }
                Meaning::Library if api::is_item(name) => item(name, namespace),
                _ => None,
            }
        });
        let first = meanings.next()?;
        let is_unsure = matches!(first, Meaning::Integer(..)) && meanings.any(|m| m != first);
        Some(if is_unsure { Meaning::Other } else { first })
    }
}

/// The library's item of this name, if it is in this namespace.
fn item(name: &str, namespace: Namespace) -> Option<Meaning> {
    let fits = api::is_macro(name) == (namespace == Namespace::Macros);
    fits.then(|| Meaning::Api(name.to_owned()))
}
