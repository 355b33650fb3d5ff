gamedp::game! {
    state: n;
    moves: for k in 1..=3 { n - k };
}

fn main() {}
