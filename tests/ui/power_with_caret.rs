gamedp::game! {
    state: n;
    moves: take for k in 1..=2^3 => try n - k;
}

fn main() {}
