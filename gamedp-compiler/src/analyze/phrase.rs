//! Formulas in the user's terms.

use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::steps::negated;
use crate::analyze::symbols::{Access, Def, Formula, Place, Symbols};
use crate::check::model::Model;
use crate::shape::word;
use syn::{BinOp, Expr};

/// How tightly a piece of text holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    /// A sum, or anything looser, such as a shift.
    Sum,
    Product,
    Atom,
}

struct Phrase(String, Precedence);

impl Phrase {
    /// The text, in parentheses if it is looser than `needed`.
    fn within(self, needed: Precedence) -> String {
        if self.1 < needed {
            format!("({})", self.0)
        } else {
            self.0
        }
    }
}

pub struct Words<'a> {
    pub model: &'a Model,
    pub symbols: &'a Symbols,
}

impl Words<'_> {
    /// A linear form of the state variables.
    pub fn form(&self, form: &[i128]) -> String {
        self.affine(&Affine::combine(form, &self.symbols.state()))
    }

    /// A coordinate of a table, whichever way it runs.
    pub fn coordinate(&self, form: &[i128]) -> String {
        let falls = form.iter().all(|&factor| factor <= 0);
        self.form(&if falls { negated(form) } else { form.to_vec() })
    }

    /// The same form of the position asked about, whose variables have a prime.
    pub fn asked(&self, form: &[i128]) -> String {
        let value = Affine::combine(form, &self.symbols.state());
        let primed = |sym: Sym| Phrase(format!("{}'", self.variable(sym.0)), Precedence::Atom);
        sum(&value, primed).0
    }

    pub fn variable(&self, index: usize) -> String {
        self.model.variable_name(index)
    }

    pub fn affine(&self, value: &Affine) -> String {
        self.phrase(value).0
    }

    fn phrase(&self, value: &Affine) -> Phrase {
        sum(value, |sym| self.symbol(sym))
    }

    fn symbol(&self, sym: Sym) -> Phrase {
        let symbol = &self.symbols[sym];
        let text = symbol.text.clone();
        let is_name = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '_');

        match &symbol.def {
            Def::Extreme(_, sign, _) => extreme(*sign, &text),
            _ if is_name => Phrase(text, Precedence::Atom),
            Def::Formula(formula) => self.formula(formula, text),
            Def::Code { expr, .. } => Phrase(text, precedence(expr)),
            _ if text.is_empty() => Phrase("a number from the inputs".to_owned(), Precedence::Sum),
            _ => Phrase(text, Precedence::Sum),
        }
    }

    /// `written` is the user's spelling, if there is one.
    fn formula(&self, formula: &Formula, written: String) -> Phrase {
        use Precedence::{Atom, Product, Sum};

        let plain = |value| self.affine(value);
        let atom = |value| self.phrase(value).within(Atom);
        let factor = |value| self.phrase(value).within(Product);
        let field = |index: usize| word(&self.model.fields[index].name);

        match formula {
            Formula::Len(_) | Formula::Load(_) if !written.is_empty() => Phrase(written, Atom),
            Formula::Wrapped(..) if !written.is_empty() => Phrase(written, Sum),
            Formula::Wrapped(a, _) => Phrase(format!("cast({})", plain(a)), Atom),
            Formula::Field(index) => Phrase(field(*index), Atom),
            Formula::Len(place) => Phrase(format!("{}.len()", self.place(place)), Atom),
            Formula::Load(place) => Phrase(self.place(place), Atom),
            Formula::Prefix(index, end) => {
                Phrase(format!("sum({}[..{}])", field(*index), plain(end)), Atom)
            }
            Formula::Min(a, b) => Phrase(format!("min({}, {})", plain(a), plain(b)), Atom),
            Formula::Max(a, b) => Phrase(format!("max({}, {})", plain(a), plain(b)), Atom),
            Formula::Select(cond, a, b) => {
                let cond = self.cond(cond);
                Phrase(
                    format!("if {cond} {{ {} }} else {{ {} }}", plain(a), plain(b)),
                    Sum,
                )
            }
            Formula::Product(a, b) => Phrase(format!("{} * {}", factor(a), atom(b)), Product),
            Formula::Quotient(a, by) => Phrase(format!("{} / {by}", factor(a)), Product),
            Formula::Remainder(a, by) => Phrase(format!("{} % {}", factor(a), atom(by)), Product),
            Formula::Root(a) => Phrase(format!("isqrt({})", plain(a)), Atom),
            Formula::PowerOfTwo(a) => Phrase(format!("1 << {}", atom(a)), Sum),
            Formula::Hull(variable, sign) => extreme(*sign, &self.variable(*variable)),
        }
    }

    fn place(&self, place: &Place) -> String {
        let mut text = word(&self.model.fields[place.field].name);
        for access in &place.path {
            text += &match access {
                Access::Index(index) => format!("[{}]", self.affine(index)),
                Access::Member(index) => format!(".{index}"),
                Access::Bytes => ".as_bytes()".to_owned(),
            };
        }
        text
    }

    fn cond(&self, cond: &Cond) -> String {
        let (parts, link) = match cond {
            Cond::Holds(row) => return format!("{} >= 0", self.affine(row)),
            Cond::All(parts) => (parts, " && "),
            Cond::Any(parts) => (parts, " || "),
        };
        let parts: Vec<String> = parts.iter().map(|part| self.cond(part)).collect();
        format!("({})", parts.join(link))
    }
}

/// `value` with its added terms first.
fn sum(value: &Affine, symbol: impl Fn(Sym) -> Phrase) -> Phrase {
    let precedence = match (&value.terms[..], value.constant) {
        (&[(sym, 1)], 0) => return symbol(sym),
        ([], 0..) => Precedence::Atom,
        ([], _) | ([_], 0) => Precedence::Product,
        _ => Precedence::Sum,
    };

    let mut text = String::new();
    for (factor, sym) in value.written_terms() {
        let sign = match (text.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += sign;
        text += &match (factor.unsigned_abs(), sym.map(&symbol)) {
            (size, None) => size.to_string(),
            (1, Some(term)) if sign == "-" => term.within(Precedence::Atom),
            (1, Some(term)) => term.within(Precedence::Product),
            (size, Some(term)) => format!("{size} * {}", term.within(Precedence::Atom)),
        };
    }
    Phrase(text, precedence)
}

fn extreme(sign: i128, of: &str) -> Phrase {
    if sign > 0 {
        Phrase(format!("max({of})"), Precedence::Atom)
    } else {
        Phrase(format!("-min({of})"), Precedence::Sum)
    }
}

fn precedence(expr: &Expr) -> Precedence {
    match expr {
        Expr::Group(group) => precedence(&group.expr),
        Expr::Binary(binary) => match binary.op {
            BinOp::Mul(_) | BinOp::Div(_) | BinOp::Rem(_) => Precedence::Product,
            _ => Precedence::Sum,
        },
        Expr::Cast(_) | Expr::If(_) | Expr::Match(_) | Expr::Unary(_) => Precedence::Sum,
        _ => Precedence::Atom,
    }
}
