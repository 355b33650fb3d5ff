//! Rules as an editor sends them while someone types. `GAMEDP_FUZZ` sets the number of mutants, and
//! `GAMEDP_SEED` the first seed.

use super::{compile, games, leaves, real_games};
use fastrand::Rng;
use proc_macro2::{Group, TokenStream, TokenTree};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Pieces of the language, and of Rust that is rare in it.
const PIECES: &str = r#"
    [try] [again] [end] [split] [sum] [stuck] [forever] [win] [_] [for] [in] [if] [else] [while]
    [let] [match] [as] [mut] [=>] [=] [..] [..=] [;] [,] [:] [::] [-] [*] [/] [%] [<<] [>>] [<] [>]
    [==] [!] [&] [|] [&&] [||] [?] [.] [#] ['a] [0] [1] [-1] [64] [127] [255] [1.5] ["{n}"] ['c']
    [true] [9223372036854775807] [18446744073709551615u64] [170141183460469231731687303715884105727]
    [340282366920938463463374607431768211456] [1u8] [u8] [i64] [u128] [bool] [()] [[]] [{}] [(0,)]
    [.min(0)] [.max(1)] [.pow(200)] [.rev()] [.len()] [.abs_diff(3)] [.saturating_sub(2)] [.isqrt()]
    [self] [Self] [r#fn] [return] [break] [continue] [move ||] [S { x: 1 }] [todo!()]
    [{ let x = 1; x }] [let Some(x) =] [goal: totals;] [goal: grundy;] [plan: bottom_up;] [gain: 1;]
    [key: u8 = 0;] [terminal: stuck;] [in 0..=9] [: bool]
"#;

/// Whether the rules were accepted. Anything but Rust or a compile error fails the test.
fn survives(rules: &TokenStream, failures: &mut Vec<String>) -> bool {
    let file = catch_unwind(AssertUnwindSafe(|| {
        #[cfg(feature = "plain")]
        print_plain(rules);
        compile(rules)
    }));
    failures.extend(file.is_err().then(|| rules.to_string()));
    file.is_ok_and(|file| matches!(file.items[0], syn::Item::Struct(_)))
}

/// If the rules have plain code, it must be Rust.
#[cfg(feature = "plain")]
fn print_plain(rules: &TokenStream) {
    let around = crate::Surroundings {
        used: ["value", "solver", "line"].map(str::to_owned).into(),
        ..Default::default()
    };
    if let Ok(plain) = crate::plain(rules.clone(), &TokenStream::new(), &around) {
        syn::parse_file(&plain.code).unwrap_or_else(|error| panic!("{error}:\n{}", plain.code));
    }
}

/// The first `count` tokens, with the open brackets closed.
fn prefix(stream: TokenStream, count: &mut usize) -> TokenStream {
    let mut kept = TokenStream::new();
    for token in stream {
        let Some(left) = count.checked_sub(1) else {
            break;
        };
        *count = left;
        kept.extend([match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), prefix(group.stream(), count)).into()
            }
            token => token,
        }]);
    }
    kept
}

/// Tokens of one kind can stand in for each other.
fn kind(token: &TokenTree) -> u8 {
    match token {
        TokenTree::Literal(_) => 0,
        TokenTree::Ident(word) if word.to_string().len() == 1 => 0,
        TokenTree::Ident(_) => 1,
        TokenTree::Punct(symbol) if "+-*/%&|^".contains(symbol.as_char()) => 2,
        TokenTree::Punct(_) => 3,
        TokenTree::Group(_) => 4,
    }
}

fn mutate(stream: TokenStream, pieces: &[Vec<TokenTree>], rng: &mut Rng) -> TokenStream {
    let mut tokens: Vec<TokenTree> = stream.clone().into_iter().collect();
    let piece = pieces[rng.usize(..pieces.len())].clone();
    if tokens.is_empty() {
        return piece.into_iter().collect();
    }
    let (at, other) = (rng.usize(..tokens.len()), rng.usize(..tokens.len()));
    match (tokens[at].clone(), rng.u8(..16)) {
        (TokenTree::Group(group), _) if rng.u8(..5) > 0 => {
            tokens[at] = Group::new(group.delimiter(), mutate(group.stream(), pieces, rng)).into();
        }
        (_, 0) => _ = tokens.remove(at),
        (token, 1) => tokens.insert(at, token),
        (_, 2) => tokens.swap(at, other),
        (_, 3) => _ = tokens.splice(at..=at, piece),
        (_, 4 | 5) => _ = tokens.splice(at..at, piece),
        (_, 6) => _ = tokens.drain(at..tokens.len().min(at + rng.usize(2..8))),
        // A token of the same kind often leaves the rules well formed, and so reaches the later
        // stages.
        _ => {
            let singles = pieces
                .iter()
                .filter(|piece| piece.len() == 1)
                .flatten()
                .cloned();
            let all = leaves(stream).into_iter().chain(singles);
            let alike: Vec<TokenTree> = all
                .filter(|token| kind(token) == kind(&tokens[at]))
                .collect();
            tokens[at] = rng.choice(alike).unwrap_or_else(|| tokens[other].clone());
        }
    }
    tokens.into_iter().collect()
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| {
        value
            .parse()
            .unwrap_or_else(|_| panic!("{name} is not a number"))
    })
}

#[test]
fn every_prefix_of_a_game() {
    let mut failures = Vec::new();
    for rules in games("tests/hygiene/cases") {
        for count in 0.. {
            let mut left = count;
            survives(&prefix(rules.clone(), &mut left), &mut failures);
            if left > 0 {
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn mutants_of_games() {
    let corpus = [real_games(), real_games(), games("tests/ui")].concat();
    let piece = |token| {
        if let TokenTree::Group(group) = token {
            group.stream().into_iter().collect()
        } else {
            vec![]
        }
    };
    let pieces: Vec<Vec<TokenTree>> = PIECES
        .parse::<TokenStream>()
        .unwrap()
        .into_iter()
        .map(piece)
        .collect();
    let (first, count) = (setting("GAMEDP_SEED", 0), setting("GAMEDP_FUZZ", 1000));
    let (mut failures, mut accepted) = (Vec::new(), 0);
    for seed in first..first + count {
        let mut rng = Rng::with_seed(seed);
        let rules = corpus[rng.usize(..corpus.len())].clone();
        let mutant = (0..[1, 1, 1, 2, 3][rng.usize(..5)])
            .fold(rules, |rules, _| mutate(rules, &pieces, &mut rng));
        accepted += u64::from(survives(&mutant, &mut failures));
    }
    println!("{accepted} of {count} mutants passed every stage");
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(
        accepted >= count / 20,
        "too few mutants reach the later stages"
    );
}
