gamedp::game! {
    state: n;
    moves: for a in 1..n => split(a, n - a);
    gain: 1;
}

fn main() {}
