//! What the setters share: their command line, a random generator and a token reader.
#![allow(dead_code)]

use std::fmt::{Debug, Display};
use std::str::{FromStr, SplitAsciiWhitespace};

/// Runs `setter full`, `setter small SEED` or `setter answer`.
///
/// `input` is told whether to make the full size. Both functions return the lines to print.
pub fn run(input: fn(&mut Random, bool) -> Vec<String>, answer: fn(&mut Tokens) -> Vec<String>) {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let lines: Vec<String> = match words[..] {
        ["full"] => input(&mut Random(1), true),
        ["small", seed] => input(&mut Random(seed.parse().expect("a numeric seed")), false),
        ["answer"] => {
            let text: String = std::io::read_to_string(std::io::stdin()).expect("an input");
            answer(&mut Tokens(text.split_ascii_whitespace()))
        }
        _ => {
            eprintln!("usage: setter full | setter small SEED | setter answer");
            std::process::exit(2);
        }
    };
    println!("{}", lines.join("\n"));
}

/// SplitMix64.
pub struct Random(u64);

impl Random {
    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z: u64 = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((z ^ (z >> 31)) % (high - low + 1) as u64) as usize
    }

    pub fn list(&mut self, count: usize, low: usize, high: usize) -> Vec<usize> {
        (0..count).map(|_| self.between(low, high)).collect()
    }

    pub fn chance(&mut self, percent: usize) -> bool {
        self.between(1, 100) <= percent
    }

    /// `count` different numbers from `low` to `high`, in a random order.
    pub fn distinct(&mut self, count: usize, low: usize, high: usize) -> Vec<usize> {
        let mut all: Vec<usize> = (low..=high).collect();
        for i in 0..count {
            all.swap(i, self.between(i, high - low));
        }
        all.truncate(count);
        all
    }
}

pub struct Tokens<'a>(SplitAsciiWhitespace<'a>);

impl Tokens<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.clone().next().is_none()
    }

    pub fn read<T: FromStr>(&mut self) -> T
    where
        T::Err: Debug,
    {
        self.0.next().expect("another token").parse().unwrap()
    }

    pub fn list<T: FromStr>(&mut self, count: usize) -> Vec<T>
    where
        T::Err: Debug,
    {
        (0..count).map(|_| self.read()).collect()
    }

    /// A length, and then that many numbers.
    pub fn counted(&mut self) -> Vec<usize> {
        let count: usize = self.read();
        self.list(count)
    }
}

/// The items, with spaces between them.
pub fn line<T: Display>(items: &[T]) -> String {
    let words: Vec<String> = items.iter().map(T::to_string).collect();
    words.join(" ")
}

/// The length and then the items, on one line.
pub fn counted(items: &[usize]) -> String {
    line(&[&[items.len()], items].concat())
}

pub fn either(condition: bool, yes: &str, no: &str) -> String {
    String::from(if condition { yes } else { no })
}

/// The least number that is not among the values.
pub fn mex(values: &[usize]) -> usize {
    let mut seen: Vec<bool> = vec![false; values.len() + 1];
    for &value in values.iter().filter(|&&value| value < values.len()) {
        seen[value] = true;
    }
    seen.iter().position(|&found| !found).unwrap()
}
