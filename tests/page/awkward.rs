//! A game for the tests of the command line and the page: inputs of many types, and positions whose text is markup.

use std::fmt;

gamedp::game! {
    /// </script><script>window.injected = true</script> /* data */
    struct Awkward(words: Vec<String>, at: Option<u8>, two_steps: bool, title: &str, r#type: (i64, [i8; 2]));
    state: word: Word;
    start: Word(0, title.to_owned());
    moves:
        next if word.0 < words.len() && word.1 != "</script>\"" => Word(word.0 + 1, words[word.0].clone()),
        twice if two_steps && word.0 + 1 < words.len() => again(Word(word.0 + 2, words[word.0 + 1].clone())),
        quit if word.0 > 0 => end(at.unwrap_or(0));
    gain: next => r#type.0, _ => r#type.1[1];
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Word(usize, String);

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

gamedp::cli!(
    Awkward,
    words = r#"'</script><img src=x onerror="window.injected = true">' '<!--<script>' =1+1 '"\'"#,
    at = "none",
    title = "/* script */ <b>bold</b>",
    r#type = "9007199254740993, [0, 1]",
);
