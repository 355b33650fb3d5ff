//! Text from a user's rules and positions, made safe for each format.

use std::fmt::Write;

/// The most characters of a position in a row of text, so that the row is about one line wide.
pub(crate) const LINE_WIDTH: usize = 96;

/// The most characters of a mistake that a message quotes: enough to find it.
#[cfg(feature = "cli")]
pub(crate) const QUOTE_WIDTH: usize = 60;

/// `text` with control characters spelled out, so that it stays on its line and cannot drive a
/// terminal.
pub(crate) fn printable(text: String) -> String {
    if !text.contains(char::is_control) {
        return text;
    }
    text.chars()
        .map(|character| {
            if character.is_control() {
                character.escape_default().to_string()
            } else {
                character.to_string()
            }
        })
        .collect()
}

/// A JSON string that may also stand inside an HTML `script` element.
pub(crate) fn json(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\0'..' ' | '<' | '>' | '&' | '\u{2028}' | '\u{2029}' => {
                _ = write!(quoted, "\\u{:04x}", u32::from(character))
            }
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// A JSON array of values that are JSON already.
pub(crate) fn json_list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<String>>().join(","))
}

/// A JSON object, from its names and values that are JSON already.
pub(crate) fn json_object<'n>(fields: impl IntoIterator<Item = (&'n str, String)>) -> String {
    let fields: Vec<String> = fields
        .into_iter()
        .map(|(name, value)| format!("{}:{value}", json(name)))
        .collect();
    format!("{{{}}}", fields.join(","))
}

/// JSON that may be absent.
pub(crate) fn or_null(json: Option<String>) -> String {
    json.unwrap_or_else(|| "null".to_owned())
}

/// A CSV field. Text that a spreadsheet would run as a formula gets an apostrophe in front.
pub(crate) fn csv(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<i128>().is_err();
    let text = if is_formula {
        format!("'{text}")
    } else {
        text.to_owned()
    };
    if text.contains(['"', ',', ';']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// The inside of a quoted Graphviz label.
pub(crate) fn dot(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
}

/// At most `most` characters of `text`, and an ellipsis if it has more.
pub(crate) fn shorten(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(
        || text.to_owned(),
        |(end, _)| format!("{}...", &text[..end]),
    )
}

/// Lines of cells in columns. `right` says which columns align right. A row's last cell does not
/// widen its column if the row is shorter than the first.
pub(crate) fn columns(rows: &[Vec<String>], right: impl Fn(usize) -> bool) -> Vec<String> {
    let count = rows.first().map_or(0, Vec::len);
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        let measured = &row[..row.len().saturating_sub(usize::from(row.len() < count))];
        widths
            .iter_mut()
            .zip(measured)
            .for_each(|(width, cell)| *width = cell.chars().count().max(*width));
    }

    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width.saturating_sub(cell.chars().count()));
            line.extend(if right(column) {
                [&*padding, cell, "  "]
            } else {
                [cell, &*padding, "  "]
            });
        }
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
