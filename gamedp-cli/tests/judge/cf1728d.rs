// Codeforces 1728D; 2 s, 512 MB; t <= 1000, strings of even length, 2000 letters in all; from memory.
// Move a letter from either end of the string to the front of your own word. The smaller word wins.
use gamedp::Outcome;

/// Alice's standing after she has put `hers` in front and Bob `his`.
fn compare(hers: u8, his: u8, before: i8) -> i8 {
    if hers == his {
        before
    } else if hers < his {
        1
    } else {
        -1
    }
}

gamedp::game! {
    struct Letters(s: &[u8]);
    players: alice, bob;
    state: (i, j, held: u8, lead: i8);
    start: (0, s.len(), 0, 0);
    moves:
        front if alice => (i + 1, j, s[i], lead),
        back if alice => (i, j - 1, s[j - 1], lead),
        reply_front if bob => (i + 1, j, 0, compare(held, s[i], lead)),
        reply_back if bob => (i, j - 1, 0, compare(held, s[j - 1], lead));
    terminal: i == j => Outcome::from(lead.cmp(&0));
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let cases: usize = it.next().unwrap().parse().unwrap();
    for s in it.take(cases) {
        let winner = match Letters::new(s.as_bytes()).value().unwrap() {
            Outcome::Win => "Alice",
            Outcome::Lose => "Bob",
            Outcome::Draw => "Draw",
        };
        println!("{winner}");
    }
}
