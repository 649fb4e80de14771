//! Typewriter quotes and dashes as a printer in the book's language would set them.

use std::ops::Range;

use super::Lettering;

const NO_BREAK: char = '\u{A0}';

/// Sets the runs of one text, in order.
pub struct Typography {
    /// Double and then single, each opening and closing. With none, nothing is changed.
    quotes: Option<[[&'static str; 2]; 2]>,
    is_french: bool,
    /// The last character that was set.
    last: char,
    /// Whether a double and a single quote are open in this paragraph.
    is_open: [bool; 2],
}

impl Typography {
    pub fn none() -> Self {
        Self { quotes: None, is_french: false, last: '\n', is_open: [false; 2] }
    }

    /// `language` is a tag such as "de-CH".
    pub fn of(language: &str) -> Self {
        let tag = language.trim().to_lowercase().replace('_', "-");
        let code = tag.split('-').next().unwrap_or_default();
        let quotes = match (code, &*tag) {
            (_, "de-ch") => [["«", "»"], ["‹", "›"]],
            ("fr", _) => [["«\u{A0}", "\u{A0}»"], ["“", "”"]],
            ("de" | "cs" | "sk", _) => [["„", "“"], ["‚", "‘"]],
            ("pl" | "hu" | "ro", _) => [["„", "”"], ["«", "»"]],
            ("es" | "it" | "pt" | "ca" | "el" | "ru" | "uk" | "no" | "nb", _) if tag != "pt-br" => {
                [["«", "»"], ["“", "”"]]
            }
            ("sv" | "fi", _) => [["”", "”"], ["’", "’"]],
            _ => [["“", "”"], ["‘", "’"]],
        };
        Self { quotes: Some(quotes), is_french: code == "fr", ..Self::none() }
    }

    /// Sets one part of the source.
    pub fn set(&mut self, source: &str, part: Range<usize>, lettering: Lettering) -> String {
        let Some(quotes) =
            self.quotes.filter(|_| !lettering.intersects(Lettering::ESCAPED | Lettering::BREAK))
        else {
            self.last = source[part.clone()].chars().next_back().unwrap_or(self.last);
            return source[part].into();
        };
        let (mut set, mut at) = (String::with_capacity(part.len()), part.start);
        while let Some(c) = source[at..part.end].chars().next() {
            let (own, after) = (&source[at..part.end], &source[at + c.len_utf8()..]);
            let run = |mark: char| own.len() - own.trim_start_matches(mark).len();
            let (length, sign) = match c {
                '"' | '\'' => (1, Some(self.quote(c == '\'', after, quotes))),
                '-' if run('-') > 3 => (run('-'), None),
                '-' if run('-') == 3 => (3, Some("—")),
                '-' if run('-') == 2 && !own[2..].starts_with('>') => (2, Some("–")),
                '-' if self.last.is_whitespace() && after.starts_with(' ') => (1, Some("–")),
                '.' => (run('.'), (run('.') == 3).then_some("…")),
                ' ' if self.is_french
                    && (self.last == '«' || after.starts_with(['?', '!', ':', ';', '»'])) =>
                {
                    (1, Some("\u{A0}"))
                }
                // The quote has brought its own space.
                ' ' if self.is_french
                    && (self.last == NO_BREAK || self.is_open[0] && after.starts_with('"')) =>
                {
                    (1, Some(""))
                }
                _ => (c.len_utf8(), None),
            };
            set += sign.unwrap_or(&own[..length]);
            if own.starts_with("\n\n") {
                self.is_open = [false; 2];
            }
            (self.last, at) = (set.chars().next_back().unwrap_or(self.last), at + length);
        }
        set
    }

    fn quote(
        &mut self,
        is_single: bool,
        after: &str,
        quotes: [[&'static str; 2]; 2],
    ) -> &'static str {
        let (kind, after) = (usize::from(is_single), after.trim_start_matches(['*', '_']));
        let follows_gap = self.last.is_whitespace()
            || "([{¿¡".contains(self.last)
            || self.is_open[1 - kind] && quotes[1 - kind][0].ends_with(self.last);
        let opens = if after.starts_with(char::is_alphanumeric) {
            !self.last.is_alphanumeric() && (follows_gap || "–—-/:".contains(self.last))
        } else {
            (follows_gap || "–—".contains(self.last)) && !self.is_open[kind]
        };
        // As in "don't", "the '90s" and "the dogs' dinner".
        let is_apostrophe = is_single
            && if opens {
                !closes_later(after)
            } else {
                !self.is_open[kind] || after.starts_with(char::is_alphanumeric)
            };
        if is_apostrophe {
            return "’";
        }
        self.is_open[kind] = opens;
        quotes[kind][usize::from(!opens)]
    }
}

/// Whether a single quote ends a word further on in the paragraph.
fn closes_later(after: &str) -> bool {
    const FARTHEST: usize = 2000;
    let near = &after[..after.floor_char_boundary(FARTHEST)];
    let paragraph = near.split("\n\n").next().unwrap_or_default();
    paragraph
        .match_indices('\'')
        .any(|(at, _)| !paragraph[at + 1..].starts_with(char::is_alphanumeric))
}
