//! What an `Error` says.

use gamedp::{Error, ErrorKind, game};

const FIRST: u32 = line!();
game! {
    struct Faulty(xs: &[i64]);
    state: (case, n);
    moves:
        edge if case == 0 => (case, n - 50),
        index if case == 1 => end(xs[n + 1]),
        divide if case == 2
            && 7 / (n - 42) > 0 => end(0),
        total if case == 3 => end(sum(xs[1..n])),
        large if case == 4 => end(xs[0] * n);
    goal: margin;
}

#[test]
fn the_text_names_the_expression_its_line_and_the_position() {
    let expected = [
        (ErrorKind::Edge, "n - 50", 5),
        (ErrorKind::Index, "xs[n + 1]", 6),
        (ErrorKind::Arithmetic, "7 / (n - 42)", 8),
        (ErrorKind::Index, "sum(xs[1..n])", 9),
        (ErrorKind::Arithmetic, "xs[0] * n", 10),
    ];
    for (case, (kind, expression, line)) in expected.into_iter().enumerate() {
        let game = || Faulty::new(&[i64::MAX]);
        for result in [
            game().value_at((case, 42)),
            game().solver().memoized().value_at((case, 42)),
        ] {
            let error = result.unwrap_err();
            assert_eq!(error.kind(), kind);
            for part in [
                expression,
                "errors.rs",
                &format!("line {}", FIRST + line),
                &format!("({case}, 42)"),
            ] {
                assert!(error.to_string().contains(part), "no `{part}` in: {error}");
            }
        }
    }
}

#[test]
fn the_position_is_the_faulty_one_and_not_the_one_asked() {
    let error = Faulty::new(&[]).value_at((0, 1017)).unwrap_err();
    assert!(error.to_string().contains("(0, 17)"), "{error}");
}

#[test]
fn an_error_is_a_standard_error() {
    fn boxed(error: Error) -> Box<dyn std::error::Error + Send + Sync + 'static> {
        error.into()
    }
    let error = boxed(Faulty::new(&[]).value_at((1, 0)).unwrap_err());
    assert_eq!(
        error.downcast_ref::<Error>().map(Error::kind),
        Some(ErrorKind::Index)
    );
}

#[test]
fn a_fault_is_reported_every_time_and_spoils_nothing() {
    let mut solver = Faulty::new(&[2]).solver();
    for _ in 0..2 {
        assert_eq!(
            solver.value_at((0, 120)).unwrap_err().kind(),
            ErrorKind::Edge
        );
        assert_eq!(solver.moves((0, 70)).unwrap_err().kind(), ErrorKind::Edge);
        assert_eq!(solver.value_at((4, 21)).unwrap(), 42);
    }
}
