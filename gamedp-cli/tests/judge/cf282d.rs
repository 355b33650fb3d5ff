// Codeforces 282D; 2 s, 256 MB; up to 3 heaps below 300; from memory.
// Take any amount from one heap, or the same amount from all. The last mover wins.
gamedp::game! {
    struct Two;
    state: (a, b);
    moves:
        for x in 1..=a => (a - x, b),
        for x in 1..=b => (a, b - x),
        for x in 1..=a.min(b) => (a - x, b - x);
}

gamedp::game! {
    struct Three;
    state: (a, b, c);
    moves:
        for x in 1..=a => (a - x, b, c),
        for x in 1..=b => (a, b - x, c),
        for x in 1..=c => (a, b, c - x),
        for x in 1..=a.min(b).min(c) => (a - x, b - x, c - x);
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let a: Vec<usize> = (0..next()).map(|_| next()).collect();
    let outcome = match a[..] {
        [a] => Two::new().value_at((a, 0)),
        [a, b] => Two::new().value_at((a, b)),
        _ => Three::new().value_at((a[0], a[1], a[2])),
    };
    println!("{}", if outcome.unwrap() == gamedp::Outcome::Win { "BitLGM" } else { "BitAryo" });
}
