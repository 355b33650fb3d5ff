gamedp::game! {
    moves: try n - 1;
}

fn main() {}
