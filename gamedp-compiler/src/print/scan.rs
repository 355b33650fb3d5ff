//! The loops of the passes in which each cell waits for the one before.

use super::lanes::Lanes;
use super::passes::{PassPrinter, offset};
use super::tokens::{local, number};
use crate::analyze::affine::Cond;
use crate::analyze::slopes::Slopes;
use crate::program::passes::{Source, Step, Way};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

/// The statements of a scan, by where they go.
#[derive(Default)]
struct Parts {
    /// Before the loop, and after it once all is well.
    before: TokenStream,
    after: TokenStream,
    /// At each cell: what brings the running bests up to it, its moves, and what follows its store.
    carries: TokenStream,
    offers: TokenStream,
    exit: TokenStream,
    /// For each way, whether the cell has that move.
    exists: Vec<TokenStream>,
    /// The running bests.
    carried: Vec<TokenStream>,
}

impl<'e, 'a> PassPrinter<'e, 'a> {
    fn scan_lanes(&self) -> Lanes<'e, 'a> {
        let mut lanes = self.lanes(
            self.passes.slopes(self.symbols(), &self.passes.stuck),
            &self.first,
        );
        lanes.tests_gains = true;
        (lanes.has_slices, lanes.is_steadied) = (
            self.passes.has_slices && self.passes.is_peeled,
            self.passes.is_peeled,
        );
        lanes
    }

    /// The loop that gives each cell its last moves, or the value for having none, and looks at the results.
    pub(super) fn last_scan(&mut self) -> TokenStream {
        let (passes, mut lanes) = (self.passes, self.scan_lanes());
        let Parts {
            before,
            after,
            carries,
            offers,
            exit,
            exists,
            carried,
        } = self.parts(&passes.scan, &mut lanes);
        let (cell, stuck) = (
            &self.cell,
            lanes.worth(&passes.stuck, &passes.stuck.steps, None),
        );

        let backs = passes.ways().into_iter().map(|(way, _)| match way.source {
            Source::Local { back, .. } => back,
            _ => 0,
        });
        let most = backs.max().unwrap_or(0);
        let starts = (1..=most).map(|back| {
            let point = self.fill.point_back(back);
            let (name, point) = (
                local("back", back),
                point.iter().map(|part| self.first.affine(part)),
            );
            quote!(let mut #name = __gd_dp.cell([#(#point),*]);)
        });
        let shifts = (1..=most).rev().map(|back| {
            let newer = if back == 1 {
                quote!(__gd_best)
            } else {
                local("back", back - 1).into_token_stream()
            };
            let name = local("back", back);
            quote!(#name = #newer;)
        });

        let reads = passes
            .scan
            .iter()
            .flat_map(|way| [way].into_iter().chain(way.source.ways()));
        let tests = reads.filter_map(|way| self.test_locals(way));

        // A test of each result keeps LLVM from unrolling the scan, where it would make branches of the maxima.
        let [marks, mark, test] = match passes.scan.is_empty() {
            true => [
                quote!(let mut __gd_marks = #cell::of(0, 0);),
                quote!(__gd_marks = #cell::mark(__gd_best, __gd_marks);),
                quote!(__gd::formula::check(#cell::is_clear(__gd_marks))?;),
            ],
            false => [
                quote!(),
                quote!(__gd::formula::check(#cell::is_small(__gd_best))?;),
                quote!(),
            ],
        };
        let (stuck, mex) = match self.is_mex() {
            true => (quote!(), quote!(__gd_best = #cell::mex(__gd_best);)),
            // The guards tell whether there is a move, so this test does not wait for the cell before.
            false => (
                quote!(if #cell::is_blank(__gd_best) #(& !(#exists))* { __gd_best = #stuck; }),
                quote!(),
            ),
        };

        let is_first = passes.passes.is_empty();
        let start = if is_first {
            quote!(#cell::EMPTY)
        } else {
            quote!(__gd_out[__gd_lane])
        };
        let each = quote! {
            #carries
            let mut __gd_best = #start;
            #stuck #offers #mex
            __gd_out[__gd_lane] = __gd_best;
            #mark
            #(#shifts)*
            #exit
        };
        let (at, hoisted, label) = (
            offset(&each, &quote!()),
            &lanes.before,
            self.label(&passes.scan),
        );
        let cells = if passes.skips_wins {
            let locals = (1..=most).map(|back| local("back", back));
            quote! {
                let mut __gd_lane = 0;
                while __gd_lane < __gd_span.count() {
                    #at #each
                    __gd_lane += 1;
                    if #(#locals == #cell::of(1, 0))&&* #(&& !#cell::is_blank(#carried))* {
                        __gd_lane += __gd::table::wins(&__gd_out[__gd_lane..]);
                    }
                }
            }
        } else {
            quote!(for __gd_lane in 0..__gd_span.count() { #at #each })
        };
        let scan = quote! {
            #before #(#starts)* #(#tests)* #(#hoisted)*
            let __gd_out = __gd_run.begin(__gd_span, #is_first);
            #marks
            #cells
            #test #after
        };
        if self.may_settle() {
            quote!(if !__gd_run.is_settled() { #scan })
        } else {
            quote!(#label #scan)
        }
    }

    /// The test that the locals which `way` reads start with values. A cell whose guards surely fail needs none.
    fn test_locals(&self, way: &Way) -> Option<TokenStream> {
        let Source::Local { back, .. } = way.source else {
            return None;
        };
        let (cell, slopes) = (&self.cell, self.passes.slopes(self.symbols(), way));
        let is_known = |cond: &&Cond| {
            if self.passes.is_peeled {
                slopes.is_linear(cond)
            } else {
                slopes.is_steady(cond)
            }
        };
        let unread = self
            .first
            .cond(&Cond::all(way.guards().filter(is_known).cloned()).not());
        let locals = (1..=back).map(|back| local("back", back));
        Some(quote!(__gd::formula::check(#unread || !(#(#cell::is_blank(#locals))|*))?;))
    }

    /// The loop by which `way`, which has a running best along the row, joins `line`.
    pub(super) fn line_scan(&mut self, way: &Way, line: &TokenStream) -> TokenStream {
        let (ways, mut lanes) = (std::slice::from_ref(way), self.scan_lanes());
        // At an edge of the table there is no slice to cut, and after one failure the lines are never used again.
        lanes.has_slices = false;
        let Parts {
            before,
            after,
            carries,
            offers,
            exit,
            ..
        } = self.parts(ways, &mut lanes);
        let each = quote!(#carries let mut __gd_best = __gd_out[__gd_lane]; #offers __gd_out[__gd_lane] = __gd_best; #exit);
        let (at, hoisted, label) = (offset(&each, &quote!()), &lanes.before, self.label(ways));
        quote!(#label {
            #before #(#hoisted)*
            let __gd_out = #line;
            for __gd_lane in 0..__gd_span.count() { #at #each }
            #after
        })
    }

    fn parts(&mut self, ways: &[Way], lanes: &mut Lanes<'e, 'a>) -> Parts {
        let (cell, mut parts) = (self.cell.clone(), Parts::default());
        for way in ways {
            let guards = Cond::all(way.guards().cloned());
            let parts_hold = guards.parts().iter().map(|part| lanes.cond(part));
            let mut exists: Vec<TokenStream> = parts_hold.map(|holds| quote!((#holds))).collect();
            let Source::Carried { newest, older } = &way.source else {
                parts
                    .offers
                    .extend(lanes.offer(&quote!(__gd_best), way, &way.steps, None));
                parts.exists.push(all(&exists));
                continue;
            };

            let (index, name) = (
                number(self.carried),
                local("carried", self.carried).into_token_stream(),
            );
            self.carried += 1;
            let catch_up = self.catch_up(older);
            parts.before.extend(quote! {
                let mut #name = match __gd_running.resume(#index, __gd_run.point) {
                    __gd::Some(__gd_best) => __gd_best,
                    __gd::None => { #catch_up }
                };
            });
            parts
                .after
                .extend(quote!(__gd_running.suspend(#index, __gd_run.point, __gd_span, #name);));
            parts.carries.extend(
                newest
                    .iter()
                    .map(|turn| lanes.offer(&name, turn, &turn.steps, None)),
            );
            parts.offers.extend(lanes.offer(
                &quote!(__gd_best),
                way,
                &way.steps,
                Some(name.clone()),
            ));

            // A win among the moves that all later cells have too settles those.
            let slopes = self.passes.slopes(self.symbols(), way);
            let is_alone = ways.iter().filter(|it| it.is_carried()).count() == 1;
            let is_steady = way
                .steps
                .iter()
                .all(|step| matches!(step, Step::Guard(cond) if slopes.is_steady(cond)));
            if self.printer.model.goal.exits_early && is_alone && is_steady {
                parts.exit = quote!(if #name == #cell::of(1, 0) #(&& #exists)* { __gd_out[__gd_lane..].fill(#name); break; });
            }
            exists.insert(0, quote!(!#cell::is_blank(#name)));
            parts.exists.push(all(&exists));
            parts.carried.push(name);
        }
        parts
    }

    /// The best of the moves `older`, which the first cell of the run shares with the one before.
    fn catch_up(&self, older: &Way) -> TokenStream {
        let Some((at, turns)) = older.loops().next() else {
            return TokenStream::new();
        };
        // There is one cell, so nothing changes from one to the next.
        let still = vec![0; self.passes.step.len()];
        let slopes = Slopes::new(self.symbols(), &still).with([(turns.sym, 0)]);
        let (cell, scope) = (&self.cell, self.in_loops(older));
        let [head, _] = self.loop_head(older, turns, &slopes, &scope);
        let ends = older.ends(at, self.symbols(), &slopes);
        let is_end =
            |step: &Step| matches!(step, Step::Guard(Cond::Holds(row)) if ends.contains(&row));
        let steps: Vec<Step> = older.steps[at + 1..]
            .iter()
            .filter(|step| !is_end(step))
            .cloned()
            .collect();

        let mut lanes = self.lanes(slopes.clone(), &scope);
        lanes.tests_gains = true;
        let offer = lanes.offer(&quote!(__gd_best), older, &steps, None);
        let guards = Cond::all(older.steps[..at].iter().filter_map(Step::cond).cloned());
        let exit = self
            .printer
            .model
            .goal
            .exits_early
            .then(|| quote!(if __gd_best == #cell::of(1, 0) { break; }));
        let hoisted = &lanes.before;
        let mut turns = quote!(#head { #(#hoisted)* #offer #exit });
        if guards != Cond::TRUE {
            let guards = scope.cond(&guards);
            turns = quote!(if #guards { #turns });
        }
        quote! {
            let mut __gd_best = #cell::EMPTY;
            #turns
            __gd_best
        }
    }
}

/// Whether all of `tests` hold, with no branch.
fn all(tests: &[TokenStream]) -> TokenStream {
    if tests.is_empty() {
        quote!(true)
    } else {
        quote!(#(#tests)&*)
    }
}
