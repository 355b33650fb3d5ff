gamedp::game! {
    state: n;
    moves: one => try n - 1 two => try n - 2;
}

fn main() {}
