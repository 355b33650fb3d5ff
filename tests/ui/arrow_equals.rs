gamedp::game! {
    state: n;
    moves: take = try n - 1;
}

fn main() {}
