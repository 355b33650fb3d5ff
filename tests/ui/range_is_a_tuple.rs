gamedp::game! {
    state: n;
    moves: for k in (1, 2) => try n - k;
}

fn main() {}
