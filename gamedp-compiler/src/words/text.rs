//! The lines of a plan, each under its label.

/// The labels of a plan's lines, in the order that they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Table,
    Order,
    Cost,
    Why,
    Uses,
    Blocked,
}

pub(super) struct Text {
    title: &'static str,
    lines: Vec<(Label, String)>,
}

impl Text {
    pub(super) fn new(title: &'static str) -> Self {
        Self {
            title,
            lines: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, label: Label, line: impl Into<String>) {
        self.lines.push((label, line.into()));
    }

    pub(super) fn finish(mut self) -> String {
        self.lines.sort_by_key(|&(label, _)| label);
        // A rewrite reports a loop of the rules, and again its copy in the fill.
        let mut seen = std::collections::BTreeSet::new();
        self.lines.retain(|line| seen.insert(line.clone()));

        let mut text = self.title.to_owned();
        for (label, line) in self.lines {
            let label = match label {
                Label::Table => "table:",
                Label::Order => "order:",
                Label::Cost => "cost:",
                Label::Why => "why:",
                Label::Uses => "uses:",
                Label::Blocked => "blocked:",
            };
            text += &format!("\n  {label:<9}{line}");
        }
        text
    }
}
