// HDU 4664; 1 s, 32 MB; 100 planes of up to 1e9 points, number of cases unstated (100 here); from memory.
// Join two points of a convex polygon without a crossing; a triangle closes its plane. So nobody uses a point twice, and a chord splits the rest.
use gamedp::Outcome;

gamedp::game! {
    struct Plane;
    state: n;
    moves: join if n >= 2 for a in 0..=n - 2 => split(a, n - 2 - a);
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let mut next = || it.next().unwrap().parse::<usize>().unwrap();
    let mut solver = Plane::new().solver();
    for _ in 0..next() {
        let planes: Vec<usize> = (0..next()).map(|_| next()).collect();
        let won = solver.sum_of(planes).unwrap().outcome() == Outcome::Win;
        println!("{}", if won { "Carol" } else { "Dave" });
    }
}
