gamedp::game! {
    state: n;
    moves: try again(n - 1);
    goal: grundy;
}

fn main() {}
