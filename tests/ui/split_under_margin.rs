gamedp::game! {
    state: n;
    moves: for a in 1..n => split(a, n - a);
    goal: margin;
}

fn main() {}
