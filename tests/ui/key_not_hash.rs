gamedp::game! {
    state: n;
    moves: try n - 1;
    key: f64 = n as f64;
}

fn main() {}
