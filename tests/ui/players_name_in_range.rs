gamedp::game! {
    players: alice, bob;
    state: n in 0..=if alice { 3 } else { 4 };
    moves: try n - 1;
}

fn main() {}
