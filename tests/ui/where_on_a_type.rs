gamedp::game! {
    struct Game<'a>(piles: &'a [i32]) where [i32]: Sync;
    state: n;
    moves: try n - 1;
}

fn main() {}
