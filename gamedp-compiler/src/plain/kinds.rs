//! As much of an expression's type as its spelling shows.
//!
//! Plain code needs it only to read well: a known integer is converted by `as`, or not at all, and
//! any other by a function. A wrong guess would be a compile error.

use crate::check::types::{Int, Shape, plain};
use crate::shape::{bare, bound_names, is_comparison, literal, loop_range, name, sum, tail, word};
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, GenericArgument, Member, Pat, PathArguments, Type, UnOp};

/// The bits of a length or of a coordinate of a table.
pub(super) const MODEST: u32 = 40;
/// The bits of a count of the turns of one loop.
const TURNS: u32 = 31;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Number {
    /// `None` if it comes from literals.
    pub int: Option<Int>,
    /// Its size is below 2 to this power.
    pub bits: u32,
    pub is_natural: bool,
}

impl Number {
    pub(super) fn of(int: Int) -> Self {
        Self {
            int: Some(int),
            bits: int.bits - u32::from(int.signed),
            is_natural: !int.signed,
        }
    }

    pub(super) fn within(self, bits: u32) -> Self {
        Self {
            bits: self.bits.min(bits),
            ..self
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            int: self.int.or(other.int),
            bits: self.bits.max(other.bits),
            is_natural: self.is_natural && other.is_natural,
        }
    }

    /// Any value of its type.
    fn any(self) -> Self {
        self.int.map_or(
            Self {
                int: None,
                bits: 127,
                is_natural: false,
            },
            Self::of,
        )
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Int(Number),
    /// A reference to an integer.
    Ref(Number),
    /// Another type that is `Copy`.
    Copy,
    /// A slice or a `Vec`, or a reference to one or to an array.
    Slice(Box<Kind>),
    Array(Box<Kind>),
    Tuple(Vec<Kind>),
    Unknown,
}

impl Kind {
    pub(super) fn of(ty: &Type) -> Self {
        match (Shape::of(ty), plain(ty)) {
            (Shape::Int(int), _) => Self::Int(Number::of(int)),
            (Shape::Bool, _) => Self::Copy,
            (_, Type::Array(array)) => Self::Array(Box::new(Self::of(&array.elem))),
            (_, Type::Slice(slice)) => Self::Slice(Box::new(Self::of(&slice.elem))),
            (_, Type::Reference(inner)) => Self::of(&inner.elem).borrowed(),
            (_, Type::Tuple(tuple)) => Self::Tuple(tuple.elems.iter().map(Self::of).collect()),
            (Shape::Slice(_), ty) => {
                Self::Slice(Box::new(argument(ty).map_or(Self::Unknown, Self::of)))
            }
            _ => Self::Unknown,
        }
    }

    fn borrowed(self) -> Self {
        match self {
            Self::Int(number) => Self::Ref(number),
            Self::Slice(item) | Self::Array(item) => Self::Slice(item),
            _ => Self::Unknown,
        }
    }

    pub(super) fn number(&self) -> Option<Number> {
        match self {
            Self::Int(number) | Self::Ref(number) => Some(*number),
            _ => None,
        }
    }

    pub(super) fn item(self) -> Self {
        match self {
            Self::Slice(item) | Self::Array(item) => *item,
            _ => Self::Unknown,
        }
    }

    /// Whether a name of this kind is a value that needs no `clone`.
    pub(super) fn is_copy(&self) -> bool {
        match self {
            Self::Int(_) | Self::Copy => true,
            Self::Array(item) => item.is_copy(),
            Self::Tuple(members) => members.iter().all(Self::is_copy),
            _ => false,
        }
    }
}

/// The first generic argument of a type.
fn argument(ty: &Type) -> Option<&Type> {
    let Type::Path(path) = ty else { return None };
    let PathArguments::AngleBracketed(list) = &path.path.segments.last()?.arguments else {
        return None;
    };
    match list.args.first()? {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    }
}

/// Whether `ty` is `Copy`, if its spelling tells.
pub(super) fn is_copy(ty: &Type, defined: &BTreeSet<String>) -> Option<bool> {
    const OWNERS: [&str; 9] = [
        "Vec", "String", "Box", "HashMap", "HashSet", "BTreeMap", "BTreeSet", "VecDeque", "Rc",
    ];
    match plain(ty) {
        Type::Reference(reference) => Some(reference.mutability.is_none()),
        Type::Array(array) => is_copy(&array.elem, defined),
        Type::Tuple(tuple) => tuple
            .elems
            .iter()
            .try_fold(true, |all, ty| Some(all & is_copy(ty, defined)?)),
        Type::Path(path) => match &*word(&path.path.segments.last()?.ident) {
            name if defined.contains(name) => None,
            "bool" | "char" | "f32" | "f64" => Some(true),
            "Option" => is_copy(argument(plain(ty))?, defined),
            name if OWNERS.contains(&name) => Some(false),
            name => Int::named(name).map(|_| true),
        },
        _ => None,
    }
}

/// The names that the rules can see, the innermost last.
pub(super) struct Scope<'a> {
    pub names: Vec<(String, Kind)>,
    /// The user's own functions and methods.
    pub defined: &'a BTreeSet<String>,
}

impl Scope<'_> {
    pub(super) fn bind(&mut self, pattern: &Pat, kind: Kind) {
        match (pattern, kind) {
            (Pat::Ident(plain), kind) if plain.by_ref.is_none() && plain.subpat.is_none() => {
                self.names.push((word(&plain.ident), kind));
            }
            (Pat::Tuple(tuple), Kind::Tuple(members)) if tuple.elems.len() == members.len() => {
                tuple
                    .elems
                    .iter()
                    .zip(members)
                    .for_each(|(member, kind)| self.bind(member, kind));
            }
            _ => self.names.extend(
                bound_names(pattern)
                    .iter()
                    .map(|name| (word(name), Kind::Unknown)),
            ),
        }
    }

    /// Binds the pattern of a `for`.
    pub(super) fn bind_item(&mut self, pattern: &Pat, iterable: &Expr) {
        let kind = match (loop_range(iterable), bare(iterable)) {
            (Some((range, is_reversed)), _) => self.counter(range, is_reversed),
            (_, Expr::MethodCall(call)) if call.method == "iter" && self.is_standard(call) => {
                return self.bind_borrowed(pattern, self.kind(&call.receiver).item());
            }
            _ => match self.kind(iterable) {
                Kind::Slice(item) => return self.bind_borrowed(pattern, *item),
                kind => kind.item(),
            },
        };
        self.bind(pattern, kind);
    }

    fn bind_borrowed(&mut self, pattern: &Pat, item: Kind) {
        match pattern {
            Pat::Reference(inner) => self.bind(&inner.pat, item),
            _ => self.bind(pattern, item.borrowed()),
        }
    }

    fn counter(&self, range: &syn::ExprRange, is_reversed: bool) -> Kind {
        let [start, end] =
            [&range.start, &range.end].map(|end| end.as_deref().and_then(|end| self.number(end)));
        let Some(either) = start.or(end) else {
            return Kind::Unknown;
        };

        let first = start.unwrap_or(either.any());
        let last = end.unwrap_or(Number {
            is_natural: true,
            ..first.any()
        });
        let both = Number {
            is_natural: first.is_natural,
            ..first.or(last)
        };
        let both = both.int.map_or(both, |int| Number {
            is_natural: both.is_natural || !int.signed,
            ..both.within(Number::of(int).bits)
        });
        Kind::Int(if is_reversed {
            both
        } else {
            both.within(first.bits.max(TURNS - 1) + 1)
        })
    }

    /// Gives each counter that comes from literals the type of what `expr` combines it with.
    pub(super) fn learn(&mut self, expr: &Expr, is_exact: bool) {
        Learner {
            scope: self,
            is_exact,
        }
        .visit_expr(expr);
    }

    fn settle(&mut self, expr: &Expr, int: Option<Int>) {
        match bare(expr) {
            Expr::Binary(binary) if is_alike(&binary.op) && !is_comparison(&binary.op) => {
                self.settle(&binary.left, int);
                self.settle(&binary.right, int);
            }
            expr => {
                let mut names = self.names.iter_mut().rev();
                let found = name(expr).and_then(|name| names.find(|it| it.0 == word(name)));
                if let Some((_, Kind::Int(number))) = found {
                    number.int = number.int.or(int);
                }
            }
        }
    }

    fn is_standard(&self, call: &syn::ExprMethodCall) -> bool {
        !self.defined.contains(&word(&call.method))
    }

    pub(super) fn number(&self, expr: &Expr) -> Option<Number> {
        self.kind(expr).number()
    }

    pub(super) fn kind(&self, expr: &Expr) -> Kind {
        self.known(bare(expr)).unwrap_or(Kind::Unknown)
    }

    fn known(&self, expr: &Expr) -> Option<Kind> {
        if let Some((value, suffix)) = literal(expr) {
            let bits = u128::BITS - value.leading_zeros();
            return Some(Kind::Int(Number {
                int: Int::named(suffix),
                bits,
                is_natural: true,
            }));
        }
        Some(match expr {
            _ if sum(expr).is_some() => Kind::Int(Number::of(Int::I64)),
            Expr::Path(_) => {
                let name = word(name(expr)?);
                self.names.iter().rfind(|it| it.0 == name)?.1.clone()
            }
            Expr::Cast(cast) => match (Kind::of(&cast.ty), self.number(&cast.expr)) {
                (Kind::Int(to), Some(from)) if from.is_natural && from.bits <= to.bits => {
                    Kind::Int(Number {
                        int: to.int,
                        ..from
                    })
                }
                (kind, _) => kind,
            },
            Expr::Reference(inner) => self.kind(&inner.expr).borrowed(),
            Expr::Index(index) if matches!(bare(&index.index), Expr::Range(_)) => {
                self.kind(&index.expr).borrowed()
            }
            Expr::Index(index) => self
                .number(&index.index)
                .map(|_| self.kind(&index.expr).item())?,
            Expr::Field(field) => match (self.kind(&field.base), &field.member) {
                (Kind::Tuple(members), Member::Unnamed(at)) => {
                    members.get(at.index as usize)?.clone()
                }
                _ => return None,
            },
            Expr::Tuple(tuple) => Kind::Tuple(tuple.elems.iter().map(|it| self.kind(it)).collect()),
            Expr::Array(array) => {
                Kind::Array(Box::new(self.either(&array.elems).unwrap_or(Kind::Unknown)))
            }
            Expr::If(branch)
                if !matches!(
                    *branch.cond,
                    Expr::Let(_)
                        | Expr::Binary(syn::ExprBinary {
                            op: BinOp::And(_),
                            ..
                        })
                ) =>
            {
                self.either([tail(&branch.then_branch)?, &branch.else_branch.as_ref()?.1])?
            }
            Expr::Unary(unary) => {
                let number = self.number(&unary.expr)?;
                Kind::Int(match unary.op {
                    UnOp::Deref(_) => number,
                    UnOp::Neg(_) => Number {
                        is_natural: false,
                        ..number
                    },
                    _ => number.any(),
                })
            }
            Expr::Binary(binary) if is_comparison(&binary.op) => Kind::Copy,
            Expr::Binary(binary) => Kind::Int(self.operation(binary)?),
            Expr::MethodCall(call) if self.is_standard(call) => Kind::Int(self.method(call)?),
            _ => return None,
        })
    }

    /// The integer that is one of `values`.
    fn either<'e>(&self, values: impl IntoIterator<Item = &'e Expr>) -> Option<Kind> {
        let numbers = values.into_iter().map(|value| match self.kind(value) {
            Kind::Int(number) => Some(number),
            _ => None,
        });
        numbers.reduce(|a, b| Some(a?.or(b?)))?.map(Kind::Int)
    }

    fn operation(&self, binary: &syn::ExprBinary) -> Option<Number> {
        let left = self.number(&binary.left)?;
        if !is_alike(&binary.op) {
            return Some(left.any());
        }

        let right = self.number(&binary.right)?;
        let both = left.or(right);
        let bits = match binary.op {
            BinOp::Mul(_) => left.bits + right.bits,
            _ => both.bits + 1,
        };
        let is_natural = both.is_natural && !matches!(binary.op, BinOp::Sub(_));
        Some(Number {
            is_natural: is_natural || both.any().is_natural,
            ..both.any().within(bits)
        })
    }

    fn method(&self, call: &syn::ExprMethodCall) -> Option<Number> {
        let receiver = self.kind(&call.receiver);
        let argument = || self.number(call.args.first()?);
        match (&*word(&call.method), receiver) {
            ("len", Kind::Slice(_) | Kind::Array(_)) => Some(Number::of(Int::USIZE).within(MODEST)),
            ("min" | "max", Kind::Int(number)) => {
                Some(number.or(argument().unwrap_or(number.any())))
            }
            ("saturating_sub" | "abs" | "pow" | "isqrt", Kind::Int(number)) => Some(number.any()),
            ("count_ones" | "trailing_zeros", Kind::Int(_)) => {
                Some(Number::of(Int::named("u32")?).within(8))
            }
            _ => None,
        }
    }
}

/// Whether both operands have one type.
fn is_alike(op: &BinOp) -> bool {
    !matches!(op, BinOp::Shl(_) | BinOp::Shr(_))
}

struct Learner<'s, 'a> {
    scope: &'s mut Scope<'a>,
    /// Whether this is the exact layer, whose operands need not be alike.
    is_exact: bool,
}

impl Visit<'_> for Learner<'_, '_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let int = |scope: &Scope<'_>, expr: &Expr| scope.number(expr)?.int;
        match expr {
            Expr::Closure(_) | Expr::Block(_) | Expr::Match(_) | Expr::If(_) => {}
            Expr::Index(index) => self.scope.learn(&index.index, false),
            Expr::Binary(binary) if !self.is_exact && is_alike(&binary.op) => {
                let int = int(self.scope, &binary.left).or(int(self.scope, &binary.right));
                self.scope.settle(&binary.left, int);
                self.scope.settle(&binary.right, int);
                visit::visit_expr(self, expr);
            }
            _ => visit::visit_expr(self, expr),
        }
    }
}
