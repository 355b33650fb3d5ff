//! A debug build finds a fast path that disagrees with the rules.
//!
//! Each forgery has the fast path of a real game, and rules of its own.

use gamedp::__private::{goal::*, heap::*, rules::*, search::*, table::*, *};
use gamedp::{ErrorKind, game};

game! {
    struct Takes;
    state: n;
    moves: try n - 1, try n - 2;
}

game! {
    struct Scores;
    state: n;
    moves: take for k in 1..=20 => try n - k;
    gain: k;
}

/// Makes `$forgery` a game like `$real`, with this engine and these rules.
macro_rules! forge {
    ($forgery:ty, $real:ty, $engine:ty, $expand:item) => {
        impl Rules for $forgery {
            type State = usize;
            type Value = <$real as Rules>::Value;
        }

        impl Planned for $forgery {
            type Engine = $engine;
        }

        impl Game for $forgery {
            type Position = usize;
            type Payoff = <$real as Rules>::Value;
            type Goal = <$real as Game>::Goal;
            type Key = usize;
            type Store = <$real as Game>::Store;
            const OUTLINE: &'static Outline = <$real>::OUTLINE;

            fn __key<'s>(&self, state: &'s usize) -> Result<Cow<'s, usize>, Stop> {
                Ok(Cow::Borrowed(state))
            }

            fn __variables(state: &usize, each: Each<'_>) {
                <$real>::__variables(state, each);
            }

            $expand
        }
    };
}

/// From the heap `from` on, it also takes 3.
struct ForgedHeap {
    from: usize,
}

forge! {
    ForgedHeap, Takes, Heap<Self, Memoized<Self>>,
    fn __expand<V: Visitor<Self>>(&self, &n: &usize, visitor: &mut V) -> Result<(), Stop> {
        let most = if n >= self.from { 3 } else { 2 };
        (1..=most.min(n)).try_for_each(|take| visitor.step(0, NO_GAIN, Step::Next(n - take)))
    }
}

impl OneHeap for ForgedHeap {
    type Values = Outcomes;
    const NATURAL: bool = Takes::NATURAL;
    const OPEN: bool = Takes::OPEN;
    const HAS_PATTERNS: bool = false;
    const FROM: Option<i128> = Takes::FROM;
    const LARGEST: i128 = Takes::LARGEST;

    fn __heap(state: &usize) -> i128 {
        Takes::__heap(state)
    }

    fn __position(value: i128) -> Option<usize> {
        Takes::__position(value)
    }

    fn __describe(&self, description: &mut Description) -> Result<(), Stop> {
        Takes::new().__describe(description)
    }
}

/// A move from the heap `from` or a larger one gains 5 more.
struct ForgedTable {
    from: usize,
}

forge! {
    ForgedTable, Scores, Tabled<Self, 1>,
    fn __expand<V: Visitor<Self>>(&self, &n: &usize, visitor: &mut V) -> Result<(), Stop> {
        (1..=n.min(20)).try_for_each(|take| {
            let mover = take as i64 + if n >= self.from { 5 } else { 0 };
            visitor.step(0, Totals { mover, opponent: 0 }, Step::Next(n - take))
        })
    }
}

impl Grid<usize, i64, 1> for ForgedTable {
    type Scratch = <Scores as Grid<usize, i64, 1>>::Scratch;

    fn point(state: &usize) -> [i64; 1] {
        Scores::point(state)
    }

    fn layout(&self) -> Result<Layout, Stop> {
        Scores::new().layout()
    }

    fn fill(
        &self,
        region: &Region,
        dp: &mut Table<i64>,
        windows: &mut Self::Scratch,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        Scores::new().fill(region, dp, windows, monitor)
    }
}

impl HasTable<1> for ForgedTable {
    const CALLS_USER: bool = false;

    fn __state(point: [i64; 1]) -> usize {
        Scores::__state(point)
    }

    fn __numbers(state: &usize) -> [i128; 1] {
        Scores::__numbers(state)
    }
}

#[track_caller]
fn is_our_fault<T: std::fmt::Debug>(answer: Result<T, Error>) {
    let error = answer.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Internal);
    assert!(
        error.to_string().contains("a fault in gamedp")
            && error.to_string().contains("`plan: memoized;`")
    );
}

#[test]
fn a_wrong_description_of_a_heap_is_found() {
    assert_eq!(
        ForgedHeap { from: usize::MAX }.value_at(3_000_000),
        Ok(Outcome::Lose)
    );
    is_our_fault(ForgedHeap { from: 0 }.value_at(1000));
    is_our_fault(ForgedHeap { from: 0 }.solver().period(1000));
    is_our_fault(ForgedHeap { from: 1_000_000 }.value_at(3_000_000));
}

#[test]
fn the_error_lasts_and_the_search_is_a_way_out() {
    let mut solver = ForgedHeap { from: 0 }.solver();
    is_our_fault(solver.value_at(1000));
    is_our_fault(solver.value_at(1000));
    is_our_fault(solver.moves(1000));
    assert_eq!(solver.memoized().value_at(1000), Ok(Outcome::Lose));
}

#[test]
fn a_wrong_window_is_found() {
    let forged = |from| ForgedTable { from }.solver();

    let mut honest = forged(usize::MAX);
    assert_eq!(honest.__solve_once(600_020), Ok(20));
    assert!(honest.__took(Path::Window) && honest.__took(Path::Rolling));

    is_our_fault(forged(10).value_at(600));
    is_our_fault(forged(300_000).solve_once(600_000));
}
