gamedp::game! {
    state: n;
    moves: try n - 1, end(win);
    goal: grundy;
}

fn main() {}
