//! The user's expressions as plain Rust, and their exact layer in a type that is wide enough.

use super::Printer;
use super::code::{Code, Level};
use super::kinds::{Kind, Number};
use crate::check::outcomes;
use crate::check::types::Int;
use crate::goals::Ending;
use crate::shape::{bare, conjuncts, diverges, is_arithmetic, literal, name, sum, tail};
use crate::show::show;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprRange, Pat, RangeLimits};

pub(super) const I128: Int = Int {
    name: "i128",
    bits: 128,
    signed: true,
};

/// Prints what one branch evaluates to.
type Arm<'f, 'a> = &'f dyn Fn(&mut Printer<'a>, &Expr) -> Code;

impl<'a> Printer<'a> {
    /// `expr` as it is written, but for `sum` and the words for outcomes.
    pub(super) fn expr(&self, expr: &Expr) -> Code {
        self.replacement(expr).unwrap_or_else(|| {
            let mut expr = expr.clone();
            Rewriter(self).visit_expr_mut(&mut expr);
            Code::new(show(&expr), Level::of(&expr))
        })
    }

    /// The same for a place before a block, where a struct literal needs parentheses.
    pub(super) fn head(&self, expr: &Expr) -> Code {
        let mut expr = expr.clone();
        Structs.visit_expr_mut(&mut expr);
        self.expr(&expr)
    }

    pub(super) fn pattern(&self, pattern: &Pat) -> String {
        let mut pattern = pattern.clone();
        Rewriter(self).visit_pat_mut(&mut pattern);
        show(&pattern)
    }

    fn replacement(&self, expr: &Expr) -> Option<Code> {
        let summed = || sum(expr).map(|(items, range)| self.sum(items, range));
        outcomes::score(expr)
            .map(|score| self.outcome(score))
            .or_else(summed)
    }

    /// The outcome with this sign.
    pub(super) fn outcome(&self, score: i128) -> Code {
        let name = ["Lose", "Draw", "Win"][(score + 1) as usize];
        Code::atom(if self.imports_outcomes() {
            name.to_owned()
        } else {
            format!("gamedp::Outcome::{name}")
        })
    }

    /// Whether `Win`, `Lose` and `Draw` are free to be imported.
    pub(super) fn imports_outcomes(&self) -> bool {
        !["Win", "Lose", "Draw"]
            .iter()
            .any(|name| self.taken.contains(*name))
    }

    fn sum(&self, items: &Expr, range: &ExprRange) -> Code {
        let item = self.scope.kind(items).item();
        let field = name(items).and_then(|name| self.model.field(name));
        let Some(field) = field.filter(|&field| self.library.has_prefix_sums(field)) else {
            let range = self.expr(&Expr::Range(range.clone()));
            let items = Code::atom(format!("{}[{range}]", self.expr(items).at(Level::Atom)));
            return Self::numbers(&items, &item).call("fold", "0, i64::wrapping_add");
        };

        let totals = self.totals(field);
        let first = range
            .start
            .as_ref()
            .map_or(Code::number(0), |start| self.expr(start));
        let end = match (&range.end, range.limits) {
            (None, _) => self.expr(items).call("len", ""),
            (Some(end), RangeLimits::HalfOpen(_)) => self.expr(end),
            (Some(end), RangeLimits::Closed(_)) => self.expr(end).op("+", &Code::number(1)),
        };
        let [first, end] = [first, end].map(|at| Code::atom(format!("{totals}[{at}]")));
        if item.number().is_some_and(|number| number.bits <= 32) {
            end.op("-", &first)
        } else {
            end.call("wrapping_sub", first)
        }
    }

    /// An iterator over `items` as `i64`s.
    pub(super) fn numbers(items: &Code, item: &Kind) -> Code {
        let number = if item.number().is_some() {
            "|&x| x as i64"
        } else {
            "|x| gamedp::int(x) as i64"
        };
        items.call("iter", "").call("map", number)
    }

    /// `expr` with `arm` applied to each of its results, through `if` and `match`.
    pub(super) fn through(&mut self, expr: &Expr, arm: Arm<'_, 'a>) -> Code {
        let outer = self.scope.names.len();
        let text = match bare(expr) {
            Expr::If(syn::ExprIf {
                cond,
                then_branch,
                else_branch: Some((_, no)),
                ..
            }) => {
                let no = self.through(no, arm);
                let links: Vec<Code> = links(cond)
                    .into_iter()
                    .map(|link| self.condition(link))
                    .collect();
                let block = syn::ExprBlock {
                    attrs: Vec::new(),
                    label: None,
                    block: then_branch.clone(),
                };
                let yes = self.through(&Expr::Block(block), arm).to_string();
                links.iter().rfold(yes, |yes, link| {
                    format!("if {link} {{ {yes} }} else {{ {no} }}")
                })
            }
            Expr::Match(choice) => {
                let mut text = format!("match {} {{", self.head(&choice.expr));
                for case in &choice.arms {
                    self.scope.bind(&case.pat, Kind::Unknown);
                    let body = self.through(&case.body, arm);
                    text += &format!(" {} => {body},", self.arm(&case.attrs, &case.pat));
                    self.scope.names.truncate(outer);
                }
                text + " }"
            }
            expr if diverges(expr) => return self.expr(expr),
            expr => return arm(self, expr),
        };
        self.scope.names.truncate(outer);
        Code::new(text, Level::Loose)
    }

    pub(super) fn arm(&self, attrs: &[syn::Attribute], pattern: &Pat) -> String {
        let attrs = attrs.iter().map(|attr| show(attr) + " ");
        attrs.collect::<String>() + &self.pattern(pattern)
    }

    /// One of the [`links`] of a condition. It brings the names of a `let` into scope.
    pub(super) fn condition(&mut self, link: &Expr) -> Code {
        let code = self.head(link);
        if let Expr::Let(binding) = link {
            self.scope.bind(&binding.pat, Kind::Unknown);
        }
        code
    }

    /// `expr` with each bare name cloned, also inside tuples and branches.
    pub(super) fn owned(&mut self, expr: &Expr) -> Code {
        self.through(expr, &|this, expr| {
            if let Expr::Tuple(tuple) = expr
                && tuple.elems.len() > 1
            {
                return Code::tuple(
                    tuple
                        .elems
                        .iter()
                        .map(|member| this.owned(member))
                        .collect(),
                );
            }
            match (
                name(expr).filter(|name| *name != "None"),
                this.scope.kind(expr),
            ) {
                (Some(_), Kind::Ref(_)) => this.expr(expr).prefix("*"),
                (Some(_), kind) if !kind.is_copy() => this.expr(expr).call("clone", ""),
                _ => this.expr(expr),
            }
        })
    }

    /// The bits of the size of an exact result, and the most that it takes on the way there.
    pub(super) fn bits(&self, expr: &Expr) -> (u32, u32) {
        match bare(expr) {
            Expr::Binary(binary) if is_arithmetic(bare(expr)) => {
                let [left, right] = [&binary.left, &binary.right].map(|side| self.bits(side));
                let shift = literal(&binary.right).map_or(127, |(by, _)| by.min(127) as u32);
                let bits = match binary.op {
                    BinOp::Mul(_) => left.0 + right.0,
                    BinOp::Shl(_) => left.0 + shift,
                    _ => left.0.max(right.0) + 1,
                };
                (bits, left.0.max(left.1).max(right.0).max(right.1))
            }
            Expr::Unary(unary) if is_arithmetic(bare(expr)) => {
                let (bits, peak) = self.bits(&unary.expr);
                (bits, bits.max(peak))
            }
            expr => {
                let bits = self.scope.number(expr).map_or(127, |number| number.bits);
                (bits, if is_branching(expr) { 127 } else { 0 })
            }
        }
    }

    /// The exact value of `expr`, computed in the type `int`.
    pub(super) fn exact(&mut self, expr: &Expr, int: Int) -> Code {
        self.through(expr, &|this, expr| match expr {
            Expr::Binary(binary) if matches!(binary.op, BinOp::Shl(_)) => {
                let left = this.exact(&binary.left, int);
                let suffix = if left.is_number() { int.name } else { "" };
                let by = match bare(&binary.right) {
                    by if is_arithmetic(by) => this.exact(by, I128),
                    by => this.expr(by),
                };
                Code::atom(left.at(Level::Atom) + suffix).op("<<", &by)
            }
            Expr::Binary(binary) if is_arithmetic(expr) => {
                let left = this.exact(&binary.left, int);
                left.op(&show(&binary.op), &this.exact(&binary.right, int))
            }
            Expr::Unary(unary) if is_arithmetic(expr) => this.exact(&unary.expr, int).prefix("-"),
            _ => this.converted(expr, int),
        })
    }

    /// An integer of any type as an `int`.
    pub(super) fn converted(&self, expr: &Expr, int: Int) -> Code {
        if let Some((value, _)) = literal(expr) {
            let suffix = if value > i32::MAX as u128 {
                int.name
            } else {
                ""
            };
            return Code::atom(format!("{value}{suffix}"));
        }
        let code = self.expr(bare(expr));
        let (code, from) = match self.scope.kind(expr) {
            Kind::Int(number) => (code, number.int),
            Kind::Ref(number) => (code.prefix("*"), number.int),
            _ => (Code::atom(format!("gamedp::int({code})")), Some(I128)),
        };
        match from {
            Some(from) if from == int => code,
            // A cast would give its type to the literals inside.
            None if name(expr).is_none() => Code::atom(format!("gamedp::int({code})")).cast(int),
            _ => code.cast(int),
        }
    }

    /// An exact score, as an `i64`.
    pub(super) fn score(&mut self, expr: &Expr) -> Code {
        self.through(expr, &|this, expr| {
            if this.bits(expr).1 <= Number::of(Int::I64).bits {
                this.exact(expr, Int::I64)
            } else {
                this.exact(expr, I128).cast(Int::I64)
            }
        })
    }

    /// A gain. Under `totals` it is a pair.
    pub(super) fn gain(&mut self, expr: &Expr) -> Code {
        if self.model.goal.ending != Ending::Pair {
            return self.score(expr);
        }
        self.through(expr, &|this, expr| match expr {
            Expr::Tuple(pair) => {
                Code::tuple(pair.elems.iter().map(|part| this.score(part)).collect())
            }
            _ if is_arithmetic(expr) || this.scope.number(expr).is_some() => {
                Code::tuple(vec![this.score(expr), Code::number(0)])
            }
            _ => Code::atom(format!("gamedp::Score::pair({})", this.expr(expr))),
        })
    }

    /// A terminal value or the value of `end`.
    pub(super) fn ending(&mut self, expr: Option<&Expr>) -> Code {
        match (self.model.goal.ending, expr) {
            (Ending::Fixed, _) => Code::atom("gamedp::Nimber(0)"),
            (Ending::Outcome, None) => self.outcome(-1),
            (Ending::Outcome, Some(expr)) => self.expr(bare(expr)),
            (Ending::Score, None) => Code::number(0),
            (Ending::Score, Some(expr)) => self.score(expr),
            (Ending::Pair, None) => Code::atom("gamedp::Totals::default()"),
            (Ending::Pair, Some(expr)) => {
                Code::atom("gamedp::Totals::default()").call("plus", self.gain(expr))
            }
        }
    }
}

/// Whether `expr` is an `if` or a `match`.
pub(super) fn is_branching(expr: &Expr) -> bool {
    matches!(
        bare(expr),
        Expr::Match(_)
            | Expr::If(syn::ExprIf {
                else_branch: Some(_),
                ..
            })
    )
}

/// A condition as nested ones, since edition 2021 has no chains of `let`.
pub(super) fn links(cond: &Expr) -> Vec<&Expr> {
    let links = conjuncts(cond);
    if links.iter().any(|link| matches!(link, Expr::Let(_))) {
        links
    } else {
        vec![cond]
    }
}

struct Rewriter<'p, 'a>(&'p Printer<'a>);

impl VisitMut for Rewriter<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match (self.0.replacement(expr), &mut *expr) {
            (Some(code), expr) => {
                *expr = Expr::Verbatim(code.at(Level::Atom).parse().unwrap_or_default())
            }
            (None, expr @ (Expr::Closure(_) | Expr::Const(_) | Expr::Async(_))) => {
                Outcomes(self.0).visit_expr_mut(expr)
            }
            (None, expr) => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if tail(block).is_some() {
            visit_mut::visit_block_mut(self, block)
        } else {
            Outcomes(self.0).visit_block_mut(block)
        }
    }
}

/// Where `sum` is an ordinary name, and only the outcomes need new ones.
struct Outcomes<'p, 'a>(&'p Printer<'a>);

impl VisitMut for Outcomes<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match outcomes::score(expr) {
            Some(score) => {
                *expr = Expr::Verbatim(
                    self.0
                        .outcome(score)
                        .to_string()
                        .parse()
                        .unwrap_or_default(),
                )
            }
            None => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

/// Puts each struct literal in parentheses.
struct Structs;

impl VisitMut for Structs {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Struct(_) => *expr = syn::parse_quote!((#expr)),
            Expr::Paren(_) | Expr::Block(_) => {}
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
