//! Timing two solvers against each other.

use peak_alloc::PeakAlloc;
use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// A row is repeated this often, unless that would take longer than [`PATIENCE`].
const ROUNDS: u32 = 9;
const PATIENCE: Duration = Duration::from_secs(8);

/// The best time and the peak heap of a solver.
#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    pub bytes: usize,
}

impl Cost {
    pub const WORST: Self = Self {
        time: Duration::MAX,
        bytes: 0,
    };

    /// Runs `solve` once, and keeps its time if that is the best so far.
    pub fn add<T>(&mut self, solve: impl FnOnce() -> T) -> T {
        HEAP.reset_peak_usage();
        let (before, start) = (HEAP.current_usage(), Instant::now());
        let answer = black_box(solve());
        *self = Self {
            time: self.time.min(start.elapsed()),
            bytes: HEAP.peak_usage().saturating_sub(before),
        };
        answer
    }

    pub fn cells(self) -> String {
        format!(
            "{:>9} | {:>8.2} MB",
            format!("{:.1?}", self.time),
            self.bytes as f64 / 1e6
        )
    }
}

/// The rows that the command line asks for.
pub struct Table {
    pub words: Vec<String>,
}

impl Table {
    pub fn heading(&self) {
        println!(
            "| {:<34} | {:<18} | {:>9} | {:>11} | {:>9} | {:>11} | {:>7} |",
            "game", "baseline", "its time", "its memory", "our time", "our memory", "ratio"
        );
        println!("|---|---|--:|--:|--:|--:|--:|");
    }

    pub fn wants(&self, game: &str) -> bool {
        self.words.is_empty()
            || self
                .words
                .iter()
                .any(|word| game.to_lowercase().contains(&word.to_lowercase()))
    }

    /// Runs the two in turn, checks that they agree, and prints the baseline's best time over ours.
    pub fn race<T: PartialEq + Debug>(
        &self,
        game: &str,
        name: &str,
        baseline: impl Fn() -> T,
        ours: impl Fn() -> T,
    ) {
        if !self.wants(game) {
            return;
        }
        let (start, mut theirs, mut own) = (Instant::now(), Cost::WORST, Cost::WORST);
        for _ in (0..ROUNDS).take_while(|&round| round == 0 || start.elapsed() < PATIENCE) {
            assert_eq!(
                theirs.add(&baseline),
                own.add(&ours),
                "{game}: the answers differ"
            );
        }
        let ratio = theirs.time.as_secs_f64() / own.time.as_secs_f64();
        println!(
            "| {game:<34} | {name:<18} | {} | {} | {ratio:>6.2}x |",
            theirs.cells(),
            own.cells()
        );
    }
}
