//! Prose as words, numbers, signs and links, in which phrases can be looked for.

use std::ops::Range;

use super::letters::{APOSTROPHES, plain_letter};
use super::{Key, Language, Quantity, Reference, capitalised, plain_word};
use crate::text::squeeze;

/// Larger numbers are years, codes and the like.
const LARGEST_AMOUNT: i32 = 1_000_000;

/// In characters: enough to hold any ordinal.
const SHORT_WORD: usize = 8;
/// What makes a number an ordinal, as in "2nd" and "1er".
const ORDINALS: [&str; 11] = ["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "º", "ª"];

/// Some of a passage's tokens.
pub(crate) type Stretch = Range<usize>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number(i32),
    Sign(char),
    /// All of "turn to 84", with the length of the name that ends it.
    Link(u16),
}

/// A long book has millions, so it holds no text of its own.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub bytes: Range<usize>,
    pub opens_line: bool,
    /// Within quotation marks.
    pub spoken: bool,
    /// The place in the sheet of the quantity whose name starts here, and the name's length.
    quantity: Option<(u16, u16)>,
    id: Option<u32>,
}

impl Token {
    /// Its number among the words that the language's phrases use.
    pub(super) fn id(&self) -> Option<usize> {
        self.id.map(|id| id as usize)
    }
}

#[derive(Clone)]
pub(crate) struct Passage<'a> {
    pub text: &'a str,
    pub language: &'a Language,
    pub tokens: Vec<Token>,
    sheet: &'a [Quantity],
}

impl<'a> Passage<'a> {
    /// The scene that this token leads to, if it is a link.
    pub(crate) fn linked(&self, at: usize) -> Option<String> {
        let Token { kind: TokenKind::Link(length), bytes, .. } = self.tokens.get(at)? else {
            return None;
        };
        let name = &self.text[bytes.end - usize::from(*length)..bytes.end];
        Some(name.parse::<u32>().map_or_else(|_| name.into(), |number| number.to_string()))
    }

    /// `references` must be in the order of the text.
    pub(crate) fn new(text: &'a str, language: &'a Language, references: &[Reference]) -> Self {
        let mut passage = Self { text, language, tokens: Vec::new(), sheet: &[] };
        let mut references = references.iter().peekable();
        let (mut at, mut opens_line, mut spoken) = (0, true, false);
        while let Some(first) = text[at..].chars().next() {
            let link = references.next_if(|reference| reference.lead <= at);
            let link = link.filter(|reference| reference.span.end > at).and_then(|reference| {
                let name = u16::try_from(reference.span.end - reference.span.start).ok()?;
                Some((Some(TokenKind::Link(name)), reference.span.end - at))
            });
            let (kind, length) = link.unwrap_or_else(|| scan(text, at, first));
            match (kind, first) {
                (Some(kind), _) => {
                    passage.push(kind, at..at + length, opens_line, spoken);
                    opens_line = false;
                }
                (_, '\n') => (opens_line, spoken) = (true, false),
                (_, '“' | '«' | '‘' | '`' | '„') => spoken = !(spoken && first == '“'),
                (_, '”' | '»' | '’') => spoken = false,
                (_, '"') => spoken = !spoken,
                (_, '\'') => spoken &= !text[..at].ends_with(['.', ',', '!', '?']),
                _ => {}
            }
            at += length;
        }
        passage.tokens.shrink_to_fit();
        passage
    }

    fn push(&mut self, kind: TokenKind, bytes: Range<usize>, opens_line: bool, spoken: bool) {
        let id = self.language.words.id(&self.plain(kind, bytes.clone())).map(|id| id as u32);
        // A stray space may have cut a known word in two, as in "STAM INA".
        if let Some(last) = self.tokens.last_mut()
            && (last.kind, kind) == (TokenKind::Word, TokenKind::Word)
            && (last.id.is_none() || id.is_none())
            && last.bytes.end + 1 == bytes.start
            && bytes.end - last.bytes.start > 4
            && let whole = [&self.text[last.bytes.clone()], &self.text[bytes.clone()]].concat()
            && let Some(id) = self.language.id(&whole)
        {
            (last.id, last.bytes.end) = (Some(id as u32), bytes.end);
            return;
        }
        self.tokens.push(Token { kind, bytes, opens_line, spoken, quantity: None, id });
    }

    /// The token in its plain form.
    pub(crate) fn word(&self, at: usize) -> String {
        let token = self.tokens.get(at);
        token.map_or_else(String::new, |token| self.plain(token.kind, token.bytes.clone()))
    }

    fn plain(&self, kind: TokenKind, bytes: Range<usize>) -> String {
        let is_gap = |c: char| !c.is_alphanumeric() && !APOSTROPHES.contains(&c);
        match (kind, &self.text[bytes]) {
            (TokenKind::Sign(sign), _) => sign.into(),
            (TokenKind::Link(_), _) => String::new(),
            (_, parted) if parted.contains(is_gap) => plain_word(&parted.replace(is_gap, "")),
            (_, whole) => plain_word(whole),
        }
    }

    fn is_word(&self, at: usize, word: &str) -> bool {
        let initial = |text: &str| text.chars().next().map(plain_letter);
        initial(self.quote(at..at + 1)) == initial(word) && self.word(at) == word
    }

    /// Notes where the sheet's quantities are named.
    #[must_use]
    pub(crate) fn naming(mut self, sheet: &'a [Quantity]) -> Self {
        self.sheet = sheet;
        (0..self.tokens.len()).rev().for_each(|at| self.part_name(at, sheet));
        let mut free = 0;
        for at in 0..self.tokens.len() {
            let named = (at >= free).then(|| self.named_at(at)).flatten();
            let named =
                named.filter(|(index, _)| !(sheet[*index].is_statistic && self.ends_a_name(at)));
            free = named.map_or(free, |(_, length)| at + length);
            let small = |number: usize| u16::try_from(number).ok();
            self.tokens[at].quantity =
                named.and_then(|(index, length)| small(index).zip(small(length)));
        }
        self
    }

    /// Whether the word here ends a name such as "Sash of Agility".
    fn ends_a_name(&self, at: usize) -> bool {
        let of = at.wrapping_sub(1 + usize::from(self.is(Key::Articles, at.wrapping_sub(1))));
        let head = of.wrapping_sub(1);
        head < at
            && self.is(Key::Of, of)
            && self.is_capitalised(head)
            && !self.is_upper_case(head)
            && !self.is_upper_case(at)
            && self.tokens[head].id.is_none_or(|_| {
                self.words_at(Key::Remedies, head, of).is_some()
                    || self.tokens[at].id.is_some() && head + 2 < at
            })
    }

    /// Parts a statistic from the name that it has run into, as in "TROLLSKILL 8".
    fn part_name(&mut self, at: usize, sheet: &[Quantity]) {
        let token = &self.tokens[at];
        if self.digits(at + 1).is_none() || token.id.is_some() || !self.is_upper_case(at) {
            return;
        }
        let word = self.word(at);
        let names = sheet.iter().filter_map(|quantity| quantity.words.first());
        let mut names = names.filter(|name| name.len() > 3 && name.len() + 2 < word.len());
        let Some(name) = names.find(|name| word.ends_with(*name)) else {
            return;
        };
        let mut letters = self.quote(at..at + 1).char_indices();
        let cut =
            token.bytes.start + letters.nth_back(name.chars().count() - 1).map_or(0, |(at, _)| at);
        let own = Token {
            bytes: cut..token.bytes.end,
            opens_line: false,
            id: self.language.id(name).map(|id| id as u32),
            ..token.clone()
        };
        self.tokens[at].bytes.end = cut;
        self.tokens.insert(at + 1, own);
    }

    /// The quantity's place in the sheet, and the length of its name.
    fn named_at(&self, at: usize) -> Option<(usize, usize)> {
        let by_role = self.sheet.iter().enumerate().filter_map(|(index, quantity)| {
            let end = self.words_at(quantity.role?, at, self.tokens.len())?;
            Some((index, end - at))
        });
        let by_name =
            self.sheet.iter().enumerate().filter_map(|(index, Quantity { words, .. })| {
                let is_same = (at..).zip(words).all(|(at, word)| self.is_word(at, word));
                (is_same && !words.is_empty()).then_some((index, words.len()))
            });
        // Of equals the last is taken, so a quantity's own name beats another's alias.
        by_role.chain(by_name).max_by_key(|(_, length)| *length)
    }

    /// The sheet's quantity that has this role.
    pub(crate) fn serving(&self, role: Key) -> Option<&'a Quantity> {
        self.sheet.iter().find(|quantity| quantity.role == Some(role))
    }

    /// Where the line ends on which this token stands.
    pub(crate) fn line_end(&self, at: usize) -> usize {
        let limit = self.tokens.len();
        (at + 1..limit).find(|at| self.tokens[*at].opens_line).unwrap_or(limit)
    }

    pub(crate) fn all(&self) -> Stretch {
        0..self.tokens.len()
    }

    pub(crate) fn kind(&self, at: usize) -> Option<TokenKind> {
        self.tokens.get(at).map(|token| token.kind)
    }

    pub(crate) fn is_sign(&self, at: usize, signs: &str) -> bool {
        matches!(self.kind(at), Some(TokenKind::Sign(sign)) if signs.contains(sign))
    }

    /// The number that is written here in digits.
    pub(crate) fn digits(&self, at: usize) -> Option<i32> {
        match self.kind(at)? {
            TokenKind::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The quantity that is named here, and where its name ends.
    pub(crate) fn quantity(&self, at: usize) -> Option<(&'a Quantity, usize)> {
        let (index, length) = self.tokens.get(at)?.quantity?;
        Some((self.sheet.get(usize::from(index))?, at + usize::from(length)))
    }

    pub(crate) fn quantities(
        &self,
        stretch: Stretch,
    ) -> impl Iterator<Item = (usize, &'a Quantity)> {
        stretch.filter_map(|at| Some((at, self.quantity(at)?.0)))
    }

    pub(crate) fn bytes(&self, stretch: Stretch) -> Range<usize> {
        match self.tokens.get(stretch).unwrap_or_default() {
            [] => 0..0,
            [only] => only.bytes.clone(),
            [first, .., last] => first.bytes.start..last.bytes.end,
        }
    }

    /// The text as it is written.
    pub(crate) fn quote(&self, stretch: Stretch) -> &'a str {
        &self.text[self.bytes(stretch)]
    }

    pub(crate) fn one_line(&self, stretch: Stretch) -> String {
        squeeze(self.quote(stretch))
    }

    pub(crate) fn is_capitalised(&self, at: usize) -> bool {
        self.quote(at..at + 1).starts_with(char::is_uppercase)
    }

    pub(crate) fn is_upper_case(&self, at: usize) -> bool {
        self.is_capitalised(at) && !self.quote(at..at + 1).contains(char::is_lowercase)
    }

    pub(crate) fn is_small_word(&self, at: usize) -> bool {
        [Key::Articles, Key::Of, Key::Prepositions].into_iter().any(|key| self.is(key, at))
    }

    /// "Locket of Hair", however the prose has it.
    pub(crate) fn title(&self, name: Stretch) -> String {
        let text = self.one_line(name.clone()).to_lowercase();
        let small: Vec<_> =
            name.filter(|at| self.is_small_word(*at)).map(|at| self.word(at)).collect();
        let word = |word: &str| {
            let word = word.replace(|c: char| !c.is_alphanumeric() && !"'’-".contains(c), "");
            let plain = plain_word(&word);
            let is_small = small
                .iter()
                .any(|s| **s == plain || (s.ends_with('\'') && plain.starts_with(s.as_str())));
            if is_small { word } else { capitalised(&word) }
        };
        capitalised(&text.split(' ').map(word).collect::<Vec<_>>().join(" "))
    }
}

/// A figure such as "l0" or "1O", one of whose two digits OCR took for a letter.
fn misread(word: &str) -> Option<i32> {
    match *word.as_bytes() {
        [b'l' | b'I', units @ b'0'..=b'9'] => Some(10 + i32::from(units - b'0')),
        [tens @ b'1'..=b'9', b'O'] => Some(10 * i32::from(tens - b'0')),
        _ => None,
    }
}

/// The token at `at`, if one starts there, and the length of what was read.
fn scan(text: &str, at: usize, first: char) -> (Option<TokenKind>, usize) {
    let rest = &text[at..];
    let run = |is_part: fn(char) -> bool| rest.find(|c| !is_part(c)).unwrap_or(rest.len());
    let word = rest.char_indices().take(SHORT_WORD).take_while(|(_, c)| c.is_alphanumeric());
    let word = &rest[..word.last().map_or(0, |(at, c)| at + c.len_utf8())];
    if let Some(number) = misread(word) {
        return (Some(TokenKind::Number(number)), word.len());
    }
    if first.is_ascii_digit() {
        let length = run(|c| c.is_ascii_digit());
        if word.get(length..).is_some_and(|ending| ORDINALS.contains(&ending)) {
            return (Some(TokenKind::Word), word.len());
        }
        let number = rest[..length].parse().ok().filter(|n| *n <= LARGEST_AMOUNT);
        return (Some(number.map_or(TokenKind::Word, TokenKind::Number)), length);
    }
    if first.is_alphabetic() && first != 'ʼ' {
        let length = run(|c| c.is_alphabetic() && c != 'ʼ');
        let elided = rest[length..].strip_prefix(APOSTROPHES);
        let elided = elided.filter(|after| after.starts_with(char::is_alphanumeric));
        return (Some(TokenKind::Word), elided.map_or(length, |after| rest.len() - after.len()));
    }
    if rest.starts_with("..") {
        return (Some(TokenKind::Sign('…')), run(|c| c == '.'));
    }
    let after = &rest[first.len_utf8()..];
    let sign = match first {
        '-' | '‑'
            if text[..at].ends_with(char::is_alphabetic)
                && after.starts_with(char::is_alphabetic) =>
        {
            None
        }
        '-' | '‑' | '–' | '—' | '−' => Some('-'),
        '[' => Some('('),
        ']' => Some(')'),
        _ => ".,;:!?()+=…/&".contains(first).then_some(first),
    };
    (sign.map(TokenKind::Sign), first.len_utf8())
}
