//! Respells parts of a finished game so that they look like something else. The evaluator sees only their meaning.
//!
//! The functions and types that the spellings use are in the module `user` of the batch.

use super::Draft;
use super::walk::{Context, Place, Site};
use crate::expr::{Expr, Name, Node, Op, Ty, int, var};
use crate::game::{Input, Qualifier};
use crate::print::{atom, word};

/// Whether `expr` cannot fail, and uses no names but `names`.
fn is_total(expr: Expr, names: &[Name]) -> bool {
    match *expr.0 {
        Node::Int(..) | Node::Len => true,
        Node::Var(name, _) => names.contains(&name),
        Node::Cast(inner, _) => is_total(inner, names),
        Node::Binary(Op::Min | Op::Max | Op::BitAnd, _, a, b) => {
            is_total(a, names) && is_total(b, names)
        }
        _ => false,
    }
}

const INPUTS: [Name; 4] = [Name::P, Name::Q, Name::R, Name::N];
const POSITION: [Name; 7] = [
    Name::P,
    Name::Q,
    Name::R,
    Name::N,
    Name::A,
    Name::B,
    Name::C,
];

impl Site {
    /// The type of `x` and `y` is left open, so no method can be called on them.
    fn is_integer(&self) -> bool {
        self.ty != Ty::Bool && !self.expr.mentions(Name::X) && !self.expr.mentions(Name::Y)
    }

    /// Whether the inputs decide its value.
    fn is_fixed(&self) -> bool {
        self.is_integer() && is_total(self.expr, &INPUTS)
    }

    fn is_outer_cast(&self) -> bool {
        matches!(self.expr.0, Node::Cast(..)) && self.context != Context::Unknown
    }

    fn is_literal(&self) -> bool {
        self.is_integer() && matches!(self.expr.0, Node::Int(..))
    }

    /// The expression, with a suffix if it is a literal.
    fn typed(&self) -> Expr {
        if let Node::Int(value, _) = *self.expr.0 {
            Node::Int(value, Some(self.ty)).into()
        } else {
            self.expr
        }
    }

    fn text(&self) -> String {
        atom(self.typed())
    }
}

fn spelled(meaning: Expr, text: String) -> Expr {
    Node::Spelled(meaning, text.leak()).into()
}

impl Draft {
    fn respell(&mut self, site: Site, text: String) {
        self.replace(site, spelled(site.typed(), text));
    }

    /// Respells `site`, sometimes by way of a `let`. The text must not fail where the expression does not.
    fn respell_or_hoist(&mut self, site: Site, text: String) {
        if site.place == Place::Range || !is_total(site.expr, &POSITION) || self.chance(70) {
            return self.respell(site, text);
        }
        let name = self.fresh_name();
        self.game.text.below.push(format!("{name} = {text}"));
        self.respell(site, name);
    }

    fn fresh_name(&mut self) -> String {
        self.fresh += 1;
        format!("h{}", self.fresh)
    }

    fn import(&mut self, path: &str) {
        self.game
            .text
            .items
            .insert(format!("use crate::user::{path};"));
    }

    /// Adds an input, and returns its name.
    fn input(&mut self, ty: String, value: String) -> String {
        let name = self.fresh_name();
        self.game.text.inputs.push(Input {
            name: name.clone(),
            ty,
            value,
        });
        name
    }

    /// An operand of the site's type, which a standard method would use and the user's ignores.
    fn decoy(&mut self, site: Site) -> String {
        let mut names = vec![self.p, self.q];
        if site.place != Place::Range {
            names.extend([self.integers(), self.integers()].concat());
        }
        let name = self.pick(&names);
        atom(if matches!(*name.0, Node::Var(_, ty) if ty == site.ty) {
            name
        } else {
            name.cast(site.ty)
        })
    }

    /// Moves an expression that cannot fail to a `let` above or below `state`. With `casts`, it is a cast.
    pub fn hoist_to_let(&mut self, casts: bool) {
        // Only a shifted variable comes near enough to the ends of `i64` for a small offset to overflow.
        let unshifted = self.game.state.iter().all(|variable| variable.origin == 0);
        let is_safe = |mut expr: Expr, names: &[Name]| {
            while let Node::Cast(inner, _) = *expr.0 {
                expr = inner;
            }
            match *expr.0 {
                Node::Binary(
                    Op::Add | Op::Sub,
                    Some(Ty::I64),
                    a,
                    Expr(Node::Int(-0xffff_ffff..=0xffff_ffff, _)),
                ) => {
                    unshifted && is_total(a, names) && !a.mentions(Name::R) && !is_total(a, &INPUTS)
                }
                _ => is_total(expr, names),
            }
        };
        let Some(site) = self.site(|site| {
            let names: &[Name] = if site.place == Place::Range {
                &INPUTS
            } else {
                &POSITION
            };
            site.is_integer() && is_safe(site.expr, names) && (!casts || site.is_outer_cast())
        }) else {
            return;
        };

        let name = self.fresh_name();
        if site.place == Place::Range || (site.is_fixed() && self.chance(35)) {
            self.game
                .text
                .above
                .push(format!("{name}: {} = {}", word(site.ty), site.text()));
        } else {
            self.game
                .text
                .below
                .push(format!("{name} = {}", site.text()));
        }
        self.respell(site, name);
    }

    /// Names a literal in a `let` that has no type but the one that its use gives it.
    pub fn hoist_untyped(&mut self) {
        let Some(site) = self.site(|site| {
            let is_inferred =
                matches!(site.context, Context::Typed(_)) && site.place != Place::Range;
            is_inferred && matches!(site.expr.0, Node::Int(0..1000, None))
        }) else {
            return;
        };

        let name = self.fresh_name();
        let literal = atom(site.expr);
        // Nothing is checked in a closure, so the result depends on the type that the literals have.
        let bits = site.ty.limits().1.ilog2() - 10.min(site.ty.limits().1.ilog2());
        let value = self.pick(&[
            literal.clone(),
            format!("(|| {literal} << {bits} >> {bits})()"),
            format!("{{ let wide = {literal} << {bits}; wide >> {bits} }}"),
        ]);
        self.game.text.below.push(format!("{name} = {value}"));
        self.replace(site, spelled(site.expr, name));
    }

    /// Passes a value through a function of the user's, whose name is nothing special.
    pub fn call_function(&mut self) {
        let Some(site) = self.site(Site::is_integer) else {
            return;
        };
        let value = site.text();
        let decoy = self.decoy(site);
        let text = self.pick(&[
            format!("user::first({value}, {decoy})"),
            format!("user::Held({value}).0"),
            format!("(|value: {}| value)({value})", word(site.ty)),
            format!("[{value}, {decoy}][0]"),
            format!("Some({value}).unwrap_or({decoy})"),
        ]);
        self.respell_or_hoist(site, text);
    }

    /// Gets a value from a method, function or module of the user's that has the name of a standard one.
    pub fn call_namesake(&mut self) {
        let style = self.rng.u8(..10);
        let Some(site) = self.site(|site| match style {
            0..4 => site.is_fixed(),
            4 => site.is_fixed() && site.ty == Ty::Usize,
            5 => site.is_integer() && !site.ty.is_signed() && site.place != Place::Key,
            _ => site.is_integer(),
        }) else {
            return;
        };

        let ty = word(site.ty);
        let value = site.text();
        let decoy = self.decoy(site);
        let extreme = self.pick(&["min", "max"]);
        let binary = self.pick(&[
            "min",
            "max",
            "min",
            "max",
            "get",
            "saturating_sub",
            "abs_diff",
            "pow",
        ]);
        let unary = self.pick(&["len", "abs", "isqrt"]);
        let text = match style {
            0..4 => {
                let rule = self.input(format!("user::Held<{ty}>"), format!("user::Held({value})"));
                if style == 0 {
                    format!("{rule}.{unary}()")
                } else {
                    format!("{rule}.{binary}({decoy})")
                }
            }
            4 => {
                self.import("Length");
                format!(
                    "{}.len()",
                    self.input("[usize; 1]".to_owned(), format!("[{value}]"))
                )
            }
            // A changed value could break the symmetry that a key promises.
            5 if self.game.key.is_empty() => {
                self.import("Magnitude");
                let capped = Node::Binary(Op::Min, Some(site.ty), site.typed(), int(20)).into();
                return self.replace(site, spelled(capped, format!("{value}.abs()")));
            }
            5 | 6 => format!("user::Held({value}).{binary}({decoy})"),
            _ => {
                let (import, path) = self.pick(&[
                    ("cmp".to_owned(), format!("cmp::{extreme}")),
                    ("cmp as Ord".to_owned(), format!("Ord::{extreme}")),
                    (format!("cmp as {ty}"), format!("{ty}::{extreme}")),
                    ("library as std".to_owned(), format!("std::cmp::{extreme}")),
                    (
                        "library as core".to_owned(),
                        format!("core::cmp::{extreme}"),
                    ),
                    (format!("cmp::{extreme}"), extreme.to_owned()),
                    ("first as sum".to_owned(), "sum".to_owned()),
                ]);
                self.import(&import);
                format!("{path}({value}, {decoy})")
            }
        };
        self.respell_or_hoist(site, text);
    }

    /// Gives a value a name that something else has too, or whose case suggests another kind of thing.
    pub fn confuse_names(&mut self) {
        match self.rng.u8(..12) {
            0..4 => self.pass_through_macro(),
            4 | 5 => self.shadow_in_expression(),
            6 => self.shadow_an_input(),
            7 => self.game.text.loop_name = Some(self.pick(&["p", "q", "n", "ks", "xs"])),
            8 => {
                self.game.text.capitals =
                    self.pick(&[&["k", "j"][..], &["p", "q"], &["a", "b"], &["l", "m", "n"]])
            }
            9 => self.match_a_constant(),
            _ => self.name_a_constant(),
        }
    }

    /// Writes the game in a macro, whose caller names an input like one of the macro's own variables.
    fn pass_through_macro(&mut self) {
        let Some(site) = self
            .site(Site::is_fixed)
            .filter(|_| self.game.text.argument.is_none())
        else {
            return;
        };
        self.game.text.inputs.push(Input {
            name: "$input".to_owned(),
            ty: word(site.ty),
            value: site.text(),
        });
        self.respell(site, "$input".to_owned());

        let lets = self.game.text.below.len();
        if self.chance(50) {
            self.hoist_to_let(false);
        }
        let hoisted = (self.game.text.below.len() > lets).then(|| format!("h{}", self.fresh));
        let bound = self.pick(&["k", "k", "k", "k", "j", "l", "m"]);
        self.game.text.argument = Some(hoisted.unwrap_or(bound.to_owned()));
    }

    fn shadow_in_expression(&mut self) {
        // Nothing is checked in a block that has statements, so the value must not fail.
        let names = [&POSITION[..], &[Name::K, Name::J]].concat();
        let Some(site) = self.site(|site| site.is_integer() && is_total(site.expr, &names)) else {
            return;
        };
        let mut binders = vec!["p", "q", "n", "k", "Value", "VALUE"];
        binders.extend(self.game.state[0].wrapper.is_none().then_some("a"));

        let name = self.pick(&binders);
        let value = site.text();
        let text = self.pick(&[
            format!("({{ let {name} = {value}; {name} }})"),
            format!("(match {value} {{ {name} => {name} }})"),
            format!("(if let Some({name}) = Some({value}) {{ {name} }} else {{ {value} }})"),
            format!("(|{name}: {}| {name})({value})", word(site.ty)),
        ]);
        self.respell(site, text);
    }

    fn shadow_an_input(&mut self) {
        let fits = |site: &Site| {
            site.is_integer() && is_total(site.expr, &POSITION) && site.place != Place::Range
        };
        let Some(site) = self.site(fits) else { return };
        let name = self.input(word(site.ty), "7".to_owned());
        self.game
            .text
            .below
            .push(format!("{name} = {}", site.text()));
        self.respell(site, name);
    }

    fn name_a_constant(&mut self) {
        let Some(site) = self.site(Site::is_literal) else {
            return;
        };
        let name = self.fresh_name();
        let name = if self.chance(50) {
            name
        } else {
            name.to_uppercase()
        };
        let keyword = self.pick(&["const", "static"]);
        self.game.text.items.insert(format!(
            "{keyword} {name}: {} = {};",
            word(site.ty),
            site.text()
        ));
        self.respell(site, name);
    }

    /// Compares by a pattern that is a constant in lower case, and so looks like a binding that always matches.
    fn match_a_constant(&mut self) {
        let Some(site) = self.site(|site| site.is_integer() && is_total(site.expr, &POSITION))
        else {
            return;
        };
        let name = self.fresh_name();
        let ty = word(site.ty);
        let rare = self.rng.i128(0..12);
        self.game
            .text
            .items
            .insert(format!("const {name}: {ty} = {rare};"));

        let value = site.text();
        let text = self.pick(&[
            format!("(match {value} {{ {name} => {rare}{ty}, _ => {value} }})"),
            format!("(if let {name} = {value} {{ {rare}{ty} }} else {{ {value} }})"),
        ]);
        self.respell(site, text);
    }

    /// Gets a value by code that panics if `r` is negative, under a guard that rules this out.
    pub fn guard_a_panic(&mut self) {
        let Some(site) = self.site(Site::is_fixed) else {
            return;
        };
        let ty = word(site.ty);
        let value = site.text();
        let optional = format!("(r >= 0).then_some({value})");
        let (test, text) = if self.chance(70) {
            let name = self.input(format!("Option<{ty}>"), optional);
            let read = self.pick(&[
                format!("{name}.unwrap()"),
                format!("{name}.unwrap()"),
                format!("{name}.expect(\"guarded\")"),
                format!("user::present({name})"),
                format!("(match {name} {{ Some(value) => value, None => unreachable!() }})"),
            ]);
            (format!("{name}.is_some()"), read)
        } else {
            let name = self.input(
                format!("&'static [{ty}]"),
                format!("Vec::from_iter({optional}).leak()"),
            );
            let read = self.pick(&[
                format!("(*{name}.iter().max().unwrap())"),
                format!("{name}.first().copied().unwrap()"),
                format!("{name}[0]"),
            ]);
            (format!("(!{name}.is_empty())"), read)
        };

        let plain = Node::Binary(Op::Ge, Some(Ty::I64), var(Name::R, Ty::I64), int(0)).into();
        let guard = if self.chance(25) {
            plain
        } else {
            spelled(plain, test)
        };
        match (site.place, self.rng.u8(..3)) {
            (Place::Move(at), 0) if self.game.key.is_empty() => {
                self.respell(site, text);
                self.game.moves[at]
                    .qualifiers
                    .insert(0, Qualifier::If(guard));
            }
            (Place::Move(_) | Place::Terminal | Place::Local, 1) => {
                self.respell(site, text);
                self.game
                    .terminals
                    .insert(0, (Node::Not(guard).into(), None));
            }
            _ => self.respell(
                site,
                format!("(if {} {{ {text} }} else {{ {value} }})", atom(guard)),
            ),
        }
    }

    /// Calls code of the user's that panics at any position that play does not reach.
    pub fn require_reachable(&mut self) {
        // A range allows a table to run the user's code on all its cells.
        if self
            .game
            .state
            .iter()
            .any(|variable| variable.range.is_some())
        {
            return;
        }
        let Some(site) = self.site(Site::is_integer) else {
            return;
        };

        let part = |at: usize| {
            self.game
                .state
                .get(at)
                .map_or("0".to_owned(), |x| format!("{} as i128", word(x.name)))
        };
        let turn = if self.game.has_turn() {
            "bob as i128"
        } else {
            "0"
        };
        let position = format!("[{}, {}, {}, {turn}]", part(0), part(1), part(2));
        let value = site.text();
        let text = match self.rng.u8(..6) {
            0..3 => {
                let prizes = self.input("user::Prizes".to_owned(), "user::Prizes".to_owned());
                let method = self.pick(&["get", "take", "unwrap_or", "wrapping_add"]);
                format!("{prizes}.{method}(({position}, {value}))")
            }
            3 | 4 => {
                self.import("PRIZES");
                format!("({value} | PRIZES[{position}] as {})", word(site.ty))
            }
            _ => format!("user::prize({position}, {value})"),
        };
        self.respell(site, text);
    }
}
