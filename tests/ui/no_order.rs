gamedp::game! {
    state: n;
    moves: try n - 1, n + 1;
    plan: bottom_up;
}

fn main() {}
