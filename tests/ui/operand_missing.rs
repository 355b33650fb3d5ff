gamedp::game! {
    state: n;
    moves: try n -;
}

fn main() {}
