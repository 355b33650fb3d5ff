//! HDU 5724: Grundy values of all the masks, with the last column as the lowest bit.
mod setting;
use setting::{Random, Tokens, counted, either};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let (cases, first): (usize, usize) = if full { (100, 1) } else { (20, 13) };
    let mut lines: Vec<String> = vec![cases.to_string()];
    for _ in 0..cases {
        let n: usize = if full { 1000 } else { random.between(1, 3) };
        lines.push(n.to_string());
        for _ in 0..n {
            let pieces: usize = random.between(0, 21 - first);
            lines.push(counted(&random.distinct(pieces, first, 20)));
        }
    }
    lines
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let mut grundy: Vec<u8> = vec![0; 1 << 20];
    for mask in 0..1_usize << 20 {
        let (mut seen, mut free): (u32, usize) = (0, 0);
        for bit in (0..20).map(|i| 1_usize << i) {
            if mask & bit == 0 {
                free = bit;
            } else if free != 0 {
                seen |= 1 << grundy[mask ^ bit ^ free];
            }
        }
        grundy[mask] = seen.trailing_ones() as u8;
    }
    let mut lines: Vec<String> = Vec::new();
    for _ in 0..tokens.read::<usize>() {
        let mut total: u8 = 0;
        for _ in 0..tokens.read::<usize>() {
            let mask: usize = tokens
                .counted()
                .iter()
                .map(|column| 1 << (20 - column))
                .sum();
            total ^= grundy[mask];
        }
        lines.push(either(total != 0, "YES", "NO"));
    }
    lines
}

fn main() {
    setting::run(input, answer);
}
