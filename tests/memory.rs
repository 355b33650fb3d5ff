//! `memory_limit` against what the allocator sees. It is a program of its own, so that no other test allocates.

#[path = "limits/games.rs"]
mod games;

use gamedp::{Error, ErrorKind, Rules, Solver, game};
use games::*;
use peak_alloc::PeakAlloc;
use std::process::Command;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The peak is at most this many times the limit, as the manual states.
const FACTOR: usize = 2;

fn holds<G: Rules>(game: impl Fn() -> G, states: &[G::State]) {
    let mut refused = 0;
    for limit in [100_000, 330_000, 1_100_000] {
        for (state, keep) in states
            .iter()
            .flat_map(|state| [(state, false), (state, true)])
        {
            let mut solver = game().solver().memory_limit(limit).position_limit(400_000);
            HEAP.reset_peak_usage();
            let before = HEAP.current_usage();
            let answer = if keep {
                solver.line(state.clone()).map(drop)
            } else {
                solver.__solve_once(state.clone()).map(drop)
            };
            let (peak, name) = (HEAP.peak_usage() - before, std::any::type_name::<G>());
            assert!(
                peak <= FACTOR * limit,
                "{name} at {state:?}: {peak} bytes under a limit of {limit}"
            );
            if let Err(error) = answer {
                assert_eq!(error.kind(), ErrorKind::Limit, "{name}: {error}");
                refused += usize::from(error.to_string().contains("memory limit"));
            }
        }
    }
    assert!(
        refused > 0,
        "{} never met the limit",
        std::any::type_name::<G>()
    );
}

game! {
    struct Nim;
    state: n;
    moves: take for k in 1..=n => n - k;
    goal: grundy;
}

game! {
    /// Split a pile into equal piles.
    struct Division;
    state: n;
    moves: cut for d in 2..=n if n % d == 0 => split(..std::iter::repeat_n(n / d, d));
}

game! {
    /// Each open position of a search holds a long list of parts.
    struct Nested;
    state: n;
    moves: if n > 0 => split(n - 1, ..std::iter::repeat_n(0, 8000));
}

game! {
    struct Ruler;
    state: n;
    moves: turn for a in 1..=n => split(..a..n);
}

game! {
    /// A few positions fill the limit.
    struct Wide;
    state: v: Vec<u32>;
    moves: for i in 0..v.len() if v[i] > 0 => { let mut next = v.clone(); next[i] -= 1; next };
    gain: i % 3;
}

game! {
    /// The table holds far less than the open positions.
    struct WideWithKey;
    state: (n, v: Vec<u32>);
    key: usize = n;
    moves: try (n - 1, v), try (n - 2, v);
}

game! {
    struct WideWithCycles;
    state: v: Vec<u32>;
    moves: for i in 0..v.len() => { let mut next = v.clone(); next[i] ^= 1; next };
    terminal: forever => draw;
}

game! {
    struct WideParts;
    state: v: Vec<u32>;
    moves: for i in 0..v.len() => split(v[..i].to_vec(), v[i + 1..].to_vec());
}

game! {
    /// Each last take is a side of every heap.
    struct NoRepeat(takes: &[u64]);
    players: a, b;
    state: (n: u64, last: u64 in 0..2000);
    moves: for &k in takes if k != last => try (n - k, k);
    gain: k;
}

game! {
    struct Banned(banned: &[u64]);
    state: n: u64;
    moves: for k in 1..=n if !banned.contains(&k) => n - k;
    goal: grundy;
}

type Ask<'a, G> = &'a dyn Fn(&mut Solver<G>) -> Result<(), Error>;

fn holds_for<G: Rules>(game: impl Fn() -> G, question: &str, ask: Ask<'_, G>) {
    for limit in [100_000, 1_100_000] {
        let mut solver = game().solver().memory_limit(limit);
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        let answer = ask(&mut solver);
        let peak = HEAP.peak_usage() - before;
        let name = std::any::type_name::<G>();
        assert!(
            peak <= FACTOR * limit,
            "{question} of {name}: {peak} bytes under a limit of {limit}"
        );
        assert!(
            answer
                .err()
                .is_none_or(|error| error.kind() == ErrorKind::Limit),
            "{question} of {name}"
        );
    }
}

fn views_hold<G: Rules>(game: impl Fn() -> G, states: &[G::State]) {
    for state in states {
        let at = || state.clone();
        holds_for(&game, "value", &|solver| solver.value_at(at()).map(drop));
        holds_for(&game, "moves", &|solver| solver.moves(at()).map(drop));
        holds_for(&game, "line", &|solver| solver.line(at()).map(drop));
        holds_for(&game, "explain", &|solver| solver.explain(at()).map(drop));
        holds_for(&game, "table", &|solver| solver.table(at()).map(drop));
        holds_for(&game, "graph", &|solver| solver.graph(at()).map(drop));
        holds_for(&game, "iteration", &|solver| {
            solver
                .policy_iteration(at(), None)
                .map(|rounds| rounds.take(3).for_each(drop))
        });
    }
}

#[test]
fn the_peak_stays_near_the_limit() {
    holds(Searched::new, &[(3000, 3000), (1 << 40, 0)]);
    holds(Owning::new, &[vec![9; 8], vec![200; 500]]);
    holds(|| Masked::new(40), &[0]);
    holds(|| Cyclic::new(1 << 40), &[2]);
    holds(|| Filled::new(3000), &[(100, 100), (300, 300)]);
    holds(Lanes::new, &[(300, 300), (30_000, 3)]);
    holds(Windows::new, &[(100, 100), (190, 190)]);
    holds(Counts::new, &[(100, 100), (6, 1500), (6, 20_000)]);
    holds(Rays::new, &[(150, 150), (300, 300), (12, 3000)]);
    holds(Sieved::new, &[390_000]);
    holds(Split::new, &[1 << 40]);

    views_hold(Nim::new, &[60, 20_000]);
    views_hold(Division::new, &[720, 20_000]);
    views_hold(Ruler::new, &[1 << 30]);
    views_hold(Owning::new, &[vec![2; 6]]);
    views_hold(|| Cyclic::new(700), &[1]);
    views_hold(Lanes::new, &[(25, 25)]);
    // The caller's copy of the position, and the few that one move needs, have to fit too.
    let wide = || Vec::from_iter(1..3000);
    views_hold(Wide::new, &[wide()]);
    views_hold(WideWithKey::new, &[(5000, wide())]);
    views_hold(WideWithCycles::new, &[wide()]);
    views_hold(WideParts::new, &[wide()]);
    let no_repeat = || NoRepeat::new(&[1, 1999, 700]);
    holds_for(no_repeat, "pattern", &|solver| {
        solver.pattern(1000).map(drop)
    });
    holds_for(no_repeat, "value", &|solver| {
        solver
            .value_at((1 << 40, 0, gamedp::Player::First))
            .map(drop)
    });
    holds_for(|| Banned::new(&[1, 4, 700, 3000]), "value", &|solver| {
        solver.value_at(1 << 30).map(drop)
    });
    holds_for(Nested::new, "value", &|solver| {
        solver.value_at(60).map(drop)
    });
    holds_for(Nested::new, "sum", &|solver| {
        solver.sum_of(std::iter::repeat(0)).map(drop)
    });

    if cfg!(target_os = "linux") {
        let script = r#"ulimit -d 65536 && exec "$0" --ignored capped"#;
        let output = Command::new("sh")
            .args(["-c", script])
            .arg(std::env::current_exe().unwrap())
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stdout).contains("1 passed"),
            "{output:?}"
        );
    }
}

/// Where the system refuses memory before the limit does, that is an error too, and no abort.
#[test]
#[ignore = "the test above runs it, under a cap of 64 MiB"]
fn capped() {
    assert_eq!(
        Searched::new().value_at((1 << 40, 0)).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert_eq!(
        Lanes::new()
            .solver()
            .value_at((1 << 24, 1 << 24))
            .unwrap_err()
            .kind(),
        ErrorKind::Limit
    );
    let limited = Owning::new()
        .solver()
        .memory_limit(24 << 20)
        .solve_once(vec![200; 500]);
    assert!(limited.unwrap_err().to_string().contains("memory limit"));
}
