//! The ways in which the fuzzing properties spoil a good file.

use proptest::prelude::*;
use proptest::sample::{Index, select};

const NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1",
    "99",
    "255",
    "32768",
    "1000000",
    "1000000000",
    "2147483647",
    "-2147483648",
    "9223372036854775807",
    "99999999999999999999999",
    "1e9",
    "0d0",
    "100d6",
    "9999d9999+9999",
    "007",
    "",
];
const SIGNS: &[&str] = &[
    "\n", "\n\n", "\r", "\0", "\u{1A}", "\u{1B}[", "\u{C}", "\u{A0}", "\u{FEFF}", "\u{301}", "é",
    "İ", "ß", "語", "😀", "\"", "'", "\\", "[[", "]]", "[", "{", "<", ">", "&", "::", "=", "|",
    "~", "%", "@", "!", "#", ":", ";", ",", "(", " ", "../",
];

#[derive(Clone, Debug)]
pub struct Damage {
    pub file: Index,
    how: u8,
    at: Index,
    from: Index,
    number: &'static str,
    sign: &'static str,
    byte: u8,
}

pub fn damage() -> impl Strategy<Value = Vec<Damage>> {
    let one = (any::<(Index, Index, Index, u8)>(), 0..12_u8, select(NUMBERS), select(SIGNS));
    let one = one.prop_map(|((file, at, from, byte), how, number, sign)| Damage {
        file,
        how,
        at,
        from,
        number,
        sign,
        byte,
    });
    prop::collection::vec(one, 1..8)
}

pub fn damaged(bytes: &[u8], damage: &[Damage]) -> Vec<u8> {
    damage.iter().fold(bytes.to_vec(), |bytes, one| one.done_to(&bytes, &bytes))
}

impl Damage {
    /// What is copied in comes from `donor`.
    pub fn done_to(&self, bytes: &[u8], donor: &[u8]) -> Vec<u8> {
        let (at, from) = (self.at.index(bytes.len() + 1), self.from.index(donor.len() + 1));
        let around = |bytes: &[u8], at: usize, is_end: fn(&u8) -> bool| {
            let start = bytes[..at].iter().rposition(is_end).map_or(0, |end| end + 1);
            start..at + bytes[at..].iter().take_while(|byte| !is_end(byte)).count()
        };
        let line = |bytes: &[u8], at| {
            let own = around(bytes, at, |byte| *byte == b'\n');
            own.start..bytes.len().min(own.end + 1)
        };
        let word = |bytes, at| around(bytes, at, |byte| !byte.is_ascii_alphanumeric());
        let digit = (at..bytes.len()).chain(0..at).find(|&at| bytes[at].is_ascii_digit());
        let start = line(bytes, at).start;
        let (range, new) = match self.how {
            0 => (at..bytes.len(), vec![]),
            1 => (line(bytes, at), vec![]),
            2 => (start..start, donor[line(donor, from)].to_vec()),
            3 => (line(bytes, at), donor[line(donor, from)].to_vec()),
            4 => (word(bytes, at), donor[word(donor, from)].to_vec()),
            5 => (word(bytes, at), self.sign.into()),
            6 => (at..at, self.sign.into()),
            7 => (at..at, self.sign.repeat(self.byte.into()).into()),
            8 => (at..bytes.len().min(at + 1), vec![self.byte]),
            _ => (word(bytes, digit.unwrap_or(at)), self.number.into()),
        };
        [&bytes[..range.start], &new, &bytes[range.end..]].concat()
    }
}
