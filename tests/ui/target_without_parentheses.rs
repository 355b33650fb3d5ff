gamedp::game! {
    state: (i, j);
    moves: left => i + 1, j;
}

fn main() {}
