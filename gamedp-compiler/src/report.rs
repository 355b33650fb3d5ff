//! Collecting compile errors.

use syn::Error;

/// The most errors reported for one game. More would scroll the first, which often causes the rest,
/// off the screen.
const MOST_ERRORS: usize = 20;

#[derive(Default)]
pub struct Errors(pub Vec<Error>);

impl Errors {
    pub fn push(&mut self, error: Error) {
        if self.0.len() < MOST_ERRORS {
            self.0.push(error);
        }
    }

    /// An error that underlines all of `node`.
    pub fn on(&mut self, node: impl quote::ToTokens, text: impl std::fmt::Display) {
        self.push(Error::new_spanned(node, text));
    }

    pub fn at(&mut self, span: proc_macro2::Span, text: impl std::fmt::Display) {
        self.push(Error::new(span, text));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// How much of a word is compared. The cost is quadratic, and no keyword is nearly so long.
const LONGEST_WORD: usize = 64;

/// The candidate that `word` is most likely a misspelling of.
pub fn nearest<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let word = word.to_lowercase();
    let scored = candidates
        .into_iter()
        .map(|candidate| (edits(&word, &candidate.to_lowercase()), candidate));
    // About one edit in three letters, and never the whole word.
    let near = |&(edits, candidate): &(usize, &str)| {
        3 * edits <= candidate.len().max(word.len()) + 1 && edits < word.len()
    };
    scored
        .filter(near)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// The fewest insertions, deletions, replacements and swaps of neighbours between two words.
fn edits(a: &str, b: &str) -> usize {
    let a: Vec<char> = a.chars().take(LONGEST_WORD).collect();
    let b: Vec<char> = b.chars().take(LONGEST_WORD).collect();
    let mut cost = vec![vec![0; b.len() + 1]; a.len() + 1];

    for i in 0..=a.len() {
        for j in 0..=b.len() {
            cost[i][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                let swap = if swapped {
                    cost[i - 2][j - 2] + 1
                } else {
                    usize::MAX
                };
                (cost[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]))
                    .min(cost[i - 1][j].min(cost[i][j - 1]) + 1)
                    .min(swap)
            };
        }
    }
    cost[a.len()][b.len()]
}
