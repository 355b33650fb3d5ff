//! Masks as an order, loops that skip to the bits or the divisors that their guard accepts, and guards on data.

use crate::agree::{assert_uses, fails_like_the_search, in_any_order};
use crate::brute::{best_margin, best_outcome, nimber, recurrence};
use crate::scores::row;
use gamedp::__private::Path;
use gamedp::{ErrorKind, game};

#[test]
fn a_mask_that_gains_bits() {
    game! {
        struct Draft(xs: &[i64]);
        state: used: u32;
        moves: pick for k in 0..xs.len() if used >> k & 1 == 0 => used | 1 << k;
        gain: xs[k] * (used.count_ones() as i64 + 1);
    }

    for xs in [row(3, -9..=9), row(12, -9000..=9000)] {
        let brute = recurrence(|used: u32, value| {
            let free = (0..xs.len()).filter(|k| used & (1 << k) == 0);
            let weight = i64::from(used.count_ones()) + 1;
            best_margin(free.map(|k| xs[k] * weight - value(used | (1 << k))))
        });
        let states = [u32::MAX, 1 << 20 | 0xf0f, 0xfff, 0x7f3, 0x505, 0x800, 6, 0];
        let paths = if xs.len() > 3 {
            &[Path::Table][..]
        } else {
            &[]
        };
        assert_uses(&Draft::new(&xs), "mask order");
        in_any_order(|| Draft::new(&xs), states, brute, paths);
    }
}

#[test]
fn a_mask_that_loses_bits_beside_a_counter() {
    game! {
        struct Cards(n: usize);
        state: (left: u16, total);
        moves: play for k in (1..=n).rev() let bit = 1 << (k - 1) if left & bit != 0 && k <= total
            => (left ^ bit, total - k);
        goal: grundy;
    }

    let brute = recurrence(|(left, total): (u16, usize), value| {
        let held = (1..=total.min(8)).filter(|k| (left >> (k - 1)) & 1 == 1);
        nimber(held.map(|k| value((left - (1 << (k - 1)), total - k))))
    });
    let states = [
        (0, 5),
        (5, 3),
        (0x35, 9),
        (0x1c3, 12),
        (0xfe, 30),
        (0xff, 22),
    ];
    assert_uses(&Cards::new(8), "bit skip");
    in_any_order(|| Cards::new(8), states, brute, &[]);
}

#[test]
fn a_shift_past_the_type_is_still_an_error() {
    game! {
        struct Clear(from: i32, to: i32);
        state: left: u8;
        moves: take for k in from..to if left >> k & 1 == 1 => left & !(1 << k);
        gain: k;
    }
    game! {
        struct Signed(to: u32);
        state: left: i8;
        moves: take for k in 0..to if left & 1 << k != 0 => left ^ 1 << k;
        gain: k;
    }
    game! {
        struct Wide(to: u32);
        state: left: u128;
        moves: take for k in 60..to if (left >> k) & 1 != 0 => left ^ (1 << k);
        gain: k;
    }

    let failure = Some(ErrorKind::Arithmetic);
    for (from, to, kind) in [
        (0, 8, None),
        (9, 3, None),
        (0, 9, failure),
        (-1, 4, failure),
        (0, 70, failure),
    ] {
        let kinds = fails_like_the_search(|| Clear::new(from, to), [0, 5, 255]);
        assert_eq!(kinds, [kind; 3], "{from}..{to}");
    }
    assert_uses(&Clear::new(0, 8), "bit skip");
    assert_eq!(Clear::new(0, 8).value_at(255), Ok(4));
    assert_eq!(Clear::new(2, 7).value_at(255), Ok(4));

    for to in [7, 8, 9] {
        fails_like_the_search(|| Signed::new(to), [0, 127, -1, -128, 5]);
    }
    assert_uses(&Signed::new(7), "bit skip");
    assert_eq!(Signed::new(7).value_at(-1), Ok(3));
    assert_eq!(
        Signed::new(9)
            .value_at(0)
            .map_err(|error| error.kind())
            .err(),
        failure
    );

    let left = 1 << 127 | 1 << 64 | 1 << 63 | 1;
    assert_eq!(Wide::new(128).value_at(left), Ok(127 - 64 + 63));
    assert_eq!(Wide::new(64).value_at(left), Ok(63));
    assert_eq!(fails_like_the_search(|| Wide::new(129), [left]), [failure]);
}

#[test]
fn an_untested_bit_may_be_the_last_of_its_type_but_not_past_it() {
    game! {
        struct Pick(n: u32);
        state: used: u8;
        moves: for k in 0..n if used >> k & 1 == 0 && k != 2 => used | 1 << k;
        gain: k * k + used.count_ones();
        plan: bottom_up;
    }
    assert_uses(&Pick::new(8), "no bit test");
    for n in [0, 1, 8] {
        let mut brute = recurrence(|used: u8, value| {
            let free = (0..n).filter(|k| used >> k & 1 == 0 && *k != 2);
            let worths = free.map(|k| i64::from(k * k + used.count_ones()) - value(used | 1 << k));
            worths.max().unwrap_or(0)
        });
        let mut solver = Pick::new(n).solver();
        assert_eq!(solver.value_at(0), Ok(brute(&0)));
        assert_eq!(solver.engine(), Some(gamedp::Engine::Table));
    }
    let error = Pick::new(9).value_at(0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Arithmetic);
}

#[test]
fn divisors_in_any_spelling() {
    game! {
        struct Proper;
        state: n;
        moves: take for d in 1..n if n % d == 0 => n - d;
        goal: grundy;
    }
    game! {
        struct Paired;
        state: n: u64;
        moves: take for d in 2.. while d * d <= n if n % d == 0 for by in [d, n / d] => n / by;
        gain: by % 1000;
    }

    let brute = recurrence(|n: usize, value| {
        nimber(
            (1..n)
                .filter(|&d| n.is_multiple_of(d))
                .map(|d| value(n - d)),
        )
    });
    assert_uses(&Proper::new(), "divisor skip");
    in_any_order(Proper::new, (0..=1024).step_by(64), brute, &[]);

    let brute = recurrence(|n: u64, value| {
        let divisors = (2..n).filter(|&d| n.is_multiple_of(d));
        best_margin(divisors.map(|d| (d % 1000) as i64 - value(n / d)))
    });
    in_any_order(
        Paired::new,
        [0, 1, 4, 49, 97, 1369, 2520, 4087, 4096],
        brute,
        &[],
    );
}

#[test]
fn a_divisor_guard_keeps_its_errors_and_its_signs() {
    game! {
        struct From(from: i32, to: i32);
        state: n: i32;
        moves: take for d in from..=to if n % d == 0 && d < n.abs() && d > 1 => n / d;
        gain: d;
    }
    game! {
        struct Byte;
        state: n: u8;
        moves: take for d in 2.. while d * d <= n if n % d == 0 => n / d;
        goal: grundy;
    }
    game! {
        struct Large(from: u64);
        state: n: u64;
        moves: take for d in from..from + 200 if n % d == 0 => end(win);
    }

    let brute = recurrence(|n: i32, value| {
        let divisors = (2..=500).filter(|&d| n % d == 0 && d < n.abs());
        best_margin(divisors.map(|d| i64::from(d) - value(n / d)))
    });
    in_any_order(
        || From::new(1, 500),
        [0, -360, 499, 998, 1002, 720_720],
        brute,
        &[],
    );

    let failure = Some(ErrorKind::Arithmetic);
    for from in [0, -40] {
        assert_eq!(
            fails_like_the_search(|| From::new(from, 50), [97]),
            [failure]
        );
    }
    assert_eq!(
        fails_like_the_search(Byte::new, [224, 225, 251]),
        [None, failure, failure]
    );

    assert_uses(&Large::new(1), "divisor skip");
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (factor, other) = (rng.u64(200..1 << 27), rng.u64(1..1 << 27));
        let (n, from) = (factor * other + rng.u64(..2), factor - rng.u64(..200));
        let divisors = (from..from + 200).filter(|&d| n.is_multiple_of(d));
        let expected = best_outcome(divisors.map(|_| gamedp::Outcome::Lose));
        assert_eq!(
            Large::new(from).value_at(n),
            Ok(expected),
            "{n} from {from}"
        );
    }
}

#[test]
fn a_cast_in_a_remainder_hides_no_division_by_zero_and_no_move() {
    game! {
        struct ByCast;
        state: n: u32;
        moves: for k in 0..=n / 2 if n % (k as u16 as u32) == 0 => n - k - 1;
    }
    game! {
        struct OfCast(by: u32);
        state: n: u32;
        moves: for k in 0..=n if (n as u16 as u32) % (k * by) == 0 && k > 0 => n - k;
    }
    game! {
        struct Wraps;
        state: n: i32 in 0..=99;
        moves: for k in -40..=n if (k as u8) % 97.max(n as u8) == 22 && n > 0 => n - 1;
        gain: -k;
    }
    assert_eq!(
        ByCast::new().value_at(50).unwrap_err().kind(),
        ErrorKind::Arithmetic
    );
    assert_eq!(
        OfCast::new(1).value_at(50).unwrap_err().kind(),
        ErrorKind::Arithmetic
    );
    // -40 is 216 as a byte, which leaves 22.
    assert_eq!(Wraps::new().value_at(1), Ok(40));
}

#[test]
fn a_mask_runs_the_users_code_only_where_play_goes() {
    fn worth(used: u32, given: u32, k: u32) -> i64 {
        assert_eq!(used & given, given, "play does not reach {used:b}");
        i64::from(used % 11 * k)
    }
    game! {
        struct Calls(given: u32);
        state: used: u32;
        moves: pick for k in 0..12 if used >> k & 1 == 0 => used | 1 << k;
        gain: worth(used, given, k);
    }

    for given in [0, 1, 0x802] {
        let brute = recurrence(|used: u32, value| {
            let free = (0..12).filter(|k| used & (1 << k) == 0);
            best_margin(free.map(|k| worth(used, given, k) - value(used | (1 << k))))
        });
        in_any_order(
            || Calls::new(given),
            [0xfff, given | 0x70, given],
            brute,
            &[],
        );
    }
}

#[test]
fn a_mask_that_breaks_its_order_is_searched() {
    game! {
        struct Neighbour(by: u32);
        state: used: u32;
        moves: flip for k in 0..12 if used >> k & 1 == 0 => used ^ 1 << ((k + by) % 12);
        gain: k;
    }

    assert_eq!(
        fails_like_the_search(|| Neighbour::new(0), [0, 9]),
        [None; 2]
    );
    let kinds = fails_like_the_search(|| Neighbour::new(1), [0xfff, 0]);
    assert_eq!(kinds, [None, Some(ErrorKind::Cycle)]);
}

#[test]
fn moves_behind_a_closed_gate_neither_count_nor_fail() {
    game! {
        struct Gates(next: &[Vec<usize>], open: &[bool]);
        state: (day in 0..=30, at in 0..next.len());
        moves: for &to in &next[at] if open[to] => (day + 1, to);
        terminal: day == 30;
        plan: bottom_up;
    }
    game! {
        struct Tolls(next: &[Vec<usize>], open: &[bool]);
        state: (day in 0..=30, at in 0..next.len());
        moves: for &to in &next[at] if open[to] => (day + 1, to);
        gain: to * 5;
        terminal: day == 30, stuck => 1000;
        plan: bottom_up;
    }

    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // The last two towns do not exist, and their gates are closed.
        let open: Vec<bool> = (0..14).map(|to| to < 12 && rng.bool()).collect();
        let longest = if seed % 2 == 0 { 3 } else { 20 };
        let next: Vec<Vec<usize>> = (0..12)
            .map(|_| {
                (0..rng.usize(..=longest))
                    .map(|_| rng.usize(..14))
                    .collect()
            })
            .collect();
        let (open, next) = (&open, &next);
        let ways = |day: usize, at: usize| next[at].iter().filter(move |&&to| day < 30 && open[to]);
        let mut outcome = recurrence(|(day, at): (usize, usize), value| {
            best_outcome(ways(day, at).map(|&to| value((day + 1, to))))
        });
        let mut margin = recurrence(|(day, at): (usize, usize), value| {
            let worths = ways(day, at).map(|&to| to as i64 * 5 - value((day + 1, to)));
            worths.max().unwrap_or(if day == 30 { 0 } else { 1000 })
        });

        let (gates, tolls) = (Gates::new(next, open), Tolls::new(next, open));
        assert_uses(&gates, "no branches");
        assert_uses(&tolls, "no branches");
        let (mut gates, mut tolls) = (gates.solver(), tolls.solver());
        for state in (0..=30).flat_map(|day| (0..12).map(move |at| (day, at))) {
            assert_eq!(gates.value_at(state), Ok(outcome(&state)));
            assert_eq!(tolls.value_at(state), Ok(margin(&state)));
            assert_eq!(
                [gates.engine(), tolls.engine()],
                [Some(gamedp::Engine::Table); 2]
            );
        }
    }

    // Behind an open gate, a town that does not exist is an error.
    let (next, open) = ([vec![1]], [true, true]);
    let kinds = fails_like_the_search(|| Gates::new(&next, &open), [(0, 0)]);
    assert!(kinds[0].is_some());
}
