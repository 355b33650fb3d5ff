// LightOJ 1020; 1 s, 64 MB; 10000 games, n < 2^31; from memory.
// Take one or two marbles. The last marble loses if Alice began, and wins if Bob did.
use gamedp::{Outcome, Player};

gamedp::game! {
    struct Marbles;
    players: alice, bob;
    state: (n: u32, alice_began: bool);
    moves: take for k in 1..=2 if k <= n => (n - k, alice_began);
    terminal: n == 0 => if alice_began { win } else { lose };
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let cases: usize = it.next().unwrap().parse().unwrap();
    let mut solver = Marbles::new().solver();
    for case in 1..=cases {
        let n: u32 = it.next().unwrap().parse().unwrap();
        let alice_began = it.next().unwrap() == "Alice";
        let turn = if alice_began {
            Player::First
        } else {
            Player::Second
        };
        let won = solver.value_at((n, alice_began, turn)).unwrap() == Outcome::Win;
        println!(
            "Case {case}: {}",
            if won == alice_began { "Alice" } else { "Bob" }
        );
    }
}
