//! Text from a user's positions stays text.

use crate::games::Stones;
use gamedp::game;
use serde_json::{Value, json};
use std::fmt;

const NASTY: [&str; 6] = [
    "</script><b>",
    "=1+1",
    "say \"hi\", \\ &amp;",
    "two\nlines\u{1b}[31m",
    "-5",
    "@x",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Raw(usize);

impl fmt::Debug for Raw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NASTY[self.0])
    }
}

game! {
    state: at: Raw;
    moves: go if at.0 + 1 < NASTY.len() => Raw(at.0 + 1);
    gain: -1;
}

#[test]
fn in_json() {
    let text = Game::new().solver().table(Raw(0)).unwrap().to_json();
    assert!(!text.contains('<'));
    let table: Value = serde_json::from_str(&text).unwrap();
    let states: Vec<&Value> = table["positions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| &own["state"]["at"])
        .collect();
    assert_eq!(
        json!(states),
        json!([
            NASTY[0],
            NASTY[1],
            NASTY[2],
            r"two\nlines\u{1b}[31m",
            "@x",
            -5
        ])
    );
}

#[test]
fn in_csv() {
    let csv = Game::new().solver().table(Raw(0)).unwrap().to_csv();
    let rows = [
        "at,value,outcome,best_move",
        "</script><b>,-1,lose,go",
        "'=1+1,0,draw,go",
        r#""say ""hi"", \ &amp;",-1,lose,go"#,
        r"two\nlines\u{1b}[31m,0,draw,go",
        "'@x,0,draw,",
        "-5,-1,lose,go",
    ];
    assert_eq!(csv.lines().collect::<Vec<_>>(), rows);
}

#[test]
fn in_dot() {
    let graph = Game::new().solver().graph(Raw(2)).unwrap().to_string();
    assert!(
        graph.contains(r#"[label="say \"hi\", \\ &amp;amp;\n-1""#),
        "{graph}"
    );
    assert!(
        graph.contains(r#"[label="two\\nlines\\u{1b}[31m\n0""#),
        "{graph}"
    );
}

#[test]
fn json_has_the_documented_fields() {
    let table: Value = serde_json::from_str(
        &Stones::new(&[5, 3])
            .solver()
            .table((0, 1))
            .unwrap()
            .to_json(),
    )
    .unwrap();
    let position = |i, j, value, best: Option<&str>| json!({"state": {"i": i, "j": j}, "value": value, "outcome": "win", "best_move": best});
    let positions = [
        position(0, 0, 5, None),
        position(0, 1, 2, Some("left")),
        position(1, 1, 3, None),
    ];
    let expected = json!({"game": "Stones", "goal": "margin", "variables": ["i", "j"], "period": null, "notice": null, "positions": positions});
    assert_eq!(table, expected);
}

#[test]
fn csv_headers_are_unique() {
    gamedp::game! {
        struct Clashing;
        state: (value, state_value, outcome, best_move, mover);
        moves: try (value - 1, state_value, outcome, best_move, mover);
    }
    let csv = Clashing::new()
        .solver()
        .table((0, 1, 2, 3, 4))
        .unwrap()
        .to_csv();
    let header =
        "state_state_value,state_value,state_outcome,state_best_move,mover,value,outcome,best_move";
    assert_eq!(csv, format!("{header}\n0,1,2,3,4,lose,lose,\n"));
}
