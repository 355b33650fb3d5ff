//! The codes of the keys in a box, each in as few bits as the greatest so far needs.
//!
//! A search spends its time waiting for this array, so the less of it the better.

use super::allowance::{Allowance, list_bytes};
use super::lattice::{Hull, Lattice};
use crate::arith::point::Point;
use crate::base::fault::Stop;

/// About what a hashed key costs, until the table next grows.
const KEY_BYTES: u64 = 24;
/// A box that the rules give counts as this many keys, so one of 32 KiB gets its array at once.
const EXTENT_KEYS: u64 = 48;
/// An array may be this many times larger than the hash table that it replaces: it needs no
/// hashing, and the keys of a dense game soon fill it.
const SPARSITY: u64 = 32;
/// An array of more bytes than this misses the caches as a hash table does, and its size shows.
const LARGE_ARRAY: u64 = 16 << 20;
/// So beyond that it may be only this many times the hash table.
const LARGE_SPARSITY: u64 = 4;

pub(super) struct Array {
    pub(super) lattice: Lattice,
    words: Vec<u64>,
    /// The bits of a code, which are a power of two, and the greatest code that they hold.
    width: u64,
    greatest: u64,
}

fn width_for(code: u64) -> u64 {
    u64::from(64 - code.leading_zeros())
        .next_power_of_two()
        .max(2)
}

fn array_bytes(lattice: &Lattice, width: u64) -> u64 {
    (lattice.volume() as u64).saturating_mul(width) / 64 * 8 + 8
}

impl Array {
    pub(super) fn empty() -> Self {
        Self {
            lattice: Lattice::default(),
            words: Vec::new(),
            width: 0,
            greatest: 0,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn code_at(&self, index: usize) -> u64 {
        let bit = index as u64 * self.width;
        self.words[(bit / 64) as usize] >> (bit % 64) & self.greatest
    }

    /// Stores a code that is narrow enough.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn write_at(&mut self, index: usize, code: u64) {
        let bit = index as u64 * self.width;
        let word = &mut self.words[(bit / 64) as usize];
        *word = *word & !(self.greatest << (bit % 64)) | code << (bit % 64);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn put_at(
        &mut self,
        index: usize,
        code: u64,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        if code > self.greatest {
            self.move_to(self.lattice, width_for(code), limits)?;
        }
        self.write_at(index, code);
        Ok(())
    }

    /// Grows to hold the `count` keys of a hash table, if that is the better, and then takes their codes. Returns whether
    /// it has. With no keys yet, it may grow to the `extent` that the rules give.
    pub(super) fn take_over(
        &mut self,
        count: usize,
        entry: &dyn Fn(usize) -> (Option<Point>, u64),
        extent: Option<[Point; 2]>,
        limits: &dyn Allowance,
    ) -> Result<bool, Stop> {
        let (mut hull, mut greatest) = (Hull::default(), self.greatest);
        for (point, code) in (0..count).map(entry) {
            let Some(point) = point else { return Ok(false) };
            hull.include(&point);
            greatest |= code;
        }
        extent
            .iter()
            .flatten()
            .for_each(|corner| hull.include(corner));
        let Some(lattice) = self
            .lattice
            .covering(&hull)
            .filter(|_| limits.allows_array())
        else {
            return Ok(false);
        };

        let (width, hashed) = (
            width_for(greatest),
            if count == 0 {
                EXTENT_KEYS
            } else {
                count as u64
            } * KEY_BYTES,
        );
        let (bytes, old) = (array_bytes(&lattice, width), self.footprint() as u64);
        let is_dense = bytes.saturating_sub(old) / SPARSITY <= hashed
            && bytes.saturating_sub(LARGE_ARRAY) / LARGE_SPARSITY <= hashed + old;
        // An array is never given up, so it must also fit when its codes have grown wider.
        let fits = array_bytes(&lattice, (4 * width).min(64)) <= limits.unclaimed() as u64 / 2;
        if !is_dense || !fits {
            return Ok(false);
        }
        self.move_to(lattice, width, limits)?;
        for (point, code) in (0..count).map(entry) {
            if let Some(index) = point.and_then(|point| lattice.index(&point)) {
                self.write_at(index, code);
            }
        }
        Ok(true)
    }

    #[cold]
    fn move_to(
        &mut self,
        lattice: Lattice,
        width: u64,
        limits: &dyn Allowance,
    ) -> Result<(), Stop> {
        let bytes = usize::try_from(array_bytes(&lattice, width)).unwrap_or(usize::MAX);
        limits.claim(bytes)?;
        // `vec!` gets pages that are supplied only as they are used, but cannot report a refusal.
        let mut trial = Vec::<u8>::new();
        trial
            .try_reserve_exact(bytes)
            .map_err(|_| Stop::out_of_room())?;
        drop(std::hint::black_box(trial));
        let (words, greatest) = (vec![0; bytes / 8], u64::MAX >> (64 - width));
        let old = std::mem::replace(
            self,
            Self {
                lattice,
                words,
                width,
                greatest,
            },
        );

        // To skip the zeros leaves the pages of a sparse array untouched.
        let (row, mut end, mut shift) = (old.lattice.row_in(&lattice), 0, 0);
        for (place, mut rest) in old.words.iter().copied().enumerate() {
            while rest != 0 {
                let bit = u64::from(rest.trailing_zeros()) & !(old.width - 1);
                let index = ((place as u64 * 64 + bit) >> old.width.trailing_zeros()) as usize;
                if index >= end {
                    end = index - index % row + row;
                    shift = old.lattice.index_in(&lattice, index) - index;
                }
                self.write_at(index + shift, rest >> bit & old.greatest);
                rest &= !(old.greatest << bit);
            }
        }
        limits.release(old.footprint());
        Ok(())
    }

    #[inline]
    pub(super) fn footprint(&self) -> usize {
        list_bytes(&self.words)
    }
}
