//! The lines of the module. Judges limit the bytes of a file, and rustfmt spends a line on each field and brace.

/// The widest line that is made of several.
const WIDTH: usize = 120;

/// The `lines` of rustfmt with tabs, a statement or an arm to a line, and a short block on one line.
pub(super) fn compact(lines: &[String]) -> String {
    // Each line with its depth, and the indices of those that open a block.
    let (mut laid_out, mut openers): (Vec<(usize, String)>, Vec<usize>) = Default::default();
    for mut line in statements(lines) {
        if line.starts_with('}')
            && let Some(opener) = openers.pop()
        {
            let block: Vec<&str> = laid_out[opener..].iter().map(|it| &it.1[..]).collect();
            let whole = format!("{} {line}", block.join(" ").trim_end_matches(','));
            // Items and the statements of a function keep their own lines.
            let is_nested = block.len() > 2 && block.iter().any(|it| it.contains("fn "));
            if whole.len() <= WIDTH && block.len() <= 3 && !is_nested {
                laid_out.truncate(opener);
                line = whole.replace("{ }", "{}");
            }
        }
        let opens = line.ends_with('{');
        laid_out.push((openers.len(), line));
        openers.extend(opens.then_some(laid_out.len() - 1));
    }
    let indented = |(depth, line): (usize, String)| "\t".repeat(depth) + &line + "\n";
    laid_out.into_iter().map(indented).collect()
}

/// `lines` without indentation, where each that only continues another has joined it.
fn statements(lines: &[String]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    // Whether each open bracket is a brace.
    let mut is_brace: Vec<bool> = Vec::new();
    for code in lines.iter().map(|line| line.trim_start()) {
        let is_in_block = is_brace.last().is_none_or(|&it| it);
        match joined.last_mut() {
            // A string that goes on.
            Some(last) if last.ends_with('\\') => {
                last.pop();
                *last += code;
            }
            Some(last)
                if last.ends_with(['(', '['])
                    || code.starts_with(['.', ')', ']']) && !code.starts_with("..") =>
            {
                last.truncate(last.trim_end_matches(',').len());
                *last += code;
            }
            Some(last) if is_continued(last, code, is_in_block) => {
                last.truncate(last.len() - usize::from(code == "{" && last.ends_with(',')));
                *last += &format!(" {code}");
            }
            _ => joined.push(code.to_owned()),
        }
        for letter in code.chars() {
            match letter {
                '(' | '[' | '{' => is_brace.push(letter == '{'),
                ')' | ']' | '}' => drop(is_brace.pop()),
                _ => {}
            }
        }
    }
    joined
}

fn is_continued(line: &str, next: &str, is_in_block: bool) -> bool {
    if next.starts_with('}') || line.starts_with("//") || next.starts_with("//") {
        return false;
    }
    let is_short_list = line.len() + next.len() < WIDTH && !next.contains(" =>");
    match line.chars().next_back() {
        Some(',') => !is_in_block || is_short_list || next == "{",
        last => !matches!(last, Some('{' | '}' | ';')),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_block_takes_a_line_and_a_long_one_keeps_its_statements() {
        let code = "fn f(\n    a: u8,\n) -> P {\n    let b = a\n        .max(1);\n    g(b);\n    P {\n        a,\n        b,\n    }\n}";
        let lines: Vec<String> = code.lines().map(str::to_owned).collect();
        let compact = "fn f(a: u8) -> P {\n\tlet b = a.max(1);\n\tg(b);\n\tP { a, b }\n}\n";
        assert_eq!(super::compact(&lines), compact);
    }
}
