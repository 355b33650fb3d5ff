//! The theorems for patterns against long brute forces, on games made to look periodic too early.

use crate::brute::least_absent;
use fastrand::Rng;
use gamedp::Player::{First, Second};
use gamedp::{Engine, ErrorKind, Nimber, Outcome, Pattern, Rules, Target, Totals, game};
use std::collections::HashMap;

const HUGE: u64 = 1_000_000_000_000_000_000;
/// The heaps of a brute force. A proof gets at most a third of them.
const LEN: usize = 900;

type Parts = (usize, usize, i64);

fn parts(found: Pattern) -> Parts {
    (found.preperiod, found.period, found.step)
}

/// The least period that holds throughout the upper half of `rows`, where each has all the scores
/// of one heap.
fn observed(rows: &[Vec<i64>]) -> Option<Parts> {
    let len = rows.len();
    (1..len / 4).find_map(|period| {
        let step = rows[len - 1][0] - rows[len - 1 - period][0];
        let differs = |&n: &usize| {
            rows[n]
                .iter()
                .zip(&rows[n + period])
                .any(|(a, b)| a + step != *b)
        };
        let start = (0..len - period).rfind(differs).map_or(0, |n| n + 1);
        (start <= len / 2).then_some((start, period, step))
    })
}

/// Whatever few heaps a new solver is given, it proves nothing but what `rows` show. Returns
/// whether it proves that.
#[track_caller]
fn is_never_fooled<G: Rules>(case: &str, game: impl Fn() -> G, rows: &[Vec<i64>]) -> bool {
    let mut proven = false;
    for up_to in [3, 8, 15, 30, 60, 120, LEN / 3] {
        let found = game().solver().pattern(up_to).unwrap().map(parts);
        assert!(
            found.is_none() || found == observed(rows),
            "{case}, up to {up_to}: {found:?}"
        );
        assert!(
            found.is_some() || !proven,
            "{case}: {up_to} heaps lose a proof"
        );
        proven = found.is_some();
    }
    proven
}

fn takes(rng: &mut Rng, most: u64) -> Vec<u64> {
    (0..rng.usize(1..4)).map(|_| rng.u64(1..=most)).collect()
}

/// The heap at which some rule changes: often after the values have repeated many times.
fn late(rng: &mut Rng) -> u64 {
    if rng.bool() { 0 } else { rng.u64(..110) }
}

#[test]
fn banned_takes() {
    game! {
        struct AllBut(banned: &[u64], floor: u64, trap: u64);
        state: n: u64;
        terminal: n == trap;
        moves: for k in 1..=n if !banned.contains(&k) && n - k >= floor => n - k;
        goal: grundy;
    }
    let mut rng = Rng::with_seed(1);
    let mut proofs = 0;
    for round in 0..40 {
        let mut banned = takes(&mut rng, 12);
        banned.extend((round % 4 == 1).then(|| rng.u64(20..70)));
        let is_pure = round % 2 == 1;
        let floor = if is_pure { 0 } else { rng.u64(..4) };
        let trap = if is_pure { 0 } else { late(&mut rng) };
        let case = format!("{banned:?}, floor {floor}, trap {trap}");

        let banned = &banned;
        let options = |n: u64| {
            (floor..n)
                .rev()
                .filter(move |to| n != trap && !banned.contains(&(n - to)))
        };
        let mut values: Vec<u32> = Vec::new();
        for n in 0..LEN as u64 {
            values.push(least_absent(options(n).map(|to| values[to as usize])));
        }
        let rows: Vec<Vec<i64>> = values.iter().map(|&value| vec![value.into()]).collect();

        let game = || AllBut::new(banned, floor, trap);
        if !is_never_fooled(&case, game, &rows) {
            continue;
        }
        proofs += 1;
        let (start, period, step) = observed(&rows).unwrap();
        if is_pure {
            let needs = start + period + 2 * *banned.iter().max().unwrap() as usize;
            let is_proven = |up_to| game().solver().pattern(up_to).unwrap().is_some();
            assert!(is_proven(needs) && !is_proven(needs - 1), "{case}");
        }

        let mut solver = game().solver();
        let periods = (HUGE - start as u64) / period as u64;
        let like = u64::from(values[(HUGE - periods * period as u64) as usize]);
        assert_eq!(
            solver.grundy_at(HUGE),
            Ok(like + periods * step as u64),
            "{case}"
        );
        assert_eq!(solver.engine(), Some(Engine::Period));
        for _ in 0..30 {
            let n = rng.u64(..LEN as u64);
            let value = rng.u32(..values[n as usize] + 3);
            let earliest = options(n).find(|&to| values[to as usize] == value);
            assert_eq!(solver.value_at(n), Ok(Nimber(values[n as usize])), "{case}");
            assert_eq!(
                solver.move_to(n, value.into()),
                Ok(earliest.map(Target::Next)),
                "{case}"
            );
        }
    }
    assert!(proofs > 30, "{proofs}");
}

#[test]
fn intervals_of_takes() {
    game! {
        struct Nimbers(least: u64, most: u64);
        state: n: u64;
        moves: for to in n.saturating_sub(most)..=n if n - to >= least => to;
        goal: grundy;
    }
    game! {
        struct Outcomes(least: u64, most: u64, misere: bool, trap: u64);
        state: n: u64;
        terminal: n == trap => Outcome::from(misere), stuck => Outcome::from(misere);
        moves: for k in least..=most => try n - k;
    }
    let mut rng = Rng::with_seed(2);
    for round in 0..24 {
        let least = rng.u64(1..30);
        let most = if round % 6 == 0 {
            u64::MAX
        } else {
            least + rng.u64(..110)
        };
        let misere = rng.bool();
        let trap = late(&mut rng);
        let case = format!("{least}..={most}, {misere}, trap {trap}");

        let options =
            |n: u64| (n.saturating_sub(most)..(n + 1).saturating_sub(least)).map(|to| to as usize);
        let mut values: Vec<u32> = Vec::new();
        let mut wins: Vec<bool> = Vec::new();
        for n in 0..LEN as u64 {
            values.push(least_absent(options(n).map(|to| values[to])));
            let is_over = n == trap || n < least;
            wins.push(if is_over {
                misere
            } else {
                options(n).any(|to| !wins[to])
            });
        }
        let rows: Vec<Vec<i64>> = values.iter().map(|&value| vec![value.into()]).collect();
        assert!(is_never_fooled(&case, || Nimbers::new(least, most), &rows));
        let rows: Vec<Vec<i64>> = wins.iter().map(|&wins| vec![wins.into()]).collect();
        let outcomes = || Outcomes::new(least, most, misere, trap);
        assert!(
            is_never_fooled(&case, outcomes, &rows) || trap >= least,
            "{case}"
        );

        let mut nimbers = Nimbers::new(least, most).solver();
        let mut solver = outcomes().solver();
        nimbers.pattern(0).unwrap();
        solver.pattern(LEN).unwrap();
        for _ in 0..30 {
            let n = rng.u64(..LEN as u64);
            let value = rng.u32(..6);
            let earliest = options(n).find(|&to| values[to] == value);
            let earliest = earliest.map(|to| Target::Next(to as u64));
            assert_eq!(
                nimbers.value_at(n),
                Ok(Nimber(values[n as usize])),
                "{case}"
            );
            assert_eq!(nimbers.move_to(n, value.into()), Ok(earliest), "{case}");

            let best = options(n)
                .rev()
                .find(|&to| !wins[to])
                .or(options(n).next_back());
            let played = solver
                .best_move(n)
                .unwrap()
                .map(|it| *it.next().unwrap() as usize);
            assert_eq!(solver.value_at(n), Ok(wins[n as usize].into()), "{case}");
            assert_eq!(played, best.filter(|_| n != trap), "{case} at {n}");
        }
    }
}

/// The rules of the next test. Left may always take its amounts, and right only where a
/// remainder allows it. From the heap `late` on, each may also take 1.
struct Sides {
    takes: [Vec<u64>; 2],
    m: u64,
    late: u64,
}

impl Sides {
    fn new(rng: &mut Rng) -> Self {
        Self {
            takes: [takes(rng, 7), takes(rng, 7)],
            m: rng.u64(1..12),
            late: late(rng),
        }
    }

    fn takes(&self, n: usize, side: usize) -> Vec<usize> {
        let n = n as u64;
        let own = self.takes[side]
            .iter()
            .copied()
            .filter(|_| side == 0 || n % self.m != 7);
        let all = own.chain((n >= self.late).then_some(1));
        all.filter(|&k| k <= n).map(|k| k as usize).collect()
    }
}

#[test]
fn turns_remainders_and_common_scores() {
    game! {
        struct Duel(lefts: &[u64], rights: &[u64], m: u64, late: u64);
        players: left, right;
        state: n: u64;
        moves: if left for &k in lefts => try n - k,
               if right && n % m != 7 for &k in rights => try n - k,
               if n >= late => try n - 1;
    }
    game! {
        struct Lead(lefts: &[u64], rights: &[u64], m: u64, late: u64, cash: i64);
        players: max left, min right;
        state: n: u64;
        moves: l if left for &k in lefts => try n - k,
               r if right && n % m != 7 for &k in rights => try n - k,
               one if n >= late => try n - 1,
               quit if right && cash > 0 => end(cash);
        gain: l => k * k, r => 0 - k, one => 0, quit => 0;
    }
    let mut rng = Rng::with_seed(3);
    let mut proofs = [0; 2];
    for round in 0..50 {
        let sides = Sides::new(&mut rng);
        let Sides {
            takes: [lefts, rights],
            m,
            late,
        } = &sides;
        // The score rises for a long time, until right is better off leaving.
        let cash = if round % 5 == 0 { rng.i64(50..300) } else { 0 };
        let case = format!("{lefts:?} {rights:?}, modulo {m}, late {late}, cash {cash}");

        let mut wins: Vec<Vec<i64>> = Vec::new();
        let mut scores: Vec<Vec<i64>> = Vec::new();
        for n in 0..LEN {
            let won = |side: usize| {
                sides
                    .takes(n, side)
                    .iter()
                    .any(|k| wins[n - k][1 - side] == 0)
            };
            wins.push(vec![won(0).into(), won(1).into()]);

            let worths = |side: usize| {
                let takes = sides.takes(n, side);
                let own = takes.len() - usize::from(n as u64 >= *late && n > 0);
                let gain = |at: usize, k: i64| if at >= own { 0 } else { [k * k, -k][side] };
                let worth =
                    |(at, &k): (usize, &usize)| gain(at, k as i64) + scores[n - k][1 - side];
                takes.iter().enumerate().map(worth).collect::<Vec<i64>>()
            };
            let most = worths(0).into_iter().max().unwrap_or(0);
            let least = worths(1)
                .into_iter()
                .chain((cash > 0).then_some(cash))
                .min();
            scores.push(vec![most, least.unwrap_or(0)]);
        }

        let duel = || Duel::new(lefts, rights, *m, *late);
        let lead = || Lead::new(lefts, rights, *m, *late, cash);
        proofs[0] += usize::from(is_never_fooled(&case, duel, &wins));
        if is_never_fooled(&case, lead, &scores) {
            proofs[1] += 1;
            let (start, period, step) = observed(&scores).unwrap();
            let far = 1_000_000_000_000 + rng.usize(..100) as u64;
            let periods = (far - start as u64) / period as u64;
            let like = &scores[(far - periods * period as u64) as usize];
            for (turn, like) in [First, Second].into_iter().zip(like) {
                assert_eq!(
                    lead().value_at((far, turn)),
                    Ok(like + step * periods as i64),
                    "{case}"
                );
            }
        }
    }
    assert!(proofs[0] > 45 && proofs[1] > 25, "{proofs:?}");
}

#[test]
fn totals_and_margins_with_a_last_take() {
    game! {
        struct Hoard(takes: &[u64], late: u64);
        state: (n: u64, last: u64 in 0..=6);
        moves: for &k in takes if k != last => try (n - k, k), if n >= late => try (n - 1, 0);
        gain: 3 + last;
        goal: totals;
    }
    game! {
        struct Margin(takes: &[u64], late: u64);
        state: (n: u64, last: u64 in 0..=6);
        moves: for &k in takes if k != last => try (n - k, k), if n >= late => try (n - 1, 0);
        gain: 3 + last;
    }
    let mut rng = Rng::with_seed(4);
    let mut proofs = [0; 2];
    for _ in 0..16 {
        let takes = takes(&mut rng, 6);
        let late = late(&mut rng);
        let case = format!("{takes:?}, late {late}");

        let mut totals: Vec<Vec<i64>> = Vec::new();
        let mut margins: Vec<Vec<i64>> = Vec::new();
        for n in 0..LEN {
            let options = |last: usize| {
                let own = takes
                    .iter()
                    .map(|&k| k as usize)
                    .filter(move |&k| k != last);
                let all = own
                    .map(|k| (k, k))
                    .chain((n as u64 >= late).then_some((1, 0)));
                all.filter_map(|(k, last)| Some((n.checked_sub(k)?, last)))
            };
            let total = |last: usize| {
                let swapped = |(to, at): (usize, usize)| {
                    [3 + last as i64 + totals[to][2 * at + 1], totals[to][2 * at]]
                };
                let best = options(last)
                    .map(swapped)
                    .max_by_key(|&[mine, theirs]| (mine, -theirs));
                best.unwrap_or_default()
            };
            totals.push((0..7).flat_map(total).collect());
            let margin = |last: usize| {
                options(last)
                    .map(|(to, at)| 3 + last as i64 - margins[to][at])
                    .max()
            };
            margins.push((0..7).map(|last| margin(last).unwrap_or(0)).collect());
        }

        proofs[0] += usize::from(is_never_fooled(&case, || Hoard::new(&takes, late), &totals));
        proofs[1] += usize::from(is_never_fooled(
            &case,
            || Margin::new(&takes, late),
            &margins,
        ));
        let mut solver = Hoard::new(&takes, late).solver();
        solver.pattern(LEN / 3).unwrap();
        let [mover, opponent] = totals[LEN - 1][4..6] else {
            unreachable!()
        };
        assert_eq!(
            solver.value_at((LEN as u64 - 1, 2)),
            Ok(Totals { mover, opponent }),
            "{case}"
        );
    }
    assert!(proofs[0] > 8 && proofs[1] > 8, "{proofs:?}");
}

#[test]
fn a_value_too_large_for_its_type_is_an_error_that_leaves_the_outcome() {
    game! { struct Nim; state: n: u64; moves: for k in 1..=n => n - k; goal: grundy; }
    let mut nim = Nim::new().solver();
    for error in [
        nim.value_at(HUGE).unwrap_err(),
        nim.sum_of([HUGE, 5]).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::Arithmetic);
        assert!(error.to_string().contains("`grundy_at`"), "{error}");
    }
    assert_eq!(nim.grundy_at(u64::MAX), Ok(u64::MAX));
    assert_eq!(nim.move_to(u64::MAX, HUGE), Ok(Some(Target::Next(HUGE))));
    assert_eq!(nim.move_to(HUGE, u64::MAX), Ok(None));
    assert_eq!(nim.lost([HUGE, 0]), Ok(vec![0]));
    assert_eq!(nim.moves(HUGE).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(
        nim.misere_sum_of([HUGE]).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert_eq!(nim.period(100).unwrap_err().kind(), ErrorKind::Unsupported);
    let endless = nim.position_limit(10_000).lost(1..);
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Limit);

    game! { struct Tolls; players: min payer; state: n: u64; moves: try n - 1; gain: 100; }
    let mut tolls = Tolls::new().solver();
    assert_eq!(
        tolls.value_at(HUGE).unwrap_err().kind(),
        ErrorKind::Arithmetic
    );
    assert_eq!(tolls.outcome_at(HUGE), Ok(Outcome::Lose));
    assert_eq!(tolls.value_at(HUGE / 100), Ok(HUGE as i64));
}

#[test]
fn misere_sums() {
    game! {
        struct Bowling(takes: &[usize]);
        state: n;
        moves: for &k in takes for a in 0..n => try split(a, n - k - a);
    }
    fn wins(takes: &[usize], mut heaps: Vec<usize>, known: &mut HashMap<Vec<usize>, bool>) -> bool {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        if let Some(&wins) = known.get(&heaps) {
            return wins;
        }
        let mut replies = Vec::new();
        for (at, &heap) in heaps.iter().enumerate() {
            for rest in takes.iter().filter_map(|&k| heap.checked_sub(k)) {
                let sum = |a: usize| [&heaps[..at], &heaps[at + 1..], &[a, rest - a]].concat();
                replies.extend((0..=rest).map(|a| wins(takes, sum(a), known)));
            }
        }
        let wins = replies.is_empty() || replies.contains(&false);
        known.insert(heaps, wins);
        wins
    }

    let mut rng = Rng::with_seed(5);
    for takes in [&[1, 2][..], &[2], &[1, 3], &[3, 4]] {
        let mut solver = Bowling::new(takes).solver();
        let mut known = HashMap::new();
        for _ in 0..25 {
            let heaps: Vec<usize> = (0..rng.usize(..4)).map(|_| rng.usize(..8)).collect();
            let expected = wins(takes, heaps.clone(), &mut known).into();
            assert_eq!(
                solver.misere_sum_of(heaps.clone()),
                Ok(expected),
                "{takes:?} {heaps:?}"
            );
        }
    }
}
