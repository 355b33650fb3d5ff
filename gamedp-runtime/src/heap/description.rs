//! The rules of a one-heap game for all heaps at once, as generated code reports them.

use super::domain::{Affine, BEYOND, Domain, Linear, Polyhedron, When, gcd, linear};
use crate::base::fault::Stop;
use crate::base::limits::{Meter, push};

/// The most turns of the rules' loops that a description may take: two for each of 2^20 takes.
pub(super) const LONGEST_DESCRIPTION: u64 = 1 << 21;
/// A turn may leave a clause, which with its constraints takes about this much memory.
const BYTES_PER_TURN: u64 = 256;
/// A modulus past this is too large to list the remainders of, whatever it is.
const LARGEST_MODULUS: i128 = 1 << 32;

/// The most turns that the memory limit allows.
pub(super) fn most_turns(meter: &Meter<'_>) -> u64 {
    // Library only. Otherwise `LONGEST_DESCRIPTION`
    (meter.memory() as u64 / BYTES_PER_TURN).clamp(64, LONGEST_DESCRIPTION)
}

/// What happens in a domain. A value is -1, 0 or 1 for an outcome; a Grundy game has only 0.
#[derive(Clone, Copy)]
pub enum Effect {
    /// A terminal entry holds.
    Over(i128),
    /// The value if there is no move.
    Stuck(i128),
    /// A move ends the game, or leaves no heap.
    End(i128),
    /// A move leaves this heap to the opponent.
    Next(Affine),
    /// A move leaves this heap to the mover.
    Again(Affine),
    /// A move leaves two heaps.
    Split(Affine, Affine),
    /// A score or another variable depends on the heap, as this text says. With the flag, that
    /// matters only where there is no move.
    Varies(&'static str, bool),
}

pub(super) struct Clause {
    pub rule: usize,
    pub polyhedron: Polyhedron,
    pub effect: Effect,
}

/// Collects the clauses of a game.
pub struct Description {
    pub(super) clauses: Vec<Clause>,
    /// The least and the greatest heap that is a position.
    pub(super) positions: (i128, i128),
    /// The first and last heap of each run in which a rule may fail.
    pub(super) faults: Vec<(i128, i128)>,
    /// Loops end once they matter only to heaps above this.
    top: i128,
    /// Whether one did.
    pub(super) partial: bool,
    /// The least number that every remainder of the heap so far repeats with.
    // Only with remainders.
    pub(super) modulus: i128,
    fuel: u64,
}

impl Effect {
    pub(super) fn parts(self) -> impl Iterator<Item = Linear> {
        let (left, right) = match self {
            Self::Next(part) | Self::Again(part) => (Some(part), None),
            Self::Split(left, right) => (Some(left), Some(right)),
            _ => (None, None),
        };
        left.into_iter().chain(right).map(linear)
    }
}

impl Description {
    pub(super) fn new(top: i128, fuel: u64) -> Self {
        Self {
            clauses: Vec::new(),
            positions: (0, -1),
            faults: Vec::new(),
            top,
            partial: false,
            // Only with remainders.
            modulus: 1,
            fuel,
        }
    }

    /// One that is to cover every heap.
    pub(super) fn whole(fuel: u64) -> Self {
        Self::new(BEYOND, fuel)
    }

    pub(super) fn turns_left(&self) -> u64 {
        self.fuel
    }

    /// The rules take the heap's remainder by `modulus`. One of 0 fails, or else changes nothing.
    // Only with remainders.
    pub fn modulus(&mut self, modulus: i128) {
        let modulus = modulus.abs().clamp(1, LARGEST_MODULUS);
        self.modulus = (modulus / gcd(modulus, self.modulus) * self.modulus).min(LARGEST_MODULUS);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.fuel == 0
    }

    /// The domain of all positions: the heaps that pass the test.
    pub fn positions(&mut self, test: &When<'_>) -> Result<Domain, Stop> {
        let domain = Domain::heaps(-BEYOND, BEYOND)
            .and(test)
            .filter(|domain| domain.0.len() == 1)
            .ok_or(Stop::UNKNOWN)?;
        self.positions = (domain.0[0].first, domain.0[0].last);
        Ok(domain)
    }

    /// Counts one turn of a loop.
    pub fn turn(&mut self) -> Result<(), Stop> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Stop::UNKNOWN)?;
        Ok(())
    }

    /// The part of `domain` that passes the test.
    pub fn keep(&self, domain: &Domain, test: &When<'_>) -> Result<Domain, Stop> {
        domain.clone().and(test).ok_or(Stop::UNKNOWN)
    }

    /// Cuts the domain in which a loop still runs to what passes a `while`. Returns whether the
    /// loop goes on.
    pub fn goes_on(&mut self, running: &mut Domain, test: &When<'_>) -> Result<bool, Stop> {
        *running = self.keep(running, test)?;
        let needed = running.0.iter().any(|polyhedron| {
            polyhedron
                .heaps()
                .is_some_and(|(first, _)| first <= self.top)
        });
        self.partial |= !needed && !running.is_empty();
        Ok(needed)
    }

    /// The rules may fail in the part of `domain` that passes the test.
    pub fn fault(&mut self, domain: &Domain, test: &When<'_>) -> Result<(), Stop> {
        for heaps in self
            .keep(domain, test)?
            .0
            .iter()
            .filter_map(Polyhedron::heaps)
        {
            match self
                .faults
                .iter_mut()
                .rev()
                .take(8)
                .find(|known| known.0 <= heaps.1 && heaps.0 <= known.1)
            {
                Some(known) => *known = (known.0.min(heaps.0), known.1.max(heaps.1)),
                None => push(&mut self.faults, heaps).map_err(|_| Stop::UNKNOWN)?,
            }
        }
        Ok(())
    }

    /// The entry `rule` of `moves`, or a terminal entry, has this effect in the part of `domain`
    /// that passes the test.
    pub fn add(
        &mut self,
        rule: usize,
        domain: &Domain,
        test: &When<'_>,
        effect: Effect,
    ) -> Result<(), Stop> {
        for polyhedron in self.keep(domain, test)?.0 {
            self.turn()?;
            push(
                &mut self.clauses,
                Clause {
                    rule,
                    polyhedron,
                    effect,
                },
            )
            .map_err(|_| Stop::UNKNOWN)?;
        }
        Ok(())
    }
}
