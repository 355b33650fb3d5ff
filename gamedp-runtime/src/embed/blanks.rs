//! The blanks of the module. Judges limit the bytes of a file.

use super::items::is_in_word;

/// `lines`, each after a line break: with tabs, and a list or a chain of calls on one line.
pub(super) fn with_tabs(lines: &[String]) -> String {
    let mut text = String::new();
    for line in lines {
        let code = line.trim_start();
        if text.ends_with(']') || text.ends_with(',') && !code.starts_with(['}', ')']) {
            text.push(' ');
        } else if !text.ends_with('(') && !code.starts_with(['.', ')']) {
            text += "\n\t";
            text += &"\t".repeat((line.len() - code.len()) / 4);
        }
        if code.starts_with(')') && text.ends_with(',') {
            text.pop();
        }
        text += code;
    }
    text
}

/// `code` with a line for each item, and only the spaces that keep two tokens apart. It has no comments
/// and no escaped quotes.
pub(super) fn fewest(code: &str) -> String {
    let code = code.replace("\n\t\t", " ");
    let is_wordy = |letter: char| is_in_word(letter) || "'\"#".contains(letter);
    let is_operator = |letter: char| !is_wordy(letter) && !"()[]{},;".contains(letter);
    let (mut text, mut is_in_string) = (String::new(), false);
    let mut letters = code.chars().filter(|&letter| letter != '\t').peekable();
    while let Some(letter) = letters.next() {
        is_in_string ^= letter == '"';
        let neighbours =
            [text.chars().next_back(), letters.peek().copied()].map(|it| it.unwrap_or(';'));
        let [left, right] = neighbours;
        let would_join =
            left == right || "=>".contains(right) || [['<', '-'], ['/', '*']].contains(&neighbours);
        let is_needed = neighbours.into_iter().all(is_wordy)
            || neighbours.into_iter().all(is_operator) && would_join;
        let is_spare = match letter {
            ' ' => !is_in_string && !is_needed,
            '\n' => left == '{' || right == '}',
            _ => false,
        };
        if matches!(letter, '}' | ']') && !is_in_string && text.ends_with(',') {
            text.pop();
        }
        if !is_spare {
            text.push(letter);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tokens_stay() {
        let code = "\n\tfn f<'a>(x: &'a mut u8) -> bool { g(\"a, b\") < -1 && *x as i8 > 0 }";
        let fewest = "\nfn f<'a>(x:&'a mut u8)->bool{g(\"a, b\")< -1&&*x as i8>0}";
        assert_eq!(super::fewest(code), fewest);
    }
}
