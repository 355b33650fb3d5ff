//! Codeforces 282D: each lost position marks those that can move to it.
mod setting;
use setting::{Random, Tokens, either, line};

fn input(random: &mut Random, full: bool) -> Vec<String> {
    let n: usize = if full { 3 } else { random.between(1, 3) };
    let heaps: Vec<usize> = if full {
        vec![299, 298, 297]
    } else {
        random.list(n, 0, 5)
    };
    vec![n.to_string(), line(&heaps)]
}

fn answer(tokens: &mut Tokens) -> Vec<String> {
    let heaps: Vec<usize> = tokens.counted();
    // A position is a number with one digit for each heap.
    let mut strides: Vec<usize> = Vec::new();
    let mut size: usize = 1;
    for heap in &heaps {
        strides.push(size);
        size *= heap + 1;
    }
    let mut won: Vec<bool> = vec![false; size];
    for at in 0..size {
        if won[at] {
            continue;
        }
        let mut rays: Vec<(usize, usize)> = strides
            .iter()
            .zip(&heaps)
            .map(|(&stride, &heap)| (stride, heap - at / stride % (heap + 1)))
            .collect();
        rays.push((
            strides.iter().sum(),
            rays.iter().map(|ray| ray.1).min().unwrap(),
        ));
        for (stride, room) in rays {
            (1..=room).for_each(|k| won[at + k * stride] = true);
        }
    }
    vec![either(won[size - 1], "BitLGM", "BitAryo")]
}

fn main() {
    setting::run(input, answer);
}
