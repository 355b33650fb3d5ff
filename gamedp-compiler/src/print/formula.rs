//! The formulas that the analysis derives, as sums and tests.

use super::ends::{End, greatest};
use super::expressions::{joined, operand, opposite, suffixed, tail};
use super::printer::Printer;
use super::sum::{Sum, Term, Ty, shift};
use super::tokens::constant;
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::prove::{Fuel, Prover, Types};
use crate::analyze::symbols::{Formula, Symbols};
use crate::check::types::Int;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use std::collections::BTreeMap;
use syn::{Expr, parse_quote};

/// Stands for the open end of a loop in 64 bits, where the rewrites write a number past every type.
const ENDLESS: i128 = 1 << 62;

/// What the code around a formula provides. The fields are always in scope by name.
#[derive(Clone)]
pub struct Scope<'e, 'a> {
    pub(super) printer: &'e Printer<'a>,
    pub(super) symbols: &'e Symbols,
    /// Whether the variables of loops are in scope by name, and whether the state and every `let`
    /// are too.
    pub(super) declared: bool,
    pub(super) named: bool,
    /// The type of all numbers: `i128`, or `i64` in a pass, whose magnitudes are known to fit. In a listing each has its own.
    pub(super) int: Option<Int>,
    /// The move that it is inside.
    #[cfg_attr(not(feature = "plain"), expect(dead_code))]
    pub(super) rule: Option<usize>,
    /// Whether it is inside a window, where a move is returned.
    pub(super) window: bool,
    /// The symbols that are already computed.
    pub(super) given: BTreeMap<Sym, Term>,
    /// What holds here. It spares a signed type where a value cannot be negative.
    pub(super) known: Vec<Cond>,
    /// What the ends of the user's loops keep from being negative, so that a listing need not test it.
    #[cfg(feature = "plain")]
    pub(super) ensured: Vec<Sum>,
}

impl<'e, 'a> Scope<'e, 'a> {
    pub fn named(printer: &'e Printer<'a>, symbols: &'e Symbols) -> Self {
        Self {
            printer,
            symbols,
            declared: true,
            named: true,
            int: printer.has_runtime().then_some(Int::I128),
            rule: None,
            window: false,
            given: BTreeMap::new(),
            known: Vec::new(),
            #[cfg(feature = "plain")]
            ensured: Vec::new(),
        }
    }

    pub fn declared(printer: &'e Printer<'a>, symbols: &'e Symbols) -> Self {
        Self {
            named: false,
            ..Self::named(printer, symbols)
        }
    }

    pub fn inputs(printer: &'e Printer<'a>, symbols: &'e Symbols) -> Self {
        Self {
            declared: false,
            ..Self::declared(printer, symbols)
        }
    }

    pub(super) fn is_machine(&self) -> bool {
        self.int == Some(Int::I64)
    }

    /// The operand `code`, which has the type of all numbers or else is an `i64`.
    pub(super) fn wide(&self, code: impl ToTokens) -> Term {
        Term::new(
            Expr::Verbatim(code.into_token_stream()),
            self.int.unwrap_or(Int::I64),
        )
    }

    /// Lets that operand stand for `sym`.
    pub(super) fn give(&mut self, sym: Sym, code: impl ToTokens) {
        self.given.insert(sym, self.wide(code));
    }

    /// Whether `value` cannot be negative.
    pub(super) fn is_natural(&self, value: &Affine) -> bool {
        if self.int.is_none() {
            let goal = Cond::holds(value.clone());
            return self.sum(value).is_natural()
                || Prover::new(self.symbols, &Fuel::new(), Types::Signs)
                    .implies(&self.known, &goal);
        }
        // A pass computes a move at cells whose guards fail too, so only the types of the state count.
        let is_unsigned = |sym: Sym| {
            self.symbols.is_state(sym) && !self.symbols.type_facts(sym, false).is_empty()
        };
        value.constant >= 0
            && value
                .terms
                .iter()
                .all(|&(sym, factor)| factor > 0 && is_unsigned(sym))
    }

    /// A type that holds each of `values`.
    pub(super) fn type_for(&self, values: &[&Affine]) -> Int {
        if let Some(int) = self.int {
            return int;
        }
        let sums: Vec<Sum> = values.iter().map(|value| self.sum(value)).collect();
        match Sum::of_all(&sums).own_type(!values.iter().all(|value| self.is_natural(value)), None)
        {
            // Arithmetic on the items of a list may pass the end of their type.
            own if own.bits >= 64 || own.bits == 32 && sums.iter().all(Sum::is_simple) => own,
            own if own.signed => Int::I64,
            _ => Int::USIZE,
        }
    }

    pub(super) fn sum(&self, value: &Affine) -> Sum {
        let terms = value
            .terms
            .iter()
            .map(|&(sym, factor)| self.symbol(sym).times(factor));
        // Two reads that fail have the same code, and must not cancel.
        if self.int.is_some() {
            return terms.fold(Sum::constant(value.constant), Sum::beside);
        }
        let constant = match value.constant.abs() > u64::MAX.into() {
            true => ENDLESS * value.constant.signum(),
            false => value.constant,
        };
        self.with_remainder(value)
            .unwrap_or_else(|| terms.fold(Sum::constant(constant), |sum, term| sum.plus(1, &term)))
    }

    /// `value` with a remainder in it, where the analysis has `a - 5 * (a / 5)`.
    fn with_remainder(&self, value: &Affine) -> Option<Sum> {
        value.terms.iter().find_map(|&(sym, factor)| {
            let Formula::Quotient(of, by) = self
                .symbols
                .formula_of(sym)
                .filter(|_| !self.given.contains_key(&sym))?
            else {
                return None;
            };
            let rest = value.without(sym).plus(factor / by, of);
            (factor % by == 0 && rest.terms.len() + 1 < value.terms.len()).then_some(())?;
            let int = self.type_for(&[of]);
            let (whole, by_code) = (self.sum(of).term(int), Sum::constant(*by).term(int));
            let remainder = if self.is_natural(of) {
                whole.operate("%", &by_code)
            } else {
                whole.call("rem_euclid", &by_code, int)
            };
            Some(self.sum(&rest).plus(-factor / by, &Sum::of(remainder)))
        })
    }

    /// `value` in the type `int`.
    pub(super) fn within(&self, value: &Affine, int: Int) -> Term {
        match (self.int, value.as_constant()) {
            (None, _) => self.sum(value).term(int),
            // Only beside a symbol does a constant have its type from that.
            (_, Some(number)) if number < 0 => {
                Term::new(opposite(&self.within(&-value, int).code, false), int)
            }
            (_, Some(number)) if self.is_machine() => {
                self.wide(Literal::i64_suffixed(number as i64))
            }
            (_, Some(number)) => self.wide(constant(number)),
            _ => self.sum(value).within(int),
        }
    }

    /// The same in a type that holds it.
    pub(super) fn term(&self, value: &Affine) -> Term {
        self.within(value, self.type_for(&[value]))
    }

    pub fn affine(&self, value: &Affine) -> TokenStream {
        self.term(value).code.into_token_stream()
    }

    /// The same, in parentheses unless it is one term.
    pub(super) fn operand(&self, value: &Affine) -> Expr {
        operand(&self.term(value).code)
    }

    fn symbol(&self, sym: Sym) -> Sum {
        if let Some(given) = self.given.get(&sym) {
            return Sum::of(given.clone());
        }
        let formula = self.symbols.formula_of(sym);
        let value = if self.is_machine() && !formula.is_some_and(Formula::has_machine_form) {
            Self::inputs(self.printer, self.symbols).symbol(sym)
        } else {
            let leaf = self.printer.style().leaf(sym, self);
            leaf.or_else(|| self.arithmetic(formula?))
                .expect("a style reads all but arithmetic")
        };
        // Such code goes into other tokens, where syn cannot add the parentheses that it needs.
        match self.int {
            Some(int) => Sum::of(Term::new(operand(&value.within(int).code), int)),
            None => value,
        }
    }

    /// `formula`, unless it is a leaf.
    fn arithmetic(&self, formula: &Formula) -> Option<Sum> {
        if let Some(call) = self.runtime_call(formula) {
            return Some(Sum::of(self.wide(call)));
        }
        let int = self.type_for(&formula.operands());
        let value = |value: &Affine| self.within(value, int);
        Some(Sum::of(match formula {
            // The greater of two opposites is the opposite of the lesser.
            Formula::Max(a, b) if is_opposite(a) && is_opposite(b) => {
                return Some(self.arithmetic(&Formula::Min(-a, -b))?.times(-1));
            }
            Formula::Max(a, b) => self.greater(a, b, int),
            Formula::Min(a, b) => value(a).call("min", &value(b), int),
            Formula::Select(cond, a, b) => self.select(cond, a, b),
            Formula::Product(a, b) => value(a).operate("*", &value(b)),
            Formula::Quotient(a, by) if self.is_natural(a) => {
                // To divide with no sign is faster.
                let int = if self.is_machine() { Int::U64 } else { int };
                value(a)
                    .converted(int)
                    .operate("/", &Sum::constant(*by).term(int))
            }
            Formula::Quotient(a, by) => {
                value(a).call("div_euclid", &Sum::constant(*by).term(int), int)
            }
            Formula::Remainder(a, by) => value(a).operate("%", &value(by)),
            Formula::Root(a) => {
                let a = self.sum(a).or_zero(Int::USIZE).code;
                Term::new(parse_quote!(usize::isqrt(#a)), Int::USIZE)
            }
            Formula::PowerOfTwo(a) => shift(&Sum::constant(1), &self.sum(a), Int::USIZE),
            Formula::Wrapped(a, int) => self.term(a).converted(*int),
            Formula::Field(_)
            | Formula::Len(_)
            | Formula::Load(_)
            | Formula::Prefix(..)
            | Formula::Hull(..) => return None,
        }))
    }

    /// The same by the runtime, where Rust's own operation could fail, be slow or be hidden by a trait of the user's.
    fn runtime_call(&self, formula: &Formula) -> Option<TokenStream> {
        let is_exact = self.int? == Int::I128;
        let operands = formula.operands().into_iter().map(|it| self.affine(it));
        Some(match formula {
            Formula::Min(..) => quote!(__gd::formula::min(#(#operands),*)),
            Formula::Max(..) => quote!(__gd::formula::max(#(#operands),*)),
            Formula::Remainder(..) => quote!(__gd::formula::remainder(#(#operands),*)),
            Formula::Root(_) => quote!(__gd::formula::root(#(#operands),*)),
            Formula::PowerOfTwo(_) => quote!(__gd::formula::power_of_two(#(#operands),*)?),
            Formula::Product(..) if is_exact => quote!(__gd::formula::product(#(#operands),*)?),
            Formula::Quotient(_, by) if is_exact => {
                let by = constant(*by);
                quote!(__gd::formula::floor(#(#operands,)* #by))
            }
            _ => return None,
        })
    }

    /// `max(a, b)`, which is unsigned if either is.
    fn greater(&self, a: &Affine, b: &Affine, int: Int) -> Term {
        let ends = [a, b].map(|it| self.end(it, 1));
        let [a, b] = ends.each_ref().map(|end| &end.value);
        if !(a.is_unsigned() && b.is_unsigned() && ends.iter().any(|end| end.is_natural[0])) {
            return a.term(int).call("max", &b.term(int), int);
        }
        let own = a.plus(2, b).own_type(false, None);
        greatest(&ends, if own.bits < 32 { Int::USIZE } else { own })
    }

    /// `value / by`, rounded down, as the end of a range.
    pub(super) fn end(&self, value: &Affine, by: i128) -> End {
        End {
            value: self.sum(value),
            by,
            is_natural: [0, by].map(|more| self.is_natural(&(value.clone() + more))),
        }
    }

    fn select(&self, cond: &Cond, a: &Affine, b: &Affine) -> Term {
        let (cond, int) = (self.cond(cond), self.type_for(&[a, b]));
        if self.int.is_none() && (a.as_constant(), b.as_constant()) == (Some(1), Some(0)) {
            return Term {
                code: cond,
                ty: Ty::Flag,
                is_typed: true,
            };
        }
        let [yes, no] = [a, b].map(|it| self.within(it, int));
        let yes = match a.as_constant() {
            Some(number) if !yes.is_typed && !no.is_typed => suffixed(number, int),
            _ => yes.code,
        };
        let (yes, no) = (tail(&yes), tail(&no.code));
        Term::new(parse_quote!(if #cond { #yes } else { #no }), int)
    }

    pub fn cond(&self, cond: &Cond) -> Expr {
        let (parts, is_all) = match cond {
            Cond::Holds(row) => return self.sum(row).at_least_zero(),
            Cond::All(parts) => (parts, true),
            Cond::Any(parts) => (parts, false),
        };
        let Some(parts) = needed(parts, is_all) else {
            return parse_quote!(false);
        };

        // Two rows that face each other are an equation, or its opposite.
        let gap = if is_all { 0 } else { -2 };
        let twin = |row: &Affine| {
            parts.iter().position(|it| {
                it.row()
                    .is_some_and(|other| (row + other).as_constant() == Some(gap))
            })
        };
        let tests = parts.iter().enumerate().filter_map(|(at, part)| {
            match part.row().and_then(|row| Some((row, twin(row)?))) {
                Some((_, twin)) if twin < at => None,
                Some((row, _)) if is_all => Some(self.sum(row).test("==")),
                Some((row, _)) => Some(self.sum(row).shifted(1).test("!=")),
                None => Some(self.cond(part)),
            }
        });
        let mut tests: Vec<Expr> = tests.collect();
        // Clippy would show a user of the library how to shorten two tests of one local, but not in blocks.
        if self.is_machine() && self.printer.options.is_library && tests.len() > 1 {
            tests = tests
                .iter()
                .map(|test| Expr::Verbatim(quote!({ #test })))
                .collect();
        }
        match joined(tests, if is_all { "&&" } else { "||" }) {
            Some(test) if self.int.is_some() => operand(&test),
            Some(test) => test,
            None => parse_quote!(#is_all),
        }
    }
}

/// The `parts` that matter where all have to hold, or else any. Of two bounds on one sum, one may be needless. `None` if they
/// leave no room.
fn needed(parts: &[Cond], is_all: bool) -> Option<Vec<&Cond>> {
    let rows = || {
        parts
            .iter()
            .enumerate()
            .filter_map(|(at, part)| Some((at, part.row()?)))
    };
    let clashes =
        |a: &Affine| rows().any(|(_, b)| (a + b).as_constant().is_some_and(|room| room < 0));
    if is_all && rows().any(|(_, row)| clashes(row)) {
        return None;
    }
    let is_needless = |at: usize, row: &Affine| {
        rows().any(|(other_at, other)| {
            let slack = (row - other)
                .as_constant()
                .map(|slack| if is_all { slack } else { -slack });
            slack.is_some_and(|slack| slack > 0 || slack == 0 && other_at < at)
        })
    };
    let kept = parts
        .iter()
        .enumerate()
        .filter(|(at, part)| !part.row().is_some_and(|row| is_needless(*at, row)));
    Some(kept.map(|it| it.1).collect())
}

fn is_opposite(value: &Affine) -> bool {
    value.terms.iter().all(|term| term.1 < 0) && (value.constant <= 0 || !value.terms.is_empty())
}

#[cfg(test)]
mod tests {
    use super::Scope;
    use crate::analyze::affine::{Affine, Cond, Sym};
    use crate::print::{Options, Printer};
    use crate::show::show;

    /// What `print` makes of the state variable `n` and of two values that cannot be computed, with a runtime.
    fn printed(print: impl Fn(&Scope<'_, '_>, [Affine; 3]) -> String) -> String {
        let compiled = crate::compile("state: n; moves: try n - 1;".parse().unwrap())
            .ok()
            .unwrap();
        let options = Options {
            is_library: false,
            trusts_facts: true,
            has_recurrence: false,
            is_brief: false,
        };
        let printer = Printer::new(&compiled.model, &compiled.plan, options);
        let mut symbols = compiled.plan.facts.symbols(false).clone();
        let values = [Sym(0), symbols.hidden(), symbols.hidden()].map(Affine::of);
        let mut scope = Scope::named(&printer, &symbols);
        scope.give(Sym(0), quote::quote!(n));
        print(&scope, values)
    }

    #[test]
    fn reads_that_fail_do_not_cancel() {
        let code = printed(|scope, [_, a, b]| show(&scope.affine(&(&a - &b))));
        assert_eq!(code.matches("UNCOMPUTABLE?").count(), 2, "{code}");
    }

    #[test]
    fn two_bounds_on_one_sum_become_one_test() {
        let test = |cond: fn(&Affine, [Affine; 2]) -> Cond| {
            printed(|scope, [n, ..]| show(&scope.cond(&cond(&n, [3, 5].map(Affine::constant)))))
        };
        assert_eq!(test(|n, [three, _]| Cond::equal(n, &three)), "(n == 3)");
        assert_eq!(
            test(|n, [three, _]| Cond::equal(n, &three).not()),
            "(n != 3)"
        );
        assert_eq!(
            test(|n, ends| Cond::all(ends.map(|end| Cond::at_most(n, &end)))),
            "(n <= 3)"
        );
        assert_eq!(
            test(|n, ends| Cond::any(ends.map(|end| Cond::at_most(n, &end)))),
            "(n <= 5)"
        );
        assert_eq!(
            test(|n, [three, five]| Cond::all([Cond::at_most(n, &three), Cond::at_most(&five, n)])),
            "false"
        );
    }
}
