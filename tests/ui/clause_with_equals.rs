gamedp::game! {
    state: n;
    moves = try n - 1;
}

fn main() {}
