//! A text as lines, each with what its shape and surroundings tell.

use super::{markdown, styles};
use crate::gamebook::wording;
use crate::text::{Lettering, squeeze};

const TAB_WIDTH: usize = 4;
const CLOSERS: &str = "\"'”’»)]*_ ";

/// A line that is not blank.
#[derive(Clone, Debug)]
pub(crate) struct Line<'a> {
    pub raw: &'a str,
    /// Without markup or control characters, and with blanks squeezed.
    pub text: String,
    pub indent: usize,
    /// The column where it ends.
    pub width: usize,
    /// The length in bytes of the words before its first wide gap, if it has one.
    pub first_cell: Option<usize>,
    pub blanks_before: usize,
    pub page: usize,
    pub has_heading_style: bool,
    /// A page number or running head, which is no part of the prose.
    pub is_furniture: bool,
}

pub(crate) fn read(text: &str, is_markdown: bool) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (page, content) in text.split('\u{c}').enumerate() {
        let mut blanks_before = 0;
        for raw in content.lines().flat_map(|l| l.split(['\r', '\u{b}', '\u{2028}', '\u{2029}'])) {
            let bare = styles::without_signs(raw);
            let has_heading_style = is_markdown && markdown::is_heading(&bare)
                || styles::opening(raw).contains(Lettering::HEADING);
            let spaced =
                if is_markdown { legible(&markdown::plain(&bare)) } else { legible(&bare) };
            let words = spaced.trim();
            if words.is_empty() {
                blanks_before += 1;
                continue;
            }
            lines.push(Line {
                raw,
                text: squeeze(words),
                indent: spaced.len() - spaced.trim_start().len(),
                width: spaced.trim_end().chars().count(),
                first_cell: words.split_once("   ").map(|(cell, _)| squeeze(cell).len()),
                blanks_before: std::mem::take(&mut blanks_before),
                page,
                has_heading_style,
                is_furniture: false,
            });
        }
    }
    lines
}

/// Spells out ligatures, and drops what cannot be seen.
fn legible(raw: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    for c in raw.chars() {
        match c {
            ' '..='~' => text.push(c),
            '\t' => text.extend([' '; TAB_WIDTH]),
            'ﬀ' => text.push_str("ff"),
            'ﬁ' => text.push_str("fi"),
            'ﬂ' => text.push_str("fl"),
            'ﬃ' => text.push_str("ffi"),
            'ﬄ' => text.push_str("ffl"),
            '\u{2010}' | '\u{2011}' => text.push('-'),
            // The arrows and bullets of the Symbol and Wingdings fonts.
            '\u{F0AE}' | '\u{F0DE}' | '\u{F0E0}' | '\u{F0E8}' | '\u{F0F0}' => text.push('→'),
            '\u{F0B7}' | '\u{F0A7}' => text.push('•'),
            '\u{AD}' | '\u{FEFF}' | '\u{200B}' | '\u{F000}'..='\u{F0FF}' => {}
            _ if c.is_whitespace() => text.push(' '),
            _ if c.is_control() => {}
            _ => text.push(c),
        }
    }
    if raw.trim_end().ends_with('\u{AD}') {
        text.truncate(text.trim_end().len());
        text.push('-');
    }
    text
}

impl Line<'_> {
    /// The lines as they stood.
    pub(crate) fn source(lines: &[Self]) -> String {
        let mut source = String::new();
        for line in lines {
            if !source.is_empty() {
                source.push_str(&"\n".repeat(line.blanks_before + 1));
            }
            source.push_str(line.raw);
        }
        source
    }

    pub(crate) fn is_prose(&self) -> bool {
        !self.is_furniture && !self.text.is_empty()
    }

    pub(crate) fn ends_sentence(&self) -> bool {
        let text = self.text.trim_end_matches(|c| CLOSERS.contains(c));
        text.ends_with(['.', '!', '?', '…', '。', '！', '？'])
    }

    /// Whether it stops on a word or a comma, as in the middle of a sentence.
    pub(crate) fn dangles(&self) -> bool {
        let mut last = self.text.chars().rev();
        let is_word = |c: char| c.is_alphabetic() && !c.is_uppercase();
        match last.next() {
            Some(',') => true,
            Some('-') => last.next().is_some_and(char::is_alphabetic),
            other => other.is_some_and(is_word),
        }
    }

    pub(crate) fn starts_small(&self) -> bool {
        self.text.starts_with(char::is_lowercase)
    }

    pub(crate) fn ends_with_number(&self) -> bool {
        let text = self.text.trim_end_matches(|c| CLOSERS.contains(c) || ".!?".contains(c));
        text.ends_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it stops at a link, with no full stop.
    pub(crate) fn ends_in_link(&self) -> bool {
        let text = self.text.trim_end_matches([')', ']', ';']);
        let start = text.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        start < text.len() && wording::is_reference(&self.text, start, text.len())
    }

    /// Whether `next` begins with the number of a link that this line began.
    pub(crate) fn links_into(&self, next: &Self) -> bool {
        let Some(start) = next.text.find(|c: char| c.is_ascii_digit()) else {
            return false;
        };
        if self.ends_sentence() || next.text[..start].matches(' ').count() > 1 {
            return false;
        }
        let digits = next.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        let both = format!("{} {}", self.text, next.text);
        let start = self.text.len() + 1 + start;
        wording::is_reference(&both, start, start + digits)
    }

    /// Whether a link runs from this line into the words that follow.
    pub(crate) fn shares_link_with(&self, next: &str) -> bool {
        let links = wording::references(&format!("{} {next}", self.text));
        links.iter().any(|link| (link.lead..link.span.start).contains(&self.text.len()))
    }

    /// The numbers that look like links in any language: after a word, and closing a clause.
    pub(crate) fn cited(&self) -> impl Iterator<Item = u32> {
        let words = self.text.split(' ');
        words.clone().zip(words.skip(1)).filter_map(|(before, word)| {
            let word = word.trim_start_matches(['(', '[', '§']);
            let number = word.trim_end_matches(['.', ',', ';', ')', ']', '?', '!']);
            let closes = number.len() < word.len() || self.text.ends_with(word);
            // "Section 12" and "Page 12" name themselves.
            let is_label = self.text.len() == before.len() + 1 + word.len() && !self.starts_small();
            let is_link = closes && !is_label && before.ends_with(char::is_lowercase);
            is_link.then(|| number.parse().ok()).flatten()
        })
    }
}
