// AtCoder ABC 201 D; 2 s, 1024 MB; 2000 x 2000; from memory.
// Push a piece right or down to the far corner. Entering a plus earns a point, and a minus costs one. Who has more?
use std::cmp::Ordering;

gamedp::game! {
    struct Walk(grid: &[&[u8]], h: usize, w: usize);
    state: (i, j);
    start: (0, 0);
    moves: down if i + 1 < h => (i + 1, j), right if j + 1 < w => (i, j + 1);
    gain:
        down => if grid[i + 1][j] == b'+' { 1 } else { -1 },
        right => if grid[i][j + 1] == b'+' { 1 } else { -1 };
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut it = input.split_ascii_whitespace();
    let h: usize = it.next().unwrap().parse().unwrap();
    let w: usize = it.next().unwrap().parse().unwrap();
    let grid: Vec<&[u8]> = it.map(str::as_bytes).collect();
    let winner = match Walk::new(&grid, h, w).value().unwrap().cmp(&0) {
        Ordering::Greater => "Takahashi",
        Ordering::Less => "Aoki",
        Ordering::Equal => "Draw",
    };
    println!("{winner}");
}
