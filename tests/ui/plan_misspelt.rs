gamedp::game! {
    state: n;
    moves: try n - 1;
    plan: bottom-up;
}

fn main() {}
