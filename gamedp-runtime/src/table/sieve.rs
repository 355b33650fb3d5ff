//! Solving a subtraction game from its lost heaps, each of which marks the heaps that it wins.

use super::cell::Cell;
use super::cells::Table;
use super::monitor::Monitor;
use super::region::Region;
use crate::arith::formula::check;
use crate::base::fault::Stop;
use crate::base::value::Outcome;

/// The amounts that the moves of the largest heap take.
#[derive(Default)]
pub struct Takes(Vec<i64>);

impl Takes {
    /// Notes a move from `heap` to `left`. It passes for a losing one, so that the rules go on.
    pub fn note(&mut self, heap: i64, [left]: [i64; 1]) -> Result<Outcome, Stop> {
        check((0..heap).contains(&left))?;
        self.0.try_reserve(1).map_err(|_| Stop::out_of_room())?;
        self.0.push(heap - left);
        Ok(Outcome::Win)
    }

    /// Fills `region`, whose largest heap has these takes.
    pub fn sieve(
        mut self,
        region: &Region,
        dp: &mut Table<Outcome>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let (first, last, ring) = (region.low[0], region.high[0], dp.shape.ring);
        let low = dp.shape.low[0];
        self.0.sort_unstable();
        check(low <= 0 && self.0.last().map_or(0, |&take| take as u64) <= ring)?;

        // A ring holds heaps that are yet to come, so nothing may read it meanwhile.
        let is_rolling = dp.shape.is_rolling();
        dp.shape.oldest = if is_rolling { i64::MIN / 2 } else { low };
        let slot = |heap: i64| ((heap - low) as u64 & ring) as usize;
        let [lost, won] = [Outcome::Lose as i8, Outcome::Win as i8];
        for heap in 0..=last {
            let cells = &mut dp.narrow[..];
            check(heap >= first || !cells[slot(heap)].is_blank())?;
            if cells[slot(heap)] != won {
                cells[slot(heap)] = lost;
                let new = &self.0[self.0.partition_point(|take| heap + take < first)..];
                for take in new.iter().take_while(|&take| heap + take <= last) {
                    cells[slot(heap + take)] = won;
                }
            }
            if is_rolling && heap < last {
                cells[slot(heap)] = Cell::EMPTY;
            }
            dp.fuel -= i64::from(heap >= first);
            if dp.fuel == 0 {
                dp.poll([heap], monitor)?;
            }
        }
        dp.shape.oldest = if is_rolling { last - ring as i64 } else { low };
        Ok(())
    }
}
