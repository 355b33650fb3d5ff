//! Named counts, in a text form that passes from a batch to the command that ran it.

use std::collections::BTreeMap;
use std::fmt;

/// Named counts. It displays as one count and name to a line.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<String, usize>);

impl Tally {
    /// Raises a count.
    pub fn add(&mut self, name: &str, count: usize) {
        *self.0.entry(name.to_owned()).or_default() += count;
    }

    /// A count, which starts at 0.
    pub fn get(&self, name: &str) -> usize {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// Adds the counts of a displayed tally.
    pub fn absorb(&mut self, text: &str) {
        for (count, name) in text
            .lines()
            .filter_map(|line| line.trim_start().split_once(' '))
        {
            count
                .parse()
                .into_iter()
                .for_each(|count| self.add(name, count));
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(name, count)| writeln!(f, "{count:>10} {name}"))
    }
}
