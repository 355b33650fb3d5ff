//! Finding calls of methods that standalone code lacks.
//!
//! There are no types here. But the result has no crate, so a method that neither the file nor
//! `std` defines has to be the library's. One that they do define counts only where the text shows
//! that its receiver is ours: `Game::new().solver()`, or a variable bound to that. rustc reports
//! any call that this misses.

use crate::api::{self, Kind};
use crate::names::{Meaning, Names, Namespace, ROOT};
use crate::scan::Game;
use crate::source::Mistake;
use crate::tokens::{Tokens, back};
use proc_macro2::Delimiter;
use std::collections::HashMap;

pub fn check(file: &Tokens, names: &Names, games: &[Game]) -> Vec<Mistake> {
    let mut calls = Calls {
        names,
        games,
        variables: Vec::new(),
        members: HashMap::new(),
        mistakes: Vec::new(),
    };
    calls.read_members(file, ROOT);
    calls.walk(file, ROOT, None);
    calls.mistakes
}

struct Calls<'a> {
    names: &'a Names,
    games: &'a [Game],
    /// The variables in scope, the innermost last.
    variables: Vec<(String, Option<Kind>)>,
    /// The type of each field and the result of each function, where all of one name agree.
    members: HashMap<String, Option<Kind>>,
    mistakes: Vec<Mistake>,
}

impl Calls<'_> {
    fn read_members(&mut self, tokens: &Tokens, scope: usize) {
        for at in 0..tokens.len() {
            if let Some(group) = tokens.any_group(at) {
                let inner = self.names.inside(group, scope);
                self.read_members(&Tokens::new(group.stream()), inner);
            } else if tokens.word(at) == "fn" {
                let arrow = (at..tokens.body(at)).rfind(|&at| tokens.is_pair(at, '-', '>'));
                let kind = arrow.and_then(|arrow| self.written_type(tokens, arrow + 2, scope));
                self.member(tokens.word(at + 1) + "()", kind);
            } else if tokens.word(at) == "struct"
                && let Some(fields) = tokens.any_group(tokens.body(at))
            {
                let fields = Tokens::new(fields.stream());
                for field in (0..fields.len()).filter(|&at| is_typed(&fields, at)) {
                    let kind = self.written_type(&fields, field + 2, scope);
                    self.member(fields.word(field), kind);
                }
            }
        }
    }

    fn member(&mut self, name: String, kind: Option<Kind>) {
        let known = self.members.entry(name).or_insert(kind);
        *known = known.filter(|&known| Some(known) == kind);
    }

    /// The type whose name starts here, behind any references.
    fn written_type(&self, tokens: &Tokens, mut at: usize, scope: usize) -> Option<Kind> {
        let is_lifetime = |at| tokens.is(at, '\'') || tokens.is(back(at, 1), '\'');
        while tokens.is(at, '&') || is_lifetime(at) || tokens.word(at) == "mut" {
            at += 1;
        }

        let (path, end) = tokens.path(at)?;
        match self.names.resolve(scope, &path, Namespace::Others) {
            Meaning::Api(item) if item == "Solver" => Some(Kind::Solver),
            Meaning::Api(item) if item == "Error" => Some(Kind::Error),
            _ => self.is_game(&tokens.word(end - 1)).then_some(Kind::Game),
        }
    }

    fn is_game(&self, name: &str) -> bool {
        self.games.iter().any(|game| game.name == name)
    }

    /// The type of the expression that ends before `end`.
    fn expression(&self, tokens: &Tokens, end: usize) -> Option<Kind> {
        let last = back(end, 1);
        let Some(arguments) = tokens.group(last, Delimiter::Parenthesis) else {
            let name = tokens.ident(last)?.to_string();
            if tokens.follows_dot(last) {
                return *self.members.get(&name)?;
            }
            return self.variables.iter().rfind(|(known, _)| *known == name)?.1;
        };

        let at = back(last, 1);
        let name = tokens.word(at);
        if name.is_empty() {
            let inside = Tokens::new(arguments.stream());
            return self.expression(&inside, inside.len());
        }
        if name == "new" && self.is_game(&tokens.word(back(at, 3))) {
            return Some(Kind::Game);
        }

        let receiver = tokens
            .follows_dot(at)
            .then(|| self.expression(tokens, at - 1));
        match (receiver.flatten(), name.as_str()) {
            (Some(Kind::Game), "solver") => Some(Kind::Solver),
            (_, "solver") if self.is_only_ours("solver") => Some(Kind::Solver),
            (Some(Kind::Solver), "game") => Some(Kind::Game),
            (Some(Kind::Solver), name) if api::SETTINGS.contains(&name) => Some(Kind::Solver),
            (Some(Kind::Game | Kind::Solver), name) if api::QUESTIONS.contains(&name) => {
                Some(Kind::Answer)
            }
            (Some(Kind::Answer), "unwrap_err" | "expect_err" | "err") => Some(Kind::Error),
            (Some(Kind::Error), "unwrap" | "expect") => Some(Kind::Error),
            (Some(kind), "clone" | "as_ref") => Some(kind),
            _ => *self.members.get(&format!("{name}()"))?,
        }
    }

    fn is_only_ours(&self, method: &str) -> bool {
        !self.names.functions.contains(method) && !self.names.has_unnamed_functions
    }

    /// `error` is the type of what `Err(e)` or `|e|` binds among these tokens.
    fn walk(&mut self, tokens: &Tokens, scope: usize, error: Option<Kind>) {
        // Each `let` whose variable is in scope from a later `;` on, with the type if it is written.
        let mut pending: Vec<(String, Option<Option<Kind>>)> = Vec::new();

        for at in 0..tokens.len() {
            let before = tokens.word(back(at, 1));
            let is_let = before == "let" || (before == "mut" && tokens.word(back(at, 2)) == "let");
            let name = tokens.word(at);

            if let Some(group) = tokens.any_group(at) {
                self.pattern(tokens, at, error);
                let outer = self.variables.len();
                let inner = self.names.inside(group, scope);
                let error = self.error_within(tokens, at);
                self.walk(&Tokens::new(group.stream()), inner, error);
                // A function's parameters outlast their parentheses.
                if group.delimiter() == Delimiter::Brace {
                    self.variables.truncate(outer);
                }
            } else if tokens.is(at, ';') {
                for (name, written) in pending.drain(..) {
                    let kind = written.unwrap_or_else(|| self.expression(tokens, at));
                    self.variables.push((name, kind));
                }
            } else if name.is_empty() {
                continue;
            } else if is_typed(tokens, at) {
                let kind = self.written_type(tokens, at + 2, scope);
                if is_let {
                    pending.push((name, Some(kind)));
                } else {
                    self.variables.push((name, kind));
                }
            } else if is_let && tokens.is(at + 1, '=') {
                pending.push((name, None));
            } else if tokens.is(back(at, 1), '|') && tokens.is(at + 1, '|') {
                self.variables.push((name, error));
            } else if before == "for" {
                self.variables.push((name, None));
            } else {
                self.call(tokens, at, scope);
            }
        }
    }

    /// Binds the names in the group at this index, if it is a pattern.
    fn pattern(&mut self, tokens: &Tokens, at: usize, error: Option<Kind>) {
        let is_bound = tokens.is(at + 1, '=') && !tokens.is_pair(at + 1, '=', '=');
        let is_guarded = matches!(tokens.word(at + 1).as_str(), "if" | "in");
        let group = tokens.group(at, Delimiter::Parenthesis);
        let Some(group) = group.filter(|_| is_bound || is_guarded) else {
            return;
        };

        let kind = match tokens.word(back(at, 1)).as_str() {
            "Err" if tokens.word(back(at, 2)) == "let" => self.error_of(tokens, tokens.body(at)),
            "Err" => error,
            _ => None,
        };
        let inside = Tokens::new(group.stream());
        let names = (0..inside.len()).filter_map(|at| inside.ident(at));
        self.variables.extend(names.map(|n| (n.to_string(), kind)));
    }

    /// The type of the error that the group at this index handles, as the arms of a `match` or as
    /// the argument of `map_err`.
    fn error_within(&self, tokens: &Tokens, at: usize) -> Option<Kind> {
        if tokens.group(at, Delimiter::Brace).is_some() {
            return self.error_of(tokens, at);
        }
        match tokens.word(back(at, 1)).as_str() {
            "map_err" | "is_err_and" | "inspect_err" | "or_else" | "unwrap_or_else" => {
                self.error_of(tokens, back(at, 2))
            }
            _ => None,
        }
    }

    /// The type of the error in the `Result` that ends before `end`.
    fn error_of(&self, tokens: &Tokens, end: usize) -> Option<Kind> {
        (self.expression(tokens, end)? == Kind::Answer).then_some(Kind::Error)
    }

    /// Reports the name at this index, if it is a method that only the library has.
    fn call(&mut self, tokens: &Tokens, at: usize, scope: usize) {
        let name = tokens.word(at);
        let Some(owner) = api::library_method(&name) else {
            return;
        };

        let is_ours = if tokens.follows_colons(at) {
            let mut start = at;
            while tokens.follows_colons(start) && tokens.ident(back(start, 3)).is_some() {
                start -= 3;
            }
            let owner_only = Tokens(tokens.0[start..(at - 2).max(start)].to_vec());
            self.written_type(&owner_only, 0, scope) == Some(owner)
        } else if tokens.group(at + 1, Delimiter::Parenthesis).is_some() && tokens.follows_dot(at) {
            let is_std = name == "kind";
            (!is_std && self.is_only_ours(&name)) || self.expression(tokens, at - 1) == Some(owner)
        } else {
            false
        };
        if is_ours {
            let mistake = api::missing_method(&name, tokens.bytes(at));
            self.mistakes.push(mistake);
        }
    }
}

/// Whether this is a name with a colon after it, as a type would follow.
fn is_typed(tokens: &Tokens, at: usize) -> bool {
    tokens.ident(at).is_some() && tokens.is(at + 1, ':') && !tokens.is_pair(at + 1, ':', ':')
}
