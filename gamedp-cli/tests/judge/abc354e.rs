// AtCoder ABC 354 E; 2 s, 1024 MB; n <= 18; from memory.
// Remove two cards whose fronts or whose backs are equal. Who cannot move loses.
use gamedp::Outcome;

gamedp::game! {
    struct Pairs(cards: &[(u32, u32)]);
    let n = cards.len();
    state: gone: u32;
    start: 0;
    moves: remove
        for i in 0..n if gone >> i & 1 == 0
        for j in i + 1..n if gone >> j & 1 == 0
        if cards[i].0 == cards[j].0 || cards[i].1 == cards[j].1
        => gone | 1 << i | 1 << j;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<u32>().unwrap();
    let cards: Vec<(u32, u32)> = (0..next()).map(|_| (next(), next())).collect();
    let won = Pairs::new(&cards).value().unwrap() == Outcome::Win;
    println!("{}", if won { "Takahashi" } else { "Aoki" });
}
