//! A row as passes: a loop over its cells for each group of moves, and then one that stores them.

use super::formulas::Formulas;
use super::moves::numbers;
use super::shortcuts::closure;
use super::values::{Then, Value};
use super::worth::Worth;
use super::writer::Writer;
use crate::analyze::affine::{Affine, Sym};
use crate::analyze::symbols::{Def, Deps, Symbols};
use crate::check::types::Int;
use crate::print::expressions::{operand, ours, path};
use crate::print::sum::{Sum, Term};
use crate::program::passes::{Passes, Source, Step, Way};
use crate::rewrite::listing::region::Region;
use crate::rewrite::listing::turns::prepare;
use crate::shape::word;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::cell::RefCell;
use syn::{Expr, parse_quote};

/// What is done with the value of a move.
type Deliver<'d> = &'d dyn Fn(&Way, Value) -> TokenStream;

struct Row<'r, 'a> {
    writer: &'r Writer<'r, 'a>,
    region: &'a Region,
    passes: &'r Passes,
    symbols: &'r Symbols,
    /// The symbol for the place in a window.
    at: Sym,
    /// For each line, the running bests of its direction and its key among them.
    lines: Vec<(Ident, TokenStream)>,
    /// What the loop over the cells needs before it, and at the start of each cell.
    before: RefCell<[TokenStream; 2]>,
}

impl<'a> Writer<'_, 'a> {
    /// The passes over a row, if the program has any and the table lets them do without their checks.
    pub(super) fn passes(&self, region: &'a Region) -> Option<TokenStream> {
        let passes = self
            .fill()
            .passes
            .as_ref()
            .filter(|_| region.has_sides_of_fill && self.visit.get().is_none())?;
        matches!(self.method, super::Method::Table(_)).then_some(())?;
        let mut symbols = region.symbols.clone();
        let at = symbols.add(
            Def::Hidden,
            Deps::from([symbols.next()]),
            None,
            String::new(),
        );
        let mut passes = passes.clone();
        prepare(
            &mut passes,
            region,
            &mut symbols,
            at,
            &self
                .fill()
                .table
                .order
                .point(&region.symbols.state())
                .pop()?,
        );

        let mut formulas = self.formulas(region, region.axes.len());
        formulas.symbols = &symbols;
        let kept = self.keepers.borrow().len();
        let row = Row {
            writer: self,
            region,
            passes: &passes,
            symbols: &symbols,
            at,
            lines: Vec::new(),
            before: RefCell::default(),
        };
        let code = row.code(&formulas);
        if code.is_none() {
            self.keepers.borrow_mut().truncate(kept);
        }
        code
    }
}

impl Row<'_, '_> {
    fn code(mut self, formulas: &Formulas<'_>) -> Option<TokenStream> {
        let (writer, region, passes) = (self.writer, self.region, self.passes);
        let (last, own) = (region.axes.len() - 1, numbers(&writer.own_position()));
        let point = writer.fill().table.order.point(&region.symbols.state());
        let mut code = TokenStream::new();
        for line in &passes.lines {
            let pivot = &point[line.direction.iter().position(|&step| step != 0)?];
            let origin: Vec<Affine> = point
                .iter()
                .zip(&line.direction)
                .map(|(part, step)| part.plus(-step, pivot))
                .collect();
            let key = writer
                .line_key(region, &origin, formulas)
                .unwrap_or_else(|| quote!(()));
            let rank = writer.worth.ty();
            let lines = writer.keeper(
                line.newest.rule,
                "lines",
                quote!(: HashMap<_, Option<#rank>> = HashMap::new()),
            );
            let update = |_: &Way, value: Value| {
                let rank = writer.rank(value);
                quote!(let __gd_line = #lines.entry(#key).or_default(); *__gd_line = (*__gd_line).max(Some(#rank));)
            };
            code.extend(self.over_cells(self.ways(&[&line.newest], formulas, &update)?));
            self.lines.push((lines, key));
        }

        // A move within the row has to wait for the cells before it.
        let is_apart = |way: &&Way| way.leaves_row || !matches!(way.source, Source::Cells { .. });
        let groups = passes
            .passes
            .iter()
            .map(|pass| pass.iter().filter(is_apart).collect::<Vec<&Way>>());
        let groups: Vec<Vec<&Way>> = groups.filter(|group| !group.is_empty()).collect();
        let near = passes.passes.iter().flatten().filter(|way| !is_apart(way));

        let (name, start) = writer.fold.start(Some(writer.worth))?;
        let gatherer: Expr = match groups.is_empty() {
            true => path(&name),
            false => {
                let (index, size) = (
                    writer.place(region, last, &own),
                    writer.extent(region, last),
                );
                code.extend(quote!(let mut #name = vec![#start; #size];));
                parse_quote!(#name[#index])
            }
        };
        let add = |way: &Way, value: Value| match (&way.source, writer.worth) {
            (Source::End, Worth::Nimber) => quote!(),
            _ => writer.add(&gatherer, way.rule, &value),
        };
        for group in &groups {
            code.extend(self.over_cells(self.ways(group, formulas, &add)?));
        }

        let mut scan =
            TokenStream::from_iter(groups.is_empty().then(|| quote!(let mut #name = #start;)));
        for way in near.chain(&passes.scan) {
            scan.extend(self.ways(&[way], formulas, &add)?);
        }
        formulas.can_print(&passes.stuck.gain).then_some(())?;
        let stuck = writer.value_code(&writer.ending(&passes.stuck.gain, formulas));
        let (before, value) = writer.finish(&gatherer, (quote!(), stuck));
        let cell = writer.cell(region, &ours("dp"), &own);
        code.extend(self.over_cells(quote!(#scan #before #cell = #value;)));
        Some(code)
    }

    /// `body` for each cell of the row.
    fn over_cells(&self, body: TokenStream) -> TokenStream {
        let ([before, first], last) = (self.before.take(), self.region.axes.len() - 1);
        if body.is_empty() {
            return body;
        }
        let cells = self.writer.axis_loop(
            self.region,
            last,
            self.region.axes[last].is_reversed,
            quote!(#first #body),
        );
        quote!(#before #cells)
    }

    /// The moves of `ways`, inside the loops and the guards that they share.
    fn ways(
        &self,
        ways: &[&Way],
        formulas: &Formulas<'_>,
        deliver: Deliver<'_>,
    ) -> Option<TokenStream> {
        let steps: Vec<Vec<&Step>> = ways
            .iter()
            .map(|way| way.steps.iter().filter(|it| !it.is_check()).collect())
            .collect();
        let is_shared = |&at: &usize| steps.iter().all(|own| own.get(at) == Some(&steps[0][at]));
        let mut shared = (0..steps[0].len()).take_while(is_shared).count();
        // A loop is shared only with both its ends.
        if let Some(at) = (shared.saturating_sub(2)..shared)
            .find(|&at| ways.len() > 1 && matches!(steps[0][at], Step::Loop(_)))
        {
            shared = at;
        }

        let code = self.writer.within(
            ways[0],
            &steps[0][..shared],
            formulas.clone(),
            &|formulas| {
                let each = ways.iter().zip(&steps).map(|(way, own)| {
                    let code =
                        self.writer
                            .within(way, &own[shared..], formulas.clone(), &|it| {
                                self.moved(way, it, deliver)
                            })?;
                    Some(if ways.len() > 1 {
                        self.writer.marked_rule(way.rule, code)
                    } else {
                        code
                    })
                });
                each.collect()
            },
        )?;
        Some(
            self.writer
                .marked_rule(ways[0].rule.filter(|_| ways.len() == 1), code),
        )
    }

    /// Hands the value of the move of `way` to `deliver`.
    fn moved(
        &self,
        way: &Way,
        formulas: &Formulas<'_>,
        deliver: Deliver<'_>,
    ) -> Option<TokenStream> {
        let (writer, region) = (self.writer, self.region);
        let result = Way {
            steps: Vec::new(),
            ..way.clone()
        };
        formulas.can_print(result.formulas()).then_some(())?;
        let read = |position: &[Affine]| {
            writer.read(
                region,
                &position
                    .iter()
                    .map(|it| formulas.sum(it))
                    .collect::<Vec<Sum>>(),
            )
        };
        // The outcome of an ending is a gain, which stays outside a running best if all its moves share it.
        let is_outside = !writer.model.goal.scores() && way.gain[0] != Affine::default();
        let lines = self
            .passes
            .lines
            .iter()
            .enumerate()
            .filter(|it| matches!(way.source, Source::Line(line) if line == it.0));
        let mut inner = lines.map(|it| &it.1.newest).chain(way.source.ways());
        let has_gain = |inner: &Way| {
            inner.gain[0] != Affine::default()
                || inner
                    .source
                    .ways()
                    .iter()
                    .any(|it| it.gain[0] != Affine::default())
        };
        (!is_outside || !inner.any(has_gain)).then_some(())?;
        let found = |pattern: TokenStream, best: Expr| {
            let value = if is_outside {
                writer.ending(&way.gain, formulas)
            } else {
                writer.found(&way.gain, formulas)
            };
            let add = deliver(way, value);
            quote!(if let #pattern = #best { #add })
        };

        let (next, again) = match &way.source {
            Source::End => return Some(deliver(way, writer.ending(&way.gain, formulas))),
            Source::Cells { parts, again } => (
                writer.of_parts(parts.iter().map(|part| read(part)))?,
                *again,
            ),
            Source::Local { back, again } => {
                let state = region.symbols.state().into_iter().zip(&self.passes.step);
                (
                    read(
                        &state
                            .map(|(own, step)| own + -step * *back as i128)
                            .collect::<Vec<Affine>>(),
                    ),
                    *again,
                )
            }
            Source::Line(line) => {
                let (lines, key) = self.lines.get(*line)?;
                let key = operand(&parse_quote!(#key));
                return Some(found(
                    quote!(Some(&Some(__gd_found))),
                    parse_quote!(#lines.get(&#key)),
                ));
            }
            Source::Carried { newest, older } => {
                return Some(found(
                    quote!(Some(__gd_found)),
                    path(&self.carry(newest, older)?),
                ));
            }
            Source::Window { turn, width } => {
                let (each, best) = self.window(turn, width, formulas)?;
                let add = found(quote!(Some(__gd_found)), parse_quote!(#best.next_back()));
                return Some(quote!(let __gd_yield_at = #each; #add));
            }
        };
        let (before, value) = writer.yields(
            &writer.gain(&way.gain, formulas),
            Then::position(next, again),
        );
        let add = deliver(way, value);
        Some(quote!(#before #add))
    }

    /// What holds at every cell.
    fn at_any_cell(&self) -> Formulas<'_> {
        let mut formulas = self.writer.formulas(self.region, self.region.axes.len());
        formulas.symbols = self.symbols;
        formulas
    }

    /// A variable for the best of the moves so far along the row. It takes in the `newest` at each cell, and the `older`
    /// at the first.
    fn carry(&self, newest: &[Way], older: &Way) -> Option<Ident> {
        let (writer, formulas) = (self.writer, self.at_any_cell());
        let name = writer.keeper(older.rule, "so_far", quote!());
        let add = |_: &Way, value: Value| {
            let rank = writer.rank(value);
            quote!(#name = #name.max(Some(#rank));)
        };

        let mut at_first = formulas.clone();
        at_first.known.extend(self.region.at_start_of_row());
        let (mut before, mut each) = (quote!(let mut #name = None;), TokenStream::new());
        let older = self.ways(&[older], &at_first, &add)?;
        if !older.is_empty() {
            let is_first = ours(&format!(
                "{}_is_new",
                word(&name).trim_start_matches("__gd_")
            ));
            before.extend(quote!(let mut #is_first = true;));
            each.extend(quote!(if std::mem::take(&mut #is_first) { #older }));
        }
        for way in newest {
            each.extend(self.ways(&[way], &formulas, &add)?);
        }
        let mut pending = self.before.borrow_mut();
        pending[0].extend(before);
        pending[1].extend(each);
        Some(name)
    }

    /// The closure for the move at a place of a window, and the values in that.
    fn window(
        &self,
        turn: &Way,
        width: &Affine,
        formulas: &Formulas<'_>,
    ) -> Option<(TokenStream, Expr)> {
        let (writer, region) = (self.writer, self.region);
        let mut inner = self.at_any_cell();
        inner
            .given
            .insert(self.at, Term::new(path(&ours("at")), Int::I64));
        let returned = |_: &Way, value: Value| writer.returned(value);
        let steps: Vec<&Step> = turn.steps.iter().filter(|it| !it.is_check()).collect();
        let body = self
            .writer
            .within(turn, &steps, inner, &|it| self.moved(turn, it, &returned))?;

        let mut point = writer.fill().table.order.point(&region.symbols.state());
        let first = point.pop()?;
        let span = [formulas.sum(&first), formulas.sum(&(&first + width + -1))];
        let values = writer.slide(
            turn.rule,
            writer.line_key(region, &point, formulas),
            span,
            &quote!(__gd_yield_at),
        );
        Some((closure(&body), values))
    }
}
