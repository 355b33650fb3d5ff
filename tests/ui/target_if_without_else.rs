gamedp::game! {
    state: n;
    moves: take => if n > 0 { n - 1 };
}

fn main() {}
