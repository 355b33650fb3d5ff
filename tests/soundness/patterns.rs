//! A proof of a pattern rests on what a ban or a remainder is, and not on how it looks.

use gamedp::{ErrorKind, Rules, game};
use std::collections::HashSet;

const BANNED: [u64; 4] = [1, 4, 7, 8];

#[track_caller]
fn proves<G: Rules<State = u64>>(game: impl Fn() -> G, pattern: &str) {
    let mut solver = game().solver();
    assert_eq!(solver.pattern(200).unwrap().unwrap().to_string(), pattern);
    let mut plain = game().solver().memoized();
    assert_eq!(solver.values(0..300), plain.values(0..300));
    assert_eq!(solver.best_move(299), plain.best_move(299));
}

#[track_caller]
fn refuses<G: Rules>(game: G, culprit: &str) {
    let plan = game.plan().to_string();
    let error = game.solver().pattern(200).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    let text = error.to_string();
    assert!(text.contains(culprit) && text.contains("`guess`"), "{text}");
    assert!(!plan.contains("period search:"), "{plan}");
}

macro_rules! games {
    ($check:expr; $({ $($rules:tt)* })*) => {$({
        game! { $($rules)* }
        $check(Game::new);
    })*};
}

#[test]
fn a_ban_in_any_spelling() {
    fn is_allowed(k: u64) -> bool {
        !BANNED.contains(&k)
    }
    games! { |game| proves(game, "period 12 from heap 11, rising by 4");
        { state: n: u64; moves: for k in 1..=n if k != 1 && k != 4 && !(7..=8).contains(&k) => n - k; goal: grundy; }
        { state: n: u64; moves: for to in 0..n if BANNED.iter().all(|&ban| n - to != ban) => to; goal: grundy; }
        { state: n: u64; moves: for k in 1.. while k <= n if k > 8 || is_allowed(k) => n - k; goal: grundy; }
        {
            let banned: HashSet<usize> = HashSet::from([1, 4, 7, 8]);
            state: n: u64;
            moves: for k in (1..=n).rev() if !banned.contains(&(k as usize)) => n - k;
            goal: grundy;
        }
        {
            let banned: Vec<bool> = (0..9).map(|k| BANNED.contains(&k)).collect();
            state: n: u64;
            moves: for k in 1..=n if k as usize >= banned.len() || !banned[k as usize] => n - k;
            goal: grundy;
        }
    }
}

#[test]
fn a_remainder_in_any_spelling() {
    const TWO: u64 = 2;
    games! { |game| proves(game, "period 4 from heap 0");
        { state: n: u64; moves: if n & 1 == 0 for k in 1..=2 => try n - k, if !n.is_multiple_of(TWO) => try n - 3; goal: grundy; }
        {
            let takes: Vec<Vec<u64>> = vec![vec![1, 2], vec![3]];
            state: n: u64;
            moves: for &k in &takes[(n + 2) as usize % takes.len()] => try n - k;
            goal: grundy;
        }
    }
}

#[test]
#[allow(clippy::manual_contains, reason = "this `any` is not the standard one")]
fn lookalikes_of_a_ban_prove_nothing() {
    // Each bans what it seems to, and also every thousandth take.
    trait Bans {
        fn contains(&self, k: &u64) -> bool;
    }
    impl Bans for Vec<u64> {
        fn contains(&self, k: &u64) -> bool {
            k.is_multiple_of(1000) || self[..].contains(k)
        }
    }
    game! {
        struct Listed(banned: Vec<u64>);
        state: n: u64 in 0..=1 << 40;
        moves: for k in 1..=n if !banned.contains(&k) => n - k;
        goal: grundy;
    }
    refuses(Listed::new(vec![1]), "`banned.contains(&k)`");
    // Nothing else rested on that belief.
    assert!(
        Listed::new(vec![1])
            .plan()
            .to_string()
            .starts_with("bottom-up")
    );

    trait Sloppy: Sized {
        fn any(self, _: impl Fn(&u64) -> bool) -> bool;
    }
    impl Sloppy for std::slice::Iter<'_, u64> {
        fn any(self, test: impl Fn(&u64) -> bool) -> bool {
            self.copied().chain([1000]).filter(test).count() > 0
        }
    }
    game! {
        struct Iterated;
        state: n: u64;
        moves: for k in 1..=n if !BANNED.iter().any(|&ban| ban == k) => n - k;
        goal: grundy;
    }
    refuses(Iterated::new(), "is your own");

    macro_rules! matches {
        ($k:expr, $ban:pat) => {
            $k.is_multiple_of(1000) || std::matches!($k, $ban)
        };
    }
    game! {
        struct Matched;
        state: n: u64;
        moves: take for k in 1..=n if !matches!(k, 1 | 4) => n - k;
        goal: grundy;
    }
    refuses(Matched::new(), "`take`, `!matches!(k, 1 | 4)`");
}

#[test]
fn a_refusal_names_the_move() {
    games! { |game: fn() -> _| refuses(game(), "the move `odd`");
        { state: n; moves: try n - 1, odd for a in 1..n if a != n - a => split(a, n - a); }
        { state: n; moves: odd for k in 1..=n => n - k, for a in 1..n => split(a, n - a); }
        { state: n; moves: odd for k in 1..=n / 2 => n - k; }
        { state: n; moves: try n - 2, odd if n / 500 % 2 == 1 => n - 1; }
        { state: n; moves: odd for k in 1..=2 => try n - k; gain: k * n.min(k + n / 500); }
    }
}
