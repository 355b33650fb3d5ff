//! Small questions about the form of an expression or a pattern, shared by the stages.

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::{BinOp, Block, Expr, ExprRange, Lit, Pat, Stmt, UnOp};

/// A name as rules compare it: `r#n` is `n`.
pub fn word(name: &Ident) -> String {
    name.unraw().to_string()
}

/// The expression of a block that has no statements.
pub fn tail(block: &Block) -> Option<&Expr> {
    match &block.stmts[..] {
        [Stmt::Expr(only, None)] => Some(only),
        _ => None,
    }
}

/// `expr` without the parentheses and plain braces around it.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(inner) => bare(&inner.expr),
        Expr::Block(inner) if inner.label.is_none() => tail(&inner.block).map_or(expr, bare),
        _ => expr,
    }
}

/// The name that `expr` consists of.
pub fn name(expr: &Expr) -> Option<&Ident> {
    match bare(expr) {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

/// The value and the suffix of an integer literal.
pub fn literal(expr: &Expr) -> Option<(u128, &str)> {
    match bare(expr) {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Int(int), ..
        }) if !int.suffix().starts_with('f') => Some((int.base10_parse().ok()?, int.suffix())),
        _ => None,
    }
}

/// Whether `expr` is a call of a standard macro that only panics.
pub fn diverges(expr: &Expr) -> bool {
    let names = ["unreachable", "panic", "todo", "unimplemented"];
    matches!(bare(expr), Expr::Macro(call) if names.iter().any(|name| call.mac.path.is_ident(name)))
}

/// The operands of a chain of `&&`.
pub fn conjuncts(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            [conjuncts(&both.left), conjuncts(&both.right)].concat()
        }
        _ => vec![expr],
    }
}

/// Whether a condition has a `let` in its chain.
pub fn binds_names(cond: &Expr) -> bool {
    let mut links = conjuncts(cond).into_iter();
    links.any(|link| matches!(link, Expr::Let(_)))
}

/// Whether the operator is exact where it is outermost.
pub fn is_exact(op: &BinOp) -> bool {
    matches!(
        op,
        BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Shl(_)
    )
}

/// Whether the outermost operator of `expr` is exact in a target or a score.
pub fn is_arithmetic(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Binary(binary) => is_exact(&binary.op),
        Expr::Unary(unary) => matches!(unary.op, UnOp::Neg(_)),
        _ => false,
    }
}

/// The two sides of `sum(items[range])`.
pub fn sum(expr: &Expr) -> Option<(&Expr, &ExprRange)> {
    let Expr::Call(call) = expr else { return None };
    match (name(&call.func)?, call.args.first().map(bare)?) {
        (callee, Expr::Index(slice)) if callee == "sum" && call.args.len() == 1 => {
            match bare(&slice.index) {
                Expr::Range(range) => Some((&slice.expr, range)),
                _ => None,
            }
        }
        _ => None,
    }
}

/// The range that a `for` runs over, and whether it runs backward.
pub fn loop_range(iterable: &Expr) -> Option<(&ExprRange, bool)> {
    match bare(iterable) {
        Expr::Range(range) if range.start.is_some() => Some((range, false)),
        Expr::MethodCall(call) if call.method == "rev" && call.args.is_empty() => {
            loop_range(&call.receiver)
                .filter(|(range, _)| range.end.is_some())
                .map(|(range, back)| (range, !back))
        }
        _ => None,
    }
}

/// The name that a pattern consists of.
pub fn pattern_name(pattern: &Pat) -> Option<&Ident> {
    match pattern {
        Pat::Ident(plain)
            if plain.by_ref.is_none() && plain.mutability.is_none() && plain.subpat.is_none() =>
        {
            Some(&plain.ident).filter(|name| *name != "self")
        }
        Pat::Paren(inner) => pattern_name(&inner.pat),
        _ => None,
    }
}

/// The names that a pattern may bind. Only rustc can tell a constant from a variable, and to take a
/// constant for a variable loses no more than facts.
pub fn bound_names(pattern: &Pat) -> Vec<Ident> {
    struct Names(Vec<Ident>);
    impl syn::visit::Visit<'_> for Names {
        fn visit_pat_ident(&mut self, plain: &syn::PatIdent) {
            if plain.ident != "None" && !self.0.contains(&plain.ident) {
                self.0.push(plain.ident.clone());
            }
            syn::visit::visit_pat_ident(self, plain);
        }

        fn visit_expr(&mut self, _: &Expr) {}
    }
    let mut names = Names(Vec::new());
    syn::visit::Visit::visit_pat(&mut names, pattern);
    names.0
}

/// The expressions that `expr` can evaluate to, through `if` and `match`.
pub fn results(expr: &mut Expr) -> Vec<&mut Expr> {
    fn last(block: &mut Block) -> Vec<&mut Expr> {
        match block.stmts.last_mut() {
            Some(Stmt::Expr(last, None)) => results(last),
            _ => Vec::new(),
        }
    }

    match expr {
        Expr::Paren(inner) => results(&mut inner.expr),
        Expr::Block(inner) => last(&mut inner.block),
        Expr::If(branch) => {
            let other = branch
                .else_branch
                .iter_mut()
                .flat_map(|(_, other)| results(other));
            last(&mut branch.then_branch)
                .into_iter()
                .chain(other)
                .collect()
        }
        Expr::Match(choice) => choice
            .arms
            .iter_mut()
            .flat_map(|arm| results(&mut arm.body))
            .collect(),
        _ => vec![expr],
    }
}

/// Copies of those that do not only panic.
#[cfg(feature = "plain")]
pub fn results_of(expr: &Expr) -> Vec<Expr> {
    let mut expr = expr.clone();
    let all = results(&mut expr).into_iter();
    all.filter(|it| !diverges(it))
        .map(|it| it.clone())
        .collect()
}

/// Whether the operator compares its operands, or joins two conditions.
pub fn is_comparison(op: &BinOp) -> bool {
    use BinOp::{And, Eq, Ge, Gt, Le, Lt, Ne, Or};
    matches!(
        op,
        Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) | And(_) | Or(_)
    )
}

/// Whether `expr` has a floating-point literal among its operands. Only the real operators can
/// infer its type.
pub fn is_float(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Lit(literal) => matches!(literal.lit, Lit::Float(_)),
        Expr::Unary(unary) => is_float(&unary.expr),
        Expr::Binary(binary) => {
            !is_comparison(&binary.op) && (is_float(&binary.left) || is_float(&binary.right))
        }
        _ => false,
    }
}

/// Whether `expr` names a place, so that borrowing it twice costs nothing and changes nothing. With
/// `indexed`, whether the rules check an index into it.
pub fn is_place(expr: &Expr, indexed: bool) -> bool {
    match expr {
        Expr::Path(_) => true,
        Expr::Paren(inner) => is_place(&inner.expr, indexed),
        Expr::Field(field) => is_place(&field.base, indexed),
        Expr::Index(index) => indexed && is_place(&index.expr, indexed),
        Expr::Array(_) => indexed,
        Expr::MethodCall(call) => {
            indexed && call.method == "as_bytes" && is_place(&call.receiver, indexed)
        }
        _ => false,
    }
}

/// Whether a literal without a suffix may give `expr` its type. Away from the code around it, that
/// type is `i32`.
pub fn is_typed_by_context(expr: &Expr) -> bool {
    struct Finder(bool);
    impl syn::visit::Visit<'_> for Finder {
        fn visit_expr(&mut self, expr: &Expr) {
            match expr {
                Expr::Lit(_) => {
                    self.0 |= literal(expr).is_some_and(|(_, suffix)| suffix.is_empty())
                }
                Expr::Macro(_) => self.0 = true,
                Expr::Cast(_) => {}
                Expr::Index(index) => self.visit_expr(&index.expr),
                Expr::Binary(binary) if is_comparison(&binary.op) => {}
                Expr::Binary(binary) if matches!(binary.op, BinOp::Shl(_) | BinOp::Shr(_)) => {
                    self.visit_expr(&binary.left)
                }
                Expr::Binary(binary) => {
                    self.0 |=
                        is_typed_by_context(&binary.left) && is_typed_by_context(&binary.right)
                }
                _ => syn::visit::visit_expr(self, expr),
            }
        }
    }

    let mut finder = Finder(false);
    syn::visit::Visit::visit_expr(&mut finder, expr);
    finder.0
}
