gamedp::game! {
    state: n;
    moves: take for k in 1..=3 => try n - k, pass => try n - 1;
    gain: k;
}

fn main() {}
