gamedp::game! {
    state: n;
    moves: for k = 1..3 => try n - k;
}

fn main() {}
