//! Misère sums, by a search over the sums themselves.
//!
//! Each position is first reduced to its game tree, and equal trees share a number. So heaps that
//! play alike are one, and a heap with no move drops out of every sum.

use super::question::{Question, too_many};
use crate::base::error::Error;
use crate::base::limits::{push, refused};
use crate::base::value::Outcome;
use crate::base::weigh::{BLOCK, weigh_hashed, weigh_listed};
use crate::engine::Planned;
use crate::rules::options::each_option;
use std::collections::HashMap;
use std::hash::Hash;

const WORK: &str = "search of the misère sum";

/// Some trees side by side: their numbers in order, without the tree that has no move.
type Parts = Vec<usize>;

/// The game trees of some positions.
struct Trees<G: Planned> {
    /// What each move of each tree leaves, in order. Tree 0 has none.
    options: Vec<Vec<Parts>>,
    numbers: HashMap<Vec<Parts>, usize>,
    positions: HashMap<G::Position, usize>,
}

/// A sum in the search, and the move of it to look at next.
struct Open {
    parts: Parts,
    part: usize,
    option: usize,
}

fn normal(mut parts: Parts) -> Parts {
    parts.retain(|&tree| tree != 0);
    parts.sort_unstable();
    parts
}

fn bytes(parts: &Parts) -> usize {
    2 * size_of::<Parts>() + BLOCK + size_of_val(&parts[..])
}

fn insert<K: Eq + Hash, V>(map: &mut HashMap<K, V>, key: K, value: V) -> Result<(), Error> {
    map.try_reserve(1).map_err(refused)?;
    map.insert(key, value);
    Ok(())
}

impl<G: Planned> Question<'_, G> {
    pub(super) fn misere_sum(
        &mut self,
        states: impl IntoIterator<Item = G::Position>,
    ) -> Result<Outcome, Error> {
        let mut trees = Trees::<G> {
            options: vec![Vec::new()],
            numbers: HashMap::from([(Vec::new(), 0)]),
            positions: HashMap::new(),
        };
        let mut parts = Vec::new();
        for state in states {
            // This meets any cycle, and any rule that fails.
            crate::rules::admit(self.game, &state)?;
            self.grundy(&state)?;
            let hints = self.move_hints(&state)?;
            self.afford(WORK, hints.moves.max(hints.line))?;

            self.charge(WORK, 2 * size_of::<usize>())?;
            push(&mut parts, self.tree(&mut trees, state)?)?;
        }
        self.wins(&trees.options, normal(parts)).map(Outcome::from)
    }

    /// Counts one position, which takes `bytes`.
    fn count(&mut self, bytes: usize) -> Result<(), Error> {
        self.charge(WORK, bytes)?;
        let counted = self.meter.count_positions(1);
        let counted = counted.and_then(|()| self.meter.work(1, self.bytes()));
        counted.map_err(|error| too_many(WORK, &error))
    }

    /// The number of the tree of `root`.
    fn tree(&mut self, trees: &mut Trees<G>, root: G::Position) -> Result<usize, Error> {
        let mut open = vec![root.clone()];
        while let Some(state) = open.last().cloned() {
            if trees.positions.contains_key(&state) {
                open.pop();
                continue;
            }

            // A position is expanded twice at most: to find its options, and once they have trees.
            let depth = open.len();
            let lists = self.meter.lists;
            let mut options = Vec::new();
            each_option(self.game, &state, self.room(), &mut |left| {
                let known = left.iter().filter_map(|part| trees.positions.get(part));
                let parts = normal(known.copied().collect());
                self.charge(WORK, 2 * bytes(&parts))?;
                self.meter.work(1, self.bytes())?;
                push(&mut options, parts)?;

                for part in left
                    .iter()
                    .filter(|part| !trees.positions.contains_key(part))
                {
                    push(&mut open, part.clone())?;
                }
                Ok(true)
            })?;
            if open.len() > depth {
                self.meter.lists = lists;
                self.charge(WORK, open[depth..].iter().map(weigh_listed).sum())?;
                continue;
            }

            options.sort_unstable();
            options.dedup();
            let number = trees.numbers.get(&options).copied();
            let number = number.unwrap_or(trees.options.len());
            if number == trees.options.len() {
                insert(&mut trees.numbers, options.clone(), number)?;
                push(&mut trees.options, options)?;
            }
            self.count(weigh_hashed(&state) + 2 * size_of::<usize>())?;
            insert(&mut trees.positions, state, number)?;
        }
        Ok(trees.positions[&root])
    }

    /// Whether the mover wins `root`: it has no move, or one to a sum that is lost.
    fn wins(&mut self, options: &[Vec<Parts>], root: Parts) -> Result<bool, Error> {
        let start = |parts| Open {
            parts,
            part: 0,
            option: 0,
        };
        let mut known = HashMap::from([(Parts::new(), true)]);
        let mut open = Vec::from_iter((!root.is_empty()).then(|| start(root.clone())));

        while let Some(Open {
            parts,
            part,
            option,
        }) = open.last_mut()
        {
            self.meter.work(1, self.bytes())?;
            let wins = match parts.get(*part).map(|&tree| options[tree].get(*option)) {
                None => false,
                Some(None) => {
                    // Equal parts have the same moves.
                    *part = parts.partition_point(|&tree| tree <= parts[*part]);
                    *option = 0;
                    continue;
                }
                Some(Some(left)) => {
                    let next = normal([&parts[..*part], &parts[*part + 1..], left].concat());
                    match known.get(&next) {
                        Some(false) => true,
                        Some(true) => {
                            *option += 1;
                            continue;
                        }
                        None => {
                            self.count(2 * bytes(&next))?;
                            push(&mut open, start(next))?;
                            continue;
                        }
                    }
                }
            };
            insert(&mut known, std::mem::take(parts), wins)?;
            open.pop();
        }
        Ok(known[&root])
    }
}
