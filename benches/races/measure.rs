//! The time and the memory of one run.

use crate::race::Side;
use cpu_time::ThreadTime;
use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub struct Run {
    pub answer: i64,
    /// The thread's CPU time, which other work on the machine disturbs far less than the clock.
    pub milliseconds: f64,
    /// The peak of the heap, beyond the input.
    pub megabytes: f64,
}

impl Run {
    pub fn of(side: Side<'_>) -> Self {
        let before = LIVE.load(Relaxed);
        PEAK.store(before, Relaxed);

        let start = ThreadTime::now();
        let answer = black_box(side());
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        Self {
            answer,
            milliseconds,
            megabytes: (PEAK.load(Relaxed) - before) as f64 / 1e6,
        }
    }

    pub fn faster(self, other: Self) -> Self {
        if other.milliseconds < self.milliseconds {
            other
        } else {
            self
        }
    }
}

/// Counts the heap without slowing either side: zeroed and resized blocks stay the system's own, and as a race has one
/// thread, the counters need no locked instructions.
struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;
static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

fn count(added: usize, freed: usize) {
    let live = LIVE.load(Relaxed).wrapping_add(added).wrapping_sub(freed);
    LIVE.store(live, Relaxed);
    PEAK.store(PEAK.load(Relaxed).max(live), Relaxed);
}

// SAFETY: every call goes to `System` with its arguments unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: the caller's contract is that of `System`, where the block came from.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: the caller's contract is that of `System`, where the block came from.
        unsafe { System.dealloc(block, layout) }
    }
}
