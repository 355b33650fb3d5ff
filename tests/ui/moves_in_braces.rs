gamedp::game! {
    state: n;
    moves: { one => n - 1, two => n - 2 };
}

fn main() {}
