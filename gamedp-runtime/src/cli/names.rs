//! The flag of each input. This is `const` code, so that `cli!` can refuse two inputs with one flag
//! as it compiles.

/// One input of a game.
pub struct InputText {
    /// Its name.
    pub name: &'static str,
    /// Its type.
    pub ty: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Whether a text is a value of its type.
    pub accepts: fn(&str) -> bool,
}

/// The flags of the commands: each one's name, the name of its value unless it is a switch, its
/// commands, and its help.
pub(super) const BUILT_IN: [(&str, &str, &[&str], &str); 16] = [
    (
        "at",
        "POSITION",
        &[],
        "The position to start from; under `grundy`, several make a sum",
    ),
    (
        "memory",
        "MIB",
        &[],
        "The most memory for tables, in MiB; 1024 by default",
    ),
    ("json", "", &["solve", "table", "sequence"], "Print JSON"),
    ("csv", "", &["table", "sequence"], "Print CSV"),
    (
        "format",
        "text|csv|json",
        &["table", "sequence"],
        "The format",
    ),
    (
        "up-to",
        "HEAP",
        &["solve", "html"],
        "For one heap, how far to look for a pattern; 10000 by default",
    ),
    (
        "method",
        "policy|value",
        &["learn"],
        "The kind of iteration; policy by default",
    ),
    (
        "discount",
        "FACTOR",
        &["learn"],
        "Scale each next value by this, between 0 and 1",
    ),
    ("second", "", &["play"], "Let the solver move first"),
    (
        "output",
        "FILE",
        &[
            "solve", "explain", "table", "graph", "code", "derive", "learn", "html", "sequence",
        ],
        "Write to this file; - is standard output",
    ),
    ("help", "", &["help"], ""),
    (
        "expansion",
        "",
        &["code"],
        "Show the plan, and what the macro emits",
    ),
    (
        "from",
        "POSITION",
        &["sequence"],
        "The first position; by default each variable starts at 0, or where its range does",
    ),
    (
        "to",
        "POSITION",
        &["sequence"],
        "The last position; by default that of --at, or the opening one",
    ),
    (
        "lost",
        "",
        &["sequence"],
        "Print only the lost positions, without values",
    ),
    (
        "numbered",
        "",
        &["sequence"],
        "Put 1, 2, 3, ... in front of the lines",
    ),
];

/// A flag's name in two parts. An underscore in it stands for a hyphen.
#[derive(Clone, Copy)]
struct Name {
    prefix: &'static str,
    stem: &'static str,
}

impl Name {
    /// The input's name, with a prefix if a command has a flag of that name.
    const fn of(input: &InputText) -> Self {
        let mut stem = input.name;
        while let [b'_', ..] = stem.as_bytes() {
            stem = stem.split_at(1).1;
        }

        let mut is_taken = stem.is_empty();
        let mut index = 0;
        while index < BUILT_IN.len() {
            is_taken |= Self { prefix: "", stem }.equals(Self {
                prefix: "",
                stem: BUILT_IN[index].0,
            });
            index += 1;
        }
        Self {
            prefix: if is_taken { "input-" } else { "" },
            stem,
        }
    }

    const fn len(self) -> usize {
        self.prefix.len() + self.stem.len()
    }

    const fn byte(self, index: usize) -> u8 {
        let byte = match index.checked_sub(self.prefix.len()) {
            Some(index) => self.stem.as_bytes()[index],
            None => self.prefix.as_bytes()[index],
        };
        if byte == b'_' { b'-' } else { byte }
    }

    const fn equals(self, other: Self) -> bool {
        if self.len() != other.len() {
            return false;
        }

        let mut index = 0;
        while index < self.len() && self.byte(index) == other.byte(index) {
            index += 1;
        }
        index == self.len()
    }
}

/// The flag of an input, without its two hyphens.
pub(super) fn long(input: &InputText) -> String {
    let Name { prefix, stem } = Name::of(input);
    format!("{prefix}{}", stem.replace('_', "-"))
}

/// The compile error for two inputs with one flag. Constants cannot allocate, so its text is in an
/// array.
pub struct Clash {
    bytes: [u8; 512],
    len: usize,
}

impl Clash {
    /// The first clash among `inputs`.
    #[must_use]
    pub const fn among(mut inputs: &[InputText]) -> Option<Self> {
        while let [first, later @ ..] = inputs {
            let name = Name::of(first);
            let mut others = later;
            while let [second, rest @ ..] = others {
                if name.equals(Name::of(second)) {
                    let start = Self {
                        bytes: [0; 512],
                        len: 0,
                    }
                    .and("the inputs `")
                    .and(first.name);
                    return Some(
                        start
                            .and("` and `")
                            .and(second.name)
                            .and("` would have the same flag; rename one"),
                    );
                }
                others = rest;
            }
            inputs = later;
        }
        None
    }

    /// Adds `text`, if there is room for all of it.
    const fn and(mut self, text: &str) -> Self {
        if let Some((room, _)) = self
            .bytes
            .split_at_mut(self.len)
            .1
            .split_at_mut_checked(text.len())
        {
            room.copy_from_slice(text.as_bytes());
            self.len += text.len();
        }
        self
    }

    /// The message.
    #[must_use]
    pub const fn text(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{BUILT_IN, Clash, InputText, long};

    fn input(name: &'static str) -> InputText {
        InputText {
            name,
            ty: "u8",
            doc: "",
            accepts: |_| true,
        }
    }

    #[test]
    fn an_input_named_like_a_built_in_flag_gets_a_prefix() {
        for (name, ..) in BUILT_IN {
            assert_eq!(long(&input(name)), format!("input-{name}"));
        }
    }

    #[test]
    fn inputs_clash_exactly_where_their_flags_are_equal() {
        let names = [
            "n",
            "_n",
            "__n",
            "n_",
            "at",
            "_at",
            "input_at",
            "up_to",
            "input_up_to",
            "input_n",
            "__",
            "é",
            "_é",
        ];
        let flags =
            "n n n n- input-at input-at input-at input-up-to input-up-to input-n input- é é";
        assert_eq!(names.map(|name| long(&input(name))).join(" "), flags);

        for (first, second) in names
            .into_iter()
            .flat_map(|first| names.map(|second| (first, second)))
        {
            let clash = Clash::among(&[
                input("other"),
                input(first),
                input("between"),
                input(second),
            ]);
            let message =
                format!("the inputs `{first}` and `{second}` would have the same flag; rename one");
            let expected = (long(&input(first)) == long(&input(second))).then_some(&*message);
            assert_eq!(clash.as_ref().map(Clash::text), expected);
        }
    }
}
