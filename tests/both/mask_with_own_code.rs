//! Only the empty mask reaches its whole table, so only it may have the user's code run there.

use std::cell::Cell;

thread_local! {
    static ASKED: Cell<u32> = const { Cell::new(0) };
}

fn prize(used: u32, bit: u32) -> u32 {
    assert_eq!(
        used & ASKED.get(),
        ASKED.get(),
        "play does not reach {}",
        used
    );
    (used + bit) % 5
}

gamedp::game! {
    struct Pick(size: u32);
    state: used: u32;
    moves: for bit in 0..size if used >> bit & 1 == 0 => used | 1 << bit;
    gain: prize(used, bit);
}

#[test]
fn each_question_runs_it_only_where_play_goes() {
    let mut lead = [0; 1024];
    for used in (0..1023_u32).rev() {
        let free = (0..10).filter(|bit| used >> bit & 1 == 0);
        let worth = |bit: u32| prize(used, bit) as i64 - lead[(used | 1 << bit) as usize];
        lead[used as usize] = free.map(worth).max().unwrap();
    }
    for used in [0, 1, 6, 513] {
        ASKED.set(used);
        assert_eq!(Pick::new(10).value_at(used), Ok(lead[used as usize]));
    }
}
