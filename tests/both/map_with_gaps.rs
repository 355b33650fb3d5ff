//! A map has entries only for the positions that play reaches, and is indexed as a slice is.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

gamedp::game! {
    struct Even(prizes: &HashMap<usize, i64>);
    state: n;
    moves: if n >= 2 => n - 2, if n >= 4 => n - 4;
    gain: prizes[&n];
}

#[test]
fn no_table_looks_into_a_gap() {
    // A panic that is caught would still be printed, or end a program that aborts on one.
    static HAS_MISSED: AtomicBool = AtomicBool::new(false);
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        HAS_MISSED.fetch_or(panic.to_string().contains("no entry"), Relaxed);
        usual(panic);
    }));

    let prizes: HashMap<usize, i64> = (0..=3000).map(|half| (2 * half, half as i64 % 7)).collect();
    let mut lead = vec![0, 1];
    for half in 2..=3000 {
        lead.push(half as i64 % 7 - lead[half - 1].min(lead[half - 2]));
    }
    assert_eq!(Even::new(&prizes).value_at(6000), Ok(lead[3000]));
    assert!(!HAS_MISSED.load(Relaxed));
}
