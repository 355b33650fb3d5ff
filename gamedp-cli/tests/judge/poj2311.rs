// POJ 2311; 1 s, 64 MB; 2 <= w, h <= 200, number of cases unstated (all pairs here, ascending); from memory.
// Cut a sheet along a grid line; who cuts off a single cell wins. So nobody makes a strip of width 1.
gamedp::game! {
    struct Paper;
    state: (w, h);
    moves:
        across for a in 2..w - 1 => split((a, h), (w - a, h)),
        along for a in 2..h - 1 => split((w, a), (w, h - a));
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|x| x.parse().unwrap()).collect();
    let mut solver = Paper::new().solver();
    let mut out = String::new();
    for q in numbers.chunks(2) {
        out += if solver.value_at((q[0], q[1])).unwrap().0 != 0 { "WIN\n" } else { "LOSE\n" };
    }
    print!("{out}");
}
