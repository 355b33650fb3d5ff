gamedp::game! {
    state: n;
    moves: n - 1 if n > 0;
}

fn main() {}
