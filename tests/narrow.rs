//! Numbers past 32 bits, in each engine. `.ci/32-bit` runs these where `usize` has 32 bits.

use gamedp::{ErrorKind, Nimber, Outcome, Rules, game};

const PAST: u64 = 1 << 32;

fn agrees<G: Rules>(game: impl Fn() -> G, states: impl IntoIterator<Item = G::State>) {
    let mut kept = game().solver();
    let mut searched = game().solver().memoized();
    for state in states {
        let expected = searched.value_at(state.clone()).unwrap();
        assert_eq!(game().value_at(state.clone()), Ok(expected), "{state:?}");
        assert_eq!(kept.value_at(state), Ok(expected));
    }
}

game! {
    struct Takes(takes: &[u64]);
    state: n: u64;
    moves: for &k in takes => try n - k;
    goal: grundy;
}

#[test]
fn a_take_larger_than_the_heap_is_no_move() {
    game! {
        struct Sieved(takes: &[u64]);
        state: n: u64;
        moves: for &k in takes => try n - k;
    }
    assert_eq!(Takes::new(&[PAST + 1, 2]).value_at(1001), Ok(Nimber(0)));
    for takes in [
        &[PAST + 1, 2][..],
        &[PAST, 3, 4],
        &[PAST + 5],
        &[7 * PAST + 2, PAST + 1, 5],
    ] {
        agrees(|| Takes::new(takes), 1000..1010);
        agrees(|| Sieved::new(takes), 1000..1010);
    }
}

#[test]
fn a_period_reaches_past_32_bits() {
    game! {
        struct Kayles;
        state: n: u64;
        moves: for k in 1..=2 if k <= n for a in 0..=n - k => split(a, n - k - a);
    }
    for heap in [PAST - 1, PAST, PAST + 1, 1 << 50] {
        assert_eq!(
            Takes::new(&[1, 2]).value_at(heap),
            Ok(Nimber((heap % 3) as u32))
        );
        assert_eq!(
            Kayles::new().value_at(heap),
            Kayles::new().solver().memoized().value_at(96 + heap % 12)
        );
    }
}

#[test]
fn a_table_may_start_past_32_bits() {
    game! {
        struct Grid(low: u64);
        state: (a: u64 in low..=low + 40, b: u64 in low..=low + 40);
        moves: left => try (a - 1, b), right => try (a, b - 1);
        gain: left => a % 7, right => b % 5;
    }
    game! {
        struct Runs(low: u64);
        state: (a: u64 in low..=low + 40, b: u64 in low..=low + 40);
        moves: for k in 1..=9 => try (a - k, b), for k in 1..=9 => try (a, b - k);
        goal: grundy;
    }
    for low in [0, PAST - 20, 3 * PAST] {
        agrees(
            || Grid::new(low),
            [(low + 30, low + 33), (low + 40, low + 40)],
        );
        agrees(
            || Runs::new(low),
            [(low + 30, low + 33), (low + 40, low + 40)],
        );
    }
}

#[test]
fn keys_that_differ_past_32_bits_are_different_positions() {
    game! {
        state: n: u64;
        moves: if n >= PAST => n - PAST, if (1..PAST).contains(&n) => n - 1;
        plan: memoized;
    }
    let mut solver = Game::new().solver();
    for (high, low) in [(0, 500), (1, 500), (2, 499), (301, 7)] {
        let expected = if (high + low) % 2 == 1 {
            Outcome::Win
        } else {
            Outcome::Lose
        };
        assert_eq!(solver.value_at(high * PAST + low), Ok(expected));
    }
}

#[test]
fn tiles_and_rays_agree_with_the_search() {
    game! {
        struct Ends(xs: &[i64]);
        state: (i, j);
        moves: left => (i + 1, j), right => (i, j - 1);
        gain: left => xs[i], right => xs[j - 1];
        terminal: i == j;
    }
    game! {
        struct Queen;
        state: (a, b);
        moves: for k in 1..=a => (a - k, b), for k in 1..=b => (a, b - k), for k in 1..=a.min(b) => (a - k, b - k);
        goal: grundy;
    }
    for scale in [1, PAST as i64] {
        let xs: Vec<i64> = (0..400).map(|at| at * at % 97 * scale).collect();
        agrees(|| Ends::new(&xs), [(0, 400)]);
    }
    agrees(Queen::new, [(30, 40)]);
}

#[test]
fn a_table_of_more_than_32_bits_is_refused() {
    game! {
        struct Grid;
        state: (a: u64, b: u64);
        moves: try (a - 1, b), try (a, b - 1);
        gain: 1;
    }
    let error = Grid::new()
        .solver()
        .value_at((PAST + 3, PAST + 3))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}
