// UVa 10561; 3 s, 128 MB (memory assumed); 99 rows of 3 to 200 cells; from memory.
// Treblecross: mark a free cell, and win with three marks in a row. List every winning move.
gamedp::game! {
    /// A run of cells that are all more than two away from any mark.
    struct Run;
    state: n;
    moves: mark for i in 0..n => split(i.saturating_sub(2), n.saturating_sub(i + 3));
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let cases: usize = it.next().unwrap().parse().unwrap();
    let mut solver = Run::new().solver();
    for row in it.take(cases).map(str::as_bytes) {
        let n = row.len();
        let marks =
            |from: usize, to: usize| row[from..to.min(n)].iter().filter(|&&c| c == b'X').count();
        let mut wins: Vec<usize> = (0..n)
            .filter(|&i| {
                row[i] == b'.'
                    && (i.saturating_sub(2)..=i).any(|s| s + 3 <= n && marks(s, s + 3) == 2)
            })
            .collect();
        if wins.is_empty() {
            let mut runs: Vec<(usize, usize)> = Vec::new();
            for i in (0..n).filter(|&i| marks(i.saturating_sub(2), i + 3) == 0) {
                match runs.last_mut() {
                    Some((from, len)) if *from + *len == i => *len += 1,
                    _ => runs.push((i, 1)),
                }
            }
            let total = solver.sum_of(runs.iter().map(|run| run.1)).unwrap().value();
            for (from, len) in runs {
                let want = total ^ solver.value_at(len).unwrap();
                for m in solver.moves(len).unwrap() {
                    if m.value() == want {
                        wins.push(from + m.arg("i").unwrap() as usize);
                    }
                }
            }
        }
        let cells: Vec<String> = wins.iter().map(|i| (i + 1).to_string()).collect();
        println!("{}", if wins.is_empty() { "LOSING" } else { "WINNING" });
        println!("{}", cells.join(" "));
    }
}
