//! The passes of a table, as the items of the runtime's trait for them.

use super::formula::Scope;
use super::lanes::Lanes;
use super::printer::{Printer, Sink};
use super::table::{coordinates, sum};
use super::tokens::{fallible, local, number};
use crate::analyze::affine::{Affine, Cond, Sym};
use crate::analyze::slopes::Slopes;
use crate::analyze::symbols::{Formula, Symbols};
use crate::check::types::Int;
use crate::goals::Ending;
use crate::program::Fill;
use crate::program::magnitudes::magnitudes;
use crate::program::passes::{Line, Passes, Source, Step, Turns, Way, cut};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

/// These stand for the ends of the span in a formula. No table of symbols is as long.
const ENDS: [Sym; 2] = [Sym(usize::MAX - 1), Sym(usize::MAX)];

/// Where a pass puts its results.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    /// In the run. The first pass need not read it.
    Run { is_first: bool },
    /// In `__gd_line`, which has a cell for each of the span.
    Line,
}

pub(super) struct PassPrinter<'e, 'a> {
    pub printer: &'e Printer<'a>,
    pub fill: &'e Fill,
    pub passes: &'e Passes,
    /// The generic type of a cell.
    pub cell: TokenStream,
    /// The symbols at the first cell of the run.
    pub first: Scope<'e, 'a>,
    /// How many running bests along the row there have been.
    pub carried: usize,
}

impl Printer<'_> {
    /// The trait for the passes of `fill` and the items of its impl, if there are any.
    pub fn passes(&self, fill: &Fill) -> Option<(TokenStream, TokenStream)> {
        let (passes, dimensions) = (fill.passes.as_ref()?, self.dimensions());
        let magnitudes = magnitudes(self.model, fill.symbols(), &fill.table.order, passes)?;
        let cell = if self.options.is_library {
            quote!(__GdCell)
        } else {
            quote!(__gd_C)
        };
        let mut first = Scope::inputs(self, fill.symbols());
        first.int = Some(Int::I64);
        let mut printer = PassPrinter {
            printer: self,
            fill,
            passes,
            cell: cell.clone(),
            first,
            carried: 0,
        };

        let (magnitudes, body) = self.for_sink(Sink::Cell, || {
            (self.magnitudes(fill, &magnitudes), printer.body())
        });
        let [magnitudes, body] = [magnitudes, body].map(|code| self.with_fields(code));
        let [bounds, done] = [quote!([__gd::f64; 2]), quote!(())].map(fallible);
        let is_scalar = (!passes.has_vectors() && self.options.is_library).then(|| {
            quote!(
                const VECTORISES: __gd::bool = false;
            )
        });
        let skips = passes.skipped_loops().first().map(|_| {
            quote!(
                const SKIPS_MOVES: __gd::bool = true;
            )
        });
        let inline = self
            .options
            .is_library
            .then(|| quote!(#[cfg_attr(not(debug_assertions), inline(always))]));
        let items = quote! {
            #is_scalar
            #skips

            fn magnitudes(&self, __gd_far: __gd::f64, __gd_budget: &mut __gd::i64) -> #bounds { #magnitudes }

            #inline
            fn passes<#cell: __gd::table::Lane>(
                &self,
                __gd_run: &mut __gd::table::Run<'_, #cell, #dimensions>,
                __gd_running: &mut __gd::table::Running<#cell, #dimensions>
            ) -> #done {
                #body
                __gd::Ok(())
            }
        };
        Some((quote!(__gd::table::Passes<#dimensions>), items))
    }
}

impl<'e, 'a> PassPrinter<'e, 'a> {
    pub(super) fn symbols(&self) -> &'e Symbols {
        self.fill.symbols()
    }

    /// Whether a cell gathers a set of nimbers, and not a best move.
    pub(super) fn is_mex(&self) -> bool {
        self.printer.model.goal.ending == Ending::Fixed
    }

    /// Whether a pass may give cells their final values, so that no scan has to follow.
    pub(super) fn may_settle(&self) -> bool {
        self.passes.scan.is_empty() && !self.is_mex()
    }

    pub(super) fn lanes(&self, slopes: Slopes<'e>, first: &Scope<'e, 'a>) -> Lanes<'e, 'a> {
        let mut lanes = Lanes::new(
            &self.cell,
            (self.symbols(), &self.fill.table.order),
            slopes,
            first,
        );
        (lanes.is_mex, lanes.has_scores) = (self.is_mex(), self.printer.model.goal.scores());
        lanes
    }

    fn body(&mut self) -> TokenStream {
        let passes = self.passes;
        let (variables, rings) = (self.variables(), self.rings());
        let lines: TokenStream = passes
            .lines
            .iter()
            .enumerate()
            .map(|(index, line)| self.line(index, line))
            .collect();
        let [begin, end] = [
            quote!(__gd_running.begin_lines()?;),
            quote!(__gd_running.end_lines();),
        ]
        .map(|code| passes.lines.first().map(|_| code));
        let each = passes.passes.iter().enumerate().map(|(index, ways)| {
            let is_first = index == 0 && !ways[0].has_loops();
            self.pass(ways, Output::Run { is_first })
        });
        let each: TokenStream = each.collect();
        let scan = self.last_scan();
        let slopes = passes.slopes(self.symbols(), &passes.stuck);
        let steady = passes.peeled.iter().map(|row| {
            let (value, slope) = (
                self.first.affine(row),
                slopes.of(row).map(Literal::i128_unsuffixed),
            );
            quote!(__gd_run.steady(#value, #slope);)
        });
        let (rolls, slants) = (self.fill.table.reach.is_some(), self.fill.table.may_slant());
        quote! {
            #begin #variables #rings
            #(#steady)*
            let (__gd_dp, __gd_span) = (__gd_run.filled(#rolls, #slants), __gd_run.whole());
            #lines #end #each #scan
        }
    }

    /// Names the state variables at the first cell.
    fn variables(&mut self) -> TokenStream {
        let point = coordinates(self.passes.step.len());
        let mut code = quote!(let [#(#point),*] = __gd_run.point;);
        for (index, form) in self.fill.table.order.inverse.iter().enumerate() {
            let word = crate::shape::word(&self.printer.model.variables[index].name);
            let (name, value) = (format_ident!("__gd_{word}_{index}"), sum(form, &point));
            code.extend(quote!(let #name = #value;));
            self.first.give(Sym(index), name);
        }
        self.first.give(ENDS[0], quote!(__gd_span.first));
        self.first.give(ENDS[1], quote!(__gd_span.last));
        code
    }

    fn rings(&mut self) -> TokenStream {
        let mut code = TokenStream::new();
        for (index, &sym) in self.passes.rings.iter().enumerate() {
            let Some(Formula::Remainder(_, by)) = self.symbols().formula_of(sym) else {
                continue;
            };
            let (name, value, by) = (
                local("ring", index),
                self.first.affine(&Affine::of(sym)),
                self.first.operand(by),
            );
            code.extend(quote!(let #name = #value; __gd_run.shorten(#by - #name);));
            self.first.give(sym, name);
        }
        code
    }

    fn origin(&self, direction: &[i128]) -> TokenStream {
        let origin = self.fill.origin(direction);
        let parts = origin.iter().map(|part| self.first.affine(part));
        quote!([#(#parts),*])
    }

    fn line(&mut self, index: usize, Line { direction, newest }: &Line) -> TokenStream {
        let (index, origin) = (number(index), self.origin(direction));
        let line = quote!(__gd_running.lines_mut(#index, #origin, __gd_span)?);
        if newest.is_carried() {
            return self.line_scan(newest, &line);
        }
        let pass = self.pass(std::slice::from_ref(newest), Output::Line);
        quote!(let __gd_line = #line; #pass)
    }

    pub(super) fn label(&self, ways: &[Way]) -> Option<TokenStream> {
        let label = |way: &Way| {
            way.rule.map_or("the end".to_owned(), |rule| {
                self.printer.model.moves[rule].label()
            })
        };
        let mut labels: Vec<String> = ways.iter().map(label).collect();
        labels.dedup();
        self.printer.remark(&labels.join(", "))
    }

    fn pass(&self, ways: &[Way], output: Output) -> TokenStream {
        let (cell, slopes) = (&self.cell, self.passes.slopes(self.symbols(), &ways[0]));
        let first = self.in_loops(&ways[0]);
        let mut lanes = self.lanes(slopes.clone(), &first);
        lanes.has_slices = self.passes.has_slices;

        // Where another loop or the scan follows, that looks at the results.
        let vouches = output != Output::Line && !ways[0].has_loops() && self.may_settle();
        let opens = output == Output::Run { is_first: true };
        let is_direct = ways.len() == 1 && !vouches && !opens;
        let so_far = if is_direct {
            quote!(__gd_out[__gd_lane])
        } else {
            quote!(__gd_best)
        };

        // The ways have the same loops and guards, and between each two of those their own checks.
        let mut checks: Vec<Vec<Step>> = Vec::new();
        let (mut opening, mut offers) = (None, TokenStream::new());
        for way in ways {
            let [once, each] = way.split(&slopes);
            for (place, own) in once.split(|step| !step.is_check()).enumerate() {
                checks.resize(checks.len().max(place + 1), Vec::new());
                let new: Vec<Step> = own
                    .iter()
                    .filter(|it| !checks[place].contains(it))
                    .cloned()
                    .collect();
                checks[place].extend(new);
            }
            let best = self.shared_best(way, &mut lanes);
            if opening.is_none() && opens {
                opening = Some(lanes.worth(way, &each, best));
            } else {
                offers.extend(lanes.offer(&so_far, way, &each, best));
            }
        }

        let before = &lanes.before;
        let out = match output {
            Output::Run { is_first } => quote!(__gd_run.begin(__gd_span, #is_first)),
            Output::Line => quote!(__gd_span.of(__gd_line)),
        };
        let start = opening.unwrap_or_else(|| quote!(__gd_out[__gd_lane]));
        let mutable = (!offers.is_empty()).then(|| quote!(mut));
        let [marks, mark, vouch] = [
            quote!(let mut __gd_marks = #cell::of(0, 0);),
            quote!(__gd_marks = #cell::mark(__gd_best, __gd_marks);),
            quote!(__gd_run.vouch(__gd_span, __gd_marks);),
        ]
        .map(|code| vouches.then_some(code));
        let each = match is_direct {
            true => offers,
            false => {
                quote!(let #mutable __gd_best = #start; #offers __gd_out[__gd_lane] = __gd_best; #mark)
            }
        };
        let at = offset(&each, &quote!(__gd_span.first +));
        let cells = quote! {
            #(#before)*
            let __gd_out = #out;
            #marks
            for __gd_lane in 0..__gd_span.count() { #at #each }
            #vouch
        };
        let (label, code) = (
            self.label(ways),
            self.around(&ways[0], checks, cells, &first),
        );
        quote!(#label #code)
    }

    /// The cell's part of the line or the window that `way` reads.
    fn shared_best(&self, way: &Way, lanes: &mut Lanes<'e, 'a>) -> Option<TokenStream> {
        let bests = match &way.source {
            Source::Line(index) => {
                let (origin, index) = (
                    self.origin(&self.passes.lines[*index].direction),
                    number(*index),
                );
                quote!(&__gd_running.lines(#index, #origin, __gd_span)?[..__gd_span.count()])
            }
            Source::Window { turn, width } => {
                let (width, pass) = (
                    self.first.affine(width),
                    self.pass(std::slice::from_ref(turn), Output::Line),
                );
                quote!({
                    let __gd_width = #width;
                    { let (__gd_line, __gd_span) = __gd_running.window(__gd_span, __gd_width)?; #pass }
                    __gd_running.slide(__gd_span, __gd_width)
                })
            }
            _ => return None,
        };
        let bests = lanes.hoist("bests", &bests);
        Some(quote!(#bests[__gd_lane]))
    }

    /// The symbols at the first cell, inside the loops of `way`.
    pub(super) fn in_loops(&self, way: &Way) -> Scope<'e, 'a> {
        let mut scope = self.first.clone();
        for (depth, (_, turns)) in way.loops().enumerate() {
            scope.give(turns.sym, local("k", depth));
        }
        scope
    }

    /// `cells` inside the steps of `way` that run once for all of them, with `checks` before each of those.
    fn around(
        &self,
        way: &Way,
        mut checks: Vec<Vec<Step>>,
        cells: TokenStream,
        scope: &Scope<'e, 'a>,
    ) -> TokenStream {
        let slopes = self.passes.slopes(self.symbols(), way);
        let mut checked = |code: TokenStream| {
            let conds = checks.pop().unwrap_or_default();
            let cond = Cond::all(conds.iter().filter_map(Step::cond).cloned())
                .map(&mut |row| Cond::Holds(at_end(row, &slopes, false)));
            let cond = (cond != Cond::TRUE).then(|| scope.cond(&cond)).into_iter();
            quote!(#(__gd::formula::check(#cond)?;)* #code)
        };

        let ends: Vec<&Affine> = way
            .loops()
            .flat_map(|(at, _)| way.ends(at, self.symbols(), &slopes))
            .collect();
        let [once, _] = way.split(&slopes);
        let mut code = checked(cells);
        for step in once.iter().rev().filter(|step| !step.is_check()) {
            code = match step {
                Step::Loop(turns) => {
                    let [head, item] = self.loop_head(way, turns, &slopes, scope);
                    quote!(#head { #item #code })
                }
                // The loop has seen to that.
                Step::Guard(Cond::Holds(row))
                    if ends.contains(&row) && slopes.of(row) == Some(0) =>
                {
                    code
                }
                Step::Guard(cond) | Step::Check(cond) => guarded(cond, &code, &slopes, scope),
            };
            code = checked(code);
        }
        // A loop or a guard is a scope already.
        if once.iter().all(Step::is_check) {
            quote!({ #code })
        } else {
            code
        }
    }

    /// The head of the loop over the `turns` of `way` that any cell of the span has, and its first statement.
    pub(super) fn loop_head(
        &self,
        way: &Way,
        turns: &Turns,
        slopes: &Slopes<'_>,
        scope: &Scope<'e, 'a>,
    ) -> [TokenStream; 2] {
        let name = &scope.given[&turns.sym].code;
        if let Some([list, item]) = turns.extremes.first().and_then(|&sym| scope.list(sym)) {
            return [
                quote!(for __gd_item in (#list)),
                quote!(let #name = #item? as __gd::i64;),
            ];
        }
        let at = way.loops().find(|it| it.1 == turns).map_or(0, |it| it.0);
        let ends = way.ends(at, self.symbols(), slopes).into_iter().map(|row| {
            let value = scope.affine(&at_end(row, slopes, true).without(turns.sym));
            let factor = Literal::i128_unsuffixed(row.factor(turns.sym));
            quote!((#value, #factor))
        });
        [
            quote!(for #name in __gd::table::turns([#(#ends),*])),
            TokenStream::new(),
        ]
    }
}

/// The statement that gives `code` its `__gd_at`, if it needs that. The loop starts so many cells into the run.
pub(super) fn offset(code: &TokenStream, start: &TokenStream) -> Option<TokenStream> {
    let is_used = crate::show::words(&code.to_string()).any(|word| word == "__gd_at");
    is_used.then(|| quote!(let __gd_at = #start __gd_lane as __gd::i64;))
}

/// The linear `row` at the end of the span where it is `greatest`, or else least.
fn at_end(row: &Affine, slopes: &Slopes<'_>, greatest: bool) -> Affine {
    let slope = slopes.of(row).unwrap_or(0);
    row.plus(
        slope,
        &Affine::of(ENDS[usize::from((slope > 0) == greatest)]),
    )
}

/// `code` for the cells of the span at which `cond` holds.
fn guarded(
    cond: &Cond,
    code: &TokenStream,
    slopes: &Slopes<'_>,
    scope: &Scope<'_, '_>,
) -> TokenStream {
    let Some((row, unless)) = cut(cond, slopes) else {
        let cond = scope.cond(cond);
        return quote!(if #cond { #code });
    };
    let (value, slope) = (
        scope.affine(row),
        slopes.of(row).map(Literal::i128_unsuffixed),
    );
    let mut kept = quote!(__gd_span.keep(#value, #slope));
    if unless != Cond::FALSE {
        let unless = scope.cond(&unless);
        kept = quote!((if #unless { __gd::Some(__gd_span) } else { #kept }));
    }
    quote!(if let __gd::Some(__gd_span) = #kept { #code })
}
