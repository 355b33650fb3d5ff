//! The passes of a table, as a closure that the runtime calls for each block of a row.

mod lanes;
mod scalar;

use super::formula::{Scope, array};
use super::{Emitter, local, number, option, touch};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::passes::rays::Ray;
use crate::analyze::passes::{Effect, Pass, Passes, Step, Stride, Target, beside_row};
use crate::analyze::symbols::Symbols;
use crate::analyze::trace::List;
use crate::shape::bound_names;
use lanes::{Lanes, Value};
use proc_macro2::TokenStream;
use quote::quote;
use scalar::{Writer, integer, name};
use std::collections::BTreeSet;

impl Emitter<'_> {
    /// The items of the game's impl of `Passes`.
    pub(super) fn passes(&self, symbols: &Symbols, passes: &Passes, planes: usize) -> TokenStream {
        let mut writer = Writer {
            symbols,
            passes,
            parameters: BTreeSet::new(),
            fields: BTreeSet::new(),
            totals: BTreeSet::new(),
            scans: Vec::new(),
            feeds: None,
        };
        let mut feeds = TokenStream::new();
        for (index, ray) in passes.rays.iter().enumerate() {
            writer.feeds = Some(index);
            feeds.extend(writer.pass(&ray.feed));
        }
        feeds.extend(writer.feeds.take().map(|_| quote!(__gd_block.fed();)));
        let body: TokenStream = passes.passes.iter().map(|pass| writer.pass(pass)).collect();
        let [mover, opponent] = passes.stuck.each_ref().map(|part| writer.scalar(part));

        let inputs = self.inputs(&writer);
        let coordinates: Vec<TokenStream> = passes.coordinates.iter().copied().map(name).collect();
        let dimensions = number(coordinates.len());
        let planes = number(planes);
        let block = quote!(__gd::passes::Block<'_, __GdLane, #dimensions, #planes>);
        let whole_rows = passes
            .passes
            .iter()
            .any(|pass| pass.has_loop() && passes.is_uniform(symbols, pass));
        let rays = passes.rays.iter().map(
            |Ray {
                 direction, again, ..
             }| {
                let direction = array(direction);
                quote!((#direction, #again))
            },
        );
        let reach = option(passes.reach().map(integer));
        quote! {
            const WHOLE_ROWS: __gd::bool = #whole_rows;
            const RAYS: &'static [([__gd::i64; #dimensions], __gd::bool)] = &[#(#rays),*];
            const REACH: __gd::Option<__gd::i64> = #reach;

            fn __passes<__GdNumber, __GdLane>(
                &self,
                __gd_budget: __gd::usize,
            ) -> __gd::Option<impl __gd::passes::Fn(&mut #block) -> __gd::Option<()> + __gd::passes::Sync>
            where
                __GdNumber: __gd::passes::Number,
                __GdLane: __gd::passes::Merge<Number = __GdNumber>,
            {
                use __gd::passes::Iterator as _;
                #inputs
                __gd::Some(#[inline(always)] move |__gd_block: &mut #block| {
                    let [#(#coordinates),*] = __gd_block.point();
                    #feeds
                    __gd_block.stuck([#mover, #opponent])?;
                    #body
                    __gd::Some(())
                })
            }
        }
    }

    /// The statements that give the passes what they read of the game, as plain numbers and slices.
    fn inputs(&self, writer: &Writer<'_>) -> TokenStream {
        let scope = Scope::inputs(self, writer.symbols);
        let bind = self.bind_fields();
        let parameters = writer.parameters.iter().map(|&sym| {
            let name = name(sym);
            let value = scope.affine(&Affine::of(sym));
            quote!(let #name = __gd::passes::parameter(|| { let __gd_value = #value; __gd::Ok(__gd_value) })?;)
        });
        let lists = writer.passes.lists.iter().enumerate().map(|(index, list)| {
            let name = local("list", index);
            let items = self.list(&scope, list);
            quote!(let #name = __gd::passes::list(|__gd_list| { #items __gd::Ok(()) })?;)
        });
        let fields = writer.fields.iter().map(|&index| {
            let name = local("input", index);
            let field = self.field(index);
            quote!(let #name = &#field;)
        });
        let totals = writer.totals.iter().map(|&index| {
            let name = local("sums", index);
            let totals = self.totals(index);
            quote!(let #name = self.#totals.narrow()?;)
        });
        let scans = writer.scans.iter().enumerate().map(|(index, items)| {
            let name = local("largest", index);
            quote!(let #name = #items;)
        });
        quote!(#bind #(#parameters)* #(#lists)* #(#fields)* #(#totals)* #(#scans)*)
    }

    /// A loop that pushes the numbers of each item of a list.
    fn list(&self, scope: &Scope<'_, '_>, list: &List) -> TokenStream {
        let (head, item) = self.repeat(&list.binding, None);
        let touch = touch(&bound_names(&list.binding.pattern));
        let numbers = list.items.iter().map(|item| {
            let name = &item.name;
            scope.probe(item.sym, &quote!(#name))
        });
        quote!(#head { #item #touch __gd_list.push([#(#numbers),*])?; })
    }
}

impl Writer<'_> {
    fn pass(&mut self, pass: &Pass) -> TokenStream {
        let steps = self.steps(pass, &pass.steps);
        quote!({ let __gd_cells = __gd_block.open(); if !__gd_cells.is_empty() { #steps } })
    }

    /// The pass from `steps` on, with `__gd_cells` as the cells that get there. There are some.
    fn steps(&mut self, pass: &Pass, steps: &[Step]) -> TokenStream {
        let Some((step, later)) = steps.split_first() else {
            return self.effect(pass);
        };
        let rest = self.steps(pass, later);
        match step {
            Step::Range { variable, bounds } => self.range(*variable, bounds, later, &rest),
            Step::List(index) => {
                let list = local("list", *index);
                let names = self.passes.lists[*index]
                    .items
                    .iter()
                    .map(|item| name(item.sym));
                let turn = Self::turn(later, &rest);
                let running = Self::running(later);
                quote!(#running for &[#(#names),*] in &#list { #turn })
            }
            Step::Keep(cond) => {
                let cond = self.scalar_cond(cond);
                quote!(if #cond { #rest })
            }
            Step::Cut(row) => {
                let cut = self.cuts(std::slice::from_ref(row));
                quote!(let __gd_cells = __gd_cells #cut; if !__gd_cells.is_empty() { #rest })
            }
            Step::While(rows) => {
                let cuts = self.cuts(rows);
                quote! {
                    __gd_running = __gd_running #cuts;
                    let __gd_cells = __gd_cells.within(__gd_running);
                    if !__gd_cells.is_empty() { #rest }
                }
            }
            Step::Fails(rows) => {
                let cuts = self.cuts(rows);
                quote!(__gd::passes::check(__gd_cells #cuts.is_empty())?; #rest)
            }
            Step::Limit(row) => {
                let limit = Lanes::new(self).limit(row);
                quote!(#limit #rest)
            }
        }
    }

    fn cuts(&mut self, rows: &[Affine]) -> TokenStream {
        let along = self.passes.along;
        let cut = |row: &Affine| {
            let factor = integer(row.factor(along));
            let rest = self.scalar(&row.without(along));
            quote!(.cut(#factor, #rest))
        };
        rows.iter().map(cut).collect()
    }

    fn ends_early(later: &[Step]) -> bool {
        let mut inner = later
            .iter()
            .take_while(|it| !matches!(it, Step::Range { .. } | Step::List(_)));
        inner.any(|step| matches!(step, Step::While(_)))
    }

    /// The cells that are not done with a loop that has a `while`.
    fn running(later: &[Step]) -> Option<TokenStream> {
        Self::ends_early(later).then(|| quote!(let mut __gd_running = __gd_cells;))
    }

    /// One turn of a loop. It ends the loop once no cell is left.
    fn turn(later: &[Step], rest: &TokenStream) -> TokenStream {
        let cells = if Self::ends_early(later) {
            quote!(__gd_running)
        } else {
            quote!(__gd_cells)
        };
        quote! {
            let __gd_cells = #cells.within(__gd_block.open());
            if __gd_cells.is_empty() { break; }
            #rest
        }
    }

    fn range(
        &mut self,
        variable: Sym,
        bounds: &[Affine],
        later: &[Step],
        rest: &TokenStream,
    ) -> TokenStream {
        let along = self.passes.along;
        let mut ends = |sign: i128| -> TokenStream {
            let rows = bounds
                .iter()
                .filter(|row| row.factor(variable).signum() == sign);
            let cut = |row: &Affine| {
                let factor = integer(row.factor(variable));
                let slope = integer(row.factor(along));
                let rest = self.scalar(&row.without(variable).without(along));
                quote!(.cut(#factor, __gd_cells.greatest(#slope)? + #rest))
            };
            rows.map(cut).collect()
        };
        let first = ends(1);
        let last = ends(-1);

        let variable = name(variable);
        let running = Self::running(later);
        // The cells that are left may need fewer turns than those at the start.
        let rest = quote!(if #variable > __gd::passes::Stretch::ALL #last.last { break; } #rest);
        let turn = Self::turn(later, &rest);
        quote! {
            #running
            let mut __gd_turns = __gd::passes::Stretch::ALL #first.turns()?;
            loop {
                let #variable = __gd_turns.next()?;
                #turn
            }
        }
    }

    /// The loop over cells.
    fn effect(&mut self, pass: &Pass) -> TokenStream {
        let is_uniform = self.passes.is_uniform(self.symbols, pass);
        let feeds = self.feeds.map(number);
        let mut lanes = Lanes::new(self);
        if let Some(parts) = beside_row(pass.targets()) {
            let [fixed, along] = parts.map(|part| Read::of(&mut lanes, part).point);
            let prelude = lanes.prelude();
            return quote!(#prelude __gd_block.split(__gd_cells, #fixed, #along)?;);
        }

        let mask = (pass.mask != Cond::TRUE).then(|| lanes.cond(&pass.mask));

        let mut sizes = Vec::new();
        let mut scores = |parts: &[Affine; 2]| {
            let [mover, opponent] = parts.each_ref().map(|part| lanes.value(part));
            let Value {
                code: mover,
                size: a,
            } = mover;
            let Value {
                code: opponent,
                size: b,
            } = opponent;
            sizes.push(quote!(__gd::passes::max(#a, #b)));
            quote!([#mover, #opponent])
        };
        let worth = match &pass.effect {
            Effect::Fails => {
                let prelude = lanes.prelude();
                let body = &lanes.body;
                let mask = mask.unwrap_or_else(|| quote!(true));
                return quote! {
                    #prelude
                    let mut __gd_fails = false;
                    for __gd_at in 0..__gd_cells.len() { #body __gd_fails |= #mask; }
                    __gd::passes::check(!__gd_fails)?;
                };
            }
            Effect::Over(value) => {
                let value = scores(value);
                quote!(__GdLane::exactly(__GdLane::ending(#value)))
            }
            Effect::End { value, gain } => {
                let value = scores(value);
                let gain = scores(gain);
                quote!(__GdLane::follow(__GdLane::link(#gain), __GdLane::ending(#value), true))
            }
            Effect::Ray { gain, .. } => {
                let gain = scores(gain);
                quote!(__gd::passes::then::<__GdLane>(__GdLane::link(#gain), __gd_running, __gd_at))
            }
            Effect::Move { again, gain, .. } => {
                let gain = scores(gain);
                quote!(__GdLane::follow(__GdLane::link(#gain), __gd_next, #again))
            }
        };
        let gains = quote!(__gd_block.gains(#(#sizes)+*););

        let reads: Vec<Read> = pass
            .targets()
            .iter()
            .map(|target| Read::of(&mut lanes, target))
            .collect();
        let prelude = lanes.prelude();
        if is_uniform {
            let cells = reads.iter().map(|read| {
                let point = &read.point;
                quote!(__gd_block.cell(#point)?)
            });
            let next = sum(cells);
            return quote!(#prelude #gains #next __gd_block.everywhere(__gd_cells, #worth)?;);
        }

        let body = &lanes.body;
        let holds = mask.clone().unwrap_or_else(|| quote!(true));
        let gathers = reads
            .iter()
            .enumerate()
            .filter(|it| it.1.stride == Stride::Irregular)
            .map(|(part, read)| {
                let part = number(part);
                let point = &read.point;
                let target = quote!(#[inline(always)] |__gd_at| { #body #holds.then_some(#point) });
                match &read.row {
                    Some(row) => quote!(__gd_block.gather_row(#part, __gd_cells, #row, #target)?;),
                    None => quote!(__gd_block.gather(#part, __gd_cells, #target)?;),
                }
            });
        let parts: Vec<_> = (0..reads.len()).map(|part| local("part", part)).collect();
        let open = match &pass.effect {
            Effect::Ray { index, .. } => {
                let index = number(*index);
                quote!(let (__gd_best, __gd_running) = __gd_block.ray(#index, __gd_cells)?;)
            }
            Effect::Move { .. } if feeds.is_some() => {
                let point = &reads[0].point;
                quote!(let (__gd_best, [#(#parts),*]) = __gd_block.feed(#feeds, __gd_cells, #point)?;)
            }
            Effect::Move { again, .. } => {
                let reads = reads.iter().map(Read::code);
                quote!(let (__gd_best, [#(#parts),*]) = __gd_block.moves(__gd_cells, [#(#reads),*], #again)?;)
            }
            _ => quote!(let __gd_best = __gd_block.best(__gd_cells)?;),
        };
        let next = sum(parts.iter().map(|part| quote!(#part[__gd_at])));
        let worth = mask.map_or(
            worth.clone(),
            |mask| quote!(__gd::passes::select(#mask, #worth, __GdLane::NONE)),
        );
        quote! {
            #prelude
            #gains
            #(#gathers)*
            #open
            let mut __gd_at = 0;
            while __gd_at < __gd_cells.len() {
                #body
                #next
                __gd_best[__gd_at] = __GdLane::merge(__gd_best[__gd_at], #worth);
                __gd_at += 1;
            }
        }
    }
}

/// Binds `__gd_next` to the sum of the parts of a move, if it has any.
fn sum(parts: impl Iterator<Item = TokenStream>) -> Option<TokenStream> {
    let sum = parts.reduce(|a, b| quote!(__GdLane::beside(#a, #b)))?;
    Some(quote!(let __gd_next = #sum;))
}

/// How a pass reads one part of its move.
struct Read {
    stride: Stride,
    /// The point that the first cell reads, or each cell if the stride is irregular.
    point: TokenStream,
    /// For an irregular stride, a point of the row that all the cells read, if there is one.
    row: Option<TokenStream>,
}

impl Read {
    fn of(lanes: &mut Lanes<'_, '_>, target: &Target) -> Self {
        let along = lanes.writer.passes.along;
        let coordinate = |part: &Affine| match target.stride {
            Stride::Unit(_) if part.factor(along) != 0 => {
                let rest = lanes.index(&part.without(along));
                quote!(__gd_cells.first + #rest)
            }
            _ => lanes.index(part),
        };
        let point: Vec<TokenStream> = target.point.iter().map(coordinate).collect();

        let outer = lanes.writer.passes.row;
        let is_one_row = !target.point[..outer]
            .iter()
            .any(|part| lanes.writer.varies(part));
        let row = point[..outer]
            .iter()
            .cloned()
            .chain(std::iter::repeat_n(quote!(0), point.len() - outer));
        Self {
            stride: target.stride,
            row: is_one_row.then(|| quote!([#(#row),*])),
            point: quote!([#(#point),*]),
        }
    }

    fn code(&self) -> TokenStream {
        let point = &self.point;
        match self.stride {
            Stride::Unit(_) => quote!(__gd::passes::Read::Along(#point)),
            Stride::Fixed => quote!(__gd::passes::Read::Fixed(#point)),
            Stride::Irregular => quote!(__gd::passes::Read::Gathered),
        }
    }
}
