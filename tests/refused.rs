//! Memory that the system refuses is a `Limit` error. It is a program of its own, so that no other test allocates.

#[path = "limits/games.rs"]
#[allow(dead_code)]
mod games;

use gamedp::{Error, ErrorKind, game};
use games::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Refuses a block past `LARGEST`, and any that takes the total past `TOTAL`.
struct Stingy;

static HELD: AtomicUsize = AtomicUsize::new(0);
static LARGEST: AtomicUsize = AtomicUsize::new(usize::MAX);
static TOTAL: AtomicUsize = AtomicUsize::new(usize::MAX);

// SAFETY: every block comes from `System` and goes back to it.
unsafe impl GlobalAlloc for Stingy {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > LARGEST.load(Relaxed)
            || HELD.load(Relaxed) + layout.size() > TOTAL.load(Relaxed)
        {
            return std::ptr::null_mut();
        }
        HELD.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Stingy = Stingy;

game! {
    struct Countdown;
    state: n;
    moves: try n - 1;
}

game! {
    struct Nim;
    state: n;
    moves: take for k in 1..=n => n - k;
    goal: grundy;
}

game! {
    struct Half;
    state: n;
    moves: take for k in 1..=n / 2 => n - k;
    goal: grundy;
}

game! {
    struct Ruler;
    state: n;
    moves: turn for a in 1..=n => split(..a..n);
}

game! {
    struct Shatter;
    state: n;
    moves: if n > 0 => split(..std::iter::repeat_n(0, n));
}

fn is_refused<T>(name: &str, ask: impl Fn() -> Result<T, Error>) {
    for (cap, bytes) in [(&LARGEST, 2 << 20), (&TOTAL, 3 << 20), (&TOTAL, 5 << 20)] {
        cap.store(bytes, Relaxed);
        let error = ask().err();
        cap.store(usize::MAX, Relaxed);
        assert_eq!(
            error.map(|error| error.kind()),
            Some(ErrorKind::Limit),
            "{name}, in {bytes} bytes"
        );
    }
}

#[test]
fn every_list_reports_a_refusal() {
    is_refused("line", || Countdown::new().solver().line(1_000_000));
    is_refused("moves", || Nim::new().solver().moves(100_000));
    is_refused("sum", || Nim::new().solver().sum_of(std::iter::repeat(3)));
    is_refused("parts", || Ruler::new().value_at(1 << 30));
    is_refused("explain", || Shatter::new().solver().explain(100_000));
    is_refused("graph", || Shatter::new().solver().graph(100_000));
    is_refused("table", || Shatter::new().solver().table(100_000));
    is_refused("iteration", || {
        Countdown::new().solver().value_iteration(90_000, None)
    });
    is_refused("positions that own memory", || {
        Owning::new().value_at(vec![200; 500])
    });
    is_refused("retrograde analysis", || {
        Cyclic::new(1 << 40).solver().value_at(2)
    });
    is_refused("the window of a heap", || Half::new().value_at(1_000_000));
    is_refused("the levels of a ring", || {
        Lanes::new().solver().value_at((1_000_000, 1_000_000))
    });
    is_refused("running bests", || {
        ScoredRays::new().value_at((1_000_000, 1_000_000))
    });
}
