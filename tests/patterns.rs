//! Patterns in one-heap games. Every figure is from a brute force over 1,500 heaps or more.
use gamedp::Outcome::{Lose, Win};
use gamedp::{Engine, Nimber, Pattern, Player, Target, game};

const HUGE: u64 = 1_000_000_000_000_000_000;

fn parts(pattern: Option<Pattern>) -> (usize, usize, i64) {
    pattern
        .map(|found| (found.preperiod, found.period, found.step))
        .unwrap()
}

game! {
    /// Take any number that is not banned. With none banned, this is Nim.
    struct AllBut(banned: &[u64]);
    state: n: u64;
    moves: take for k in 1..=n if !banned.contains(&k) => n - k;
    goal: grundy;
}

game! {
    struct Nim;
    state: n: u64;
    moves: take for k in 1..=n => n - k;
    goal: grundy;
}

game! {
    struct Between(least: u64, most: u64);
    state: n: u64;
    moves: take for k in least..=most => try n - k;
    goal: grundy;
}

game! {
    struct Partisan(lefts: &[u64], rights: &[u64]);
    players: left, right;
    state: n: u64;
    moves: l if left for &k in lefts => try n - k, r if right for &k in rights => try n - k;
}

game! {
    struct Lead(lefts: &[u64], rights: &[u64]);
    players: max left, min right;
    state: n: u64;
    moves: l if left for &k in lefts => try n - k, r if right for &k in rights => try n - k;
    gain: l => k, r => 0 - k;
}

game! {
    struct Hoard(takes: &[u64]);
    state: n: u64;
    moves: take for &k in takes => try n - k;
    gain: k;
    goal: totals;
}

game! {
    struct Lasker;
    state: n;
    moves: take for k in 1..=n => n - k, cut for a in 1..n => split(a, n - a);
}

game! {
    struct PowersOfFour;
    state: n;
    moves: take for e in 0u32.. let k = 4usize.pow(e) while k <= n => n - k;
}

game! {
    struct Kayles;
    state: n: u64;
    moves: bowl for k in 1..=2 for a in 0..n => try split(a, n - k - a);
}

#[test]
fn nim() {
    let mut nim = Nim::new().solver();
    assert_eq!(parts(nim.pattern(100).unwrap()), (0, 1, 1));
    assert_eq!(
        (nim.grundy_at(HUGE), nim.outcome_at(HUGE)),
        (Ok(HUGE), Ok(Win))
    );
    assert_eq!(nim.move_to(HUGE, 5), Ok(Some(Target::Next(5))));
    let (heap, winning) = nim
        .sum_of([5, 1_000_000_000, 7])
        .unwrap()
        .winning_move()
        .unwrap();
    assert_eq!((heap, winning.next()), (1, Some(&2)));
}

#[test]
fn all_but() {
    let cases: [(&[u64], _, u64); 3] = [
        (&[1], (0, 2, 1), 500_000_000_000_000_000),
        (&[1, 4, 7, 8], (11, 12, 4), 333_333_333_333_333_334),
        (&[2, 8, 9, 11], (143, 46, 16), 347_826_086_956_521_739),
    ];
    for (banned, pattern, value) in cases {
        let mut solver = AllBut::new(banned).solver();
        assert_eq!(
            (parts(solver.pattern(2000).unwrap()), solver.grundy_at(HUGE)),
            (pattern, Ok(value))
        );
    }
}

#[test]
fn a_wide_interval_of_takes() {
    assert_eq!(
        Between::new(2, 900_000_000).value_at(1_000_000_000),
        Ok(Nimber(49_999_999))
    );
}

#[test]
fn turns_and_scores() {
    assert_eq!(
        parts(
            Partisan::new(&[2, 3], &[1, 6])
                .solver()
                .pattern(2000)
                .unwrap()
        ),
        (0, 8, 0)
    );
    assert_eq!(
        parts(
            Partisan::new(&[3, 5], &[4, 7])
                .solver()
                .pattern(2000)
                .unwrap()
        ),
        (36, 1, 0)
    );
    assert_eq!(
        parts(Lead::new(&[2, 3], &[1, 4]).solver().pattern(2000).unwrap()),
        (6, 7, -1)
    );
    assert_eq!(
        Lead::new(&[2, 3], &[1, 4]).value_at((HUGE, Player::First)),
        Ok(-142_857_142_857_142_856)
    );
    assert_eq!(
        parts(Hoard::new(&[5, 7]).solver().pattern(2000).unwrap()),
        (24, 14, 7)
    );
}

#[test]
fn guesses() {
    assert_eq!(parts(Lasker::new().solver().guess(500).unwrap()), (1, 4, 4));
    assert_eq!(
        parts(PowersOfFour::new().solver().guess(5000).unwrap()),
        (0, 5, 0)
    );
    assert_eq!(
        PowersOfFour::new().solver().lost(0..=10),
        Ok(vec![0, 2, 5, 7, 10])
    );
    assert_eq!(
        Lasker::new().solver().values(0..5),
        Ok([0, 1, 2, 4, 3].map(Nimber).to_vec())
    );
}

#[test]
fn misere_sums() {
    let mut kayles = Kayles::new().solver();
    for (heaps, outcome) in [
        (vec![4], Lose),
        (vec![5, 5], Win),
        (vec![9, 12], Win),
        (vec![1, 9, 17], Lose),
    ] {
        assert_eq!(kayles.misere_sum_of(heaps), Ok(outcome));
    }
}

/// The Grundy values up to `last` where any take but the `banned` ones is allowed. A heap has a
/// move to each value that more heaps below it have than the bans hide.
fn counted_values(banned: &[u64], last: usize) -> Vec<u64> {
    let (mut values, mut counts) = (Vec::<u64>::new(), vec![0; last + 2]);
    let mut unused = 0;
    for n in 0..=last {
        let bans = banned.iter().filter(|&&k| k <= n as u64);
        let hidden: Vec<u64> = bans.map(|&k| values[n - k as usize]).collect();
        let is_absent = |value: &&u64| {
            hidden.iter().filter(|it| it == value).count() == counts[**value as usize]
        };
        let value = hidden
            .iter()
            .filter(is_absent)
            .min()
            .map_or(unused, |&value| value);
        unused = unused.max(value + 1);
        counts[value as usize] += 1;
        values.push(value);
    }
    values
}

#[test]
#[allow(clippy::manual_contains, reason = "people write it so")]
fn banned_takes_do_not_cost_a_look_at_every_move() {
    game! {
        struct Any(banned: &[u64]);
        state: n: u64;
        moves: for k in 1..=n if !banned.iter().any(|&ban| ban == k) => n - k;
        goal: grundy;
    }
    game! {
        struct Leave(banned: &[u64]);
        state: n: u64;
        moves: for to in 0..n if !banned.contains(&(n - to)) => to;
        goal: grundy;
    }
    fn check<G: gamedp::Rules<State = u64, Value = Nimber>>(
        game: G,
        banned: &[u64],
        engine: Engine,
    ) {
        let values = counted_values(banned, 9000);
        let mut solver = game.solver();
        assert_eq!(solver.grundy_at(9000), Ok(values[9000]));
        assert_eq!(solver.engine(), Some(engine), "{banned:?}");
        for (n, &value) in values.iter().enumerate() {
            assert_eq!(solver.grundy_at(n as u64), Ok(value), "{banned:?} at {n}");
        }
    }

    // The second set shows no pattern by then.
    for (banned, engine) in [
        (&[1, 4, 7, 8], Engine::Period),
        (&[1, 4, 700, 3000], Engine::HeapTable),
    ] {
        check(AllBut::new(banned), banned, engine);
        check(Any::new(banned), banned, engine);
        check(Leave::new(banned), banned, engine);
    }
}
