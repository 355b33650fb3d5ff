//! Values of a game's input and state types, from text.

use super::items::{self, Content, Item};
use crate::views::text::{QUOTE_WIDTH, printable, shorten};
use std::any::type_name;
use std::fmt::{Debug, Display};
use std::marker::PhantomData;
use std::str::FromStr;

/// Reads a whole flag.
pub type Parser<T> = fn(&str) -> Result<T, String>;

/// A standard type that the command line can read.
pub trait Input: Sized {
    /// Whether it is written as a list.
    const LIST: bool = false;

    /// From one item.
    fn read(item: &Item) -> Result<Self, String>;

    /// From a whole flag.
    fn parse(text: &str) -> Result<Self, String> {
        Self::read(&items::parse(text)?)
    }
}

fn quote(word: &str) -> String {
    format!("`{}`", printable(shorten(word, QUOTE_WIDTH)))
}

/// The sign and the size of `-12`, `1_000`, `0xff`, `10^18`, `5e6` or `7.0`. The size is `None`
/// past 128 bits.
fn integer(word: &str) -> Option<(bool, Option<u128>)> {
    let (negative, word) = word
        .strip_prefix('-')
        .map_or((false, word.strip_prefix('+').unwrap_or(word)), |rest| {
            (true, rest)
        });
    let digits = |text: &str, radix: u32| {
        let valid = text.starts_with(|character: char| character.is_digit(radix))
            && text
                .chars()
                .all(|character| character.is_digit(radix) || character == '_');
        valid.then(|| u128::from_str_radix(&text.replace('_', ""), radix).ok())
    };
    let power =
        |base: Option<u128>, exponent: Option<u128>| base?.checked_pow(exponent?.try_into().ok()?);

    let size = if let Some(rest) = word.strip_prefix("0x") {
        digits(rest, 16)?
    } else if let Some(rest) = word.strip_prefix("0b") {
        digits(rest, 2)?
    } else if let Some((base, exponent)) = word.split_once('^') {
        power(digits(base, 10)?, digits(exponent, 10)?)
    } else if let Some((size, exponent)) = word.split_once(['e', 'E']) {
        digits(size, 10)?
            .zip(power(
                Some(10),
                digits(exponent.trim_start_matches('+'), 10)?,
            ))
            .and_then(|(a, b)| a.checked_mul(b))
    } else {
        // Three zeros after a point may be thousands.
        digits(
            word.strip_suffix(".0")
                .or(word.strip_suffix(".00"))
                .unwrap_or(word),
            10,
        )?
    };
    Some((negative, size))
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Input for $int {
            fn read(item: &Item) -> Result<Self, String> {
                let word = item.word()?;
                let (negative, size) = integer(word)
                    .ok_or_else(|| format!("{} is not an integer", quote(word)))?;
                let value = size.and_then(|size| match negative {
                    true => Self::try_from(0_i128.checked_sub_unsigned(size)?).ok(),
                    false => Self::try_from(size).ok(),
                });
                value.ok_or_else(|| {
                    let name = type_name::<Self>();
                    let range = format!("{} to {}", Self::MIN, Self::MAX);
                    format!("{} is outside `{name}`, which is {range}", quote(word))
                })
            }
        }
    )*};
}
integers!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
);

impl Input for bool {
    fn read(item: &Item) -> Result<Self, String> {
        match &*item.word()?.to_lowercase() {
            "true" | "yes" | "1" => Ok(true),
            "false" | "no" | "0" => Ok(false),
            word => Err(format!("{} is neither `true` nor `false`", quote(word))),
        }
    }
}

fn from_str<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.trim()
        .parse()
        .map_err(|error| format!("cannot read {}: {error}", quote(text.trim())))
}

impl Input for char {
    fn read(item: &Item) -> Result<Self, String> {
        let word = item.word()?;
        word.parse().or_else(|_| from_str(word))
    }
}

impl Input for String {
    fn read(item: &Item) -> Result<Self, String> {
        item.word().map(str::to_owned)
    }

    fn parse(text: &str) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

fn each<T>(items: &[Item], read: impl Fn(&Item) -> Result<T, String>) -> Result<Vec<T>, String> {
    items
        .iter()
        .enumerate()
        .map(|(index, item)| read(item).map_err(|why| format!("{}: {why}", item.place(index))))
        .collect()
}

impl<T: Input> Input for Vec<T> {
    const LIST: bool = true;

    fn read(item: &Item) -> Result<Self, String> {
        if T::LIST {
            each(&item.rows()?, T::read)
        } else {
            each(item.flat()?, T::read)
        }
    }
}

impl<T: Input, const N: usize> Input for [T; N] {
    const LIST: bool = true;

    fn read(item: &Item) -> Result<Self, String> {
        Vec::read(item)?
            .try_into()
            .map_err(|items: Vec<T>| format!("expected {N} items, but found {}", items.len()))
    }
}

impl<T: Input> Input for Option<T> {
    fn read(item: &Item) -> Result<Self, String> {
        let is_none = |word: &str| ["none", "null", "_"].contains(&&*word.to_lowercase());
        if !item.is_literal() && item.word().is_ok_and(is_none) {
            Ok(None)
        } else {
            T::read(item).map(Some)
        }
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Input),*> Input for ($($part,)*) {
            const LIST: bool = true;

            fn read(item: &Item) -> Result<Self, String> {
                let count = [$($index),*].len();
                let Content::List(items, _) = &item.content else {
                    let found = quote(item.word()?);
                    return Err(format!("expected several values, but found {found}"));
                };
                if items.len() != count {
                    return Err(format!("expected {count} values, but found {}", items.len()));
                }
                let at = |index: usize, why| format!("{}: {why}", items[index].place(index));
                Ok(($($part::read(&items[$index]).map_err(|why| at($index, why))?,)*))
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6) (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7));

// A borrowed input lives as long as the program, so it is leaked.
macro_rules! borrowed {
    ($([$($generics:tt)*] $borrowed:ty, $owned:ty, $leak:expr;)*) => {$(
        impl<$($generics)*> Input for $borrowed {
            const LIST: bool = <$owned>::LIST;

            fn read(item: &Item) -> Result<Self, String> {
                <$owned>::read(item).map($leak)
            }

            fn parse(text: &str) -> Result<Self, String> {
                <$owned as Input>::parse(text).map($leak)
            }
        }
    )*};
}
borrowed! {
    [T: Input] &[T], Vec<T>, |items| &*items.leak();
    [T: Input] Box<[T]>, Vec<T>, Vec::into_boxed_slice;
    [T: Input] &T, T, |value| &*Box::leak(Box::new(value));
    [] &str, String, |text| &*text.leak();
}

/// Chooses how to read a `T`. `(&&&&Reader::<T>::NEW).parser()` finds the first of the traits below
/// that applies. For a position, one more `&` starts a trait earlier.
pub struct Reader<T>(PhantomData<T>);

impl<T> Reader<T> {
    /// The only value.
    pub const NEW: Self = Self(PhantomData);
}

fn list<T: FromStr<Err: Display>>(text: &str) -> Result<Vec<T>, String> {
    each(items::parse(text)?.flat()?, |item| from_str(item.word()?))
}

/// A position as the views print it, with its strings in quotes and escaped, or else as any input
/// is written.
fn position<T: Input + Debug>(text: &str) -> Result<T, String> {
    // Printing the value again tells `"a\n"`, as a view shows it, from a text that merely has a
    // quote or a backslash.
    let content = |text: &str| {
        text.replace(
            |character: char| character.is_whitespace() || "()[],".contains(character),
            "",
        )
    };
    let printed = items::parse_printed(text)
        .and_then(|item| T::read(&item))
        .ok();
    let has_literal = text.contains(['"', '\'']);
    printed
        .filter(|state| has_literal && content(&format!("{state:?}")) == content(text))
        .map_or_else(|| T::parse(text), Ok)
}

/// The traits that [`Reader`] chooses among.
pub mod tiers {
    use super::{Debug, Display, FromStr, Input, Parser, Reader, from_str, list, position};

    macro_rules! tier {
        ($doc:literal $name:ident: $([$($generics:tt)*] $receiver:ty, $ty:ty, $parser:expr;)*) => {
            #[doc = $doc]
            pub trait $name<T> {
                /// How to read it, if that is possible.
                fn parser(&self) -> Option<Parser<T>>;
            }
            $(impl<$($generics)*> $name<$ty> for $receiver {
                fn parser(&self) -> Option<Parser<$ty>> {
                    $parser
                }
            })*
        };
    }
    tier!("A position of a standard type." Printed:
        [T: Input + Debug] &&&&Reader<T>, T, Some(position););
    tier!("A standard type." Standard: [T: Input] &&&Reader<T>, T, Some(T::parse););
    tier!("A type that parses itself." Parsed:
        [T: FromStr<Err: Display>] &&Reader<T>, T, Some(from_str););
    tier!("A list of such, or a reference to one." Derived:
        [T: FromStr<Err: Display>] &Reader<Vec<T>>, Vec<T>, Some(list);
        ['a, T: FromStr<Err: Display>] &Reader<&'a [T]>, &'a [T],
            Some(|text| Ok(list(text)?.leak()));
        ['a, T: FromStr<Err: Display>] &Reader<&'a T>, &'a T,
            Some(|text| Ok(Box::leak(Box::new(from_str(text)?))));
    );
    tier!("Anything else." Unread: [T] Reader<T>, T, None;);
}

/// The words of a list of single values.
pub(super) fn words(text: &str) -> Result<Vec<String>, String> {
    Vec::parse(text)
}

#[cfg(test)]
mod tests {
    use super::{Debug, Input, position};

    #[test]
    fn a_position_reads_as_it_prints() {
        fn returns<T: Input + Debug + PartialEq>(state: T) {
            assert_eq!(position(&format!("{state:?}")), Ok(state));
        }
        for text in [
            "",
            "+-+",
            " a b ",
            "\"",
            "it's",
            "a\\n",
            "two\nlines\t\r\0",
            "\u{1b}[31m",
            "５，",
            "none",
            "[(,",
        ] {
            returns(text);
            returns((text.to_owned(), 3_u8));
            returns((vec![text, "x"], Some(text)));
            text.chars()
                .for_each(|character| returns((character, [character, 'x'])));
            text.chars().for_each(returns);
        }
    }

    #[test]
    fn other_text_is_a_position_as_it_stands() {
        for text in [
            "+-+",
            "a b",
            "[a]",
            "'a'",
            "\"a",
            "\"a\" \"b\"",
            "\"a\\q\"",
            "a\\n",
        ] {
            assert_eq!(position(text), Ok(text));
        }
        assert_eq!(position(r"'a\n' ５"), Ok((r"a\n", 5_u8)));
        assert_eq!(String::parse("\"a\""), Ok("\"a\"".to_owned()));
    }

    #[test]
    fn a_list_has_many_spellings() {
        for text in [
            "5,-3,400,5",
            "[5, -3, 400, 5]",
            " 5 -3\t400  5 ",
            "5;-3;400;5;",
            "５，－３，４００，５",
            "【5、−3、400、+5】",
            "5\r\n\r\n-3\r\n400\r\n5\r\n",
            "vec![5, -3, 4e2, 5,]",
            "{\"5\", \"-3\", 0x190, 5.0}",
            "5,-3,\n400,5",
            "(5 -3 20^2 0b101)",
        ] {
            assert_eq!(Vec::<i32>::parse(text), Ok(vec![5, -3, 400, 5]), "{text}");
        }
        assert_eq!(Vec::<i32>::parse("[]"), Ok(vec![]));
        assert_eq!(Vec::<i32>::parse("1,234,5"), Ok(vec![1, 234, 5]));
        assert_eq!(i128::parse(&i128::MIN.to_string()), Ok(i128::MIN));
    }

    #[test]
    fn lists_nest() {
        for text in [
            "[[1,2],[],[3]]",
            "[1 2] [] [3]",
            "1,2;[];3",
            "1 2\n\n[]\n3\n",
            "[1, 2; []; 3]",
            "1;2\n[]\n3",
            "1 2;\n[];\n3;",
        ] {
            assert_eq!(
                Vec::<Vec<u8>>::parse(text),
                Ok(vec![vec![1, 2], vec![], vec![3]]),
                "{text}"
            );
        }
        assert_eq!(
            Vec::<(u8, bool)>::parse("(1, true), (2, No)"),
            Ok(vec![(1, true), (2, false)])
        );
        assert_eq!(
            <([Option<u8>; 2], char)>::parse("([Some(1), None], 'x')"),
            Ok(([Some(1), None], 'x'))
        );
    }

    #[test]
    fn anything_else_is_named() {
        for (text, message) in [
            ("5,x,4", "item 2: `x` is not an integer"),
            ("5,,4", "item 2 is missing"),
            (",5", "item 1 is missing"),
            ("5\n\n3.5", "item 2 (line 3): `3.5` is not an integer"),
            ("[5,4", "a `]` is missing"),
            ("[5,4)", "`)` closes no bracket"),
            (
                "[5] 4 [[3]]",
                "item 3: expected one value, but found a list",
            ),
            ("5 [3, 4]", "item 2: expected one value, but found 2"),
            ("2147483648", "`2147483648` is outside `i32`"),
            ("10^99", "`10^99` is outside `i32`"),
            ("5,000", "`5,000` could be one number or two"),
            ("1,200\n7", "`1,200` could be one number or two"),
            ("1,5;2,5", "`1,5` could be one number or two"),
            ("1.000", "`1.000` is not an integer"),
            ("1\u{202f}000", "is not an integer"),
            ("1-5", "`1-5` is not an integer"),
            ("--5", "`--5` is not an integer"),
            ("\"5", "never closed"),
            (&"[".repeat(100), "may nest 32 deep"),
        ] {
            let error = Vec::<i32>::parse(text).unwrap_err();
            assert!(error.contains(message), "{text}: {error}");
        }
        assert!(
            u8::parse("1 2")
                .unwrap_err()
                .contains("expected one value, but found 2")
        );
        assert!(u8::parse("-1").unwrap_err().contains("0 to 255"));
        assert!(
            Vec::<Vec<u8>>::parse("[1, 2]")
                .unwrap_err()
                .contains("a list of lists")
        );
        assert!(
            Vec::<Vec<u8>>::parse("1 2; 3 4\n5 6")
                .unwrap_err()
                .contains("could end an item or a list")
        );
        assert!(
            <[u8; 3]>::parse("1 2")
                .unwrap_err()
                .contains("expected 3 items")
        );
    }
}
