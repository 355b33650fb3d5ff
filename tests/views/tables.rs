//! `.table` and `.graph`.

use crate::games::*;
use gamedp::{ErrorKind, game};

#[test]
fn one_variable_is_a_sequence() {
    let text = "\
n |    0      1      2      3      4      5      6
V |[lose]   win  [lose]   win    win    win    win

n |    7      8
V |[lose]   win

lost, in brackets: 0, 2, 7
period 7 from heap 0; a bar starts each repeat";
    assert_eq!(Takes::new().solver().table(8).unwrap().to_string(), text);
}

#[test]
fn two_variables_are_a_grid() {
    let text = "\
i \\ j  0   1     2
    0  1   4   [-2]
    1  .   5     3
    2  .   .     2

lost positions are in brackets; a dot is a position that is not reached";
    assert_eq!(
        Stones::new(&[1, 5, 2])
            .solver()
            .table((0, 2))
            .unwrap()
            .to_string(),
        text
    );
}

#[test]
fn other_states_are_a_list() {
    game! {
        state: word: String;
        moves: pop if !word.is_empty() => word[1..].to_owned();
    }
    let text = "word      V   best move\n\"ab\"  [lose]  pop\n\"b\"     win   pop\n\"\"    [lose]  -\n\nlost positions are in brackets";
    assert_eq!(
        Game::new()
            .solver()
            .table("ab".to_owned())
            .unwrap()
            .to_string(),
        text
    );
}

#[test]
fn a_large_view_is_cut_with_a_notice() {
    let mut solver = Takes::new().solver();
    let table = solver.table(usize::MAX / 2).unwrap();
    for text in [table.to_string(), table.to_csv(), table.to_json()] {
        assert!(text.contains("cut: only 10000 positions are shown"));
    }
    assert_eq!(table.to_csv().lines().count(), 10_002);
    let graph = solver.graph(usize::MAX / 2).unwrap().to_string();
    assert!(graph.contains("cut: only 500 positions are shown") && graph.contains("(moves cut)"));
    assert!(!solver.graph(499).unwrap().to_string().contains("cut"));
    assert!(
        Kayles::new()
            .solver()
            .graph(usize::MAX / 4)
            .unwrap()
            .to_string()
            .contains("cut: only")
    );
    assert_eq!(
        solver.value_iteration(200_000, None).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn a_view_keeps_to_the_memory_limit() {
    let error = Takes::new()
        .solver()
        .memory_limit(100_000)
        .table(5000)
        .unwrap_err();
    assert!(
        error.to_string().starts_with("the view is too long"),
        "{error}"
    );
}

#[test]
fn views_end_on_cycles() {
    game! {
        state: n;
        moves: (n + 1) % 3;
    }
    assert_eq!(
        Ring::new()
            .solver()
            .table(3)
            .unwrap()
            .to_csv()
            .lines()
            .count(),
        7
    );
    assert_eq!(
        Ring::new()
            .solver()
            .graph(3)
            .unwrap()
            .to_string()
            .matches(" -> ")
            .count(),
        8
    );
    assert_eq!(
        Game::new().solver().graph(0).unwrap_err().kind(),
        ErrorKind::Cycle
    );
}

#[test]
fn a_graph_marks_best_moves_and_results() {
    let graph = Takes::new().solver().graph(4).unwrap().to_string();
    for line in [
        r##"p0 [label="4\nwin", shape=box"##,
        r##"p3 [label="0\nlose", shape=octagon"##,
        r#"p0 -> p1 [label="take k=1", color=gray50];"#,
        r#"p0 -> p3 [label="take k=4", style=bold"#,
    ] {
        assert!(graph.contains(line), "no `{line}` in:\n{graph}");
    }
}

#[test]
fn a_sequence_marks_the_heaps_that_fail() {
    game! {
        state: n;
        moves: n - 2;
        terminal: n == 0;
    }
    let table = Game::new().solver().table(4).unwrap();
    assert_eq!(
        table.to_csv(),
        "n,value,outcome,best_move\n0,lose,lose,\n1,,error,\n2,win,win,n - 2\n3,,error,\n4,lose,lose,n - 2\n"
    );
    assert_eq!(table.to_json().matches(r#""error":"#).count(), 2);
    let text = table.to_string();
    let marked = "V  [lose]     !    win      !  [lose]\n\nlost, in brackets: 0, 4\n! marks where a rule fails";
    assert!(
        text.contains(marked) && text.contains("at position n = 1"),
        "{text}"
    );
}

#[test]
fn a_sequence_has_the_heaps_that_play_skips() {
    fn is_prime(k: usize) -> bool {
        k >= 2 && (2..k).all(|by| !k.is_multiple_of(by))
    }
    game! {
        struct Primes;
        state: n;
        moves: for k in 2..=n if is_prime(k) => n - k;
        goal: grundy;
    }
    game! {
        struct Scoring;
        state: n;
        moves: for k in [4, 5] => try n - k;
        gain: k;
    }

    let text = Primes::new().solver().table(10).unwrap().to_string();
    assert!(text.contains("lost, in brackets: 0, 1, 9, 10"), "{text}");
    let csv = Scoring::new().solver().table(40).unwrap().to_csv();
    assert_eq!(csv.lines().count(), 1 + 41);
}
