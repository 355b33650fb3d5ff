//! One-heap games: the description, the sieve, the sparse mex and the periods, against brute forces.

use crate::agree::{agree, on_every_cpu};
use crate::brute::least_absent;
use gamedp::__private::Path;
use gamedp::{ErrorKind, Nimber, Outcome, Rules, Target, game};
use std::fmt::Debug;

game! {
    struct Octal(digits: &[u8]);
    state: n;
    moves:
        clear for k in 1..digits.len() if digits[k] & 1 != 0 if k == n => split(),
        take for k in 1..digits.len() if digits[k] & 2 != 0 if k < n => n - k,
        cut for k in 0..digits.len() if digits[k] & 4 != 0 for a in 1..n if k + a < n => split(a, n - k - a);
}

const HUGE: usize = 1_000_000_000_000_000_000;

fn digits(code: &str) -> Vec<u8> {
    code.bytes()
        .filter(u8::is_ascii_digit)
        .map(|digit| digit - b'0')
        .collect()
}

fn octal(digits: &[u8], len: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for n in 0..len {
        let mut seen = [false; 1024];
        for (k, digit) in digits.iter().enumerate().take(n + 1) {
            seen[0] |= digit & 1 != 0 && k == n;
            if digit & 2 != 0 && k < n {
                seen[values[n - k] as usize] = true;
            }
            let mut a = 1;
            while digit & 4 != 0 && 2 * a <= n - k {
                seen[(values[a] ^ values[n - k - a]) as usize] = true;
                a += 1;
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u32);
    }
    values
}

/// The least preperiod and period that hold throughout `values`.
fn observed<T: PartialEq>(values: &[T]) -> (usize, usize) {
    let start = |p: usize| {
        (0..values.len() - p)
            .rev()
            .find(|&n| values[n] != values[n + p])
            .map_or(0, |n| n + 1)
    };
    (1..)
        .map(|p| (start(p), p))
        .find(|&(start, p)| start + p <= values.len() / 2)
        .unwrap()
}

#[test]
fn the_published_periods_are_proven_exactly() {
    for line in include_str!("../octal-periods.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
    {
        let fields: Vec<&str> = line.split('\t').collect();
        let expected: (usize, usize) = (fields[1].parse().unwrap(), fields[2].parse().unwrap());
        if expected.0 < 10_000 {
            let found = Octal::new(&digits(fields[0]))
                .solver()
                .period(1 << 20)
                .unwrap()
                .unwrap();
            assert_eq!((found.preperiod, found.period), expected, "{line}");
        }
    }
}

#[test]
fn every_three_digit_code_agrees_and_no_period_breaks() {
    let mut proven = 0;
    for code in 1..512_u16 {
        let digits = [0, code >> 6, code >> 3 & 7, code & 7].map(|digit| digit as u8);
        let mut solver = Octal::new(&digits).solver();
        let period = solver.period(150).unwrap();
        let values = octal(&digits, if period.is_some() { 600 } else { 300 });
        for (n, &value) in values.iter().enumerate().rev() {
            assert_eq!(solver.value_at(n), Ok(Nimber(value)), "{digits:?} at {n}");
        }
        if let Some(period) = period {
            assert_eq!(
                (period.preperiod, period.period),
                observed(&values),
                "{digits:?}"
            );
            proven += 1;
        }
    }
    assert!(proven > 200, "{proven}");
}

#[test]
fn sparse_and_dense_games_agree_on_every_cpu() {
    for (code, len, paths) in [
        ("0.16", 3000, &[Path::Sparse][..]),
        ("0.56", 3000, &[Path::Sparse]),
        ("0.6", 2500, &[Path::Heap]),
        ("0.106", 2500, &[Path::Heap]),
        ("0.004", 2500, &[Path::Splits]),
    ] {
        let digits = digits(code);
        let values = octal(&digits, len);
        on_every_cpu(
            code,
            || Octal::new(&digits),
            len - 1,
            Nimber(values[len - 1]),
            paths,
        );
        let mut solver = Octal::new(&digits).solver();
        for (n, &value) in values.iter().enumerate() {
            assert_eq!(solver.value_at(n), Ok(Nimber(value)), "{code} at {n}");
        }
    }
}

#[test]
fn cells_widen_and_never_truncate() {
    game! {
        struct Lasker;
        state: n;
        moves: for k in 1..=n => n - k, for a in 1..n => split(a, n - a);
    }
    game! {
        struct Nim;
        state: n;
        moves: for to in 0..n => to, if n > 1 => split(1, n - 1);
    }
    for n in [255, 256, 257, 258, 1000, 1003] {
        // Sprague's solution of Lasker's Nim.
        let value = [n - 1, n, n, n + 1][n as usize % 4];
        on_every_cpu(
            "Lasker",
            Lasker::new,
            n as usize,
            Nimber(value),
            if n > 255 { &[Path::Widened] } else { &[] },
        );
    }
    let mut values = vec![0, 1];
    let mut seen = vec![false; 1 << 18];
    (seen[0], seen[1]) = (true, true);
    let mut floor = 0;
    for n in 2..70_000 {
        floor = (floor..seen.len()).find(|&value| !seen[value]).unwrap();
        values.push(
            (floor..seen.len())
                .find(|&value| !seen[value] && value != values[n - 1] ^ 1)
                .unwrap(),
        );
        seen[values[n]] = true;
    }
    on_every_cpu(
        "Nim",
        Nim::new,
        69_999,
        Nimber(values[69_999] as u32),
        &[Path::Widened],
    );
}

#[test]
fn a_period_needs_its_heaps() {
    let mut solver = Octal::new(&[0, 7, 7]).solver();
    assert_eq!(solver.period(166), Ok(None));
    assert_eq!(
        solver.period(167).unwrap().unwrap().to_string(),
        "period 12 from heap 71"
    );
    assert_eq!(solver.period(166), Ok(None));
    assert_eq!(Octal::new(&[0, 6]).solver().period(3000), Ok(None));
}

#[test]
fn a_huge_heap_with_no_period_is_refused() {
    let error = Octal::new(&[0, 6])
        .solver()
        .position_limit(3000)
        .value_at(HUGE)
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(
        error
            .to_string()
            .contains("No period was proven in the first"),
        "{error}"
    );
}

/// Checks a game against its own plain search, that it was described, and its period.
#[track_caller]
fn check<G: Rules<State: TryFrom<usize, Error: Debug>>>(
    game: impl Fn() -> G,
    period: Option<(usize, usize)>,
) {
    let state = |n: usize| G::State::try_from(n).unwrap();
    let (mut plain, mut solver) = (game().solver().memoized(), game().solver());
    let values: Vec<G::Value> = (0..250)
        .map(|n| plain.value_at(state(n)).unwrap())
        .collect();
    for n in (0..250).rev() {
        assert_eq!(solver.value_at(state(n)), Ok(values[n]), "at {n}");
    }
    assert!(solver.__took(Path::Heap), "{}", game().plan());
    match solver.period(2000) {
        Ok(found) => assert_eq!(found.map(|found| (found.preperiod, found.period)), period),
        Err(error) => assert_eq!(
            (error.kind(), period),
            (ErrorKind::Unsupported, None),
            "{error}"
        ),
    }
    assert_eq!(solver.__took(Path::Period), period.is_some());
    for n in (0..250).step_by(7) {
        assert_eq!(
            solver.best_move(state(n)),
            plain.best_move(state(n)),
            "best move at {n}"
        );
    }
}

macro_rules! spellings {
    ($period:expr; $({ $($rules:tt)* })*) => {$({
        game! { $($rules)* }
        check(Game::new, $period);
    })*};
}

#[test]
fn kayles_in_any_spelling() {
    spellings! { Some((71, 12));
        { state: n; moves: for k in 1..=2 for a in 0..n => try split(a, n - k - a); }
        { state: n: u32; moves: for a in 0..n for k in [1, 2] if a + k <= n => split(n - k - a, a); }
        { state: n; moves: for k in 1..=2.min(n) for a in 0..=(n - k) / 2 => split(a, n - k - a); }
        { state: n: i64; moves: for a in 0..n => split(a, n - 1 - a), for a in (0..n - 1).rev() => split(a, n - 2 - a); }
        { state: n; moves: for a in 0..n for b in 0..n - a if n - a - b <= 2 => split(a, b); }
        { state: n; moves: for a in 0..n for b in a..n if a + b + 1 == n || a + b + 2 == n => split(a, b); }
        { state: n; moves: for k in 1..3 for a in 0.. while 2 * a + k <= n let b = n - k - a => split(a, b); }
        { state: n in 0..=5000; moves: for i in 1..=n for j in i..=n if j - i < 2 => split(i - 1, n - j); }
        { state: n; moves: for k in 1..=2 for a in 0..n if a + k <= n => if a == 0 { n - k } else { split(a, n - k - a) }; }
    }
}

#[test]
fn other_splitting_games() {
    spellings! { Some((52, 34));
        { state: n; moves: for a in 0..n => split(a.saturating_sub(1), n.saturating_sub(a + 2)); }
    }
    spellings! { None;
        { state: n; moves: for a in 1..n if a != n - a => split(a, n - a); }
        { state: n: u16; moves: for a in 1.. while 2 * a < n => split(a, n - a); }
        { state: n; moves: for a in 1..n let b = n - a if a.abs_diff(b) > 2 => split(a, b); }
        { state: n; moves: for k in 1..=n => n - k, for a in 1..=n / 2 => split(a, n - a); }
        { state: n; moves: for a in 1..=n / 3 => split(a, n - a), try n - 2; }
    }
}

#[test]
fn subtraction_in_any_spelling() {
    spellings! { Some((0, 4));
        { state: n; moves: try n - 1, try n - 2, try n - 3; }
        { state: n; moves: for to in 0..n if n - to <= 3 => to; goal: grundy; }
        { state: n; moves: for to in n.saturating_sub(3)..n => to; }
        { state: n: i32; moves: for k in 1..=3 => n - k; terminal: n == 0, n < 0 => win; }
        { state: n: u8; moves: for k in 1..=n.min(3) => n - k; terminal: stuck => win; }
        { state: n; moves: for k in 1.. while k <= 3 if let Some(rest) = n.checked_sub(k) => rest; }
        { state: n; moves: for k in 1..=3 => n.saturating_sub(k); terminal: n == 0; }
        { state: n; moves: for k in 1..=3 if k <= n => if k == n { end(win) } else { n - k }; }
        { state: n; moves: for k in 0..8_usize if 0b1110 >> k & 1 == 1 => try n - k; }
    }
    spellings! { Some((0, 51));
        { state: n; moves: for k in 1..=50 => try n - k; goal: grundy; }
        { state: n; moves: for k in 1..=1_000_000_000_000_000_000 if k <= 50 => try n - k; }
    }
    spellings! { Some((1000, 3)); { state: n; moves: try n - 1, try n - 2; terminal: n == 1000; } }
    spellings! { None;
        { state: n; moves: for k in 1.. while k * k <= n => n - k * k; }
        { state: n; moves: for k in 1..=n if k % 3 != 0 => n - k; goal: grundy; }
        { state: n; moves: for k in 1..=n / 2 => n - k; goal: grundy; }
        { state: n; moves: for k in 1..=n / 2 => n - 2 * k; }
    }
}

#[test]
fn random_subtraction_games_agree() {
    game! {
        struct Plain(takes: &[usize], misere: bool);
        state: n;
        moves: for &k in takes if k <= n => n - k;
        terminal: stuck => if misere { win } else { lose };
    }
    game! {
        struct Nimbers(takes: &[usize]);
        state: n;
        moves: for k in takes => try n - k;
        goal: grundy;
    }
    game! {
        struct Drawn(takes: &[usize], bonus: usize, hole: usize);
        state: n;
        moves: for &k in takes => try n - k, if n > hole => try again(n - bonus);
        terminal: n == hole => draw;
    }
    let mut rng = fastrand::Rng::with_seed(7);
    for round in 0..60 {
        let top = [6, 20, 70, 300, 5000][round % 5];
        let takes: Vec<usize> = (0..rng.usize(0..6)).map(|_| rng.usize(1..top)).collect();
        let (case, misere, len) = (format!("{takes:?}"), rng.bool(), 3 * top + 400);
        let (mut wins, mut values): (Vec<bool>, Vec<u32>) = (Vec::new(), Vec::new());
        for n in 0..len {
            let left = || takes.iter().filter_map(|&k| n.checked_sub(k));
            wins.push(if left().count() == 0 {
                misere
            } else {
                left().any(|n| !wins[n])
            });
            values.push(least_absent(left().map(|n| values[n])));
        }
        let outcome = |n: &usize| {
            if wins[*n] {
                Outcome::Win
            } else {
                Outcome::Lose
            }
        };
        let states: Vec<usize> = (0..12).map(|_| rng.usize(..len)).collect();
        agree(
            &case,
            || Plain::new(&takes, misere),
            states.clone(),
            outcome,
        );
        agree(
            &case,
            || Nimbers::new(&takes),
            states.clone(),
            |&n| Nimber(values[n]),
        );
        let (bonus, hole) = (rng.usize(1..9), rng.usize(..90));
        let mut plain = Drawn::new(&takes, bonus, hole).solver().memoized();
        agree(
            &case,
            || Drawn::new(&takes, bonus, hole),
            states,
            |&n| plain.value_at(n).unwrap(),
        );
        let mut solver = Plain::new(&takes, misere).solver();
        let period = solver.period(len / 4).unwrap();
        for n in 0..len {
            assert_eq!(solver.value_at(n), Ok(outcome(&n)), "{case} at {n}");
        }
        assert!(
            takes.is_empty() || solver.__took(Path::Sieve) || takes.iter().all(|&k| k >= 64),
            "{case}"
        );
        if let Some(period) = period {
            assert_eq!((period.preperiod, period.period), observed(&wins), "{case}");
        }
    }
}

#[test]
fn huge_heaps_have_values_and_moves() {
    game! {
        struct Kayles;
        state: n;
        moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
    }
    game! {
        struct Race(target: u64);
        state: total: u64 in 0..=target;
        moves: add for k in 1..=10 => try total + k;
    }
    let values = octal(&[0, 7, 7], 120);
    let value = |n: usize| values[if n < 84 { n } else { 84 + n % 12 }];
    let mut solver = Kayles::new().solver();
    for n in HUGE..HUGE + 12 {
        assert_eq!(Kayles::new().value_at(n), Ok(Nimber(value(n))));
        let first = |needed: u32| {
            let mut moves = (1..=2).flat_map(|k| (0..200).map(move |a| vec![a, n - k - a]));
            moves
                .find(|parts| value(parts[0]) ^ value(parts[1]) == needed)
                .map(Target::Split)
        };
        assert_eq!(
            solver
                .best_move(n)
                .unwrap()
                .map(|best| best.target().clone()),
            first(0)
        );
        let sum = solver.sum_of([n, 27]).unwrap();
        assert_eq!(sum.value(), Nimber(value(n) ^ value(27)));
        assert_eq!(
            sum.winning_move()
                .filter(|own| own.0 == 0)
                .map(|own| own.1.target().clone()),
            first(value(27))
        );
    }
    assert!(solver.__took(Path::Period));
    assert_eq!(solver.moves(HUGE).unwrap_err().kind(), ErrorKind::Limit);
    let mut race = Race::new(HUGE as u64).solver();
    assert_eq!(
        race.best_move(0).unwrap().unwrap().arg("k"),
        Some((HUGE % 11) as i64)
    );
    assert_eq!(race.line(0).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(race.period(100).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_period_answers_a_huge_heap_from_few_positions() {
    game! {
        state: n;
        moves: take for k in [1, 3, 4] => try n - k;
    }
    // The lost heaps are 0 and 2, modulo 7.
    for n in HUGE..HUGE + 7 {
        let expected = if matches!(n % 7, 0 | 2) {
            Outcome::Lose
        } else {
            Outcome::Win
        };
        let mut solver = Game::new().solver().position_limit(100_000);
        assert_eq!(solver.value_at(n), Ok(expected));
        assert!(solver.__took(Path::Period) && !solver.__took(Path::Search));
    }

    let mut searched = Game::new().solver().memoized();
    assert_eq!(searched.value_at(702), Ok(Outcome::Lose));
    assert!(!searched.__took(Path::Period));
}

#[test]
fn faults_are_not_hidden_by_a_period() {
    game! {
        struct Slip(takes: &[usize]);
        state: n;
        moves: for &k in takes => try n - k, if n == 500 => n - 600;
        goal: grundy;
    }
    let mut solver = Slip::new(&[1]).solver();
    assert_eq!(solver.value_at(499), Ok(Nimber(1)));
    assert_eq!(solver.value_at(1000).unwrap_err().kind(), ErrorKind::Edge);
    assert_eq!(solver.period(400).unwrap_err().kind(), ErrorKind::Edge);
    assert_eq!(
        Slip::new(&[1, 0]).value_at(100).unwrap_err().kind(),
        ErrorKind::Cycle
    );
    assert_eq!(
        Slip::new(&[0]).solver().period(100).unwrap_err().kind(),
        ErrorKind::Cycle
    );
}
