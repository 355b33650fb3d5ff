//! Octal games: a move takes `k` tokens from a heap, and digit `k` of a code says what it may leave.
//!
//! Add 1 to the digit if the move may leave nothing, 2 if one heap, and 4 if two. Kayles is 0.77. A heap is worth the
//! least value that no move leaves, and two heaps are worth the XOR of theirs:
//!
//! ```text
//! g(n) = mex { 0 if n = k,  g(n - k),  g(a) ^ g(n - k - a) }
//! ```

gamedp::game! {
    /// Take tokens from a heap, leaving what the digits of an octal code allow.
    struct Octal(code: &Code);
    let digits: &[u8] = &code.0;
    state: n;
    moves:
        clear for k in 1..digits.len() if digits[k] & 1 != 0 if k == n => split(),
        take for k in 1..digits.len() if digits[k] & 2 != 0 if k < n => n - k,
        cut for k in 0..digits.len() if digits[k] & 4 != 0 for a in 1..n if k + a < n => split(a, n - k - a);
}

/// The digits of a code, starting with the one before the point.
struct Code(Vec<u8>);

impl std::str::FromStr for Code {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (whole, rest) = text
            .split_once('.')
            .ok_or("it has no point; write it as 0.77")?;
        let first = match whole {
            "" | "0" => 0,
            "4" => 4,
            _ => return Err("only 0 or 4 can stand before the point".to_owned()),
        };
        let digit = |symbol: char| {
            symbol
                .to_digit(8)
                .ok_or_else(|| format!("`{symbol}` is not an octal digit"))
        };
        let digits = rest.chars().map(|symbol| Ok(digit(symbol)? as u8));
        [Ok(first)]
            .into_iter()
            .chain(digits)
            .collect::<Result<_, String>>()
            .map(Self)
    }
}

gamedp::cli!(Octal, code = "0.77", at = "100", up_to = "1000000");
