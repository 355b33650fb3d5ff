gamedp::game! {
    players: alice, bob;
    state: n;
    moves: try n - 1;
    goal: grundy;
}

fn main() {}
