gamedp::game! {
    state: n;
    moves: take for k in 1.. => try (n - k, 0);
    termnal: n == 0;
    plan: memoised;
}

fn main() {}
