//! A game and its inputs from a seed.

mod boards;
mod corners;
mod features;
mod filters;
mod heaps;
mod mutate;
mod pairs;
mod parts;
mod passes;
mod players;
mod runs;
mod shift;
mod spellings;
mod traps;
mod walk;

use crate::expr::{Expr, Name, Node, Ty, var};
use crate::game::{Feature, Game, Goal, Inputs, Text};
use crate::typing::annotate;
use corners::CORNERS;
use fastrand::Rng;
use runs::RUNS;

/// A game being written.
struct Draft {
    rng: Rng,
    game: Game,
    /// Whether `try` keeps the moves inside the edges, and not guards.
    tries: bool,
    /// Whether the game keeps to its shape, so that it is likely to take a fast path.
    pure: bool,
    /// Whether terminal entries catch the moves that pass the end of the domain, and nothing stops them.
    overshoots: bool,
    /// The last index of `xs`.
    n: Expr,
    p: Expr,
    q: Expr,
    /// How many names the spellings have made up.
    fresh: usize,
}

/// Seeds take these in turn, so that a short run has them all.
const SHAPES: [fn(&mut Draft); 24] = [
    Draft::row,
    Draft::grid,
    Draft::window,
    Draft::rays,
    Draft::subtraction,
    Draft::splitting,
    Draft::graph,
    Draft::window,
    Draft::guarded_steps,
    Draft::octal,
    Draft::tangle,
    Draft::window,
    Draft::strip,
    Draft::rays,
    Draft::tangle,
    Draft::transfer,
    Draft::interval,
    Draft::symmetric,
    Draft::subtraction,
    Draft::guarded_steps,
    Draft::mask,
    Draft::divisors,
    Draft::partisan,
    Draft::rays_and_steps,
];

pub fn game(seed: u64) -> Game {
    use Ty::{I8, I16, I32, I64, U8, U16, U32, U64, Usize};
    let mut rng = Rng::with_seed(seed);
    let lap = seed / SHAPES.len() as u64;
    let is_corner = lap % 6 == 5;
    let shapes: &[fn(&mut Draft)] = match lap {
        _ if is_corner => &CORNERS,
        _ if lap % 7 == 6 => &RUNS,
        _ => &SHAPES,
    };
    let shape = match seed % 100 {
        33 => Draft::gates,
        _ => shapes[seed as usize % shapes.len()],
    };
    // Three laps in ten have no features. Most laps with them are pure, so that a fast path is there to be misled.
    let featured = if is_corner {
        lap % 4 == 3
    } else if lap % 7 == 6 {
        // Most features take the passes away.
        lap % 21 == 20
    } else {
        lap % 10 >= 3
    };
    let pure = !matches!(lap % 10, 1 | 4 | 7 | 9);
    // These are slow, so they are rare. The search would solve them sooner than a table, and on one thread.
    let has_tiles = seed % 1000 == 172;
    let long = seed % 200 == 72 || has_tiles;
    // Each shape has players in every third lap. The first has none, so that a short run takes the paths for equal players.
    let has_players = lap > 0 && (seed % 3 + lap % 3) % 3 == 1;
    // A byte is too small for the sizes at which most fast paths start.
    let types = [
        U8, I8, Usize, Usize, Usize, Usize, Usize, U16, U32, U64, I16, I32, I64,
    ];
    let index = if long {
        Usize
    } else {
        types[rng.usize(if pure { 2 } else { 0 }..types.len())]
    };
    let item = rng
        .choice([I64, I64, I64, I32, I32, U8, I16, U32, U64])
        .unwrap_or(I64);
    let game = Game {
        index,
        item,
        players: None,
        goal: Goal::Outcome,
        state: Vec::new(),
        moves: Vec::new(),
        terminals: Vec::new(),
        stuck: None,
        forever: false,
        key: Vec::new(),
        local: None,
        memoized: false,
        bottom_up: long,
        size: 0,
        features: Vec::new(),
        text: Text::default(),
    };
    let n = if index == Usize && rng.u8(..3) == 0 {
        Expr::from(Node::Len) - 1
    } else {
        var(Name::N, index)
    };
    let mut draft = Draft {
        tries: rng.bool(),
        pure,
        overshoots: false,
        rng,
        game,
        n,
        p: var(Name::P, index),
        q: var(Name::Q, index),
        fresh: 0,
    };
    if long {
        draft.game.features.push(Feature::LongRows);
        if has_tiles {
            draft.drift()
        } else {
            draft.long_rows()
        }
        if has_players && !has_tiles {
            draft.add_players();
        }
        annotate(&mut draft.game);
        return draft.game;
    }

    if featured {
        draft.choose_features();
    }
    if is_corner {
        draft.game.features.push(Feature::Corners);
    }
    shape(&mut draft);
    if is_corner && draft.chance(30) {
        draft.add_rivals();
    }
    for _ in 0..if pure {
        0
    } else {
        draft.pick(&[0, 1, 1, 1, 1, 2, 3])
    } {
        draft.mutate();
    }
    if draft.near_miss(20) {
        draft.hoist();
    }
    if has_players && !draft.game.bottom_up {
        draft.add_players();
    }
    if draft.near_miss(25) {
        draft.shift();
    }

    draft.add_features();
    annotate(&mut draft.game);
    draft.spell_features();
    draft.game
}

/// The inputs of one round. The first is large and tame; the others are smaller, and have scores of every magnitude.
pub fn inputs(game: &Game, round: u64, rng: &mut Rng) -> Inputs {
    let n = game.index.clamp(match round {
        0 => game.size + rng.i128(0..=game.size / 16),
        1 => rng.i128(0..12),
        _ if game.size > 300 => rng.i128(250..330),
        _ => rng.i128(game.size.min(60) * 2 / 3..=game.size.min(70)),
    });
    let is_corner = game.has(Feature::Corners);
    let limit: i128 = 1
        << if rng.bool() {
            31
        } else {
            63 + u32::from(is_corner)
        };
    let near = [
        limit / (n + 1),
        4 * limit / (n + 1),
        limit / 4,
        limit / 2,
        limit,
        1 << 40,
        7,
        1000,
    ];
    let scale = if round == 0 {
        [7, 1000, 1 << 36][rng.usize(..3)]
    } else {
        near[rng.usize(..near.len())]
    };
    let pattern = rng.u8(..6);
    let item = |at: i128| match pattern {
        0 => rng.i128(0..=scale),
        1 => at % 2 * scale + rng.i128(-3..=3),
        2 if at == n / 2 => [scale, -scale][rng.usize(..2)] + rng.i128(-2..=2),
        2 => rng.i128(-3..=3),
        _ => rng.i128(-scale..=scale),
    };
    let xs = (0..=n)
        .map(item)
        .map(|x| {
            game.item
                .clamp(if game.item.is_signed() { x } else { x.abs() })
        })
        .collect();
    let (least, most) = (
        i128::from(round < 4 || rng.u8(..3) > 0),
        [5, 12, 70, 140][rng.usize(..4)],
    );
    let ks = (0..rng.usize(1..6))
        .map(|_| game.index.clamp(rng.i128(least..=most)))
        .collect();
    let p = rng.i128(if is_corner { 0..=1 } else { least..=3 });
    let q = game.index.clamp(rng.i128(most / 3..=most));
    // Every game meets both signs. A guard on `r` switches rules off, so the sign varies in the large round too.
    let is_negative = if round == 0 {
        rng.bool()
    } else {
        round.is_multiple_of(2)
    };
    let choices = if is_negative {
        [-1, -1, -3, -250, -(1 << 32) + 9]
    } else {
        [2, 40, 259, 65_540, (1 << 32) + 5]
    };
    Inputs {
        xs,
        ks,
        p,
        q,
        r: choices[rng.usize(..choices.len())],
    }
}
