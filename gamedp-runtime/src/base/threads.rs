//! Spreading independent pieces of a row over threads.

#[cfg(feature = "parallel")]
use std::panic::AssertUnwindSafe;
#[cfg(feature = "parallel")]
use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

type Work<'a, L> = &'a (dyn Fn(usize, &mut [L]) + Sync);

/// The threads that a solver may use. They start at the first row that is long enough.
#[derive(Default)]
pub(crate) struct Threads {
    /// Besides the caller's own.
    workers: usize,
    /// A panic leaves a pool usable, and the feature must not take `UnwindSafe` from a solver.
    #[cfg(feature = "parallel")]
    pool: AssertUnwindSafe<OnceLock<Option<rayon::ThreadPool>>>,
}

/// Counts a chunk as done, even if the work on it panics.
#[cfg(feature = "parallel")]
struct Taken<'a>(&'a AtomicUsize);

#[cfg(feature = "parallel")]
impl Drop for Taken<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Threads {
    /// At most `count`, and no more than the processor runs at once; all of those for 0.
    #[cfg(feature = "parallel")]
    pub(crate) fn new(count: usize) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            workers: if count == 0 { cores } else { count.min(cores) } - 1,
            pool: AssertUnwindSafe(OnceLock::new()),
        }
    }

    pub(crate) fn are_several(&self) -> bool {
        self.workers > 0
    }

    /// Cuts `cells` into chunks, and calls `work` with the offset of each and the chunk. A thread
    /// gets at least `least` cells.
    pub(crate) fn each_chunk<L: Send>(&self, cells: &mut [L], least: usize, work: Work<'_, L>) {
        let threads = (cells.len() / least).clamp(1, self.workers + 1);
        // With several chunks each, a thread that starts late holds up nobody.
        let width = cells.len().div_ceil(4 * threads).max(1);
        let chunks = cells.chunks_mut(width).enumerate();
        #[cfg(feature = "parallel")]
        if threads > 1
            && let Some(pool) = self.pool.get_or_init(|| {
                rayon::ThreadPoolBuilder::new()
                    .num_threads(self.workers)
                    .build()
                    .ok()
            })
        {
            let left = AtomicUsize::new(chunks.len());
            let chunks = Mutex::new(chunks);
            let share = || {
                let next = || chunks.lock().unwrap_or_else(PoisonError::into_inner).next();
                while let Some((index, chunk)) = next() {
                    let _taken = Taken(&left);
                    work(index * width, chunk);
                }
                // Waking a thread takes about as long as a chunk, so none sleeps while it waits for
                // the others.
                while left.load(Ordering::Relaxed) > 0 {
                    std::thread::yield_now();
                }
            };

            pool.in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| share()));
                share();
            });
            return;
        }

        for (index, chunk) in chunks {
            work(index * width, chunk);
        }
    }
}
