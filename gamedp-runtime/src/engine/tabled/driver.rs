//! What a question to a table game goes through: a plan, the choice of table or search, and the fill.
//!
//! A table may cover positions that play cannot reach. So a rule that fails there only leaves its
//! cell empty, and is an error if the search meets it too.

use super::any_game::{AnyGame, AnyTable, AnyVisitor};
use super::choice::{FillCost, Verdict, search_first, without_table};
use super::reference::{Effort, LazyReference, NewReference};
use crate::base::error::{Error, ErrorKind};
use crate::base::fault::Stop;
use crate::base::limits::{Meter, Path, refused};
use crate::engine::audit::{self, Audit};
use crate::engine::interface::too_large_at;
use crate::goal::{Gain, Step};
use crate::rules::parts::Parts;
use crate::table::{
    Coordinates, FAR, Layout, Monitor, POLL_EVERY, Planner, Region, Request, Unfit, Work, padded,
};

/// A fill of this many cells takes microseconds, so counting them or searching first cannot pay.
const SMALL_FILL: u128 = 1 << 12;

/// The least that the search holds for each position on its line of play: a key and a mark.
const BYTES_PER_DEPTH: u64 = 16;

/// What a question is asked of, and under which limits.
pub(super) struct Question<'a, 'm> {
    pub game: &'a dyn AnyGame,
    pub table: &'a mut dyn AnyTable,
    pub meter: &'a mut Meter<'m>,
}

/// What a solver keeps beside its table.
pub(super) struct Driver {
    planner: Planner,
    layout: Option<Layout>,
    reference: LazyReference,
    /// The work of the searches that have stood in for a fill since the last one.
    searched: f64,
    /// The most levels of a table that was too large, and whose question a search then answered.
    searched_levels: u128,
    /// The first cell that the latest fill left empty.
    failure: Option<Coordinates>,
    audit: Audit,
    /// Whether a question that needs a whole search fails instead, as the caller has a faster one.
    pub(super) leaves_search: bool,
}

impl Driver {
    #[inline]
    pub(super) fn new(reference: NewReference) -> Self {
        Self {
            planner: Planner::default(),
            layout: None,
            reference: LazyReference::new(reference),
            searched: 0.0,
            searched_levels: 0,
            failure: None,
            audit: Audit::default(),
            leaves_search: false,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.reference.bytes()
    }

    /// The value at `point`, if the reference finds it within so many `steps`.
    pub(super) fn probe(
        &mut self,
        game: &dyn AnyGame,
        point: &Coordinates,
        meter: &mut Meter<'_>,
        steps: u64,
    ) -> Result<Option<Gain>, Error> {
        if steps == 0 && self.reference.bytes() == 0 {
            return Ok(None);
        }
        self.reference
            .get()
            .find(game, point, Effort::Probe(steps), meter)
    }

    /// The value at `point`, which the table lacks. It is searched for unless the solver `may_fill`.
    pub(super) fn value(
        &mut self,
        mut question: Question<'_, '_>,
        point: &Coordinates,
        may_fill: bool,
    ) -> Result<Gain, Error> {
        self.audit.verdict()?;
        let layout = may_fill.then(|| self.layout.take().or_else(|| question.game.layout().ok()));
        let Some(layout) = layout.flatten() else {
            return self.search(&mut question, point);
        };
        let answer = self.solve(&mut question, &layout, point);
        self.layout = Some(layout);
        answer
    }

    fn solve(
        &mut self,
        question: &mut Question<'_, '_>,
        layout: &Layout,
        point: &Coordinates,
    ) -> Result<Gain, Error> {
        let mut has_chosen = layout.is_forced;
        if let Some(value) = self.probe(question.game, point, question.meter, 0)? {
            return Ok(value);
        }
        loop {
            if let Some(value) = question.table.get(point) {
                return Ok(value);
            }
            let work = match self.plan(question, layout, point) {
                Ok(work) => work,
                Err(Unfit::Barred) => return self.search(question, point),
                Err(Unfit::Outside) => return self.solve_each_move(question, layout, point),
                Err(Unfit::Vast) => {
                    let levels = point[0].unsigned_abs().max(FAR as u64).into();
                    let error = question.meter.refusal(u128::MAX, 0);
                    return self.search_or_refuse(question, layout, point, levels, &error);
                }
            };

            let cost = cost(question, layout, &work);
            if cost.cells > question.meter.positions_left().into()
                || cost.bytes > question.meter.memory() as u128
            {
                let error = question.meter.refusal(cost.cells, cost.bytes);
                return self.search_or_refuse(question, layout, point, work.region.len(0), &error);
            }
            let adds_little =
                work.added.is_some() && work.shape.count() <= 3 * question.table.shape().count();
            if cost.cells > SMALL_FILL && !adds_little && !std::mem::replace(&mut has_chosen, true)
            {
                question.meter.held = question.table.bytes();
                let (game, meter) = (question.game, &mut *question.meter);
                let searches = (&mut self.reference, &mut self.searched);
                if let Some(value) = search_first(game, layout, point, &cost, searches, meter)? {
                    return Ok(value);
                }
            }

            let positions_left = question.meter.positions_left();
            let filled = self
                .fill(question, layout, &work, &cost)
                .map_err(|error| too_large(question.game, point, &error))?;
            let answer = question.table.get(point);
            if !question.meter.keep {
                question.table.clear();
            }
            let may_do_better = self.planner.finish(work, filled);
            if let Some(value) = answer {
                return Ok(value);
            }
            question.meter.refund(positions_left);
            if !may_do_better {
                return self.search(question, point);
            }
        }
    }

    fn plan(
        &self,
        question: &Question<'_, '_>,
        layout: &Layout,
        point: &Coordinates,
    ) -> Result<Work, Unfit> {
        if question.game.magnitude(point) >= FAR as u128 && layout.source.is_none() {
            return Err(Unfit::Vast);
        }
        // To grow past the question may use only half of what the limits leave.
        let fits = |work: &Work| {
            let (cost, half) = (cost(question, layout, work), u32::from(work.is_guess));
            cost.cells <= (question.meter.positions_left() >> half).into()
                && cost.bytes <= (question.meter.memory() >> half) as u128
        };
        let request = Request {
            layout,
            point: &point[..question.game.axes()],
            shape: question.table.shape(),
            cell_bytes: question.table.cell_bytes(),
            fits: &fits,
        };
        if question.meter.keep {
            self.planner.plan_kept(&request)
        } else {
            self.planner.plan_once(&request)
        }
    }

    /// Does `work`. Returns why it stopped, if that is no error of the question.
    fn fill(
        &mut self,
        question: &mut Question<'_, '_>,
        layout: &Layout,
        work: &Work,
        cost: &FillCost,
    ) -> Result<Result<(), Stop>, Error> {
        let Question { game, table, meter } = question;
        let bytes = cost.bytes as usize;
        if bytes.saturating_add(self.reference.bytes()) > meter.memory() {
            self.reference.clear();
        }
        meter.held = self.reference.bytes();
        meter.total = u64::try_from(cost.cells).ok();
        meter.took(Path::Table);
        if work.shape.is_rolling() {
            meter.took(Path::Rolling);
        }
        if work.is_wide {
            meter.took(Path::WideCells);
        }
        self.planner.start(layout, work, table.shape());
        self.searched = 0.0;

        let (settings, room) = (meter.settings, meter.room().saturating_sub(bytes));
        // Where the loops are the rules as written, there is nothing to check them against.
        let has_shortcuts = layout.skips_moves || layout.speed > 0;
        let checker = (audit::ENABLED && has_shortcuts).then(|| self.reference.fresh());
        let (audit, mut error, mut has_begun) = (&mut self.audit, None, false);
        let mut check =
            |count: u64, latest: Option<&[i64]>, read: &dyn Fn(&[i64]) -> Option<Gain>| {
                has_begun = true;
                meter.count(count, bytes)?;
                let Some(checker) = &checker else {
                    return Ok(POLL_EVERY);
                };
                if audit.is_due(count)
                    && let Some(latest) = latest
                {
                    let read = |point: &Coordinates| read(&point[..latest.len()]);
                    checker.audit(audit, *game, &padded(latest), &read, room)?;
                }
                Ok(audit.until_due().min(POLL_EVERY.into()) as u32)
            };
        let mut poll =
            |count: u64, latest: Option<&[i64]>, read: &dyn Fn(&[i64]) -> Option<Gain>| {
                check(count, latest, read).map_err(|cause: Error| {
                    error = Some(cause);
                    Stop::HALTED
                })
            };
        let mut monitor = Monitor::new(layout, work, &mut poll, &settings.threads);
        (monitor.room, monitor.cpu) = (room, settings.cpu);
        let filled = table.fill(work, &mut monitor);

        self.failure = monitor.failure;
        let paths = monitor.paths;
        meter.paths |= paths;
        match (filled, error) {
            (_, Some(error)) => Err(error),
            (Err(_), None) if !has_begun => Err(refused(())),
            (Err(stop), None) if stop == Stop::out_of_room() => Err(meter.out_of_memory()),
            (filled, None) => Ok(filled),
        }
    }

    /// For a position beyond a fixed side, whose moves may lead into the table.
    fn solve_each_move(
        &mut self,
        question: &mut Question<'_, '_>,
        layout: &Layout,
        point: &Coordinates,
    ) -> Result<Gain, Error> {
        let (game, room) = (question.game, question.meter.room());
        let axes = game.axes();
        self.reference
            .fresh()
            .combine(game, point, room, &mut |next| {
                question.meter.work(1, 0)?;
                match Region::around(layout, &next[..axes]) {
                    Err(Unfit::Outside) => self.search(question, next),
                    _ => self.solve(question, layout, next),
                }
            })
    }

    /// For a question whose table of so many `levels` passes a limit, as `error` says.
    fn search_or_refuse(
        &mut self,
        question: &mut Question<'_, '_>,
        layout: &Layout,
        point: &Coordinates,
        levels: u128,
        error: &Error,
    ) -> Result<Gain, Error> {
        // Along a line of play, each question would otherwise be scouted anew.
        if levels <= self.searched_levels {
            return self.search(question, point);
        }
        let meter = &mut *question.meter;
        let deepest = meter
            .positions_left()
            .min(meter.memory() as u64 / BYTES_PER_DEPTH);
        let reach = layout.reach.filter(|_| !layout.is_reach_guessed);
        let is_too_deep = reach.is_some_and(|reach| levels / reach.max(1) as u128 > deepest.into());
        meter.held = question.table.bytes();
        let answer = match without_table(
            question.game,
            layout,
            point,
            is_too_deep,
            &mut self.reference,
            meter,
        )? {
            Verdict::Answered(value) => Ok(value),
            Verdict::Search => self.search(question, point),
            Verdict::Refuse => Err(too_large(question.game, point, error)),
        };
        answer.inspect(|_| self.searched_levels = levels)
    }

    fn search(
        &mut self,
        question: &mut Question<'_, '_>,
        point: &Coordinates,
    ) -> Result<Gain, Error> {
        if self.leaves_search {
            return Err(Error::new(ErrorKind::Unsupported, String::new()));
        }
        let Question { game, table, meter } = question;
        // The search is owed half of the memory.
        if table.bytes() > meter.memory() / 2 {
            self.planner.forget(table.shape());
            table.clear();
        }
        meter.held = table.bytes();
        meter.total = None;

        let answer = self
            .reference
            .get()
            .find(*game, point, Effort::Whole, meter);
        let answer = answer.and_then(|value| value.ok_or_else(|| meter.out_of_positions()));
        answer.map_err(|error| {
            match self
                .failure
                .filter(|_| error.kind() == ErrorKind::Limit)
                .and_then(|at| fault_at(*game, &at, meter.room()))
            {
                Some(fault) if fault.kind() != ErrorKind::Limit => {
                    let text = format!("{error}. A table would do, but for this fault: {fault}");
                    Error::new(ErrorKind::Limit, text)
                }
                _ => error,
            }
        })
    }
}

fn cost(question: &Question<'_, '_>, layout: &Layout, work: &Work) -> FillCost {
    let is_small =
        |part: &Region| part.volume() <= SMALL_FILL.min(question.meter.positions_left().into());
    // Each row takes a step, also where it is empty.
    let rows = |part: &Region| part.volume() / part.len(part.axes - 1);
    let cells = |part: &Region| {
        if is_small(part) {
            part.volume()
        } else {
            part.cells().max(rows(part))
        }
    };
    FillCost {
        cells: work.parts().iter().map(cells).fold(0, u128::saturating_add),
        bytes: work.bytes,
        speed: layout.speed.max(1),
        skips_moves: layout.skips_moves,
    }
}

fn position(game: &dyn AnyGame, point: &Coordinates) -> String {
    game.outline().labelled(&game.brief(point))
}

fn too_large(game: &dyn AnyGame, point: &Coordinates, error: &Error) -> Error {
    too_large_at(&position(game, point), error)
}

/// The error of the rules at `point`, if they have one there.
fn fault_at(game: &dyn AnyGame, point: &Coordinates, room: usize) -> Option<Error> {
    /// The room for a split, and whether there has been a move.
    struct Ignore(usize, bool);
    impl AnyVisitor for Ignore {
        fn step(&mut self, _: usize, _: Gain, _: Step<Coordinates, Gain>) -> Result<(), Stop> {
            self.1 = true;
            Ok(())
        }

        fn split(&mut self, _: usize, _: Gain, _: &Parts<Coordinates>) -> Result<(), Stop> {
            self.1 = true;
            Ok(())
        }

        fn room(&self) -> usize {
            self.0
        }

        fn moved(&self) -> bool {
            self.1
        }
    }
    let fault = game
        .expand(point, &mut Ignore(room, false), false)
        .err()?
        .take_fault()?;
    Some(fault.report(game.outline(), Some(position(game, point))))
}
