fn score(n: usize) -> i64 {
    n as i64
}

gamedp::game! {
    state: n;
    moves: try n - 1, end(score(n));
}

fn main() {}
