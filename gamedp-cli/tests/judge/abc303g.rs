// AtCoder ABC 303 G; 2.5 s, 1024 MB; n <= 3000, values and fees <= 1e9, b, d <= n; from memory.
// Take one bag from an end of the row for free, or b bags from the ends for a fee of a, or d for c (all, if fewer are left). Print the margin.
gamedp::game! {
    struct Bags(x: &[i64], a: i64, b: usize, c: i64, d: usize);
    state: (i, j);
    start: (0, x.len());
    moves:
        left => (i + 1, j),
        right => (i, j - 1),
        first let k = b.min(j - i) for l in 0..=k => (i + l, j - (k - l)),
        second let k = d.min(j - i) for l in 0..=k => (i + l, j - (k - l));
    gain:
        left => x[i],
        right => x[j - 1],
        first => sum(x[i..i + l]) + sum(x[j - (k - l)..j]) - a,
        second => sum(x[i..i + l]) + sum(x[j - (k - l)..j]) - c;
    terminal: i == j;
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<i64>().unwrap();
    let (n, a, b, c, d) = (next(), next(), next(), next(), next());
    let x: Vec<i64> = (0..n).map(|_| next()).collect();
    let game = Bags::new(&x, a, b as usize, c, d as usize);
    println!("{}", game.value().unwrap());
}
