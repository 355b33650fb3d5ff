//! Who wins each heap, in a bit per heap.
//!
//! Where the moves are plain takes, a heap is won if it is a take above a lost one. The sieve
//! therefore shifts the bits of the lost heaps by each take, a vector at a time. Other rules are
//! read one heap at a time.
//!
//! For example, with the takes 1, 3 and 4, heap 0 is lost and makes 1, 3 and 4 won. The least heap
//! left, 2, is lost, and makes 3, 5 and 6 won. So the next lost heap is 7.

use super::form::{Fixed, Form, Phase};
use super::occurrences::Occurrences;
use super::sequence::{Batch, Sequence};
use crate::base::error::Error;
use crate::base::limits::{Meter, Path, refused};
use crate::base::value::Outcome;
use std::ops::Range;

/// The words that the sieve fills at a time: few enough to stay in vector registers while every
/// large take is applied.
const BLOCK: usize = 32;
/// The empty words before heap 0, which the sieve reads for a take that only part of a block
/// allows.
const EMPTY_WORDS: usize = BLOCK + 1;
const LOSE: u8 = 0;
pub(super) const WIN: u8 = 2;

/// The table of a win-or-lose game.
#[derive(Default)]
pub struct Outcomes {
    len: usize,
    lost: Vec<u64>,
    /// Empty until a heap is drawn.
    drawn: Vec<u64>,
    // Only with spans.
    windows: Vec<Occurrences>,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn bit(words: &[u64], heap: usize) -> bool {
    words
        .get(heap / 64 + EMPTY_WORDS)
        .is_some_and(|word| word >> (heap % 64) & 1 == 1)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn outcome_code(lost: &[u64], drawn: &[u64], heap: usize) -> u8 {
    if bit(lost, heap) {
        LOSE
    } else {
        WIN - u8::from(bit(drawn, heap))
    }
}

impl Sequence for Outcomes {
    type Value = Outcome;
    const ARE_NIMBERS: bool = false;

    #[inline]
    fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn code(&self, heap: usize) -> u32 {
        outcome_code(&self.lost, &self.drawn, heap).into()
    }

    #[inline]
    fn value(code: u32) -> Outcome {
        Outcome::from(code.cmp(&1))
    }

    // Library only.
    fn bytes(&self) -> usize {
        (self.lost.capacity() + self.drawn.capacity()) * size_of::<u64>()
    }

    fn bytes_for(&self, form: &Form, len: u128) -> u128 {
        let draws =
            |fixed: Fixed| matches!(fixed, Fixed::Over(1) | Fixed::Stuck(1) | Fixed::End(1));
        (len / 8 + 8 * EMPTY_WORDS as u128 + 8)
            << u32::from(form.fixed.iter().any(|fixed| draws(fixed.rule)))
    }

    fn reserve(&mut self, form: &Form, len: usize) -> Result<(), Error> {
        // Only with spans.
        self.windows
            .resize(form.spans.len(), Occurrences::default());
        let words = (len / 64 + EMPTY_WORDS + 1).max(self.lost.len());
        self.lost
            .try_reserve_exact(words - self.lost.len())
            .map_err(refused)?;
        self.lost.resize(words, 0);
        Ok(())
    }

    fn fill(&mut self, batch: Batch<'_>, meter: &mut Meter<'_>) -> Result<u64, Error> {
        let phase = batch.phase;
        let start = self.len;
        let plain = phase.over.is_none()
            && phase.ends.is_none()
            && phase.agains.is_empty()
            && phase.spans.is_empty();
        let least = phase
            .takes
            .first()
            .copied()
            .filter(|_| plain && self.drawn.is_empty());
        if least.is_some_and(|least| least <= start) {
            // Library only.
            meter.took(Path::Sieve);
            self.len = batch
                .end
                .min(start + 64 * BLOCK * (1 + (1 << 18) / phase.takes.len()));
            let (lost, heaps) = (&mut self.lost, start..self.len);
            // Library only. Otherwise `sieve(lost, &phase.takes, heaps);`
            meter.settings.cpu.vectorised(
                #[inline(always)]
                || sieve(lost, &phase.takes, heaps),
            );
            return Ok(
                ((self.len - start) + phase.takes.len() * ((self.len - start) / 512 + 1)) as u64,
            );
        }

        let moves = 1 + phase.takes.len() + phase.agains.len() + 4 * phase.spans.len();
        for heap in start
            ..batch
                .end
                .min(least.unwrap_or(usize::MAX))
                .min(start + 1 + Batch::STEPS as usize / moves)
        {
            match phase
                .over
                .or_else(|| self.best(phase, heap))
                .unwrap_or(phase.stuck)
            {
                LOSE => self.lost[heap / 64 + EMPTY_WORDS] |= 1 << (heap % 64),
                WIN => {}
                _ => {
                    self.drawn
                        .try_reserve_exact(self.lost.len() - self.drawn.len())
                        .map_err(refused)?;
                    self.drawn.resize(self.lost.len(), 0);
                    self.drawn[heap / 64 + EMPTY_WORDS] |= 1 << (heap % 64);
                }
            }

            self.len += 1;
        }
        Ok(((self.len - start) * moves) as u64)
    }
}

impl Outcomes {
    /// What the best move yields, if there is a move.
    #[inline]
    fn best(&mut self, phase: &Phase, heap: usize) -> Option<u8> {
        let (lost, drawn) = (&self.lost, &self.drawn);
        let value = |heap: usize| outcome_code(lost, drawn, heap);
        let mut best = phase.ends;
        // Only with spans.
        for (index, span) in &phase.spans {
            if let Some(heaps) = span.at(heap) {
                let window = &mut self.windows[*index];
                window.slide(heaps, |heap| value(heap).into());
                let present = (LOSE..=WIN).filter(|&code| window.contains(code.into()));
                best = best.max(
                    present
                        .map(|code| if span.again { code } else { WIN - code })
                        .max(),
                );
            }
        }

        let passed = phase
            .takes
            .iter()
            .take_while(|&&take| take <= heap)
            .map(|take| WIN - value(heap - take));

        for yielded in passed.chain(phase.agains.iter().map(|take| value(heap - take))) {
            if best == Some(WIN) {
                break;
            }
            best = best.max(Some(yielded));
        }
        best
    }
}

/// The 64 bits that start `take` below a word, from the two words that hold them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn shifted_word(low: u64, high: u64, take: usize) -> u64 {
    (low >> 1 >> (63 - take % 64)) | (high << (take % 64))
}

/// Finds the lost heaps in `start..end`. `takes` rise.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sieve(lost: &mut [u64], takes: &[usize], Range { start, end }: Range<usize>) {
    let (near, far) = takes.split_at(takes.partition_point(|&take| take < 64 * BLOCK));
    let within = near
        .iter()
        .take_while(|&&take| take < 64)
        .fold(1_u64, |bits, take| bits | 1 << take);

    for first in (start / 64..end.div_ceil(64)).step_by(BLOCK) {
        let mut won = [0; BLOCK];
        for &take in &far[..far.partition_point(|&take| take < 64 * (first + BLOCK))] {
            let source = &lost[first + EMPTY_WORDS - take / 64 - 1..][..=BLOCK];
            for at in 0..BLOCK {
                won[at] |= shifted_word(source[at], source[at + 1], take);
            }
        }

        for (word, mut won) in (first + EMPTY_WORDS..end.div_ceil(64) + EMPTY_WORDS).zip(won) {
            for &take in near {
                won |= shifted_word(lost[word - take / 64 - 1], lost[word - take / 64], take);
            }
            let heap = (word - EMPTY_WORDS) * 64;
            let mut found = 0;
            won |= !(!0 << start.saturating_sub(heap)) | !(!0 >> (heap + 64).saturating_sub(end));
            while won != !0 {
                found |= 1 << won.trailing_ones();
                won |= within << won.trailing_ones();
            }
            lost[word] |= found;
        }
    }
}
