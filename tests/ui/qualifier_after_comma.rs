gamedp::game! {
    state: n;
    moves: take for k in 1..=3, if k <= n => n - k;
}

fn main() {}
