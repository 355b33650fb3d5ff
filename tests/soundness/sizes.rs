//! A very long rule, and inputs behind unusual references.

use gamedp::game;

game! {
    state: n;
    moves: take for k in 1..=6 => match n {
        7 => try 0 - k,
        10 => try 1 - k,
        13 => try 2 - k,
        16 => try 3 - k,
        19 => try 4 - k,
        22 => try 5 - k,
        25 => try 6 - k,
        28 => try 7 - k,
        31 => try 8 - k,
        34 => try 9 - k,
        37 => try 10 - k,
        40 => try 11 - k,
        43 => try 12 - k,
        46 => try 13 - k,
        49 => try 14 - k,
        52 => try 15 - k,
        55 => try 16 - k,
        58 => try 17 - k,
        61 => try 18 - k,
        64 => try 19 - k,
        67 => try 20 - k,
        70 => try 21 - k,
        73 => try 22 - k,
        76 => try 23 - k,
        79 => try 24 - k,
        82 => try 25 - k,
        85 => try 26 - k,
        88 => try 27 - k,
        91 => try 28 - k,
        94 => try 29 - k,
        97 => try 30 - k,
        100 => try 31 - k,
        103 => try 32 - k,
        106 => try 33 - k,
        109 => try 34 - k,
        112 => try 35 - k,
        115 => try 36 - k,
        118 => try 37 - k,
        121 => try 38 - k,
        124 => try 39 - k,
        127 => try 40 - k,
        130 => try 41 - k,
        133 => try 42 - k,
        136 => try 43 - k,
        139 => try 44 - k,
        142 => try 45 - k,
        145 => try 46 - k,
        148 => try 47 - k,
        151 => try 48 - k,
        154 => try 49 - k,
        157 => try 50 - k,
        160 => try 51 - k,
        163 => try 52 - k,
        166 => try 53 - k,
        169 => try 54 - k,
        172 => try 55 - k,
        175 => try 56 - k,
        178 => try 57 - k,
        181 => try 58 - k,
        184 => try 59 - k,
        187 => try 60 - k,
        190 => try 61 - k,
        193 => try 62 - k,
        196 => try 63 - k,
        199 => try 64 - k,
        202 => try 65 - k,
        205 => try 66 - k,
        208 => try 67 - k,
        211 => try 68 - k,
        214 => try 69 - k,
        217 => try 70 - k,
        220 => try 71 - k,
        223 => try 72 - k,
        226 => try 73 - k,
        229 => try 74 - k,
        232 => try 75 - k,
        235 => try 76 - k,
        238 => try 77 - k,
        241 => try 78 - k,
        244 => try 79 - k,
        247 => try 80 - k,
        250 => try 81 - k,
        253 => try 82 - k,
        256 => try 83 - k,
        259 => try 84 - k,
        262 => try 85 - k,
        265 => try 86 - k,
        268 => try 87 - k,
        271 => try 88 - k,
        274 => try 89 - k,
        277 => try 90 - k,
        280 => try 91 - k,
        283 => try 92 - k,
        286 => try 93 - k,
        289 => try 94 - k,
        292 => try 95 - k,
        295 => try 96 - k,
        298 => try 97 - k,
        301 => try 98 - k,
        304 => try 99 - k,
        _ => try n - k,
    };
}

#[test]
fn builds() {
    assert_eq!(
        Game::new().value_at(400),
        Game::new().solver().memoized().value_at(400)
    );
}
game! {
    struct Ends(piles: &mut [i32]);
    state: (i, j);
    moves: left => (i + 1, j), right => (i, j - 1);
    gain: left => piles[i], right => piles[j];
    terminal: i == j => piles[i];
}

#[test]
fn a_mutable_slice_is_a_slice() {
    assert_eq!(Ends::new(&mut [5, 3, 4, 5]).value_at((0, 3)), Ok(1));
}
