gamedp::game! {
    state: (n: u32, m);
    moves: for k in 1..=3 if 0 > n - k => (0, m);
}

fn main() {}
