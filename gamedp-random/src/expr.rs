//! Expressions, with operators for writing them.

use std::ops;

/// A primitive type. A `bool` is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ty {
    Bool,
    U8,
    U16,
    U32,
    U64,
    Usize,
    I8,
    I16,
    I32,
    I64,
}

impl Ty {
    /// The least and the greatest value.
    pub fn limits(self) -> (i128, i128) {
        match self {
            Self::Bool => (0, 1),
            Self::U8 => (0, u8::MAX.into()),
            Self::U16 => (0, u16::MAX.into()),
            Self::U32 => (0, u32::MAX.into()),
            Self::U64 => (0, u64::MAX.into()),
            Self::Usize => (0, usize::MAX as i128),
            Self::I8 => (i8::MIN.into(), i8::MAX.into()),
            Self::I16 => (i16::MIN.into(), i16::MAX.into()),
            Self::I32 => (i32::MIN.into(), i32::MAX.into()),
            Self::I64 => (i64::MIN.into(), i64::MAX.into()),
        }
    }

    pub fn bits(self) -> u32 {
        let (least, most) = self.limits();
        (most - least + 1).ilog2()
    }

    pub fn is_signed(self) -> bool {
        self.limits().0 < 0
    }

    pub fn holds(self, value: i128) -> bool {
        (self.limits().0..=self.limits().1).contains(&value)
    }

    /// `value as Self`.
    pub fn wrap(self, value: i128) -> i128 {
        let (least, most) = self.limits();
        ((value - least) & (most - least)) + least
    }

    pub fn clamp(self, value: i128) -> i128 {
        value.clamp(self.limits().0, self.limits().1)
    }
}

/// Every name of a number. The first three are the state, the next two tell whose turn it is,
/// and `P`, `Q`, `R` and `N` are fixed by the inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    A,
    B,
    C,
    Alice,
    Bob,
    P,
    Q,
    R,
    N,
    K,
    J,
    X,
    Y,
    L,
    M,
}

/// How many names there are.
pub const NAMES: usize = Name::M as usize + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    BitAnd,
    BitOr,
    BitXor,
    Shl,
    Shr,
    AbsDiff,
    DivCeil,
    Min,
    Max,
    SaturatingSub,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    And,
    Or,
}

impl Op {
    pub fn is_method(self) -> bool {
        matches!(
            self,
            Self::AbsDiff | Self::DivCeil | Self::Min | Self::Max | Self::SaturatingSub
        )
    }

    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Lt | Self::Le | Self::Gt | Self::Ge | Self::Eq | Self::Ne
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Node {
    /// A literal, and its suffix.
    Int(i128, Option<Ty>),
    /// -1, 0 or 1 for `lose`, `draw` or `win`.
    Outcome(i128),
    Var(Name, Ty),
    /// An operation in a type, or an exact one.
    Binary(Op, Option<Ty>, Expr, Expr),
    Not(Expr),
    /// `isqrt` of an unsigned number.
    Root(Expr),
    Cast(Expr, Ty),
    If(Expr, Expr, Expr),
    /// `xs[index]`, and the type of the items.
    Item(Expr, Ty),
    /// `sum(xs[from..to])`.
    Sum(Expr, Expr),
    /// `xs.len()`.
    Len,
    /// An expression, and Rust of the same value and type that is printed in its place.
    Spelled(Expr, &'static str),
}

/// Nodes are never freed, which makes expressions `Copy`. A game has a few hundred.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expr(pub &'static Node);

impl From<Node> for Expr {
    fn from(node: Node) -> Self {
        Self(Box::leak(Box::new(node)))
    }
}

impl From<i128> for Expr {
    fn from(value: i128) -> Self {
        int(value)
    }
}

pub fn int(value: i128) -> Expr {
    Node::Int(value, None).into()
}

pub fn var(name: Name, ty: Ty) -> Expr {
    Node::Var(name, ty).into()
}

impl Expr {
    /// `self op other`, simplified as a person would write it.
    pub fn op(self, op: Op, other: impl Into<Self>) -> Self {
        let other: Self = other.into();
        match (op, *self.0, *other.0) {
            (Op::Add, Node::Int(a, _), Node::Int(b, _)) => int(a + b),
            (Op::Sub, Node::Int(a, _), Node::Int(b, _)) => int(a - b),
            (Op::Mul, Node::Int(a, _), Node::Int(b, _)) => int(a * b),
            (Op::Add | Op::Sub, _, Node::Int(0, _)) | (Op::Mul, _, Node::Int(1, _)) => self,
            (Op::Add, _, Node::Int(b @ ..0, _)) => self - -b,
            (Op::Sub, _, Node::Int(b @ ..0, _)) => self + -b,
            _ => Node::Binary(op, None, self, other).into(),
        }
    }

    pub fn cast(self, ty: Ty) -> Self {
        Node::Cast(self, ty).into()
    }

    /// `if self { yes } else { no }`.
    pub fn choose(self, yes: Self, no: Self) -> Self {
        Node::If(self, yes, no).into()
    }

    pub fn mentions(self, name: Name) -> bool {
        match *self.0 {
            Node::Var(own, _) => own == name,
            Node::Binary(_, _, a, b) | Node::Sum(a, b) => a.mentions(name) || b.mentions(name),
            Node::Not(a)
            | Node::Root(a)
            | Node::Cast(a, _)
            | Node::Item(a, _)
            | Node::Spelled(a, _) => a.mentions(name),
            Node::If(test, yes, no) => [test, yes, no].iter().any(|part| part.mentions(name)),
            Node::Int(..) | Node::Outcome(_) | Node::Len => false,
        }
    }

    /// The expression with `change` applied to each operand.
    pub fn map(self, change: &mut dyn FnMut(Self) -> Self) -> Self {
        match *self.0 {
            Node::Binary(op, ty, a, b) => Node::Binary(op, ty, change(a), change(b)).into(),
            Node::Not(a) => Node::Not(change(a)).into(),
            Node::Root(a) => Node::Root(change(a)).into(),
            Node::Cast(a, ty) => change(a).cast(ty),
            Node::If(test, yes, no) => change(test).choose(change(yes), change(no)),
            Node::Item(index, ty) => Node::Item(change(index), ty).into(),
            Node::Sum(from, to) => Node::Sum(change(from), change(to)).into(),
            Node::Int(..) | Node::Outcome(_) | Node::Var(..) | Node::Len | Node::Spelled(..) => {
                self
            }
        }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<T: Into<Expr>> ops::$name<T> for Expr {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                self.op(Op::$name, other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, Rem rem, BitAnd bitand);
