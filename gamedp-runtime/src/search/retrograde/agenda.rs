//! The positions whose results wait for their time.
//!
//! Time only advances, so this is a radix heap: list `i` holds those whose time first differs from the present in bit `i - 1`.
//! Near times cost a push or two, and a far one needs no list for each time before it.

use crate::base::fault::Stop;
use crate::store::allowance::{Allowance, list_bytes, make_space};

#[derive(Default)]
pub(super) struct Agenda {
    pub(super) now: u32,
    /// Pairs of a time and the number of a position.
    lists: Vec<Vec<(u32, u32)>>,
    /// A bit for each list that is not empty.
    filled: u64,
}

impl Agenda {
    /// A time that is past counts as the present.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(&mut self, time: u32, node: u32, limits: &dyn Allowance) -> Result<(), Stop> {
        let place = 32 - (time.max(self.now) ^ self.now).leading_zeros() as usize;
        while self.lists.len() <= place {
            make_space(&mut self.lists, 1, limits)?;
            self.lists.push(Vec::new());
        }
        self.filled |= 1 << place;
        make_space(&mut self.lists[place], 1, limits)?;
        self.lists[place].push((time, node));
        Ok(())
    }

    /// Advances to the next time that has a position, unless that is after `horizon`.
    #[inline]
    pub(super) fn advance(&mut self, horizon: u32, limits: &dyn Allowance) -> Result<bool, Stop> {
        while self.filled != 0 && self.filled & 1 == 0 {
            let place = self.filled.trailing_zeros() as usize;
            let earliest = (self.now >> (place - 1) | 1) << (place - 1);
            if earliest > horizon {
                break;
            }
            (self.now, self.filled) = (earliest, self.filled ^ 1 << place);
            let mut list = std::mem::take(&mut self.lists[place]);
            for (time, node) in list.drain(..) {
                self.add(time, node, limits)?;
            }
            self.lists[place] = list;
        }
        Ok(self.filled & 1 != 0)
    }

    /// Takes at most so many positions of the present, to which it has advanced.
    #[inline]
    pub(super) fn take(&mut self, most: usize) -> std::vec::Drain<'_, (u32, u32)> {
        let left = self.lists[0].len().saturating_sub(most);
        self.filled &= !u64::from(left == 0);
        self.lists[0].drain(left..)
    }

    // Library only.
    #[inline]
    pub(super) fn footprint(&self) -> usize {
        list_bytes(&self.lists) + self.lists.iter().map(list_bytes).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_come_in_order_of_time_and_never_after_the_horizon() {
        let mut rng = fastrand::Rng::with_seed(3);
        for reach in [3, 100, 1 << 20] {
            let (mut agenda, mut waiting, mut horizon) = (Agenda::default(), Vec::new(), 0);
            for node in 0..1000 {
                let time = horizon + rng.u32(..reach);
                assert!(agenda.add(time, node, &()).is_ok());
                waiting.push((time, node));
                horizon += rng.u32(..reach / 20 + 2);

                let mut taken = Vec::new();
                while agenda.advance(horizon, &()) == Ok(true) {
                    taken.extend(agenda.take(2));
                }
                assert!(taken.is_sorted_by_key(|it| it.0));
                let mut due: Vec<_> = waiting.extract_if(.., |it| it.0 <= horizon).collect();
                due.sort_unstable();
                taken.sort_unstable();
                assert_eq!(taken, due);
            }
        }
    }
}
