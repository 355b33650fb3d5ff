gamedp::game! {
    state: n;
    moves: for k in n => n - k;
}

fn main() {}
