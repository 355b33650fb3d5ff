gamedp::game! {
    state: n;
    moves: try n - 1;
    goal: grundi;
}

fn main() {}
