gamedp::game! {
    state: n;
    moves: for k in 0..=3 if 0 < k <= n => n - k;
}

fn main() {}
