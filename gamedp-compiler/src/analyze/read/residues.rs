//! Reading the rules for the heaps of one residue class, in which `n % m` is the same at every heap.
//!
//! Code that mentions the heap only so does not depend on it. It leaves an [`Event::Modulus`], and
//! the runtime describes the rules once for each class.

use super::linear::Linear;
use super::{Mark, Reader, Val};
use crate::analyze::affine::{Affine, Cond};
use crate::analyze::beliefs::{Belief, Claim, integer_method};
use crate::analyze::trace::Event;
use crate::check::mentions::Mentions;
use crate::shape::{bare, literal, tail, word};
use syn::visit::Visit;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, parse_quote};

/// `x % m`, `x.rem_euclid(m)`, `x.is_multiple_of(m)` or `x & mask`, where `x` is linear in the heap.
pub(super) struct Residue {
    of: Linear,
    modulus: Expr,
    /// That its method is the standard one.
    belief: Option<Belief>,
    is_test: bool,
}

impl Reader<'_> {
    fn residue(&self, expr: &Expr) -> Option<Residue> {
        let heap = self.by_residue?;
        let mut belief = None;
        let mut is_test = false;
        let (of, modulus) = match bare(expr) {
            Expr::Binary(binary) => match binary.op {
                BinOp::Rem(_) => (&binary.left, (*binary.right).clone()),
                BinOp::BitAnd(_) => {
                    let mask = u32::try_from(literal(&binary.right)?.0).ok()?;
                    let modulus = (u64::from(mask) + 1).next_power_of_two();
                    (&binary.left, parse_quote!(#modulus))
                }
                _ => return None,
            },
            whole @ Expr::MethodCall(call) if call.args.len() == 1 => {
                let claim = match &*word(&call.method) {
                    "rem_euclid" => integer_method("rem_euclid"),
                    "is_multiple_of" => Claim::Method(&["UNSIGNED"]),
                    _ => return None,
                };
                belief = Some(Self::belief(whole, claim));
                is_test = call.method == "is_multiple_of";
                (&call.receiver, call.args[0].clone())
            }
            _ => return None,
        };

        let of = self.linear(of)?;
        let is_linear = |row: &Affine| !self.symbols.deps(&row.without(heap)).contains(&heap);
        let is_linear = is_linear(&of.value) && of.fits.rows().into_iter().all(is_linear);
        let is_steady = !self.plain_dependencies(&modulus).deps.contains(&heap);
        (is_linear && of.value.factor(heap) != 0 && is_steady && self.is_simple(&modulus))
            .then_some(Residue {
                of,
                modulus,
                belief,
                is_test,
            })
    }

    /// Whether `expr` calls none of the user's functions, so that it may run ahead of its guards.
    fn is_simple(&self, expr: &Expr) -> bool {
        match bare(expr) {
            Expr::Lit(_) | Expr::Path(_) => true,
            Expr::Cast(cast) => self.is_simple(&cast.expr),
            Expr::Unary(unary) => self.is_simple(&unary.expr),
            Expr::Binary(binary) => self.is_simple(&binary.left) && self.is_simple(&binary.right),
            Expr::MethodCall(call) => call.method == "len" && self.layout(&call.receiver).is_some(),
            _ => false,
        }
    }

    /// The value of `expr`, if it is a residue.
    pub(super) fn read_residue(&mut self, expr: &Expr, mark: Mark) -> Option<Val> {
        let residue = self.residue(expr)?;
        if residue.is_test {
            let ty = self.symbols.foreign();
            return Some(Val::Bool(Cond::holds(self.opaque(expr, mark, ty) + -1)));
        }
        let ty = self.symbols.known(residue.of.int?);
        Some(Val::Int(self.opaque(expr, mark, ty), ty))
    }

    /// The residues in `expr`, and `expr` with a constant in place of each.
    pub(super) fn without_residues(&self, expr: &Expr) -> (Vec<Residue>, Expr) {
        let mut finder = Finder {
            reader: self,
            found: Vec::new(),
        };
        let mut rest = expr.clone();

        // Where the code binds names, `n` may not be the heap.
        let mut names = Mentions::default();
        names.visit_expr(expr);
        if names.binders.is_empty() {
            finder.visit_expr_mut(&mut rest);
        }
        (finder.found, rest)
    }

    /// Records the modulus of each residue in `expr`, and what the residue rests on.
    pub(super) fn note_residues(&mut self, expr: &Expr) {
        if self.by_residue.is_none() {
            return;
        }
        for residue in self.without_residues(expr).0 {
            self.beliefs.extend(residue.of.beliefs);
            self.beliefs.extend(residue.belief);

            // A remainder below zero is another, and only 0 is a multiple of 0. The proof starts
            // past the heaps at which a requirement fails.
            let is_positive = Cond::at_most(&Affine::constant(1), &residue.of.value);
            self.require(Cond::all([residue.of.fits, is_positive]));
            let modulus = self.int(&residue.modulus).0;
            self.events.push(Event::Modulus(modulus));
        }
    }
}

struct Finder<'r, 'a> {
    reader: &'r Reader<'a>,
    found: Vec<Residue>,
}

impl VisitMut for Finder<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match self.reader.residue(expr) {
            Some(residue) => {
                self.found.push(residue);
                *expr = parse_quote!(0);
            }
            None => visit_mut::visit_expr_mut(self, expr),
        }
    }

    /// A statement may declare an item or call a macro, and either can change what a name means.
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        if tail(block).is_some() {
            visit_mut::visit_block_mut(self, block);
        }
    }
}
