// Codeforces 731E; 1 s, 256 MB; n <= 2e5, values within 1e4 of 0; from memory.
// Merge two or more of the leftmost numbers into their sum, and score it, until one is left. Print the margin.
gamedp::game! {
    struct Stickers(a: &[i64]);
    state: merged;
    start: 1;
    moves: merge for to in merged + 1..=a.len() => to;
    gain: sum(a[..to]);
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<i64>().unwrap();
    let a: Vec<i64> = (0..next()).map(|_| next()).collect();
    println!("{}", Stickers::new(&a).value().unwrap());
}
