// UVa 10891; 3 s, 128 MB (memory assumed); n <= 100, number of cases unstated (200 here); from memory.
// Take any run of numbers from either end of the row, and keep it. Print the first player's lead.
gamedp::game! {
    struct Row(a: &[i64]);
    state: (i, j);
    start: (0, a.len());
    moves: left for k in 1..=j - i => (i + k, j), right for k in 1..=j - i => (i, j - k);
    gain: left => a[i..i + k].iter().sum::<i64>(), right => a[j - k..j].iter().sum::<i64>();
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<i64>().unwrap();
    while let n @ 1.. = next() {
        let a: Vec<i64> = (0..n).map(|_| next()).collect();
        println!("{}", Row::new(&a).value().unwrap());
    }
}
