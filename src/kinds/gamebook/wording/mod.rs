//! The one recogniser of wording such as "turn to 84". The words themselves are data.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::text::Span;

const LANGUAGES: [&str; 6] = [
    include_str!("en.toml"),
    include_str!("fr.toml"),
    include_str!("es.toml"),
    include_str!("it.toml"),
    include_str!("pt.toml"),
    include_str!("de.toml"),
];
/// In words.
const LONGEST_PHRASE: usize = 6;
/// In bytes. It keeps a long run of text with no spaces from being read again and again.
const FARTHEST_PHRASE: usize = 200;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Wording {
    /// Phrases that send the reader to the scene named next.
    links: Vec<String>,
    /// Words that may stand between such a phrase and the name.
    sections: Vec<String>,
    /// Words that, after a number, show that it is a quantity.
    units: Vec<String>,
}

static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    LANGUAGES
        .iter()
        .filter_map(|text| toml_edit::de::from_str(text).ok())
        .collect()
});

/// A scene's name in prose that sends the reader there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub scene: String,
    pub span: Span,
}

/// The numbered scenes that the prose sends the reader to.
pub fn references(prose: &str) -> Vec<Reference> {
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(offset) = prose.as_bytes()[end..].iter().position(u8::is_ascii_digit) {
        let start = end + offset;
        end = start
            + prose[start..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count();
        if is_reference(prose, start, end) {
            let (line, from) = found
                .last()
                .map_or((1, 0), |r: &Reference| (r.span.line, r.span.start));
            let line = line + prose[from..start].matches('\n').count();
            found.push(Reference {
                scene: prose[start..end].into(),
                span: Span { line, start, end },
            });
        }
    }
    found
}

/// Whether the prose sends the reader to the name that stands from `start` to `end`.
pub fn is_reference(prose: &str, start: usize, end: usize) -> bool {
    let before = &prose[prose.floor_char_boundary(start.saturating_sub(FARTHEST_PHRASE))..start];
    let after = &prose[end..];
    let mut following = after.chars();
    let continues = match (following.next(), following.next()) {
        (Some('.' | ',' | ':'), Some(next)) => next.is_ascii_digit(),
        (Some(next), _) => next.is_alphanumeric() || next == '%',
        (None, _) => false,
    };
    let is_mark = |c: char| "*_([\"“'‘#§".contains(c);
    let lead = before
        .trim_end_matches(is_mark)
        .split_whitespace()
        .rev()
        .take(LONGEST_PHRASE);
    let lead: Vec<_> = lead
        .map(|word| word.to_lowercase().replace('’', "'"))
        .collect();
    let next = after
        .trim_start_matches(' ')
        .split(|c: char| !c.is_alphabetic() && c != '\'')
        .next();
    let next = next.unwrap_or_default().to_lowercase();
    !continues
        && WORDINGS
            .iter()
            .any(|wording| wording.sends(&lead) && !wording.units.contains(&next))
}

impl Wording {
    /// `lead` holds the words before a name, nearest first.
    fn sends(&self, lead: &[String]) -> bool {
        let names_section = lead
            .first()
            .is_some_and(|word| self.sections.contains(word));
        let lead = &lead[usize::from(names_section)..];
        self.links.iter().any(|phrase| {
            let mut lead = lead.iter();
            let mut words = phrase.rsplit(' ').peekable();
            while let Some(word) = words.next() {
                let Some(rest) = lead.next().and_then(|found| found.strip_suffix(word)) else {
                    return false;
                };
                // Only punctuation may cling to the phrase's front, as in "(turn to 84)".
                let clings = words.peek().is_none() && !rest.ends_with(char::is_alphanumeric);
                if !rest.is_empty() && !clings {
                    return false;
                }
            }
            true
        })
    }
}
