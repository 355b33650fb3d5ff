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
    struct Ends(xs: &'static [i64]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => xs[i], right => xs[j - 1];
    terminal: i == j;
}

/// The items of `Rules` that a forgery takes from `$real`.
macro_rules! like {
    ($real:ty) => {
        type State = <$real as Rules>::State;
        type Value = <$real as Rules>::Value;
        type Goal = <$real as Rules>::Goal;
        type Key = Self::State;
        const OUTLINE: &'static Outline = <$real>::OUTLINE;

        fn __key<'s>(&self, state: &'s Self::State) -> Result<Cow<'s, Self::Key>, Stop> {
            Ok(Cow::Borrowed(state))
        }

        fn __variables(state: &Self::State, each: Each<'_>) {
            <$real>::__variables(state, each);
        }
    };
}

/// From the heap `from` on, it also takes 3.
struct ForgedHeap {
    from: usize,
}

impl Rules for ForgedHeap {
    type Engine = Heap<Self, Memoized<Self>>;
    like!(Takes);

    fn __expand<V: Visitor<Self>>(&self, &n: &usize, visitor: &mut V) -> Result<(), Stop> {
        let most = if n >= self.from { 3 } else { 2 };
        (1..=most.min(n)).try_for_each(|take| visitor.step(0, NO_GAIN, Step::Next(n - take)))
    }
}

impl OneHeap for ForgedHeap {
    type Values = Outcomes;
    const NATURAL: bool = Takes::NATURAL;
    const OPEN: bool = Takes::OPEN;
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

const XS: &[i64] = &[1; 600];

/// A move from a row of `from` items or more gains 5 more.
struct ForgedGrid {
    real: Ends,
    from: usize,
}

impl Rules for ForgedGrid {
    type Engine = Sweep<Self, 2, Vector<2, 2>>;
    like!(Ends);

    fn __expand<V: Visitor<Self>>(
        &self,
        &(i, j): &(usize, usize),
        visitor: &mut V,
    ) -> Result<(), Stop> {
        if i < j {
            let gain = Totals {
                mover: if j - i >= self.from { 6 } else { 1 },
                opponent: 0,
            };
            visitor.step(0, gain, Step::Next((i + 1, j)))?;
            visitor.step(1, gain, Step::Next((i, j - 1)))?;
        }
        Ok(())
    }
}

impl Lattice<2> for ForgedGrid {
    const HALF_SPACES: &'static [HalfSpace<2>] = Ends::HALF_SPACES;
    const FORCED: bool = true;
    const CALLS: bool = false;

    fn __point(state: &Self::State) -> [i64; 2] {
        Ends::__point(state)
    }

    fn __state(&self, point: [i64; 2]) -> Result<Option<Self::State>, Stop> {
        self.real.__state(point)
    }

    fn __bounds(&self, limits: &mut [i128]) -> Result<Option<i128>, Stop> {
        self.real.__bounds(limits)
    }
}

impl Inside<2> for ForgedGrid {
    fn __interior(&self) -> Result<Vec<([i64; 2], i128)>, Stop> {
        self.real.__interior()
    }
}

impl Stencil<2, 2, 2> for ForgedGrid {
    const STEPS: [[i64; 2]; 2] = Ends::STEPS;
    const TILED: bool = Ends::TILED;
    const TERMS: [Term<2>; 2] = Ends::TERMS;

    fn __term(&self, index: usize, at: i128) -> Result<Gain, Stop> {
        self.real.__term(index, at)
    }

    fn __cell<L: Lane>(next: [L; 2], term: [L; 2]) -> L {
        Ends::__cell(next, term)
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
fn wrong_vector_code_is_found() {
    let forged = |from| {
        ForgedGrid {
            real: Ends::new(XS),
            from,
        }
        .solver()
    };
    let mut honest = forged(usize::MAX);
    assert_eq!(honest.__solve_once((0, 600)), Ok(0));
    assert!(honest.__took(Path::Tiles));

    is_our_fault(forged(100).value_at((0, 600)));
    // Only tiles fill these levels.
    is_our_fault(forged(10).solve_once((0, 600)));
}
