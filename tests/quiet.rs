//! A panic behind a winning move reaches no hook, and every other does. The hook is global, so this is one test. The
//! tests of `gamedp expand` run it too.

use gamedp::{Outcome, game};
use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

static TRAPS: AtomicUsize = AtomicUsize::new(0);
static HEARD: AtomicUsize = AtomicUsize::new(0);

fn trap() -> u128 {
    TRAPS.fetch_add(1, SeqCst);
    panic!("a trap");
}

game! {
    /// From the top, the first move starts a long line, which wins if its length is even.
    struct Trapped(length: u128);
    state: n: u128;
    let top = n == 1 << 70;
    moves: if top => length, if top => trap(), if !top => try n - 1;
}

/// The answer, how often the trap was sprung, and how many panics the hook heard.
fn ask(length: u128) -> (Option<Outcome>, usize, usize) {
    let answer = panic::catch_unwind(|| Trapped::new(length).value_at(1 << 70).unwrap());
    (answer.ok(), TRAPS.swap(0, SeqCst), HEARD.swap(0, SeqCst))
}

#[test]
fn only_the_panics_of_the_reference_are_heard() {
    let first = panic::take_hook();
    let mut seen = Vec::new();
    // The program may replace its hook at any time, or wrap the one that it finds.
    for wraps in [false, false, true] {
        let earlier = wraps.then(panic::take_hook);
        panic::set_hook(Box::new(move |_| {
            let _kept = &earlier;
            HEARD.fetch_add(1, SeqCst);
        }));
        let _ = panic::catch_unwind(trap);
        seen.push([ask(5000), ask(5000), ask(5001)]);
    }
    panic::set_hook(first);

    let won = Some(Outcome::Win);
    assert_eq!(seen, [[(won, 2, 1), (won, 1, 0), (None, 2, 1)]; 3]);
}
