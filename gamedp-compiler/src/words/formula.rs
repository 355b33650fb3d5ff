//! Formulas in the user's terms.

use crate::analyze::affine::{Affine, Sym};
use crate::analyze::symbols::{Def, Formula, Symbols};
use crate::check::model::Model;
use crate::shape::word;

pub struct Words<'a> {
    pub model: &'a Model,
    pub symbols: &'a Symbols,
}

impl Words<'_> {
    /// A linear form of the state variables.
    pub fn form(&self, form: &[i128]) -> String {
        self.affine(&Affine::combine(form, &self.symbols.state()))
    }

    pub fn affine(&self, value: &Affine) -> String {
        let mut terms: Vec<(i128, String)> = value
            .terms
            .iter()
            .map(|&(sym, factor)| (factor, self.symbol(sym)))
            .collect();
        terms.sort_by_key(|term| term.0 < 0);
        terms.extend(
            (value.constant != 0 || terms.is_empty()).then(|| (value.constant, String::new())),
        );

        let mut text = String::new();
        for (factor, name) in terms {
            text += match (text.is_empty(), factor < 0) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &match factor.unsigned_abs() {
                factor if name.is_empty() => factor.to_string(),
                1 => name,
                factor => format!("{factor} * {name}"),
            };
        }
        text
    }

    fn symbol(&self, sym: Sym) -> String {
        let symbol = &self.symbols[sym];
        let extreme = |sign: i128, of: &str| {
            if sign > 0 {
                format!("max({of})")
            } else {
                format!("(-min({of}))")
            }
        };

        match &symbol.def {
            Def::Extreme(_, sign, _) => extreme(*sign, &symbol.text),
            Def::Formula(Formula::Hull(variable, sign)) => {
                extreme(*sign, &word(&self.model.variables[*variable].name))
            }
            Def::Formula(Formula::Min(a, b)) => {
                format!("min({}, {})", self.affine(a), self.affine(b))
            }
            Def::Formula(Formula::Max(a, b)) => {
                format!("max({}, {})", self.affine(a), self.affine(b))
            }
            Def::Formula(Formula::Product(a, b)) => {
                format!("({}) * ({})", self.affine(a), self.affine(b))
            }
            Def::Formula(Formula::Quotient(a, by)) => format!("({}) / {by}", self.affine(a)),
            _ if symbol.text.is_empty() => "(a number from the inputs)".to_owned(),
            _ => symbol.text.clone(),
        }
    }
}
