//! Conditions on inputs, bounds on lifetimes, and names that only a format string or a type reveals.

use gamedp::Outcome::{self, Draw, Lose, Win};
use gamedp::game;

#[test]
fn an_absent_input_is_no_parameter() {
    game! {
        struct Steps(step: usize, #[cfg(any())] bonus: i64, #[cfg_attr(not(any()), cfg(any()))] other: NoSuchType);
        state: n;
        moves: try n - step;
    }
    assert_eq!(Steps::new(1).value_at(3), Ok(Win));
}

#[test]
fn an_input_whose_conditions_hold_is_present() {
    game! {
        struct Steps(#[cfg(test)] #[cfg(not(any()))] step: usize, #[cfg_attr(any(), cfg(any()))] bonus: i64,);
        state: n;
        moves: try n - step;
        gain: bonus;
    }
    assert_eq!(Steps::new(2, 7).value_at(3), Ok(7));
}

#[test]
fn a_condition_chooses_among_inputs_and_constants_of_one_name() {
    #[allow(non_upper_case_globals)]
    const step: usize = 2;
    game! {
        struct Row(#[cfg(test)] piles: &[i8], #[cfg(not(test))] piles: u8, #[cfg(not(test))] step: usize);
        state: i in 0..=piles.len();
        moves: try i + step;
        gain: sum(piles[i..i + step]);
    }
    assert_eq!(Row::new(&[5, 4, 3, 1]).value_at(0), Ok(5));
}

#[test]
fn a_macro_may_pass_the_condition() {
    macro_rules! steps {
        ($name:ident, #[$condition:meta] $ty:ty) => {
            game! { struct $name(#[$condition] _spare: $ty); state: n; moves: try n - 1; }
        };
    }
    steps!(
        With,
        #[cfg(test)]
        u8
    );
    steps!(
        Without,
        #[cfg(not(test))]
        u8
    );
    assert_eq!(With::new(0).value_at(1), Without::new().value_at(1));
}

#[test]
fn a_lifetime_may_have_bounds() {
    fn shorten<'a, 'b: 'a>(text: &'b str, _: &'a str) -> &'a str {
        text
    }
    game! {
        struct Words<'a, 'b: 'a>(words: &'a [&'b str]);
        state: text: &'b str;
        moves: for word in words if let Some(rest) = text.strip_prefix(word) => rest;
    }
    game! {
        struct Tails<'a, 'b, 'c: 'a + 'b,>(first: &'a str, second: &'b str, third: &'c str) where 'b: 'a, 'c: 'static;
        state: text: &'a str;
        start: second;
        moves: if text == second => third, if text == third => shorten(first, text);
    }
    assert_eq!(Words::new(&["a"]).value_at("aa"), Ok(Lose));
    assert_eq!(Tails::new("a", "b", "c").value(), Ok(Lose));
}

#[test]
fn a_width_or_a_precision_is_a_use() {
    game! {
        state: n;
        let width = 3;
        let digits = 2;
        let places = 1;
        let raw = 2;
        let escaped = n;
        moves:
            if format!("{n:0width$}").starts_with("00")
            if format!("{:.digits$}{:.*}", 0.5, places, 0.5) == "0.500.5"
            if format!(r#""{n:>raw$}""#).len() == 4
            if format!("\u{7b}escaped}") != "5"
            => try n - 1;
    }
    assert_eq!(
        [1, 2, 5, 11].map(|n| Game::new().value_at(n)),
        [Ok(Win), Ok(Lose), Ok(Lose), Ok(Lose)]
    );
}

#[test]
fn a_terminal_value_is_inferred_to_be_an_outcome() {
    fn pick<T: From<Outcome>>(outcome: Outcome) -> T {
        outcome.into()
    }
    game! {
        #[allow(unreachable_code, clippy::diverging_sub_expression)]
        struct Ends(results: &[Outcome]);
        state: n;
        moves: try n - 1;
        terminal: n == 0 => results[n], n == 1 => pick(win), n == 2 => unreachable!();
    }
    assert_eq!(
        [0, 1].map(|n| Ends::new(&[Draw]).value_at(n)),
        [Ok(Draw), Ok(Win)]
    );
}
