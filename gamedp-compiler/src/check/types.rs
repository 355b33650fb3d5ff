//! What the macro can tell about a type from its spelling.

use crate::shape::{bare, word};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::VisitMut;
use syn::{Expr, GenericArgument, Lifetime, Lit, PathArguments, Type};

/// A primitive integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub name: &'static str,
    pub bits: u32,
    pub signed: bool,
}

impl Int {
    pub const USIZE: Self = Self::new("usize", 64, false);
    pub const U8: Self = Self::new("u8", 8, false);
    pub const I32: Self = Self::new("i32", 32, true);
    pub const I64: Self = Self::new("i64", 64, true);
    #[cfg(feature = "plain")]
    pub const I8: Self = Self::new("i8", 8, true);
    #[cfg(feature = "plain")]
    pub const U32: Self = Self::new("u32", 32, false);
    pub const U64: Self = Self::new("u64", 64, false);
    pub const I128: Self = Self::new("i128", 128, true);
    pub const U128: Self = Self::new("u128", 128, false);

    pub const fn new(name: &'static str, bits: u32, signed: bool) -> Self {
        Self { name, bits, signed }
    }

    pub fn named(word: &str) -> Option<Self> {
        const NAMES: [&str; 12] = [
            "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize",
        ];
        let name = NAMES.into_iter().find(|&name| name == word)?;
        Some(Self {
            name,
            bits: name[1..].parse().unwrap_or(64),
            signed: name.starts_with('i'),
        })
    }

    pub fn is_pointer_sized(self) -> bool {
        self.name.ends_with("size")
    }

    /// The type as it is on the smallest target.
    pub fn narrowest(self) -> Self {
        if self.is_pointer_sized() {
            Self { bits: 32, ..self }
        } else {
            self
        }
    }

    /// The least value, for a type of at most 64 bits.
    pub fn min(self) -> i128 {
        if self.signed {
            -1 << (self.bits - 1)
        } else {
            0
        }
    }

    /// The greatest value, for a type of at most 64 bits.
    pub fn max(self) -> i128 {
        (1 << (self.bits - u32::from(self.signed))) - 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Int(Int),
    Bool,
    /// A slice, an array or a `Vec`, or a reference to one.
    Slice(Box<Shape>),
    Other,
}

pub fn plain(ty: &Type) -> &Type {
    match ty {
        Type::Group(inner) => plain(&inner.elem),
        Type::Paren(inner) => plain(&inner.elem),
        _ => ty,
    }
}

impl Shape {
    pub fn of(ty: &Type) -> Self {
        let slice = |item: &Type| Self::Slice(Box::new(Self::of(item)));
        match plain(ty) {
            Type::Slice(items) => slice(&items.elem),
            Type::Array(items) => slice(&items.elem),
            Type::Reference(inner) => Some(Self::of(&inner.elem))
                .filter(|shape| matches!(shape, Self::Slice(_)))
                .unwrap_or(Self::Other),
            Type::Path(path) if path.qself.is_none() => {
                let segments = &path.path.segments;
                let Some(last) = segments.last() else {
                    return Self::Other;
                };
                let standard = segments.len() == 1
                    || ["std", "core", "alloc"]
                        .iter()
                        .any(|root| segments[0].ident == root);
                match &last.arguments {
                    _ if !standard => Self::Other,
                    PathArguments::None if last.ident == "bool" => Self::Bool,
                    PathArguments::None => {
                        Int::named(&last.ident.to_string()).map_or(Self::Other, Self::Int)
                    }
                    PathArguments::AngleBracketed(list) if last.ident == "Vec" => {
                        match list.args.first() {
                            Some(GenericArgument::Type(item)) => slice(item),
                            _ => Self::Other,
                        }
                    }
                    _ => Self::Other,
                }
            }
            _ => Self::Other,
        }
    }

    /// The type, if it is an integer of at most 64 bits: one that the analysis and `i128`
    /// arithmetic can hold.
    pub fn small(&self) -> Option<Int> {
        match self {
            Self::Int(int) if int.bits <= 64 => Some(*int),
            _ => None,
        }
    }
}

/// The type of an input, where every part of it is spelled as a standard one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Of at most 64 bits.
    Int(Int),
    Bool,
    Char,
    /// `str` or `String`, or a reference to one.
    Text,
    Slice(Box<Layout>),
    Tuple(Vec<Layout>),
    /// The item of a slice that is none of these. Only the slice's length can be read.
    Other,
}

impl Layout {
    pub fn of(ty: &Type) -> Option<Self> {
        let is_named = |ty: &Type, name: &str| matches!(plain(ty), Type::Path(path) if path.qself.is_none() && path.path.is_ident(name));
        Some(match (Shape::of(ty), plain(ty)) {
            (Shape::Bool, _) => Self::Bool,
            (shape @ Shape::Int(_), _) => Self::Int(shape.small()?),
            (Shape::Slice(_), _) => {
                Self::Slice(Box::new(Self::of(item_type(ty)?).unwrap_or(Self::Other)))
            }
            (_, Type::Tuple(tuple)) => {
                let members = tuple
                    .elems
                    .iter()
                    .map(|ty| Self::of(ty).filter(Self::is_known));
                Self::Tuple(members.collect::<Option<_>>()?)
            }
            (_, Type::Reference(inner)) => Self::of(&inner.elem).filter(|it| *it == Self::Text)?,
            _ if is_named(ty, "char") => Self::Char,
            _ if is_named(ty, "str") || is_named(ty, "String") => Self::Text,
            _ => return None,
        })
    }

    /// Whether no part of it is of another type.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Slice(item) => item.is_known(),
            layout => *layout != Self::Other,
        }
    }

    pub fn item(self) -> Option<Self> {
        match self {
            Self::Slice(item) => Some(*item),
            _ => None,
        }
    }
}

/// The type of the items of a type whose shape is a slice.
fn item_type(ty: &Type) -> Option<&Type> {
    match plain(ty) {
        Type::Slice(items) => Some(&items.elem),
        Type::Array(items) => Some(&items.elem),
        Type::Reference(inner) => item_type(&inner.elem),
        Type::Path(path) => match &path.path.segments.last()?.arguments {
            PathArguments::AngleBracketed(list) => match list.args.first()? {
                GenericArgument::Type(item) => Some(item),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    }
}

/// Whether the rules see a value of this type as a copy. `is_own_copy` is asked of each type that is not a standard one.
#[cfg(feature = "plain")]
#[doc(hidden)]
pub fn is_copy(ty: &Type, is_own_copy: &dyn Fn(&Type) -> bool) -> bool {
    const OWNERS: &str = "Arc BTreeMap BTreeSet BinaryHeap Box HashMap HashSet Range RangeInclusive Rc String Vec VecDeque";
    let last = match plain(ty) {
        Type::Reference(inner) => return inner.mutability.is_none(),
        Type::Array(items) => return is_copy(&items.elem, is_own_copy),
        Type::Tuple(parts) => return parts.elems.iter().all(|it| is_copy(it, is_own_copy)),
        Type::FnPtr(_) | Type::Ptr(_) => return true,
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    let name = last.map(|last| word(&last.ident)).unwrap_or_default();
    match (&*name, last.map(|last| &last.arguments)) {
        ("bool" | "char" | "f32" | "f64", _) => true,
        ("Option", Some(PathArguments::AngleBracketed(list))) => {
            matches!(list.args.first(), Some(GenericArgument::Type(inner)) if is_copy(inner, is_own_copy))
        }
        (name, _) if OWNERS.split(' ').any(|owner| owner == name) => false,
        (name, _) => Int::named(name).is_some() || is_own_copy(ty),
    }
}

/// Whether a floating-point type is spelled anywhere in `ty`.
pub fn holds_floats(ty: &Type) -> bool {
    fn search(tokens: TokenStream) -> bool {
        tokens.into_iter().any(|token| match token {
            TokenTree::Ident(name) => matches!(&*word(&name), "f32" | "f64"),
            TokenTree::Group(group) => search(group.stream()),
            _ => false,
        })
    }
    search(ty.to_token_stream())
}

/// The type of `value`, as far as its spelling leaves no doubt.
pub fn evident(value: &Expr) -> Option<String> {
    let ty = match bare(value) {
        Expr::Lit(literal) => match literal.lit {
            Lit::Bool(_) => "bool",
            Lit::Char(_) => "char",
            Lit::Str(_) => "&str",
            _ => return None,
        },
        Expr::Array(_) | Expr::Repeat(_) => "[T; N]",
        Expr::Macro(call) if call.mac.path.is_ident("vec") => "Vec<T>",
        _ => return None,
    };
    Some(ty.to_owned())
}

/// Gives every reference without a lifetime the game's own.
pub struct Borrows {
    pub lifetime: Lifetime,
    pub used: bool,
}

impl Borrows {
    pub fn new() -> Self {
        Self {
            lifetime: Lifetime::new("'input", Span::call_site()),
            used: false,
        }
    }
}

impl VisitMut for Borrows {
    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        reference
            .lifetime
            .get_or_insert_with(|| Lifetime::new("'_", Span::call_site()));
        syn::visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = self.lifetime.clone();
            self.used = true;
        }
    }

    // References in a function's signature have their own elision rule.
    fn visit_type_fn_ptr_mut(&mut self, _: &mut syn::TypeFnPtr) {}

    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }

    fn visit_expr_mut(&mut self, _: &mut Expr) {}
}
