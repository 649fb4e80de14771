//! Rich Text Format.

use std::sync::LazyLock;

use encoding_rs::Encoding;
use regex::bytes::Regex;

use super::flow::{Flow, HIDDEN, field_anchor};
use crate::manuscript::{ImportError, Typescript};
use crate::text::Lettering;

const DEEPEST: usize = 500;
/// Groups that hold none of the book's words.
const SKIPPED: &str = "fonttbl colortbl stylesheet info header headerl headerr headerf footer footerl footerr footerf \
    nonshppict object listtable listoverridetable revtbl sp annotation";
const SIGNS: [(&str, &str); 12] = [
    ("line", "\n"),
    ("tab", "\t"),
    ("page", "\u{c}"),
    ("emdash", "—"),
    ("endash", "–"),
    ("bullet", "•"),
    ("lquote", "‘"),
    ("rquote", "’"),
    ("ldblquote", "“"),
    ("rdblquote", "”"),
    ("~", "\u{A0}"),
    ("_", "-"),
];

/// A word with its number, a byte in hex, a sign, a brace, or text.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s-u)\\([a-zA-Z]+)(-?[0-9]+)? ?|\\'([0-9a-fA-F]{2})|\\(.)|[{}]|[^\\{}\r\n]+")
        .expect("the pattern is sound")
});

/// What a group's text is for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Purpose {
    #[default]
    Prose,
    Skipped,
    Instruction,
    Bookmark,
    Picture,
}

#[derive(Clone, Copy, Default)]
struct Group {
    purpose: Purpose,
    lettering: Lettering,
    /// How many bytes follow each Unicode character, for programs that lack it.
    fallback: usize,
}

struct Reader {
    flow: Flow,
    encoding: &'static Encoding,
    group: Group,
    outer: Vec<Group>,
    /// Text that is not yet decoded.
    bytes: Vec<u8>,
    units: Vec<u16>,
    to_skip: usize,
    /// The text of a group that is no prose.
    held: String,
    /// The open field's depth, the start of its words and its instruction.
    field: Option<(usize, usize, String)>,
    /// The start of the open row, and its cells.
    row: Option<(usize, usize)>,
    /// The depth of the open footnote, and the notes that follow the paragraph.
    notes: (Option<usize>, String),
    pictures: usize,
}

pub(super) fn read(bytes: &[u8]) -> Result<Typescript, ImportError> {
    let (flow, outer, text, units, to_skip, held, field, row, notes, pictures) = Default::default();
    let group = Group { fallback: 1, ..Group::default() };
    let mut reader = Reader {
        flow,
        encoding: encoding_rs::WINDOWS_1252,
        group,
        outer,
        bytes: text,
        units,
        to_skip,
        held,
        field,
        row,
        notes,
        pictures,
    };
    let (mut at, mut is_optional) = (0, false);
    while let Some(token) = TOKEN.captures_at(bytes, at.min(bytes.len())) {
        let part = |index| token.get(index).map(|own| String::from_utf8_lossy(own.as_bytes()));
        let (word, number) = (part(1).or(part(4)), part(2).and_then(|own| own.parse::<i32>().ok()));
        at = token.get_match().end();
        match (word.as_deref(), &token[0]) {
            (Some("*"), _) => is_optional = true,
            (Some("bin"), _) => at += number.unwrap_or(0).max(0) as usize,
            (Some(sign @ ("\\" | "{" | "}")), _) => reader.text(sign.as_bytes()),
            (Some(word), _) => reader.word(word, number, std::mem::take(&mut is_optional)),
            (None, b"{") if reader.outer.len() == DEEPEST => break,
            (None, b"{") => {
                reader.flush();
                reader.outer.push(reader.group);
            }
            (None, b"}") => {
                reader.close();
                if reader.outer.is_empty() {
                    reader.end_paragraph();
                    return reader.flow.finish();
                }
            }
            (None, text) => match part(3).and_then(|hex| u8::from_str_radix(&hex, 16).ok()) {
                Some(byte) => reader.text(&[byte]),
                None => reader.text(text),
            },
        }
    }
    Err(ImportError::Damaged)
}

impl Reader {
    fn text(&mut self, bytes: &[u8]) {
        let skipped = self.to_skip.min(bytes.len());
        self.to_skip -= skipped;
        self.bytes.extend(&bytes[skipped..]);
    }

    fn flush(&mut self) {
        let text = String::from_utf16_lossy(&self.units)
            + &self.encoding.decode_without_bom_handling(&self.bytes).0;
        (self.units, self.bytes, self.to_skip) = Default::default();
        self.put(&text);
    }

    fn put(&mut self, text: &str) {
        match self.group.purpose {
            Purpose::Prose if self.notes.0.is_some() => self.notes.1 += text,
            Purpose::Prose => self.flow.words(text, self.group.lettering),
            Purpose::Skipped => {}
            _ => self.held += text,
        }
    }

    fn end_paragraph(&mut self) {
        self.flow.end_paragraph();
        self.flow.plain(std::mem::take(&mut self.notes.1).trim());
        self.flow.part();
    }

    fn word(&mut self, word: &str, number: Option<i32>, is_optional: bool) {
        // The two halves of a character beyond 16 bits must be decoded together.
        if word != "u" || !self.bytes.is_empty() {
            self.flush();
        }
        let (Group { purpose, lettering, fallback }, is_on) = (&mut self.group, number != Some(0));
        match word {
            _ if *purpose == Purpose::Skipped => {}
            "ansicpg" => {
                self.encoding = number
                    .and_then(|page| codepage::to_encoding(page as u16))
                    .unwrap_or(self.encoding)
            }
            "uc" => *fallback = number.unwrap_or(1).max(0) as usize,
            "u" => {
                self.units.extend(number.map(|unit| unit as u16));
                self.to_skip = *fallback;
            }
            "plain" => *lettering = Lettering::empty(),
            "i" => lettering.set(Lettering::ITALIC, is_on),
            "b" => lettering.set(Lettering::BOLD, is_on),
            "scaps" => lettering.set(Lettering::SMALL_CAPITALS, is_on),
            "v" | "deleted" => lettering.set(HIDDEN, is_on),
            "fldinst" => *purpose = Purpose::Instruction,
            "bkmkstart" => *purpose = Purpose::Bookmark,
            "pict" => *purpose = Purpose::Picture,
            "field" if self.field.is_none() => {
                self.field = Some((self.outer.len(), self.flow.start_link(), String::new()))
            }
            "footnote" => self.notes.0 = Some(self.outer.len()),
            "shppict" | "shpinst" => {}
            _ if is_optional || SKIPPED.split(' ').any(|own| own == word) => {
                *purpose = Purpose::Skipped
            }
            "par" | "sect" | "\n" | "\r"
                if *purpose != Purpose::Prose
                    || self.notes.0.is_some()
                    || lettering.contains(HIDDEN) =>
            {
                self.put(" ")
            }
            "par" | "sect" | "\n" | "\r" => self.end_paragraph(),
            "intbl" if self.row.is_none() => self.row = Some((self.flow.start_row(), 0)),
            "cell" => {
                self.flow.part();
                self.row.iter_mut().for_each(|(_, cells)| *cells += 1);
            }
            "row" => self
                .row
                .take()
                .into_iter()
                .for_each(|(start, cells)| self.flow.end_row(start, cells)),
            _ => {
                SIGNS.iter().filter(|(name, _)| *name == word).for_each(|(_, sign)| self.put(sign))
            }
        }
    }

    fn close(&mut self) {
        self.flush();
        let depth = self.outer.len();
        let inner = std::mem::replace(&mut self.group, self.outer.pop().unwrap_or_default());
        if self.group.purpose == Purpose::Prose {
            let held = std::mem::take(&mut self.held);
            match inner.purpose {
                Purpose::Bookmark => self.flow.anchor(held.trim()),
                Purpose::Instruction => self.field.iter_mut().for_each(|field| field.2 += &held),
                Purpose::Picture => {
                    let digits: Vec<_> = held.chars().filter_map(|own| own.to_digit(16)).collect();
                    self.pictures += 1;
                    self.flow.picture(&self.pictures.to_string(), || {
                        Some(
                            digits
                                .as_chunks()
                                .0
                                .iter()
                                .map(|[high, low]| (high * 16 + low) as u8)
                                .collect(),
                        )
                    });
                }
                Purpose::Prose | Purpose::Skipped => {}
            }
        }
        if self.notes.0.take_if(|own| *own == depth).is_some() {
            self.notes.1.push('\n');
        }
        if let Some((_, start, instruction)) = self.field.take_if(|field| field.0 == depth) {
            field_anchor(&instruction)
                .into_iter()
                .for_each(|anchor| self.flow.end_link(start, anchor));
        }
    }
}
