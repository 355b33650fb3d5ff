// Codeforces 919F; 2 s, 512 MB; 1e5 games, two hands of 8 cards from 0 to 4; from memory.
// Add a nonzero card of the opponent to a nonzero card of yours, modulo 5. A hand of zeros wins, and play may never end.
use gamedp::Outcome;

fn replace(mut hand: [u8; 5], old: usize, new: usize) -> [u8; 5] {
    hand[old] -= 1;
    hand[new] += 1;
    hand
}

gamedp::game! {
    /// A hand counts the cards of each value.
    struct Cards;
    state: (mine: [u8; 5], theirs: [u8; 5]);
    moves: add for a in 1..5 if mine[a] > 0 for b in 1..5 if theirs[b] > 0 => (theirs, replace(mine, a, (a + b) % 5));
    terminal: theirs[0] == 8 => lose, mine[0] == 8 => win, forever => draw;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let mut solver = Cards::new().solver();
    let mut out = String::new();
    for _ in 0..next() {
        let first = next();
        let mut hands = [[0; 5]; 2];
        for i in 0..16 {
            hands[i / 8][next()] += 1;
        }
        let names = ["Alice\n", "Bob\n"];
        out += match solver.value_at((hands[first], hands[1 - first])).unwrap() {
            Outcome::Win => names[first],
            Outcome::Lose => names[1 - first],
            Outcome::Draw => "Deal\n",
        };
    }
    print!("{out}");
}
