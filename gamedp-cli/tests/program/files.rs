//! Files as people save them, and where the result goes.

use crate::run::*;
use std::fs;
use tempfile::TempDir;

const NIM: &str = "// A heap.
gamedp::game! {
    state: n;
    moves: take for k in 1..=3 => try n - k;
}

fn main() {
    print!(\"{}\", Game::new().value_at(8).unwrap()); /* lost */
}
";

#[test]
fn the_rest_of_the_file_keeps_its_text() {
    let (code, _) = expand(NIM);

    assert!(code.starts_with("// A heap.\n"));
    contains(&code, &[&NIM[NIM.find("fn main").unwrap()..]]);
    assert_eq!(judge(&code, &[], ""), "lose");
}

#[test]
fn line_endings_and_a_byte_order_mark_change_nothing() {
    let saved = format!("\u{feff}{}", NIM.replace('\n', "\r\n"));
    assert_eq!(expand(&saved), expand(NIM));
}

#[test]
fn games_are_found_wherever_they_stand_and_however_they_are_named() {
    let source = r#"
        use gamedp::{game as rules, Outcome::*};
        type Heap = u8;
        rules! { struct A; state: n: Heap; moves: try n - 2; }
        mod outer {
            pub mod inner {
                use gamedp::*;
                game!(pub struct B; state: n; moves: try n - 1; goal: grundy;);
                pub fn odd() -> Nimber { Nimber(mex([0, 2])) }
            }
        }
        #[cfg(any())]
        gamedp::game! { struct A; state: n; moves: missing(n); }
        fn main() -> Result<(), Box<dyn std::error::Error>> {
            ::gamedp::game! { struct C; state: n; moves: try n - 1; gain: n; }
            let text = "gamedp::game! { not one }"; // Nor is game! {} here.
            assert_eq!(A::new().value_at(3)?, Win);
            assert_eq!(outer::inner::B::new().value_at(3)?, outer::inner::odd());
            print!("{} {text}", C::new().value_at(4)?);
            Ok(())
        }"#;
    assert_eq!(printed(source), "2 gamedp::game! { not one }");
}

#[test]
fn the_output_goes_to_a_file_but_never_to_the_input() {
    let folder = TempDir::new().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("a.rs"), NIM).unwrap();
    fs::hard_link(at("a.rs"), at("link.rs")).unwrap();
    let expand_to = |name| {
        let mut command = gamedp();
        command
            .current_dir(&folder)
            .args(["expand", "a.rs", "--output", name]);
        command.output().unwrap()
    };

    assert!(expand_to("b.rs").status.success());
    assert_eq!(fs::read_to_string(at("b.rs")).unwrap(), expand(NIM).0);
    for name in ["a.rs", "./a.rs", "link.rs"] {
        contains(
            &text(&expand_to(name).stderr),
            &["does not overwrite its input"],
        );
    }
    assert_eq!(fs::read_to_string(at("a.rs")).unwrap(), NIM);
}

#[test]
fn plan_shows_each_game_under_its_place() {
    let source = format!("{NIM}gamedp::game! {{ struct Text; state: s: String; moves: s; }}");
    let plans = text(&feed(gamedp().args(["plan", "-"]), &source).stdout);
    contains(
        &plans,
        &[
            "<stdin>:2: Game",
            "bottom-up",
            "<stdin>:10: Text",
            "memoized",
        ],
    );
}
