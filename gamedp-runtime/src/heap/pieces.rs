//! Cutting a domain into the parts on which some code of the rules is constant.

use super::description::Description;
use super::domain::{Affine, BEYOND, Domain, When, linear, negated};
use crate::arith::members::Consecutive;
use crate::base::fault::Stop;

/// The most intervals of one piece of code. Each is a rule that every heap runs.
const MOST_PIECES: usize = 1 << 12;

/// Where the rules run the code, and where they do not.
type Branches<'a> = [&'a When<'a>; 2];
/// Parts of a domain, each with the code's value there. It is 0 where the code does not run.
type Pieces = Vec<(Domain, i128)>;

impl Description {
    /// The pieces for a test of whether `line` is among the `items`, or is not.
    pub fn members(
        &mut self,
        domain: &Domain,
        [runs, skips]: Branches<'_>,
        line: Affine,
        is_negated: bool,
        items: &mut dyn FnMut() -> Result<Vec<Consecutive>, Stop>,
    ) -> Result<Pieces, Stop> {
        let running = self.keep(domain, runs)?;
        let mut items = if running.is_empty() {
            Vec::new()
        } else {
            items()?
        };
        items.sort_unstable();

        let mut values = Constants::default();
        let mut next = -BEYOND;
        for (first, last) in items {
            values.add((next, first - 1), is_negated.into())?;
            values.add((next.max(first), last), (!is_negated).into())?;
            next = next.max(last + 1);
        }
        values.add((next, BEYOND), is_negated.into())?;
        self.cut(&running, line, values, self.keep(domain, skips)?)
    }

    /// The pieces for `code` of the loop variable `line`, which is run for each value.
    pub fn tabulate(
        &mut self,
        domain: &Domain,
        [runs, skips]: Branches<'_>,
        line: Affine,
        code: &mut dyn FnMut(i128) -> Result<i128, Stop>,
    ) -> Result<Pieces, Stop> {
        let running = self.keep(domain, runs)?;
        let ranges = running
            .0
            .iter()
            .filter_map(|part| part.range_of(linear(line)));
        let mut ranges: Vec<Consecutive> = ranges.collect();
        ranges.sort_unstable();

        let mut values = Constants::default();
        let mut next = -BEYOND;
        for (first, last) in ranges {
            for at in next.max(first)..=last {
                self.turn()?;
                values.add((at, at), code(at)?)?;
            }
            next = next.max(last + 1);
        }
        self.cut(&running, line, values, self.keep(domain, skips)?)
    }

    fn cut(
        &self,
        running: &Domain,
        line: Affine,
        values: Constants,
        skipped: Domain,
    ) -> Result<Pieces, Stop> {
        let from =
            |line: Affine, least: i128| When::Holds([line[0], line[1], line[2], line[3] - least]);
        let mut pieces = vec![(skipped, 0)];
        for ((first, last), value) in values.0 {
            let above = (first > -BEYOND).then(|| from(line, first));
            let below = (last < BEYOND).then(|| from(negated(line), -last));
            let within: Vec<When<'_>> = above.into_iter().chain(below).collect();
            pieces.push((self.keep(running, &When::All(&within))?, value));
        }
        pieces.retain(|(domain, _)| !domain.is_empty());
        Ok(pieces)
    }
}

/// Rising intervals, each with a value.
#[derive(Default)]
struct Constants(Vec<(Consecutive, i128)>);

impl Constants {
    fn add(&mut self, (first, last): Consecutive, value: i128) -> Result<(), Stop> {
        let is_full = self.0.len() == MOST_PIECES;
        match self.0.last_mut() {
            _ if first > last => {}
            Some(((_, end), known)) if *known == value && *end + 1 == first => *end = last,
            _ if is_full => return Err(Stop::UNKNOWN),
            _ => self.0.push(((first, last), value)),
        }
        Ok(())
    }
}
