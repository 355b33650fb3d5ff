//! The links between the pages of the manual work in the repository and in `gamedp::guide`.

const MODULES: &str = include_str!("../src/guide/mod.rs");
const LINKS: &str = include_str!("../src/guide/links.md");

fn read(page: &str) -> String {
    std::fs::read_to_string(format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"))).expect(page)
}

/// What stands between each `open` and the next `close`.
fn enclosed<'t>(text: &'t str, open: &'t str, close: char) -> impl Iterator<Item = &'t str> {
    text.split(open)
        .skip(1)
        .filter_map(move |rest| Some(rest.split_once(close)?.0))
}

fn has_heading(text: &str, anchor: &str) -> bool {
    text.lines()
        .filter(|line| line.starts_with('#'))
        .any(|line| {
            let title = line.trim_start_matches(['#', ' ']).to_lowercase();
            title.replace(['`', ','], "").replace(' ', "-") == anchor
        })
}

#[test]
fn every_link_between_pages_leads_somewhere_in_both_places() {
    let mut links = 0;
    for page in enclosed(MODULES, "../../docs/", '"') {
        let text = read(page);
        let inline = enclosed(&text, "](", ')').find(|target| target.contains(".md"));
        assert_eq!(
            inline, None,
            "{page}: write it as `[text][page.md#heading]`"
        );

        for label in enclosed(&text, "][", ']').filter(|label| label.contains(".md")) {
            let (file, anchor) = label.split_once('#').unwrap_or((label, ""));
            assert!(
                anchor.is_empty() || has_heading(&read(file), anchor),
                "{page}: {label}"
            );

            let in_page = format!("[{label}]: {label}");
            assert!(
                text.lines().any(|line| line == in_page),
                "{page} lacks `{in_page}`"
            );

            let module = file.trim_end_matches(".md").replace('-', "_");
            let in_guide = format!("[{label}]: crate::guide::{}", label.replace(file, &module));
            assert!(
                LINKS.lines().any(|line| line == in_guide),
                "links.md lacks `{in_guide}`"
            );
            links += 1;
        }
    }
    assert!(links > 0);
}
