//! The values of a pass that differ between cells, as code for the body of its loop.
//!
//! The body has only arithmetic and reads of slices that are as long as the loop. All else goes in
//! front of the loop, with a bound on the size of every value.

use super::scalar::{Writer, integer};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::passes::Stride;
use crate::analyze::symbols::{Access, Formula, Place};
use crate::emit::formula::follow;
use crate::emit::local;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use std::collections::BTreeMap;

/// The code of one loop over cells. The cell is number `__gd_at` of the stretch `__gd_cells`.
pub(super) struct Lanes<'w, 'a> {
    pub writer: &'w mut Writer<'a>,
    /// The statements that compute sizes, those that prepare the loop, and its first statements.
    sizes: TokenStream,
    before: TokenStream,
    pub body: TokenStream,
    /// The sizes of the values that the body computes.
    computed: Vec<TokenStream>,
    known: BTreeMap<Sym, Value>,
    names: usize,
}

/// A number in a lane, and its size.
#[derive(Clone)]
pub(super) struct Value {
    pub code: TokenStream,
    pub size: TokenStream,
}

fn constant_size(value: i128) -> TokenStream {
    let value = Literal::u64_suffixed(value.unsigned_abs().try_into().unwrap_or(u64::MAX));
    quote!(__gd::passes::Size(#value))
}

impl<'w, 'a> Lanes<'w, 'a> {
    pub(super) fn new(writer: &'w mut Writer<'a>) -> Self {
        Self {
            writer,
            sizes: TokenStream::new(),
            before: TokenStream::new(),
            body: TokenStream::new(),
            computed: Vec::new(),
            known: BTreeMap::new(),
            names: 0,
        }
    }

    /// The statements in front of the loop.
    pub(super) fn prelude(&self) -> TokenStream {
        let Self {
            sizes,
            before,
            computed,
            ..
        } = self;
        quote! {
            #sizes
            __gd_block.fits(__gd::passes::largest_of([#(#computed),*]))?;
            #before
        }
    }

    /// The statements that fail unless the terms of `row` are too small to break it.
    pub(super) fn limit(mut self, row: &Affine) -> TokenStream {
        let size = self.value(&row.part(|_| true)).size;
        let room = constant_size(row.constant);
        let sizes = self.sizes;
        quote!({ #sizes __gd::passes::check(#size <= #room)?; })
    }

    fn fresh(&mut self, kind: &str) -> Ident {
        self.names += 1;
        local(kind, self.names)
    }

    pub(super) fn value(&mut self, value: &Affine) -> Value {
        let varies = |sym: Sym| self.writer.varies(&Affine::of(sym));
        let varying = value.part(varies);
        let fixed = value - &varying;

        let mut codes = Vec::new();
        let mut sizes = Vec::new();
        for &(sym, factor) in &varying.terms {
            let Value { code, size } = self.symbol(sym);
            let literal = integer(factor);
            let factor_size = constant_size(factor);
            codes.push(if factor == 1 {
                code
            } else {
                quote!(__GdNumber::of(#literal) * #code)
            });
            sizes.push(if factor.abs() == 1 {
                size
            } else {
                quote!(#factor_size * #size)
            });
        }
        if fixed != Affine::default() || codes.is_empty() {
            let name = self.fresh("fixed");
            let fixed = self.writer.scalar(&fixed);
            self.sizes.extend(quote!(let #name = #fixed;));
            codes.push(quote!(__GdNumber::of(#name)));
            sizes.push(quote!(__gd::passes::Size::of(#name)));
        }
        self.named(quote!((#(#codes)+*)), quote!(#(#sizes)+*))
    }

    fn named(&mut self, code: TokenStream, size: TokenStream) -> Value {
        let name = self.fresh("size");
        self.sizes.extend(quote!(let #name = #size;));
        self.computed.push(quote!(#name));
        Value {
            code,
            size: quote!(#name),
        }
    }

    pub(super) fn cond(&mut self, cond: &Cond) -> TokenStream {
        if !cond.rows().into_iter().any(|row| self.writer.varies(row)) {
            let name = self.fresh("holds");
            let cond = self.writer.scalar_cond(cond);
            self.sizes.extend(quote!(let #name = #cond;));
            return quote!(#name);
        }
        match cond {
            Cond::Holds(row) => {
                let row = self.value(row).code;
                quote!(#row.holds())
            }
            Cond::All(parts) => {
                let parts = parts.iter().map(|part| self.cond(part));
                quote!((#(#parts)&*))
            }
            Cond::Any(parts) => {
                let parts = parts.iter().map(|part| self.cond(part));
                quote!((#(#parts)|*))
            }
        }
    }

    /// `value` as an `i64`.
    pub(super) fn index(&mut self, value: &Affine) -> TokenStream {
        if self.writer.varies(value) {
            let value = self.value(value).code;
            return quote!(#value.wide());
        }
        let name = self.fresh("index");
        let value = self.writer.scalar(value);
        self.sizes.extend(quote!(let #name = #value;));
        quote!(#name)
    }

    fn symbol(&mut self, sym: Sym) -> Value {
        if let Some(known) = self.known.get(&sym) {
            return known.clone();
        }
        let (code, size) = match self.writer.symbols.formula_of(sym) {
            Some(formula) => self.formula(formula),
            None => (
                quote!(__GdNumber::of(__gd_cells.first) + __GdNumber::of(__gd_at as __gd::i64)),
                quote!(__gd_cells.size()),
            ),
        };

        let name = local("lane", sym.0);
        self.body.extend(quote!(let #name = #code;));
        let value = self.named(quote!(#name), size);
        self.known.insert(sym, value.clone());
        value
    }

    /// The code of a formula, and of its size.
    fn formula(&mut self, formula: &Formula) -> (TokenStream, TokenStream) {
        match formula {
            Formula::Load(place) => {
                let start = self.writer.field(place.field);
                self.load(&start, place)
            }
            Formula::Prefix(field, count) => {
                let start = self.writer.prefix_sums(*field);
                let path = vec![Access::Index(count.clone())];
                self.load(
                    &start,
                    &Place {
                        field: *field,
                        path,
                    },
                )
            }
            Formula::Len(place) => {
                let start = self.writer.field(place.field);
                let size = self.writer.largest(&start, &place.path, &quote!(longest));
                let items = follow(start, &place.path, &mut |index| self.index(index));
                (
                    quote!(__GdNumber::of(#items.items().len() as __gd::i64)),
                    size,
                )
            }
            Formula::Select(cond, yes, no) => {
                let cond = self.cond(cond);
                let Value { code: yes, size: a } = self.value(yes);
                let Value { code: no, size: b } = self.value(no);
                (
                    quote!(__gd::passes::select(#cond, #yes, #no)),
                    quote!(__gd::passes::max(#a, #b)),
                )
            }
            Formula::Quotient(value, by) => {
                let Value { code, size } = self.value(value);
                let divisor = integer(*by);
                self.computed.push(constant_size(*by));
                (
                    quote!(#code.floor(__GdNumber::of(#divisor))),
                    quote!(#size.over(#divisor)),
                )
            }
            formula => {
                let operands: Vec<Value> = formula
                    .operands()
                    .into_iter()
                    .map(|it| self.value(it))
                    .collect();
                let codes = operands.iter().map(|operand| &operand.code);
                let sizes = operands.iter().map(|operand| &operand.size);
                match formula {
                    Formula::Product(..) => (
                        quote!(__GdNumber::of(1) #(* #codes)*),
                        quote!(__gd::passes::Size(1) #(* #sizes)*),
                    ),
                    Formula::Min(..) => (
                        quote!(__gd::passes::min(#(#codes),*)),
                        quote!(__gd::passes::max(#(#sizes),*)),
                    ),
                    _ => (
                        quote!(__gd::passes::max(#(#codes),*)),
                        quote!(__gd::passes::max(#(#sizes),*)),
                    ),
                }
            }
        }
    }

    /// An item of an input: from a slice if the cells read neighbours, and else on its own.
    fn load(&mut self, start: &TokenStream, place: &Place) -> (TokenStream, TokenStream) {
        let size = self.writer.largest(start, &place.path, &quote!(largest));
        let passes = self.writer.passes;
        let symbols = self.writer.symbols;
        let split = passes
            .slice_at(symbols, place)
            .map(|at| place.path.split_at(at));
        let Some((outer, [Access::Index(index), inner @ ..])) = split else {
            let item = follow(start.clone(), &place.path, &mut |index| self.index(index));
            return (quote!(#item.number::<__GdNumber>()), size);
        };

        let slice = self.fresh("slice");
        let items = follow(start.clone(), outer, &mut |index| self.writer.scalar(index));
        let factor = integer(index.factor(passes.along));
        let rest = self.writer.scalar(&index.without(passes.along));
        self.before
            .extend(quote!(let #slice = __gd_cells.items(#items.items(), #factor, #rest)?;));

        let at = match passes.stride(symbols, index) {
            Stride::Unit(1) => quote!(__gd_at),
            _ => quote!(__gd_cells.len() - 1 - __gd_at),
        };
        let item = follow(
            quote!(__gd::arith::Place::of(&#slice[#at])),
            inner,
            &mut |_| quote!(),
        );
        (quote!(#item.number::<__GdNumber>()), size)
    }
}
