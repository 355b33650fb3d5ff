gamedp::game! {
    state: n;
    start: "ten";
    moves: try n - 1;
}

fn main() {}
